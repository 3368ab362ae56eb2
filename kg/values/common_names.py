"""Family names so frequent that two researchers may well share one, given name and all. Folded."""

_NAMES = (
    # China
    "bai cai cao chai chan chang chao chen cheng cheung chiang chin chiu chou chow chu chung cui dai deng ding dong "
    "du duan fan fang feng fong fu gao ge gong gu guan guo han hao he ho hong hou hsieh hsu hu hua huang hung ji jia "
    "jiang jiao jin kang kong kuo lai lam lan lau lee lei leung li lian liang liao lim lin ling liu lo long lou lu "
    "luo lv lyu ma mao mei meng miao mo mu ng ni nie ning niu ong ou pan pang pei peng qi qian qiao qin qiu qu ren "
    "ruan shan shang shao shen sheng shi shu song su sun tan tang tao teng tian tong tsai tseng tu wan wang wei wen "
    "weng wong wu xi xia xiang xiao xie xin xing xiong xu xue yan yang yao ye yeh yi yin ying you yu yuan yue zeng "
    "zhai zhan zhang zhao zheng zhong zhou zhu zhuang zou zuo "
    # Korea
    "ahn an bae baek cho choi ha hwang jang jeon jeong jo jung kim ko kwon moon oh park ryu seo shin son yoo yoon "
    # Japan
    "abe hayashi inoue ito kato kimura kobayashi matsumoto mori nakamura saito sasaki sato shimizu suzuki takahashi "
    "tanaka watanabe yamada yamaguchi yamamoto yoshida "
    # Vietnam
    "bui dang do hoang huynh le ngo nguyen pham phan tran vo vu "
    # South Asia
    "agarwal banerjee chakraborty das devi ghosh gupta jain joshi kaur kumar kumari mehta mishra pandey patel rao "
    "reddy roy shah sharma singh srivastava verma yadav "
    # Arabic and Persian
    "abbas abdullah ahmad ahmadi ahmed alam ali hasan hassan hossain hosseini hussain hussein ibrahim iqbal islam "
    "khan mahmoud malik mohamed mohammadi mohammed muhammad rahman ullah "
    # English
    "adams allen anderson baker bell brown campbell carter clark collins cook cooper davies davis edwards evans green "
    "hall harris hill hughes jackson james johnson jones kelly king lewis martin miller mitchell moore morgan morris "
    "murphy nelson parker phillips roberts robinson scott smith stewart taylor thomas thompson turner walker ward "
    "watson white williams wilson wood wright young "
    # Spanish and Portuguese
    "almeida alvarez alves carvalho costa cruz diaz fernandes fernandez ferreira flores garcia gomes gomez gonzalez "
    "gutierrez hernandez jimenez lima lopes lopez martinez martins moreno oliveira pereira perez ramirez ribeiro "
    "rodrigues rodriguez romero ruiz sanchez santos silva sousa souza torres "
    # Elsewhere
    "andersen andersson becker cohen demir fischer hansen hoffmann ivanov jensen johansson karlsson kaya larsen meyer "
    "mueller muller nielsen nilsson nowak pedersen petrov rossi russo sahin schmidt schneider wagner weber yilmaz "
)
COMMON_FAMILY_NAMES = frozenset(_NAMES.split())
