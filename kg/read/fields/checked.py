"""The checks that several formats share, of single values and of whole records."""

from collections import defaultdict
from collections.abc import Callable
from itertools import combinations

from kg.model.problems import Log, quoted
from kg.model.records import Contributor, Record
from kg.values import dates, identifiers
from kg.values.likeness import Likeness, likeness, names_fit
from kg.values.names import name_key


def doi(text: str | None, log: Log) -> str:
    return identifier(identifiers.doi, "DOI", text, log, "invalid-doi")


def orcid(text: str | None, log: Log) -> str:
    return identifier(identifiers.orcid, "ORCID iD", text, log, "invalid-orcid")


def date(text: str, log: Log) -> str:
    if not (found := dates.from_text(text)) and text:
        log.warn("invalid-date", f"{quoted(text)} holds no year")
    return found


def identifier(
    normalize: Callable[[str], str], name: str, text: str | int | None, log: Log, code: str = "invalid-identifier"
) -> str:
    if not text:
        return ""
    if not (value := normalize(str(text))) and str(text).strip():
        log.warn(code, f"{quoted(text)} is not a valid {name}, and was left out")
    return value


def names_a_work(record: Record, log: Log) -> bool:
    """Rejects the record if it does not."""
    if record.title or record.doi or record.pmid or record.authors or record.container or record.urls:
        return True
    if record.earlier_iri:
        return True
    log.reject("empty-record", "the record has no title, author, venue or identifier")
    return False


def check_record(record: Record, log: Log) -> None:
    """The checks that hold for every format."""
    if record.doi and identifiers.tidy_doi(record.doi) != record.doi:
        log.warn("suspect-doi", f"{quoted(record.doi)} has a final stop or a typographic hyphen")
    if record.short_title == record.title:
        record.short_title = ""
    check_authors(record, log)


def check_authors(record: Record, log: Log) -> None:
    if len(record.authors) > 1:
        values = [each.orcid for each in record.authors if each.orcid]
        values += [each.openalex for each in record.authors if each.openalex]
        if len(set(values)) < len(values):
            _settle_repeated(record.authors, "orcid", log)
            _settle_repeated(record.authors, "openalex", log)


def _settle_repeated(authors: tuple[Contributor, ...], field: str, log: Log) -> None:
    """One identifier on two different names stays only with the name that is the profile's own."""
    claims = defaultdict(list)
    for author in authors:
        claims[getattr(author, field)].append(author)
    for value, claimants in claims.items():
        if not value or all(names_fit(a.name, b.name) for a, b in combinations(claimants[:20], 2)):
            continue
        for author in claimants:
            if likeness(author.name_key, name_key(author.profile_name)) < Likeness.SWAPPED:
                log.warn("author-misfit", f"{value} is on several authors, and was left out for {quoted(author.name)}")
                author.orcid = author.openalex = author.profile_name = ""
