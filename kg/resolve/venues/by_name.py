"""Joins serials by their names, with the help of the list of journals. A name that fits several serials joins none."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain

from kg.match.venues.abbreviations import is_plainly_short_for, is_short_for, name_words
from kg.match.venues.listed import is_written_as, journals_named
from kg.match.venues.titles import initials, lettered_title, main_title, remarked_country
from kg.registries import journals
from kg.registries.journals import Named
from kg.resolve.venues.numbering import Numbering
from kg.resolve.venues.serials import Hesitation, Serial, SerialClusters
from kg.values.text import fold

_UNLISTED = Named((), ())
_ISSNS_OF_A_JOURNAL = 2  # print and online
_MAX_ALIKE = 200  # An abbreviation is compared with no names if more than these have its initials.
_MAX_CLOSE_CALLS = 3  # for one name


class NameJoiner:
    def __init__(self, serials: list[Serial], clusters: SerialClusters, uses_list: bool) -> None:
        self._clusters, self._found = clusters, clusters.found
        self._serials = [serial for serial in serials if serial.words]
        wanted = {serial.words for serial in self._serials if uses_list and serial.may_be_listed}
        self._fit = {serial: _listed_as(serial) if serial.words in wanted else _UNLISTED for serial in self._serials}
        self._fit |= dict.fromkeys(_told_apart_by_country(self._serials), _UNLISTED)
        # The list tells apart some names with one main title, such as "Ann Phys (N Y)" and "Ann Phys (Paris)".
        self._namesakes: dict[object, list[Serial]] = defaultdict(list)
        for serial in self._serials:
            self._namesakes[self._name(serial)].append(serial)

    def join_namesakes(self) -> None:
        """Serials of one name are one, unless their identifiers differ."""
        for namesakes in self._namesakes.values():
            identified = [each for each in namesakes if self._clusters.of(each).is_identified]
            for serial in self._clusters.leaders(identified)[1:]:
                self._join_identified(identified[0], serial)
            rivals = self._clusters.leaders(identified)
            bare = [each for each in namesakes if not self._clusters.of(each).is_identified]
            for serial in bare:
                self._clusters.join(rivals[0] if len(rivals) == 1 else bare[0], serial, "same title")

    def join_listed_names(self) -> None:
        """A name that only one journal of the list has is that journal's."""
        for serial in self._serials:
            cluster, fit = self._clusters.of(serial), self._fit[serial]
            if len(fit.exactly) != 1 or cluster.journals:
                continue
            if cluster.is_identified and not self._may_have_other_issn(serial, fit.exactly[0]):
                continue
            # The input may hold only the lesser known namesake, such as the later run of a journal that was restarted.
            held = [number for number in (*fit.exactly, *fit.loosely) if number in self._found]
            is_namesake = len(held) == 1 and is_written_as(serial.title, journals.journal(held[0]))
            self._identify(serial, held[0] if is_namesake and not cluster.is_identified else fit.exactly[0])

    def join_doubtful_names(self, numbering: Numbering) -> None:
        """What is left may be an abbreviation of another name in the input, or fit the list only loosely."""
        by_initials: dict[str, list[Serial]] = defaultdict(list)
        for first, *_ in self._namesakes.values():
            by_initials[initials(first.words)].append(first)
        # The fuller names go first, so that two abbreviations of one name do not count as two serials.
        for serial in sorted(self._serials, key=lambda each: -len("".join(each.words))):
            if (cluster := self._clusters.of(serial)).journals or cluster.is_identified:
                continue
            alike = by_initials[initials(serial.words)]
            fuller = self._fuller_names(serial, alike) if len(alike) <= _MAX_ALIKE else []
            fit = self._fit[serial]
            held = [self._found[number] for number in fit.exactly or fit.loosely if number in self._found]
            self._settle(serial, self._clusters.leaders(chain(fuller, held)), fuller, numbering)

    def _settle(self, serial: Serial, rivals: list[Serial], fuller: list[Serial], numbering: Numbering) -> None:
        """Joins the serial to the one rival that stands out. `rivals` has one serial of each cluster that it fits."""
        clusters, fit = self._clusters, self._fit[serial]
        numbers = fit.exactly or fit.loosely
        shared_name = _shared_name(numbers) if len(numbers) > 1 else ""
        if len(rivals) == 1 and (len(numbers) < 2 or shared_name):
            clusters.join(rivals[0], serial, f"of the input's venues, it fits only {rivals[0].title}")
        elif len(in_step := [each for each in rivals if numbering.agree(serial, clusters.of(each).members)]) == 1:
            clusters.join(in_step[0], serial, f"it fits {in_step[0].title}, whose volumes are numbered alike")
        elif shared_name and len(same := clusters.leaders(each for each in fuller if self._fit[each] == fit)) == 1:
            clusters.join(same[0], serial, f"an abbreviation of {same[0].title}")
        # Two cut words, as in "Z. Phys.", too often mean a journal that the list lacks.
        elif not rivals and len(numbers) == 1 and len(serial.words) != 2:
            self._identify(serial, numbers[0])
        if shared_name:
            clusters.of(serial).listed_name = shared_name
        for rival in rivals[:_MAX_CLOSE_CALLS]:
            clusters.doubt(serial, rival, Hesitation.AMBIGUOUS)

    def _fuller_names(self, serial: Serial, alike: list[Serial]) -> list[Serial]:
        """If the list gives an abbreviation to certain journals, it is short for no other name."""
        exactly = set(self._fit[serial].exactly)
        return [
            each
            for first in alike
            if is_plainly_short_for(serial.title, main_title(first.title))
            and (not exactly or not exactly.isdisjoint(self._fit[first].exactly))
            for each in self._namesakes[self._name(first)]
        ]

    def _join_identified(self, known: Serial, serial: Serial) -> None:
        """Joins two serials that have one name and no identifier in common, unless their ISSNs tell them apart."""
        ours, theirs, fit = self._clusters.of(known), self._clusters.of(serial), self._fit[serial]
        if self._clusters.are_two_in_openalex(known, serial):
            return
        if not (ours.issns and theirs.issns):
            self._clusters.join(known, serial, "same title")
        # "Physical Review B" has had three subtitles, each with its own ISSN, and was never called anything else.
        elif lettered_title(serial.title) and all(each.journals & set(fit.exactly) for each in (ours, theirs)):
            self._clusters.join(known, serial, "same title, whose ISSN changed with its subtitle")
        else:
            self._clusters.doubt(serial, known, Hesitation.OTHER_ISSN)

    def _may_have_other_issn(self, serial: Serial, number: int) -> bool:
        """The list often lacks a journal's online ISSN. But a namesake has an ISSN that the list lacks, too."""
        cluster, issns = self._clusters.of(serial), set(journals.journal(number).issns)
        if known := self._found.get(number):
            if self._clusters.are_two_in_openalex(known, serial):
                return False
            issns |= self._clusters.of(known).issns
        is_whole_title = name_words(serial.title) == serial.words
        return not issns or (is_whole_title and len(issns | cluster.issns) <= _ISSNS_OF_A_JOURNAL)

    def _identify(self, serial: Serial, number: int) -> None:
        journal = journals.journal(number)
        self._clusters.identify(serial, journal, f"the list of journals has this name for {journal.name}")

    def _name(self, serial: Serial) -> object:
        fit = self._fit[serial]
        # Only the list can say that a subtitle or a place adds nothing to a name.
        return (serial.words, fit.exactly or fit.loosely) if any(fit) else name_words(serial.title) or serial.words


