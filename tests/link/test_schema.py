import re

from samples import ROOT

from kg.resolve import schema


def test_the_schema_names_exactly_the_tables_that_the_sql_makes():
    source = "".join(path.read_text() for path in (ROOT / "kg").rglob("*.py"))
    made = re.findall(r'(?:CREATE (?:OR REPLACE )?(?:TABLE|VIEW) |gathering\(")([a-z_]+)', source)
    assert set(made) == set(schema.DERIVED)
