"""Joins the serials that share an identifier, once the ISSNs that contradict their titles are set aside."""

from collections import defaultdict
from itertools import chain

from kg.match.venues.abbreviations import name_words
from kg.match.venues.listed import journals_named
from kg.match.venues.names import are_related
from kg.match.venues.titles import initials, lettered_title
from kg.model.records import Kind
from kg.registries import journals
from kg.resolve.venues.numbering import Numbering
from kg.resolve.venues.serials import Hesitation, Serial, SerialClusters

_MANY_TITLES = 3  # No journal has this many unrelated titles beside its own, but the volumes of a series do.


def doubt_issns(serials: list[Serial], clusters: SerialClusters, numbering: Numbering) -> None:
    """Takes from each serial the ISSNs that belong to another. This comes before anything is joined."""
    bearers: dict[str, list[Serial]] = defaultdict(list)
    issns_by_name: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for serial in serials:
        issns_by_name[serial.words] |= serial.issns
        for issn in serial.issns:
            bearers[issn].append(serial)
    for issn, claimants in sorted(bearers.items()):
        if not (doubtable := [each for each in claimants if each.title and not each.own_ids]):
            continue
        listed = journals.with_issn(issn)
        misnamed = [each for each in doubtable if _names_another_journal(each, listed)]
        rest = [each for each in claimants if each.title and each not in misnamed]
        # The title that fits the list has the first claim, then OpenAlex's, then that of a series, then the commonest.
        rest.sort(key=lambda each: (not _fits(each, listed), not each.own_ids, each.kind != Kind.BOOK_SERIES))
        unlisted = (each for each in rest[1:] if not each.own_ids and not _fits(each, listed))
        strangers = [each for each in unlisted if not are_related(each.title, rest[0].title)]
        is_of_a_series = bool(rest) and (
            rest[0].kind == Kind.BOOK_SERIES or len({each.words for each in strangers}) >= _MANY_TITLES
        )
        for serial in strangers:
            # An unrelated title is mostly a translation. One record's is a slip if the list has the usual title, unless
            # its volume is numbered as that journal's are.
            is_a_slip = serial.mentions == 1 and _fits(rest[0], listed) and not numbering.agree(serial, rest[:1])
            if is_of_a_series or is_a_slip or issns_by_name[serial.words] - serial.issns:
                misnamed.append(serial)
                clusters.doubt(serial, rest[0], Hesitation.OTHER_TITLE)
        for serial in misnamed:
            # Whoever copied one of a journal's ISSNs may have copied the other too.
            serial.doubted_issns |= {issn} | (serial.issns & rest[0].issns if rest else set())
    for serial in serials:
        serial.issns -= serial.doubted_issns


def join_by_identifiers(serials: list[Serial], clusters: SerialClusters) -> None:
    first: dict[str, Serial] = {}
    for serial in serials:
        for own_id in serial.own_ids:
            scheme = own_id.partition(":")[0]
            evidence = "same venue in an export" if scheme == "earlier" else f"same {scheme} id"
            clusters.join(first.setdefault(own_id, serial), serial, evidence)
    for serial in serials:
        for issn in sorted(serial.issns):
            clusters.join(first.setdefault(issn, serial), serial, f"same ISSN {issn}")


def join_by_listed_issns(serials: list[Serial], clusters: SerialClusters) -> None:
    """The list knows a journal's print and online ISSN."""
    for serial in serials:
        listed = [(issn, journal) for issn in sorted(serial.issns) for journal in journals.with_issn(issn)]
        # A journal may have kept an ISSN when it was renamed, and then the title tells which row is meant.
        if len({journal for _, journal in listed}) > 1:
            listed = [each for each in listed if _is_named(serial, each[1])] or listed
        # With a title that is unlike the list's, the ISSN may be a slip, and so leads no further.
        for issn, journal in [each for each in listed if _fits(serial, [each[1]])][:1]:
            clusters.identify(serial, journal, f"the list of journals has the ISSN {issn} for {journal.name}")


def _is_named(serial: Serial, journal: journals.Journal) -> bool:
    """Databases also spell out a name that is an acronym, as "JAMA" is, and give a section a subtitle of their own."""
    section = name_words(lettered_title(journal.name))
    return (
        journal.number in chain(*journals_named(serial.title))
        or journal.name == initials(serial.words).upper()
        or (bool(section) and section == name_words(lettered_title(serial.title)))
    )


def _fits(serial: Serial, listed: list[journals.Journal]) -> bool:
    return any(_is_named(serial, journal) or are_related(serial.title, journal.name) for journal in listed)


def _names_another_journal(serial: Serial, listed: list[journals.Journal]) -> bool:
    """A row without an ISSN may be a repeat of the ISSN's own, so its title must also be unlike that one's."""
    if not listed or any(_is_named(serial, journal) for journal in listed):
        return False
    named = [journals.journal(number) for number in journals_named(serial.title).exactly]
    # "Nature Reviews Physics" is no form of "Nature", as a title with a subtitle would be.
    is_offshoot = any(serial.title.lower().startswith(f"{journal.name.lower()} ") for journal in listed)
    is_unlike = (is_offshoot and serial.title.replace(" ", "").isalpha()) or not _fits(serial, listed)
    return any(journal.issns or is_unlike for journal in named)