def _listed_as(serial: Serial) -> Named:
    """A name that keeps its small words is written in full, though "Cell" could be short for "Cellular"."""

    def is_another_name(name: str) -> bool:
        is_cut = serial.words != name_words(name) and is_short_for(serial.words, name_words(name))
        return is_cut and not is_plainly_short_for(serial.title, name)

    fit = journals_named(serial.title)
    if fit.exactly or len(fold(serial.title).split()) == len(serial.words):
        return fit
    return Named((), tuple(number for number in fit.loosely if not is_another_name(journals.journal(number).name)))


def _told_apart_by_country(serials: list[Serial]) -> list[Serial]:
    """Scopus has "Surgery (United States)" and "Surgery (United Kingdom)", and the list cannot say which is its own."""
    remarked: dict[tuple[str, ...], list[Serial]] = defaultdict(list)
    for serial in serials:
        if serial.title.endswith(")") and name_words(serial.title) != serial.words:
            remarked[serial.words].append(serial)
    apart = []
    for namesakes in remarked.values():
        countries = {each: remarked_country(each.title) for each in namesakes} if len(namesakes) > 1 else {}
        if len(set(countries.values()) - {""}) > 1:
            apart += [each for each in namesakes if countries[each]]
    return apart


def _shared_name(numbers: Iterable[int]) -> str:
    """The name that these journals all have, but for the subtitle of a section. Empty if they have none."""
    names = [lettered_title(name) or name for name in (journals.journal(number).name for number in numbers)]
    return min(names) if len(set(map(name_words, names))) == 1 else ""
