"""What a reference with no DOI is known by."""

import re

from kg.match.cited.description import SHORTEST_TITLE, plain_number
from kg.match.cited.sources import holds_many_works, source_initials
from kg.values.citations import Citation
from kg.values.citations.citation import YEAR
from kg.values.names import family_of
from kg.values.text import squash

_MINTED_LETTERS = 60
_LONG_WORDS = 18  # letters
# A standard or a report is known by its number: "ISO 9001", "ASTM D638", "EN 1992-1-1", but not "CVPR 2017".
_NUMBERED = re.compile(rf"[A-Z]{{2,}} [A-Z]?(?!{YEAR}(?![\d]|-\d\b))\d{{3}}")


def identifies_a_work(cited: Citation) -> bool:
    """False for "(2018)", "Wang Y., (2018)" and "[Anonymous], 2018, NATURE", which unrelated works share."""
    name = cited.title or cited.source
    if cited.pmid or cited.accession or cited.has_address:
        return True
    if cited.author_key:
        return bool(name or cited.volume or (cited.year and (cited.page or cited.coauthor_key)))
    if cited.page and name and (cited.volume or cited.page != "1"):
        return True
    if _NUMBERED.match(name) and not holds_many_works(name):
        return True
    # With no author or place, only a title will do. A word or two may be anyone's "Technical report" or "About us".
    has_words = name.count(" ") > 1 or not name.isascii()
    is_long = len(squash(name)) >= (SHORTEST_TITLE if has_words else _LONG_WORDS)
    return is_long and (bool(cited.title and cited.source) or not holds_many_works(name))


def minted_from(cited: Citation) -> str:
    """The few parts that most spellings of a work share. To change them changes every user's minted IRIs."""
    if cited.accession:
        return squash(cited.accession)
    if cited.year:
        who = f"{family_of(cited.author_key)}|{cited.year}"
        page, volume = plain_number(cited.page), plain_number(cited.volume)
        if page and cited.author_key and (volume or page != "1"):
            return f"{who}|{volume}|{page}"
        letters = squash(cited.title or ("" if volume or page else cited.source))
        if len(letters) >= SHORTEST_TITLE:
            return f"{who}|{letters[:_MINTED_LETTERS]}"
        if cited.author_key and volume and source_initials(cited.source):
            return f"{cited.author_key[0]} {who}|{source_initials(cited.source)}|{volume}"
    return cited.pmid or squash(cited.label)
