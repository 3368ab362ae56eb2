"""How common a name is in the world at large, in bearers for each 100,000 people.

The counts are from the United States' census of 2020, which `benchmarks/people/trim_census.py` trims into
`name_counts.tsv`. Names from elsewhere are more common among authors than there, so those have a floor. All are folded.
"""

import math
from functools import cache
from pathlib import Path

_EAST_ASIAN_NAMES = """
ahn an bae baek bai bui cai cao chai chan chang chao chen cheng cheung chiang chin chiu cho choi chou chow chu chung
cui dai dang deng ding do dong du duan fan fang feng fong fu gao ge gong gu guan guo ha han hao he ho hoang hong hou
hsieh hsu hu hua huang hung huynh hwang jang jeon jeong ji jia jiang jiao jin jo jung kang kim ko kong kuo kwon lai
lam lan lau le lee lei leung li lian liang liao lim lin ling liu lo long lou lu luo lv lyu ma mao mei meng miao mo
moon mu ng ngo nguyen ni nie ning niu oh ong ou pan pang park pei peng pham phan qi qian qiao qin qiu qu ren ruan ryu
seo shan shang shao shen sheng shi shin shu son song su sun tan tang tao teng tian tong tran tsai tseng tu vo vu wan
wang wei wen weng wong wu xi xia xiang xiao xie xin xing xiong xu xue yan yang yao ye yeh yi yin ying yoo yoon you yu
yuan yue zeng zhai zhan zhang zhao zheng zhong zhou zhu zhuang zou zuo
"""
_OTHER_COMMON_NAMES = """
abbas abdullah abe agarwal ahmad ahmadi ahmed alam ali almeida alvarez alves andersen andersson banerjee becker
carvalho chakraborty cohen costa cruz das demir devi diaz fernandes fernandez ferreira fischer flores garcia ghosh
gomes gomez gonzalez gupta gutierrez hansen hasan hassan hayashi hernandez hoffmann hossain hosseini hussain hussein
ibrahim inoue iqbal islam ito ivanov jain jensen jimenez johansson joshi karlsson kato kaur kaya khan kimura kobayashi
kumar kumari larsen lima lopes lopez mahmoud malik martinez martins matsumoto mehta meyer mishra mohamed mohammadi
mohammed moreno mori mueller muhammad muller nakamura nielsen nilsson nowak oliveira pandey patel pedersen pereira
perez petrov rahman ramirez rao reddy ribeiro rodrigues rodriguez romero rossi roy ruiz russo sahin saito sanchez
santos sasaki sato schmidt schneider shah sharma shimizu silva singh sousa souza srivastava suzuki takahashi tanaka
torres ullah verma wagner watanabe weber yadav yamada yamaguchi yamamoto yilmaz yoshida
"""
_EAST_ASIAN = frozenset(_EAST_ASIAN_NAMES.split())
_COMMON_ELSEWHERE = frozenset(_OTHER_COMMON_NAMES.split())
_EAST_ASIAN_FACTOR = 10
_FLOOR = 30.0


def is_east_asian(family: str) -> bool:
    """True for the common Chinese, Korean and Vietnamese family names, whose given names are written in syllables."""
    return family in _EAST_ASIAN


def family_frequency(family: str) -> float:
    counted = _counts("family").get(family, 0.0)
    if family in _EAST_ASIAN:
        return min(max(_EAST_ASIAN_FACTOR * counted, 2 * _FLOOR), 800.0)
    return max(counted, _FLOOR) if family in _COMMON_ELSEWHERE else counted


def family_commonness(family: str) -> float:
    """From 0 for a name that is not counted to nearly 1 for Wang, on a logarithmic scale."""
    return math.log10(1 + family_frequency(family)) / 3


def given_frequency(given: str) -> float:
    return _counts("given").get(given, 0.0)


@cache
def _counts(part: str) -> dict[str, float]:
    lines = Path(__file__).with_name("name_counts.tsv").read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines if line.startswith(part))
    return {name: float(frequency) for _, frequency, names in rows for name in names.split()}
