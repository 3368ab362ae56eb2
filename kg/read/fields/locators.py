"""A record's locators, which are its identifiers and web addresses, in whichever field an exporter puts them."""

import re
from collections.abc import Iterable

from kg.model.problems import Log, quoted
from kg.model.records import Record
from kg.values import identifiers
from kg.values.private import Removal
from kg.values.text import clean

_NEXT_URL = re.compile(r"[\s;,]{1,200}+(?=(?:https?|ftp)://)")
_WITHOUT_SCHEME = re.compile(r"(?:[a-z\d-]++\.)++[a-z]{2,20}/\S*")  # zbMATH
_LOCAL_PATH = re.compile(r"file:|[a-zA-Z]:[\\/]|[/~]|\.\.?/|papers\d?://|zotero://")
# The resolvers of ACM and the IEEE Computer Society, and doi.org behind a library's proxy.
_OTHER_RESOLVER = re.compile(r"^https?://(?:dx[.-])?doi[.-](?:acm[.-]|ieeecomputersociety[.-])?org[^/]*/")
_ARXIV_IN_TEXT = re.compile(r"(?:arxiv[: ]\s*|\babs/)(\d{4}\.\d{4,5}|[a-z-]+(?:\.[a-z]{2})?/\d{7})", re.I)
_LABELLED = re.compile(
    r"(?:(?P<pmid>pmid)|(?P<pmcid>pmcid)|(?P<doi>doi)|(?P<arxiv>arxiv(?: preprint arxiv)?))\s*:.+", re.I
)
_NOTE_LINES = re.compile(r"\n|<br ?/?>|</?p>")
_RULES = {"doi": identifiers.doi, "pmid": identifiers.pmid, "pmcid": identifiers.pmcid, "arxiv": identifiers.arxiv}


def add_doi(record: Record, text: str, log: Log) -> None:
    if text:
        record.doi = _doi(text)
        if not record.doi:
            log.warn("invalid-doi", f"{quoted(text)} is not a DOI")


def add_urls(record: Record, text: str, log: Log) -> None:
    """Reference managers keep the path of an attached file where a web address belongs."""
    if _LOCAL_PATH.match(text):
        log.removed.append(Removal.PATH)
        return
    for address in _NEXT_URL.split(text):
        _add_written_url(record, address, log)


def offer_labelled(record: Record, line: str) -> bool:
    """Whether the line is one of the record's identifiers behind a label, as Zotero keeps them: "PMID: 123"."""
    labelled = _LABELLED.fullmatch(line)
    return bool(labelled and offer(record, labelled.lastgroup or "", labelled[0].partition(":")[2].removesuffix(".")))


def offer_in_note(record: Record, note: str) -> None:
    """Takes the labelled identifiers from a note whose other lines may be private."""
    for line in _NOTE_LINES.split(note):
        offer_labelled(record, line.strip())


def find_arxiv(record: Record, text: str) -> None:
    """Takes the arXiv id from the DOI, or else from text that should have named a venue."""
    if record.doi.startswith(identifiers.ARXIV_PREFIX):
        offer(record, "arxiv", record.doi)
    if not record.arxiv and (found := _ARXIV_IN_TEXT.search(text)):
        offer(record, "arxiv", found[1])


def doi_iris(texts: Iterable[str | None]) -> str:
    """Other works in the form that a record points at them. What is no DOI is passed over."""
    return " ".join(dict.fromkeys(map(identifiers.doi_iri, filter(None, map(identifiers.doi, texts)))))


def dois_in(citations: str) -> str:
    """The works whose DOIs stand in running text."""
    return " ".join(map(identifiers.doi_iri, identifiers.dois_in(citations)))


def offer(record: Record, scheme: str, text: str) -> bool:
    """Whether the text is the record's identifier of this scheme, which it becomes if there was none."""
    found = _RULES[scheme](text)
    if found and not getattr(record, scheme):
        setattr(record, scheme, found)
    return bool(found) and found == getattr(record, scheme)


def identify(record: Record, scheme: str, text: str, log: Log) -> None:
    if not offer(record, scheme, text):
        reason = "differs from the one given already" if _RULES[scheme](text) else "is not valid"
        log.warn("invalid-identifier", f"the {scheme} identifier {quoted(text)} {reason}")


def _add_written_url(record: Record, address: str, log: Log) -> None:
    if _offer_doi(record, address):
        return
    url = identifiers.url(f"http://{address}" if _WITHOUT_SCHEME.fullmatch(address) else address)
    if not url:
        record.notes += (clean(address),)
        log.warn("invalid-url", f"{quoted(address)} is not a web address, so it counts as a note")
    else:
        add_url(record, url)


def add_url(record: Record, url: str) -> None:
    """Keeps a valid web address, unless it only repeats the DOI, and takes the identifier that it holds."""
    if url not in record.urls and not _offer_doi(record, url):
        record.urls += (url,)
        if "arxiv.org/" in url:
            offer(record, "arxiv", url)
        elif "ncbi.nlm.nih.gov/" in url:
            offer(record, "pmcid" if "/articles/" in url else "pmid", url)


def _offer_doi(record: Record, address: str) -> bool:
    if not (doi := _doi(address)):
        return False
    record.doi = record.doi or doi
    return identifiers.tidy_doi(doi) == identifiers.tidy_doi(record.doi)


def _doi(text: str) -> str:
    return identifiers.doi(text) or identifiers.doi(_OTHER_RESOLVER.sub(identifiers.DOI_BASE, text))
