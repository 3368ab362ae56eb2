"""Identifiers in the forms that people write them, and the IRIs that stand for them."""

import re
import string
from collections.abc import Iterator
from functools import lru_cache
from urllib.parse import quote, unquote

from kg.values.text import TYPOGRAPHIC_DASHES, clean

DOI_BASE = "https://doi.org/"
ARXIV_PREFIX = "10.48550/"
ARXIV_DOI = f"{ARXIV_PREFIX}arxiv."  # An arXiv id follows it.
ORCID_BASE = "https://orcid.org/"
MESH_BASE = "http://id.nlm.nih.gov/mesh/"
SDG_BASE = "https://metadata.un.org/sdg/"
OPENALEX_BASE = "https://openalex.org/"
WIKIDATA_BASE = "http://www.wikidata.org/entity/"
ROR_BASE = "https://ror.org/"

DOI_PREFIX = r"10\.\d{4,9}(?:\.\d+)*"  # Every pattern for a DOI is made from this. A slash follows it.

_DOI = re.compile(rf"{DOI_PREFIX}/\S+", re.ASCII)
_USUAL_DOI = re.compile(rf"(?:https://doi\.org/)?({DOI_PREFIX}/[a-zA-Z.-]*+\d[\w./()-]*+)", re.ASCII)
# A DOI may hold square brackets. One that it did not open ends a list of DOIs, and "[5]" numbers the next reference.
_DOI_IN_TEXT = re.compile(rf"{DOI_PREFIX}/(?:[^\s\[\]]++|\[(?!\d++\](?!\d))[^\s\[\]]*+\]?)++")
_IN_NUMBER = re.compile(r"(?<=[\d.])")
_DOI_LEAD = re.compile(r"(?:doi\b\s*:?\s*|info:doi/|urn:doi:|(?:https?://)?(?:[\w.-]+\.)?doi\.org(?::\d+)?/+)*", re.I)
_DOI_PLACEHOLDER = re.compile(r"10\.\d+/(?:[nx]{3,}[nx.]*|n/?a|none|null|\W+)")
_IRI_SAFE_DOI = re.compile(r"[\w./:;()+,=@!$&'*~-]+", re.ASCII)
_ASCII_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)
_HYPHENS = re.compile(f"[{TYPOGRAPHIC_DASHES}]")
_ORCID = re.compile(
    r"(?:https://orcid\.org/|(?i:(?:https?://)?(?:www\.)?orcid\.org/|orcid:?\s*)|)"
    r"(\d\d\d\d)[- ]?+(\d\d\d\d)[- ]?+(\d\d\d\d)[- ]?+(\d\d\d[\dxX])/?+",
    re.ASCII,
)
_FUNDER = re.compile(r"(?:(?:https?://)?(?:dx\.)?doi\.org/)?10\.13039/(\d{9,12})", re.I | re.A)
_ROR = re.compile(r"(?:(?:https?://)?(?:www\.)?ror\.org/)?(0[a-hj-km-np-tv-z\d]{6}\d\d)/?", re.I | re.A)
_USUAL_OPENALEX = re.compile(r"https://openalex\.org/[WASI][0-9]{1,15}")
_OPENALEX = re.compile(r"(?:(?:https?://)?(?:api\.)?openalex\.org/(?:[a-z]+/)?)?([WASVICFPTG]\d{1,15})", re.I | re.A)
_WIKIDATA = re.compile(r"(?:(?:https?://)?(?:www\.)?wikidata\.org/(?:wiki|entity)/|wd:)?(Q[1-9]\d*)", re.I | re.A)
_DBLP = re.compile(r"(?:https?://dblp\.[\w.-]+/rec/(?:bib\w*/)?|DBLP:)([a-z]+/[\w/-]+)(?:\.bib|\.html)?", re.A)
_ARXIV = re.compile(
    r"(?:(?:https?://)?(?:www\.)?arxiv\.org/(?:abs|pdf)/|arxiv[:. ]\s*|abs/|10\.48550/arxiv\.)?"
    r"(\d{4}\.\d{4,5}|[a-z-]+(?:\.[a-z]{2})?/\d{7})(?:v\d+)?(?:\.pdf)?(?:\s*\[[\w.-]+\])?",
    re.I | re.A,
)
_PMID = re.compile(r"(?:https?://[\w.]*ncbi\.nlm\.nih\.gov/(?:pubmed/)?|pmid:?\s*)?0*([1-9]\d{0,8})/?", re.I | re.A)
_PMCID = re.compile(r"(?:https?://[\w.]*ncbi\.nlm\.nih\.gov/(?:pmc/)?articles/)?(?:pmc)?([1-9]\d{0,8})/?", re.I | re.A)
# "NCT00000001", "ChiCTR-IPR-17011111", "CTRI/2020/01/012345", "RBR-7b8dcpr"
_TRIAL = re.compile(r"((?=(?:\D*+\d){3}|RBR-)[A-Za-z]{2}[\w/-]{4,})", re.ASCII)
# The registers in the WHO's platform. Without one of them, a number looks just like a user's name: "ada1985".
_REGISTER = re.compile(
    r"(?:ACTRN|ChiCTR|CTIS|CTRI|DRKS|EUCTR|IRCT|ISRCTN|ITMCTR|JPRN|jRCT|KCT|LBCTR|NCT|NL|NTR|PACTR|PER|RBR|RPCEC|SLCTR"
    r"|TCTR|UMIN)(?![A-Z])"
)
_ISSN = re.compile(r"(?<![\d-])(\d{4})[- ]?(\d{3}[\dX])(?![\d-])", re.I | re.A)
_ISBN = re.compile(r"(?<!\d)(?:97[89][- ]?)?(?:\d[- ]?){9}[\dX](?!\d)", re.I | re.A)
_USUAL_URL = re.compile(r"https?://[\w.-]++/[\w./?:@&=+,;~-]*+", re.ASCII)
_URL = re.compile(r"((?:https?|ftp)://[\w.~:@%-]+)([/?#].*)?", re.I)
_STRAY_PERCENT = re.compile(r"%(?![\da-fA-F]{2})")


