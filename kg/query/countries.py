"""Finds the country that a person means."""

from kg.query.lookup import NO_NODE
from kg.query.results import Engine
from kg.query.terms import sparql_string
from kg.values.countries import country_code, country_codes
from kg.values.text import fold


def find_country(text: str, run: Engine) -> str:
    """The IRI of the country that has this name or ISO code. "UK" is a name, and its code is GB."""
    code = country_codes().get(fold(text)) or country_code(text)
    rows = run(f"SELECT ?country {{ ?country kg:countryCode {sparql_string(code)} }}")
    return next((str(row["country"]) for row in rows), NO_NODE)
