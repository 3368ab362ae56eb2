"""The key under which all spellings of an institution's name meet."""

import re
from functools import lru_cache

from kg.values.text import fold
from kg.values.words import SMALL_WORDS

# Web of Science's abbreviations. Each stands for itself followed by one of its endings.
_ENDINGS = """
    acad:emy,emie,emia adm:inistration adv:anced aeronaut:ics,ical aerosp:ace agr:iculture,icultural amer:ica,ican
    anim:al appl:ied architectur:e,al assoc:iation,iations astron:omy,omical astrophys:ics,ical atmospher:ic
    automat:ion biochem:istry biol:ogy,ogical biomed:ical,icine biotechnol:ogy bot:any,anical calif:ornia canc:er
    cardiol:ogy cent:ral chem:ical,istry cient:ifica,ifico,ificas,ificos clin:ic,ics,ical,ique,ica co:mpany coll:ege
    commun:ication,ications comp:uter,uters,uting conservat:ion corp:oration def:ence,ense dent:al,istry dev:elopment
    dis:ease,eases ecol:ogy,ogical econ:omic,omics,omy educ:ation,ational elect:ronic,ronics,ric,rical
    environm:ent,ental fac:ulty,ulte,ultad,ultade fed:eral,erale gen:eral genet:ics geog:raphy,raphic,raphical
    geol:ogy,ogical geophys:ics,ical geosci:ence,ences hosp:ital,itals ind:ustry,ustrial infect:ious informat:ion,ics
    innovat:ion inst:itut,itute,itutes,itutet,ituto int:ernational invest:igacion,igaciones
    lab:s,oratory,oratories,oratorio,oratoire mat:erials math:ematics,ematical mech:anics,anical
    med:ical,icine,icina,izinische mem:orial meteorol:ogy,ogical microbiol:ogy mil:itary minist:ry,erio,ere mol:ecular
    nat:ure,ural neurol:ogy,ogical nucl:ear nutr:ition observ:atory oceanog:raphy,raphic oncol:ogy opt:ics,ical
    org:anisation,anization pediat:ric,rics penn:sylvania petr:oleum pharm:acy pharmaceut:ical,icals phys:ics,ical
    politecn:ica,ico polytech:nic,nical,nique prevent:ion,ive protect:ion prov:incial psychiat:ry,ric psychol:ogy
    publ:ic radiat:ion reg:ional rehabil:itation res:earch sci:ence,ences,entific serv:ice,ices soc:iety,ial
    stat:istics,istical syst:em,ems tech:nical,nische,nique technol:ogy,ogies,ogical,ogie tecn:ica,ico
    tecnol:ogia,ogico,ogica telecommun:ication,ications theoret:ical tradit:ional transportat:ion trop:ical
    univ:ersity,ersities,ersite,ersitat,ersitaet,ersita,ersidad,ersidade,ersiteit,ersitet,ersitetet,ersitatea
    univ:ersitas,ersiti,ersitesi vet:erinary vocat:ional zool:ogy,ogical
"""
_CONTRACTIONS = """
    agcy:agency ctr:center,centre,centro dept:department engn:engineering fdn:foundation govt:government grp:group
    hlth:health mt:mount nacl:nacional natl:national,nationale sch:school st:saint
"""


def listed_words(table: str) -> list[tuple[str, str]]:
    """The pairs in a table that is written as "head:word,word head:word"."""
    entries = [entry.split(":") for entry in table.split()]
    return [(head, word) for head, words in entries for word in words.split(",")]


_ABBREVIATIONS = {short + ending: short for short, ending in listed_words(_ENDINGS)}
_ABBREVIATIONS |= {word: short for short, word in listed_words(_CONTRACTIONS)}
LEFT_OUT = SMALL_WORDS - {"a"} | {"at", "da", "degli", "del", "della", "do", "studi", "zu", "y"}
LEGAL_FORMS = frozenset(["ag", "bv", "co", "corp", "gmbh", "inc", "incorporated", "limited", "llc", "ltd", "plc"])
# OpenAlex puts a company's country in brackets, and authors an acronym.
_NO_PART_OF_THE_NAME = re.compile(r"['’]|\([^()]*\)$")


@lru_cache(1 << 16)
def institution_key(name: str) -> str:
    """A key that is equal for "Natl Univ Singapore" and "National University of Singapore".

    The words keep their order, because Washington University is not the University of Washington.
    """
    words = [shortened(word) for word in fold(_NO_PART_OF_THE_NAME.sub("", name)).split() if word not in LEFT_OUT]
    while len(words) > 1 and words[-1] in LEGAL_FORMS:
        words.pop()
    return " ".join(words)


def shortened(word: str) -> str:
    """A folded word as Web of Science abbreviates it."""
    return _ABBREVIATIONS.get(word, word)