def doi(text: str | None) -> str:
    """The bare DOI in lower case, from a bare one, `doi:...` or a doi.org address."""
    if usual := _USUAL_DOI.fullmatch(text or ""):
        return usual[1].lower()
    text = clean(text)
    lead = _DOI_LEAD.match(text)
    assert lead
    name = text[lead.end() :]
    if "%" in name and ("/" in lead[0] or "/" not in name):
        name = clean(unquote(name))
    name = name.lower() if name.isascii() else name.translate(_ASCII_LOWER)
    return name if _DOI.fullmatch(name) and not _DOI_PLACEHOLDER.fullmatch(name) else ""


def dois_in(text: str) -> tuple[str, ...]:
    """The DOIs in running text, without the marks of the sentence around them."""
    return tuple(dict.fromkeys(doi_mentions(text))) if "10." in text else ()


def doi_mentions(text: str) -> Iterator[str]:
    """The same, each as often as the text has it."""
    found = (each[0].rstrip(".,;") for each in _DOI_IN_TEXT.finditer(text) if not _IN_NUMBER.match(text, each.start()))
    unbracketed = (each[:-1] if each.endswith(")") and "(" not in each else each for each in found)
    return filter(None, map(doi, unbracketed))


def tidy_doi(name: str) -> str:
    """The DOI without the slips of copying: a sentence's full stop, a link's final slash, typographic hyphens."""
    return (name if name.isascii() else _HYPHENS.sub("-", name)).rstrip(".,/")


def doi_iri(name: str) -> str:
    return DOI_BASE + (name if _IRI_SAFE_DOI.fullmatch(name) else quote(name, safe="/:;()+,=@!$&'*~"))


