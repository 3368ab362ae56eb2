"""OpenAlex. Its table is translated into its JSON, and `works.to_record` reads that."""

from kg.read.databases.openalex import columns
from kg.read.databases.producer import Producer
from kg.read.fields.draft import Draft
from kg.read.standards.table.declaration import Table
from kg.read.syntax.tables.cells import Cells


def _to_draft(cells: Cells, full: bool) -> Draft | None:
    # A build of other databases' exports does not load the rules for concepts.
    from kg.read.databases.openalex.from_table import to_record

    return Draft(record) if (record := to_record(cells, full)) else None


_TABLE = Table(
    "openalex-csv",
    own_headings=(),
    columns={"title": ("Title", "display_name"), "id": ("id", "Work ID")},
    recognize=columns.with_own_headings,
    convert=_to_draft,
)
# Any table may have an id and a year, so those count only in a file that holds the id of an OpenAlex work.
_WITH_IDS = _TABLE._replace(recognize=columns.with_id_and_date, sign=rb"W(?<!\wW)\d")
PRODUCERS = [Producer("OpenAlex", table=_TABLE), Producer("OpenAlex", table=_WITH_IDS)]
