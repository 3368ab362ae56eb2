"""The fields of one record. `kg.read.databases.bibkg.from_web_of_science` reads them."""

from collections.abc import Mapping
from functools import cache

from msgspec.structs import replace

from kg.export.works.loading import AUTHOR
from kg.export.works.web_of_science.addresses import addresses_of
from kg.export.works.web_of_science.census import Census, named_authors
from kg.export.works.web_of_science.references import short_source, written_doi
from kg.export.works.web_of_science.spellings import ANONYMOUS, Spellings, bare
from kg.export.works.whole import WholeWork
from kg.export.works.work import Work
from kg.model.records import Kind

_MONTHS = ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC")
_THESES = Kind.BACHELORS_THESIS, Kind.DOCTORAL_THESIS, Kind.MASTERS_THESIS, Kind.THESIS
# The publication type and the document type. Web of Science has none for the other kinds, which go by their own names.
_TYPES = {
    Kind.ABSTRACT: ("J", "Meeting Abstract"),
    Kind.CHAPTER: ("B", "Book Chapter"),
    Kind.CONFERENCE_PAPER: ("C", "Proceedings Paper"),
    Kind.DATASET: ("J", "Data Set"),
    Kind.OTHER: ("J", "Other"),
    Kind.PATENT: ("P", "Patent"),
    Kind.REFERENCE_ENTRY: ("B", "Book Chapter"),
    Kind.REPORT: ("B", "Report"),
    Kind.RETRACTION: ("J", "Retraction"),
    Kind.REVIEW: ("J", "Review"),
    Kind.SOFTWARE: ("J", "Software"),
    Kind.STANDARD: ("B", "Standard"),
    Kind.WEB_CONTENT: ("J", "Web Page"),
    **dict.fromkeys([Kind.ARTICLE, Kind.JOURNAL_ARTICLE], ("J", "Article")),
    **dict.fromkeys([Kind.BOOK, Kind.BOOK_SET, Kind.PROCEEDINGS, Kind.REFERENCE_BOOK], ("B", "Book")),
    **dict.fromkeys([Kind.COMMENT, Kind.EDITORIAL], ("J", "Editorial Material")),
    **dict.fromkeys(_THESES, ("B", "Dissertation/Thesis")),
}
NEXT_LINE = "\n   "
END_OF_RECORD = "ER\n\n"


class Records:
    def __init__(
        self, census: Census, spellings: Spellings, references: Mapping[str, str], keywords: Mapping[str, str]
    ) -> None:
        self._census, self._spellings, self._references, self._keywords = census, spellings, references, keywords

    def text(self, whole: WholeWork) -> bytes:
        """The fields are in Web of Science's order, and then NT holds what only bibkg reads."""
        work, spellings = whole.work, self._spellings
        addresses = addresses_of(whole, spellings, self._census)
        short, full = spellings.short_names, spellings.full_names
        named = [each.holder for each in named_authors(whole)]
        groups = [each.holder for each in whole.contributors[AUTHOR] if not each.holder.is_person]
        letter, document_type = _TYPES.get(work.kind) or ("J", work.kind.value)
        cited = sorted([self._references[iri] for iri in whole.cited])
        title = spellings.sources.get(work.venue_iri, "")
        true_title = whole.venue.title if whole.venue and whole.venue.title != title else ""
        notes = work.notes(("PMCID", work.pmcid), ("arXiv", work.arxiv), ("Venue", true_title))
        fields = {
            "PT": letter,
            "AU": NEXT_LINE.join([short[each.iri] for each in named]) or ANONYMOUS,
            "AF": NEXT_LINE.join([full[each.iri] for each in named]) or ANONYMOUS,
            "BE": NEXT_LINE.join([name.inverted() for name in work.editors]),
            "CA": NEXT_LINE.join([full[each.iri] for each in groups]),
            "TI": work.title,
            "SO": title,
            "SE": work.series,
            "LA": _language(work.plain["language"]),
            "DT": document_type + "; Retracted Publication" * work.is_retracted,
            "DE": self._keyword_list(work.keywords),
            "ID": self._keyword_list(work.index_keywords),
            "AB": work.plain["abstract"],
            "C1": NEXT_LINE.join(addresses.lines),
            "C3": "; ".join(addresses.organizations),
            "RP": "; ".join(addresses.contacts),
            "OI": "; ".join([f"{full[each.iri]}/{each.orcid}" for each in named if each.orcid]),
            "FU": _funding(whole),
            "CR": NEXT_LINE.join(cited),
            "NR": str(len(cited)),
            "TC": work.citations,
            "Z9": work.citations,
            "PU": work.publisher,
            "PI": work.place,
            "SN": "".join(work.issns[:1]),
            "EI": "; ".join(work.issns[1:]),
            "BN": "; ".join(work.isbns),
            "J9": short_source(whole.venue, work.title, spellings),
            "JI": spellings.short_sources.get(work.venue_iri, ""),
            "PD": _within_year(work.date),
            "PY": work.date[:4],
            "VL": work.volume,
            "IS": work.issue or work.number,
            "BP": work.first_page,
            "EP": work.last_page,
            "AR": work.plain["article_number"],
            "DI": written_doi(work.doi),
            "WC": work.plain["categories"],
            "PM": work.pmid,
            "UT": self._accession(work),
            "NT": NEXT_LINE.join([f"bibkg {replace(work.listing(), id=work.id).line()}", *notes]),
        }
        return "".join([f"{tag} {text}\n" for tag, text in fields.items() if text] + [END_OF_RECORD]).encode()

    def _accession(self, work: Work) -> str:
        """Readers drop a record whose UT repeats another's, so a number that two works share will not do."""
        own = (each for each in work.accessions if each.startswith("wos:") and self._census.accessions[each] == 1)
        return next(own, "").upper() or f"BIBKG:{work.id}"

    def _keyword_list(self, keywords: list[str]) -> str:
        return "; ".join(dict.fromkeys([self._keywords.get(each, each) for each in keywords]))


def _funding(whole: WholeWork) -> str:
    named = []
    for funder in whole.funders:
        numbers = ", ".join([grant.number.replace(";", ",") for grant in whole.grants if grant.funder == funder.iri])
        named.append(bare(funder.name) + f" [{numbers}]" * bool(numbers))
    return "; ".join(filter(None, named))


def _within_year(date: str) -> str:
    return f"{_MONTHS[int(date[5:7]) - 1]} {date[8:10].lstrip('0')}".rstrip() if len(date) > 4 else ""


@cache
def _language(code: str) -> str:
    if code in ("", "en"):  # Loading the standard's table takes a tenth of a second.
        return code and "English"
    import pycountry

    language = pycountry.languages.get(alpha_2=code)
    return str(language.name).partition(" (")[0] if language else code
