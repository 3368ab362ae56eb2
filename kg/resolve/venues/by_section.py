"""Joins a lettered section of a journal, such as "Physica A", to the same section with its subtitle."""

from collections import defaultdict

from kg.match.venues.abbreviations import abbreviates, name_words
from kg.match.venues.titles import lettered_title, main_title, section_subtitle
from kg.resolve.venues.numbering import Numbering
from kg.resolve.venues.serials import Hesitation, Serial, SerialClusters


def join_sections(serials: list[Serial], clusters: SerialClusters, numbering: Numbering) -> None:
    """A subtitle may grow, as that of Physical Review B did. If it was replaced, the journal was renamed, and the bare
    name takes only a title whose volumes are numbered as its own are."""
    sections: dict[tuple[str, ...], list[tuple[Serial, str]]] = defaultdict(list)
    for serial in serials:
        for name in (main_title(serial.title), clusters.of(serial).listed_name) if serial.may_be_listed else ():
            if lettered := lettered_title(name):
                sections[name_words(lettered)].append((serial, section_subtitle(name)))
    for named in sections.values():
        if not (bare := [serial for serial, _ in named if _is_bare(serial)]):
            continue
        is_one_journal = _are_one_subtitle([subtitle for _, subtitle in named if subtitle])
        for serial in clusters.leaders(serial for serial, _ in named):
            if clusters.of(serial) is clusters.of(bare[0]):
                continue
            if not (is_one_journal or numbering.agree(serial, bare)):
                clusters.doubt(bare[0], serial, Hesitation.AMBIGUOUS)
            elif not clusters.are_two_in_openalex(bare[0], serial):
                clusters.join(bare[0], serial, f"the section {bare[0].title}, with or without its subtitle")


def _is_bare(serial: Serial) -> bool:
    title = main_title(serial.title)
    return bool(lettered_title(title)) and not section_subtitle(title)


def _are_one_subtitle(subtitles: list[str]) -> bool:
    """Whether each is the start of the longest, in full or abbreviated."""
    words = sorted(filter(None, map(name_words, subtitles)), key=lambda each: (len(each), len("".join(each)), each))
    return all(abbreviates(" ".join(each), " ".join(words[-1][: len(each)])) for each in words)
