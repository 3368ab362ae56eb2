"""The CSV of a Google Scholar profile or library."""

from kg.read.databases.producer import Producer
from kg.read.standards.table.declaration import Table

_COLUMNS = {
    "authors": "Authors",
    "title": "Title",
    "venue": "Publication",
    "volume": "Volume",
    "issue": "Number",
    "pages": "Pages",
    "publication_year": "Year",
    "publisher": "Publisher",
}
_TABLE = Table(
    "google-scholar-csv",
    own_headings=(),
    own_together=tuple(_COLUMNS.values()),
    columns=_COLUMNS,
    takes_usual_headings=True,
    without={"publisher": r".*…$"},  # the start of some text on the page
)
PRODUCERS = [Producer("Google Scholar", table=_TABLE)]
