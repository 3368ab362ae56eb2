"""An entry's identifiers, addresses and notes, which exporters use for one another."""

import re

from kg.model.problems import Log
from kg.model.records import Record
from kg.read.fields import locators
from kg.read.syntax.bibtex.entry import Entry
from kg.values import identifiers, tex

_URL_FIELDS = frozenset(["url", "ee", "adsurl", *(f"bdsk-url-{number}" for number in range(1, 10))])
_PUBMED_IN_NOTE = re.compile(r" (?=\{*PMC?ID\}*:)")
# Scopus and Web of Science, directly or by way of Zotero.
_CITATION_COUNT = re.compile(r"cited by:? *(?:\(since \d+\):? *)?\d|times cited|export date:", re.I)
# Springer, SAGE and others. ACM's and JSTOR's own numbers look like DOIs, but many are not registered.
_DOI_AS_KEY = re.compile(r"(?:doi:)?10\.(?!5555/|2307/)")
_ID_FIELDS = {
    **dict.fromkeys(["pmid", "pubmed", "pubmed_id", "pubmed-id", "pubmedid"], "pmid"),
    **dict.fromkeys(["pmcid", "pmc"], "pmcid"),
    **dict.fromkeys(["arxiv", "arxivid"], "arxiv"),
}
_ARCHIVES = {"arxiv": "arxiv", "pubmed": "pmid", "pmid": "pmid", "pmcid": "pmcid", "pmc": "pmcid", "doi": "doi"}


def add_locators(entry: Entry, record: Record, log: Log) -> str:
    """Fills in the record, and returns the name of the e-print's archive."""
    fields = entry.fields
    locators.add_doi(record, tex.verbatim(entry.take("doi")), log)
    record.dblp = identifiers.dblp(tex.verbatim(fields.get("biburl", "")))
    if record.dblp:
        del fields["biburl"]
    else:
        record.dblp = identifiers.dblp(entry.key)
    for name in sorted(_ID_FIELDS.keys() & fields.keys()):
        locators.identify(record, _ID_FIELDS[name], tex.verbatim(fields.pop(name)), log)
    archive = entry.text("eprinttype", "archiveprefix")
    if "eprint" in fields:
        _add_eprint(entry, record, archive, log)
    for name in sorted(_URL_FIELDS.intersection(fields), reverse=True):
        locators.add_urls(record, tex.verbatim(fields.pop(name)), log)
    for name in ("note", "addendum", "howpublished"):
        if name in fields:
            _add_note(entry, record, name, log)
    if record.key.startswith("PMID:"):  # Europe PMC
        locators.offer(record, "pmid", record.key)
    elif not record.doi and _DOI_AS_KEY.match(record.key):
        locators.offer(record, "doi", record.key)
    if not record.arxiv:
        # Google Scholar names the id in the journal, dblp in the volume, and ADS in the pages.
        places = " ".join([fields.get(name, "") for name in ("journal", "journaltitle", "volume", "number", "pages")])
        locators.find_arxiv(record, places)
    return archive


def _add_eprint(entry: Entry, record: Record, archive: str, log: Log) -> None:
    eprint = tex.verbatim(entry.fields["eprint"])
    if identifiers.url(eprint):  # publishers' sites put the address of the PDF here
        locators.add_urls(record, eprint, log)
    elif scheme := _ARCHIVES.get(archive.lower()):
        locators.identify(record, scheme, eprint, log)
    elif archive or not locators.offer(record, "arxiv", eprint):
        return
    del entry.fields["eprint"]


def _add_note(entry: Entry, record: Record, field: str, log: Log) -> None:
    """Zotero keeps identifiers in the note, one a line."""
    kept = []
    source = entry.fields[field]
    if _CITATION_COUNT.match(source.lstrip("{ ")) and "PMID" not in source:
        return
    for line in _PUBMED_IN_NOTE.sub("\n", entry.take(field)).split("\n"):
        bare = tex.verbatim(line)
        if locators.offer_labelled(record, bare):
            continue
        if " " not in bare and identifiers.url(bare):
            locators.add_urls(record, bare, log)
        elif not _CITATION_COUNT.match(bare):
            kept.append(line)
    if note := tex.to_text("\n".join(kept)):
        record.notes += (note,)
        # A long note may be about another work.
        if len(note) < 100:
            locators.find_arxiv(record, note)
