"""An entry's identifiers, addresses and notes, which exporters use for one another."""

import re

from kg.problems import Log, quoted
from kg.read.bibtex.entry import Entry
from kg.records import Record
from kg.values import identifiers, tex
from kg.values.text import clean

_URL_FIELDS = frozenset(["url", "ee", "adsurl", *(f"bdsk-url-{number}" for number in range(1, 10))])
_NEXT_URL = re.compile(r"[\s;,]{1,200}+(?=(?:https?|ftp)://)")
_WITHOUT_SCHEME = re.compile(r"(?:[a-z\d-]++\.)++[a-z]{2,20}/\S*")  # zbMATH
_LOCAL_PATH = re.compile(r"file:|[a-zA-Z]:[\\/]|[/~]|\.\.?/|papers\d?://|zotero://")
# The resolvers of ACM and the IEEE Computer Society, and doi.org behind a library's proxy.
_OTHER_RESOLVER = re.compile(r"^https?://(?:dx[.-])?doi[.-](?:acm[.-]|ieeecomputersociety[.-])?org[^/]*/")
_ARXIV_IN_TEXT = re.compile(r"(?:arxiv[: ]\s*|\babs/)(\d{4}\.\d{4,5}|[a-z-]+(?:\.[a-z]{2})?/\d{7})", re.I)
_LABELLED = re.compile(r"(pmid|pmcid|doi|arxiv|arxiv preprint arxiv)\s*:\s*(.+?)\.?", re.I)
_PUBMED_IN_NOTE = re.compile(r" (?=\{*PMC?ID\}*:)")
# Scopus and Web of Science, directly or by way of Zotero.
_CITATION_COUNT = re.compile(r"cited by:? *(?:\(since \d+\):? *)?\d|times cited|export date:", re.I)
_RULES = {"doi": identifiers.doi, "pmid": identifiers.pmid, "pmcid": identifiers.pmcid, "arxiv": identifiers.arxiv}
_ID_FIELDS = {
    **dict.fromkeys(["pmid", "pubmed", "pubmed_id", "pubmed-id", "pubmedid"], "pmid"),
    **dict.fromkeys(["pmcid", "pmc"], "pmcid"),
    **dict.fromkeys(["arxiv", "arxivid"], "arxiv"),
}
_ARCHIVES = {"arxiv": "arxiv", "pubmed": "pmid", "pmid": "pmid", "pmcid": "pmcid", "pmc": "pmcid", "doi": "doi"}


def add_links(entry: Entry, record: Record, log: Log) -> str:
    """Fills in the record, and returns the name of the e-print's archive."""
    fields = entry.fields
    if doi := tex.verbatim(entry.take("doi")):
        record.doi = _doi(doi)
        if not record.doi:
            log.warn("invalid-doi", f"{quoted(doi)} is not a DOI")
    record.dblp = identifiers.dblp(tex.verbatim(fields.get("biburl", "")))
    if record.dblp:
        del fields["biburl"]
    else:
        record.dblp = identifiers.dblp(entry.key)
    for name in sorted(_ID_FIELDS.keys() & fields.keys()):
        _identify(record, _ID_FIELDS[name], tex.verbatim(fields.pop(name)), log)
    archive = entry.text("eprinttype", "archiveprefix")
    if "eprint" in fields:
        _add_eprint(entry, record, archive, log)
    for name in sorted(_URL_FIELDS.intersection(fields), reverse=True):
        if not _LOCAL_PATH.match(addresses := tex.verbatim(fields[name])):
            del fields[name]
            for address in _NEXT_URL.split(addresses):
                _add_address(record, address, log)
    for name in ("note", "addendum", "howpublished"):
        if name in fields:
            _add_note(entry, record, name, log)
    if record.key.startswith("PMID:"):  # Europe PMC
        _offer(record, "pmid", record.key)
    if record.doi.startswith("10.48550/"):
        _offer(record, "arxiv", record.doi)
    if not record.arxiv:
        # Google Scholar names the id in the journal, dblp in the volume, and ADS in the pages.
        places = " ".join([fields.get(name, "") for name in ("journal", "journaltitle", "volume", "number", "pages")])
        if found := _ARXIV_IN_TEXT.search(places):
            record.arxiv = identifiers.arxiv(found[1])
    return archive


def _doi(text: str) -> str:
    return identifiers.doi(text) or identifiers.doi(_OTHER_RESOLVER.sub(identifiers.DOI_BASE, text))


def _offer(record: Record, scheme: str, text: str) -> bool:
    """Whether the text is the record's identifier of this scheme, which it becomes if there was none."""
    found = _RULES[scheme](text)
    if found and not getattr(record, scheme):
        setattr(record, scheme, found)
    return bool(found) and found == getattr(record, scheme)


def _identify(record: Record, scheme: str, text: str, log: Log) -> None:
    if not _offer(record, scheme, text):
        reason = "differs from the one given already" if _RULES[scheme](text) else "is not valid"
        log.warn("invalid-identifier", f"the {scheme} identifier {quoted(text)} {reason}")


def _add_eprint(entry: Entry, record: Record, archive: str, log: Log) -> None:
    eprint = tex.verbatim(entry.fields["eprint"])
    if identifiers.url(eprint):  # publishers' sites put the address of the PDF here
        _add_address(record, eprint, log)
    elif scheme := _ARCHIVES.get(archive.lower()):
        _identify(record, scheme, eprint, log)
    elif archive or not _offer(record, "arxiv", eprint):
        return
    del entry.fields["eprint"]


def _add_address(record: Record, address: str, log: Log) -> None:
    if doi := _doi(address):
        record.doi = record.doi or doi
        if doi == record.doi or identifiers.tidy_doi(doi) == identifiers.tidy_doi(record.doi):
            return
    url = identifiers.url(f"http://{address}" if _WITHOUT_SCHEME.fullmatch(address) else address)
    if not url:
        record.notes += (clean(address),)
        log.warn("invalid-url", f"{quoted(address)} is not a web address, so it is kept as a note")
    elif url not in record.urls:
        record.urls += (url,)
        if "arxiv.org/" in url:
            _offer(record, "arxiv", url)
        elif "ncbi.nlm.nih.gov/" in url:
            _offer(record, "pmcid" if "/articles/" in url else "pmid", url)


def _add_note(entry: Entry, record: Record, field: str, log: Log) -> None:
    """Zotero keeps identifiers in the note, one a line."""
    kept = []
    source = entry.fields[field]
    if _CITATION_COUNT.match(source.lstrip("{ ")) and "PMID" not in source:
        return
    for line in _PUBMED_IN_NOTE.sub("\n", entry.take(field)).split("\n"):
        bare = tex.verbatim(line)
        labelled = _LABELLED.fullmatch(bare)
        if labelled and _offer(record, labelled[1].lower().split()[0], labelled[2]):
            continue
        if " " not in bare and identifiers.url(bare):
            _add_address(record, bare, log)
        elif not _CITATION_COUNT.match(bare):
            kept.append(line)
    if note := tex.to_text("\n".join(kept)):
        record.notes += (note,)
        # A long note may be about another work.
        if len(note) < 100 and (found := _ARXIV_IN_TEXT.search(note)):
            _offer(record, "arxiv", found[1])
