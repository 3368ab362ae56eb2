"""The tables of resolving organisations, in the manner of `kg/resolve/schema.py`."""

from kg.resolve.schema import CloseCall, Relation, Spelling, Witness
from kg.resolve.spill.rows import Row, Spilled


class Grant(Row):
    funder: str
    iri: str
    number: str


class Body(Row):
    """An organisation that published or contributed to a work or venue."""

    work: str
    relation: Relation
    name: str
    iri: str


GRANTS = Spilled("grants", Grant, "A grant, once for each work that names it.")
BODIES = Spilled("bodies", Body, "A publisher or contributing organisation of one work.")
ORGANIZATION_SPELLINGS = Spilled("organization_spellings", Spelling, "An organisation's spelling, before verdicts.")
ORGANIZATION_CALLS = Spilled("organization_calls", CloseCall, "A spelling, and a registry's entry that nearly fitted.")
ORGANIZATION_NAMES = Spilled("organization_names", Witness, "A name or id of an organisation in the graph.")
