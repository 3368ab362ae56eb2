import re

from samples import ROOT

from kg.resolve.schema import DERIVED as OF_LINKING
from kg.review.schema import DERIVED as OF_THE_REVIEW


def test_the_schema_names_exactly_the_tables_that_the_sql_makes():
    # The text index is a database of its own.
    source = "".join(path.read_text() for path in (ROOT / "kg").rglob("*.py") if path.parent.name != "search")
    made = re.findall(r'(?:CREATE (?:OR REPLACE )?(?:TABLE|VIEW) |gathering\(")([a-z_]+)', source)
    assert set(made) == {*OF_LINKING, *OF_THE_REVIEW}
