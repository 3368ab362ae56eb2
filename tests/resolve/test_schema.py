import re
from importlib import import_module

from samples import ROOT

from kg.review.schema import EARLIER_VIEWS


def test_the_schemas_name_exactly_the_tables_that_the_sql_makes():
    # The text index is a database of its own.
    files = [path for path in (ROOT / "kg").rglob("*.py") if path.parent.name != "search"]
    source = "".join(path.read_text() for path in files)
    made = re.findall(r'(?:CREATE (?:OR REPLACE )?(?:TABLE|VIEW) |gathering\(")([a-z_]+)', source)
    schemas = [".".join(path.relative_to(ROOT).with_suffix("").parts) for path in files if path.name == "schema.py"]
    assert {*made, *EARLIER_VIEWS} == {
        table for name in schemas for table in getattr(import_module(name), "DERIVED", ())
    }
