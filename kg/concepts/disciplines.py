"""The broad disciplines that a label or a qualifier speaks of.

A set of disciplines is one integer, with the bit that `BITS` gives for each of them.
"""

import re
from collections import Counter
from functools import cache, lru_cache
from itertools import chain

from kg.values.text import fold

# How the words begin that name each discipline and its branches. A dot ends a whole word.
_STEMS = {
    "computing": """(?:super)?comput software programming algorithm data. database informatic artificial.intelligence
        machine.learning learning.(?:theory|representation) neural.(?:network|information) networking
        information.(?:retrieval|system|theory) operating.system web. internet compiler cryptograph cybernetic
        signal.processing""",
    "mathematics": """math algebra geometr topolog combinatori arithmetic calculus statistic probabilit econometric
        logic. (?:set|group|graph|ring|number|order|measure|category|knot|model|game).theory
        (?:complex|functional|numerical).analysis vector.space""",
    "physics": """physics physical.(?:chem|science) mechanics thermodynamic optic acoustic quantum astro cosmolog
        matter. electromagnet relativity fluid radio.""",
    "chemistry": "chemi biochem electrochem geochem materials? metallurg polymer crystallograph nanotech",
    "life": """bio(?!graph) microbio ecolog genetic genom evolution botan zoolog anatom physiolog agri agronom
        animal plant immunolog virolog mycolog neuroscien medic health clinical patholog pharma disease surgery
        epidemiolog dental dentist nursing obstetric veterinar oncolog psychiatr circulat cardi respirat digest neurolog
        pediatr radiolog diagnos therap infect injur nutrition cell. cellular protein organism insect fish. bird.""",
    "earth": """geolog geograph geophys geochem geomorph geodesy earth environment meteorolog climat atmospher ocean
        hydrolog mineral stratigraph paleontolog seismolog soil remote.sensing cartograph surveying""",
    "engineering": """engineering mechanical electric electronic circuit semiconductor telecom signal.processing
        control.(?:theory|system) aero construction manufactur robot radio.""",
    "economics": "econom (?:macro|micro|socio)econom business financ accounting marketing management commerce trade.",
    "society": """soci(?:al|olog|ety) politic law. legal government public.administration international.relations
        anthropolog demograph education pedagog criminolog military""",
    "psychology": "psych cognit behavio neuroscien counsel",
    "philosophy": "philosoph epistemolog ethic logic. theolog religio metaphysic",
    "language": "(?:socio|psycho)?linguistic (?<!programming.)language gramma phonetic rhetoric",
    "history": "histor archaeolog classics",
    "arts": "arts?. music literat fiction narrative film. theat aesthetic",
}
# Who else uses a discipline's notions in that discipline's sense
_BORROWERS = {
    "mathematics": ("physics", "engineering"),
    "physics": ("chemistry",),
    "chemistry": ("physics", "life"),
    "economics": ("society",),
    "society": ("psychology",),
    "psychology": ("society",),
}
# The standard abbreviations in journals' titles (ISO 4) that are shorter than a stem. They cannot be derived from the
# stems, since "Gen", "Comm" and "Soc" also start one, and mean no discipline.
_ABBREVIATIONS = {
    "mathematics": "stat",
    "physics": "phys",
    "chemistry": "chem mater",
    "life": "clin med",
    "earth": "geol",
    "engineering": "eng",
    "economics": "econ",
}
# The societies and conferences that go by their initials alone. The list of journals has no subjects, and so only the
# best known are here. The name of any other gives its works no discipline.
_INITIALS = {
    "computing": """aaai aamas acl acm aistats cikm coling colt conll cvpr eacl ecai eccv edbt emnlp focs iccv icde iclr
        icml icse ijcai jmlr kdd naacl neurips nips osdi pldi popl ppopp sigcomm siggraph sigir sigkdd sigmod sigplan
        sosp stoc tacl uai vldb wsdm""",
    "mathematics": "siam",
}
BITS = {name: 1 << number for number, name in enumerate(_STEMS)}
_VENUE_BITS = {
    word: BITS[name] for name, words in (*_ABBREVIATIONS.items(), *_INITIALS.items()) for word in words.split()
}
_MAIN_SHIFT = 32


def as_main(some: int) -> int:
    """The same disciplines in higher bits, which say that they are a work's main ones and not just named in it."""
    return some << _MAIN_SHIFT


def with_borrowers(lenders: int) -> int:
    found = lenders
    for lender, borrowers in _BORROWERS.items():
        if lenders & BITS[lender]:
            found |= sum(BITS[name] for name in borrowers)
    return found


@cache
def each_discipline(several: int) -> tuple[int, ...]:
    return tuple(bit for bit in BITS.values() if several & bit)


@lru_cache(1 << 14)
def main_disciplines(votes: tuple[int, ...]) -> int:
    """Those that have at least half as many votes as the leader. One vote may name several."""
    counts = Counter(chain.from_iterable(map(each_discipline, votes)))
    most = max(counts.values(), default=0)
    return sum(bit for bit, count in counts.items() if 2 * count >= most)


def disciplines(text: str) -> int:
    """One bit for each discipline that the text names."""
    found = 0
    for stem in _any_stem().findall(f" {fold(text)} "):
        found |= _disciplines_of_stem(stem)
    return found


def disciplines_of_venue_name(name: str) -> int:
    """Also those of a name that is cut short, such as "Phys. Rev. B" or "Proc. of ACL"."""
    return disciplines(name) | sum({_VENUE_BITS.get(word, 0) for word in fold(name).split()})


@cache
def _any_stem() -> re.Pattern[str]:
    return re.compile(f" (?=({_pattern(' '.join(_STEMS.values()))}))")


@cache
def _disciplines_of_stem(stem: str) -> int:
    return sum(BITS[name] for name, stems in _STEMS.items() if re.match(_pattern(stems), stem))


def _pattern(stems: str) -> str:
    return "|".join(sorted(stems.split(), key=len, reverse=True)).replace(".", " ")