@lru_cache(1 << 16)
def orcid(text: str | None) -> str:
    """The bare ORCID iD, if its check digit holds."""
    if not (parts := text and _ORCID.fullmatch(text.strip())):
        return ""
    groups = parts.groups()
    # ISO 7064 MOD 11-2 doubles the total at each digit, and 13 is 2 modulo 11.
    body, name = int("".join(groups)[:15], 13), "-".join(groups).upper()
    return name if body and "0123456789X"[(12 - 2 * body) % 11] == name[-1] else ""


def ror(text: str | None) -> str:
    """The IRI of a ROR id."""
    name = _group(_ROR, text).lower()
    return name and ROR_BASE + name


def funder_id(text: str | None) -> str:
    """The digits of a DOI in the Funder Registry."""
    return _group(_FUNDER, text)


def openalex(text: str | None) -> str:
    """The IRI of an OpenAlex id. Sources were once venues, with the same numbers."""
    if text and _USUAL_OPENALEX.fullmatch(text):
        return text
    name = _group(_OPENALEX, text).upper().replace("V", "S")
    return name and OPENALEX_BASE + name


def wikidata(text: str | None) -> str:
    """The entity's IRI, also from the address of its wiki page."""
    name = _group(_WIKIDATA, text).upper()
    return name and WIKIDATA_BASE + name


def dblp(text: str | None) -> str:
    """The IRI of a dblp record, from its address or a `DBLP:` citation key."""
    name = _group(_DBLP, text)
    return name and f"https://dblp.org/rec/{name}"


def arxiv(text: str | None) -> str:
    """The bare arXiv id without its version."""
    return _group(_ARXIV, text).lower()


def pmid(text: str | None) -> str:
    return _group(_PMID, text)


def pmcid(text: str | None) -> str:
    number = _group(_PMCID, text)
    return number and f"PMC{number}"


def trial(text: str, in_any_register: bool = False) -> str:
    """The accession number of a trial in its register, such as "nct:NCT00000001"."""
    number = _group(_TRIAL, _HYPHENS.sub("-", text)) if in_any_register or _REGISTER.match(text) else ""
    return number and f"{'nct' if number.startswith('NCT') else 'ictrp'}:{number}"


def issns(text: str | None) -> tuple[str, ...]:
    """Every ISSN in the text whose check digit holds."""
    found = (f"{head}-{tail.upper()}" for head, tail in _ISSN.findall(_HYPHENS.sub("-", text or "")))
    return tuple(dict.fromkeys(issn for issn in found if _holds_modulo_11(issn.replace("-", ""))))


def isbns(text: str | None) -> tuple[str, ...]:
    """Every ISBN in the text whose check digit holds, as 13 digits."""
    found = (re.sub("[- ]", "", isbn).upper() for isbn in _ISBN.findall(_HYPHENS.sub("-", text or "")))
    return tuple(dict.fromkeys(filter(None, map(_isbn_13, found))))


def url(text: str | None) -> str:
    """A web address, with what no IRI may hold percent-encoded."""
    if text and _USUAL_URL.fullmatch(text):
        return text
    text = clean(text)
    if not (parts := _URL.fullmatch(f"http://{text}" if text.startswith("www.") else text)):
        return ""
    path, mark, fragment = _STRAY_PERCENT.sub("%25", parts[2] or "").partition("#")
    safe = "/?:@!$&'()*+,;=%~"
    return parts[1] + quote(path, safe) + mark + quote(fragment, safe)


def _group(pattern: re.Pattern[str], text: str | None) -> str:
    match = text and pattern.fullmatch(text.strip())
    return match[1] if match else ""


def _holds_modulo_11(digits: str) -> bool:
    total = sum(weight * (10 if digit == "X" else int(digit)) for weight, digit in enumerate(reversed(digits), 1))
    return total > 0 and total % 11 == 0


def _isbn_13(digits: str) -> str:
    body = digits[:12] if len(digits) == 13 else "978" + digits[:9]
    isbn = body + str(-sum(int(digit) * (3 if place % 2 else 1) for place, digit in enumerate(body)) % 10)
    return isbn if (isbn == digits if len(digits) == 13 else _holds_modulo_11(digits)) else ""
