"""Web of Science's plain text, for bibliometrix, VOSviewer and CiteSpace."""

from typing import BinaryIO

from kg.export.works.web_of_science.records import END_OF_RECORD, Records
from kg.export.works.web_of_science.references import NO_AUTHOR, count_confusable, is_only_an_id, reference_lines
from kg.export.works.web_of_science.spellings import Spellings
from kg.export.works.whole import WholeLoader, usual_keywords
from kg.export.works.work_list import WorkList, add_checksum_to_last_record

# Readers know the format by these lines and its encoding by the byte order mark, so both are as in a real export.
_HEADING = "\ufeffFN Clarivate Analytics Web of Science\nVR 1.0\n"


def write_plain_text(listed: WorkList, file: BinaryIO) -> None:
    """A spelling depends on all the works, so they are loaded before the first is written."""
    whole_loader, notes = WholeLoader(listed.loader, with_concepts=False), listed.notes
    works = list(whole_loader.works(listed.iris))
    cited = whole_loader.references_so_far()
    # A filter may have left out a work that the others cite. The graph still has its description.
    left_out = {iri for iri, each in cited.items() if each.is_in_graph} - {whole.work.iri for whole in works}
    described = works + list(whole_loader.works(sorted(left_out)))
    spellings = Spellings(described)
    lines = reference_lines(described, cited.values(), spellings)
    records = Records(works, spellings, lines, usual_keywords(listed.loader.things))

    if spellings.numbered_people:
        notes.append(f"Authors who got a number to tell them from a namesake: {spellings.numbered_people:,}.")
    if unnamed := sum(is_only_an_id(each) and not each.is_in_graph for each in cited.values()):
        notes.append(
            f"The graph knows {unnamed:,} of the {len(cited):,} cited works only by an id. They count as references,"
            f" but their author is {NO_AUTHOR} and they have no year or source."
        )
    if confused := count_confusable([whole.work.iri for whole in works], cited.keys(), lines):
        notes.append(
            f"Works with no DOI whose first author, year and source are those of another cited work: {confused:,}."
            " bibliometrix counts too many local citations for them."
        )
    file.write(_HEADING.encode())
    file.writelines(listed.workers.map(lambda some: map(records.text, some), works))
    if works:
        add_checksum_to_last_record(file, END_OF_RECORD, "   ", f"\n{END_OF_RECORD}")
    file.write(b"EF\n")
