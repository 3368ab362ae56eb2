"""What each thing of a graph is known by. A redirect is checked against these marks of its two ends."""

from kg.model.records import VOLUME_KINDS, Kind
from kg.resolve.spill.tables import Tables
from kg.resolve.works.schema import IS_PREPRINT
from kg.review.redirects.same_thing import MarkedThing
from kg.review.schema import Mark, Sort

MARK_COLUMNS = ", ".join(Mark.__struct_fields__)
IS_A_VOLUME = f"kind IN {tuple(sorted(map(str, VOLUME_KINDS)))}"
# A preprint is not its published form, and one year's proceedings are not the next year's.
TRAITS_OF_A_PUBLICATION = f"if({IS_PREPRINT}, 'stage:preprint', 'stage:published')"
# Scopus adds the initials of the series to a volume's number: "8582 LNCS".
_NUMBER = r"nullif(regexp_replace({}, '^(\d+) [A-Z]{{3,}}$', '\1'), '')"
TRAITS_OF_A_VENUE = f"concat_ws(chr(31), 'year:' || nullif(year, ''), 'volume:' || {_NUMBER.format('volume')})"

# This needs only the results of linking, so it can run while the graph is being written.
LINKED_MARKS = f"""
    CREATE TABLE linked_marks AS
    WITH parts AS NOT MATERIALIZED (
        SELECT own.*, works.iri AS whole, works.aliases AS iris, NOT is_venue(works.format) AS is_publication,
            work IN (SELECT container FROM works) AS is_a_venue
        FROM (SELECT summaries.*, coalesce(work, id) AS work FROM summaries LEFT JOIN members USING (id)) own
        JOIN works ON works.id = work
    )
    SELECT whole AS iri,
        if(is_publication, '{Sort.PUBLICATION}', if({IS_A_VOLUME}, '{Sort.VOLUME}', '{Sort.SERIAL}')) AS sort,
        if(is_venue(format), iris || ' ' || parts.iri, iris) AS iris, identifiers,
        if(NOT is_venue(format), {TRAITS_OF_A_PUBLICATION}, if(is_publication, '', {TRAITS_OF_A_VENUE})) AS traits,
        if(is_a_venue, title, '') AS name, false AS is_retired
    FROM parts
    -- A numbered volume is also known by its series: "CEUR Workshop Proceedings 1234".
    UNION ALL SELECT whole, '{Sort.VOLUME}', '', '', '',
        unnest([parts.title, coalesce(above.title, parts.title)]) || ' ' || parts.volume, false
    FROM parts LEFT JOIN summaries above ON above.id = parts.container
    WHERE is_venue(parts.format) AND parts.volume != ''
    -- The records of one work may call its proceedings, or a numbered volume, by two titles. The graph shows one.
    UNION ALL SELECT DISTINCT shown.iri, '{Sort.VOLUME}', '', own.identifiers, '', own.title, false
    FROM members JOIN summaries record USING (id) JOIN works ON works.id = members.work
    JOIN summaries own ON own.id = record.container JOIN works shown ON shown.id = works.container
    WHERE own.id != shown.id AND own.year = nullif(shown.year, '')
        AND coalesce({_NUMBER.format("own.volume")} = {_NUMBER.format("shown.volume")},
            own.kind = '{Kind.PROCEEDINGS}' AND shown.kind = own.kind)
    UNION ALL SELECT DISTINCT series.iri, '{Sort.SERIES}', '', '', '', unnest([series.title, works.series]), false
    FROM series JOIN works USING (id)
    UNION ALL SELECT iri, '{Sort.PERSON}', aliases, '', '', '', false
    FROM people WHERE trim(replace(aliases, iri, '')) != ''
"""


def marks_of_organizations(names: str) -> str:
    """The query for a table of `Witness` rows, each with an organisation's IRI or its "name|country"."""
    return f"""
        SELECT iri, '{Sort.ORGANIZATION}' AS sort, if(is_an_iri, said, '') AS iris, '' AS identifiers,
            if(split_part(said, '|', 2) != '', 'country:' || split_part(said, '|', 2), '') AS traits,
            if(is_an_iri, '', split_part(said, '|', 1)) AS name, false AS is_retired
        FROM (SELECT iri, name AS said, name = iri OR name ^@ 'https://' AS is_an_iri FROM ({names}))
    """


def list_marks(tables: Tables) -> None:
    """Makes `marks`, once the mappers have said what the organisations' IRIs are."""
    tables.run(f"CREATE VIEW marks AS FROM linked_marks UNION ALL {marks_of_organizations('FROM organization_names')}")


class MarkedThings(dict[str, MarkedThing]):
    """The things whose IRIs a query gives, from a table of marks. Any other IRI is a thing without marks."""

    def __init__(self, tables: Tables, marks: str, iris: str) -> None:
        for row in tables.rows(f"SELECT DISTINCT {MARK_COLUMNS} FROM {marks} WHERE iri IN ({iris})"):
            self[row[0]].add(Mark(*row))

    def __missing__(self, iri: str) -> MarkedThing:
        return self.setdefault(iri, MarkedThing(iri))
