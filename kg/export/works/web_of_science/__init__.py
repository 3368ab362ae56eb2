"""Web of Science's plain text, for bibliometrix, VOSviewer and CiteSpace."""

from collections.abc import Iterator, Mapping
from typing import BinaryIO

from msgspec import msgpack

from kg.export.works.web_of_science.census import Census
from kg.export.works.web_of_science.records import END_OF_RECORD, Records
from kg.export.works.web_of_science.references import NO_AUTHOR, count_confusable, is_only_an_id, reference_lines
from kg.export.works.web_of_science.spellings import Spellings
from kg.export.works.whole import Reference, WholeLoader, WholeWork, reference_of, usual_keywords
from kg.export.works.work_list import WorkList, add_checksum_to_last_record

# Readers know the format by these lines and its encoding by the byte order mark, so both are as in a real export.
_HEADING = "\ufeffFN Clarivate Analytics Web of Science\nVR 1.0\n"
_pack, _unpack = msgpack.Encoder().encode, msgpack.Decoder(WholeWork).decode


def write_plain_text(works: WorkList, file: BinaryIO) -> None:
    """A spelling depends on all the works, so they wait until the last is loaded. Packed, they take less memory."""
    loader, things, share = WholeLoader(works.loader, is_brief=True), works.loader.things, works.workers.map
    census, waiting = Census(), []
    for packed in share(lambda iris: map(_pack, loader.works(iris)), works.iris):
        census.add_listed(_unpack(packed))
        waiting.append(packed)
    listed = {each.iri for each in census.outlines}
    others = list(
        share(lambda iris: map(reference_of, things.named(iris)), [iri for iri in census.cited if iri not in listed])
    )
    # A filter may have left out a work that the others cite. The graph still has its description.
    for whole in loader.works(sorted(each.iri for each in others if each.is_in_graph)):
        census.add_cited(whole)
    spellings = Spellings(census)
    lines = reference_lines(census.outlines, others, spellings)
    records = Records(census, spellings, lines, usual_keywords(things))

    file.write(_HEADING.encode())
    file.writelines(share(lambda some: map(records.text, map(_unpack, some)), waiting))
    if waiting:
        add_checksum_to_last_record(file, END_OF_RECORD, "   ", f"\n{END_OF_RECORD}")
    file.write(b"EF\n")
    works.notes.extend(_notes(listed, others, census, spellings, lines))


def _notes(
    listed: set[str], others: list[Reference], census: Census, spellings: Spellings, lines: Mapping[str, str]
) -> Iterator[str]:
    """What will look odd in those programs."""
    if spellings.numbered_people:
        yield f"Authors who got a number to tell them from a namesake: {spellings.numbered_people:,}."
    if unnamed := sum(is_only_an_id(each) and not each.is_in_graph for each in others):
        yield (
            f"The graph knows {unnamed:,} of the {len(census.cited):,} cited works only by an id. They count as"
            f" references, but their author is {NO_AUTHOR} and they have no year or source."
        )
    if confused := count_confusable(listed, census.cited.keys(), lines):
        yield (
            f"Works with no DOI whose first author, year and source are those of another cited work: {confused:,}."
            " bibliometrix counts too many local citations for them."
        )
