"""The connected components of a table of links, found in DuckDB. A link's ends are the columns `one` and `other`."""

from kg.resolve.spill.tables import Tables


def first_labels(links: str, label: str) -> str:
    """The query that gives each end of a link the least label of its links."""
    ends = f"SELECT one, unnest([one, other]) AS id FROM {links}"
    return f"SELECT id, min({label}) AS component FROM ({ends}) GROUP BY id"


def find_components(tables: Tables, links: str) -> None:
    """Makes `components`. Each label gives way to the least that a link leads to, until no link joins two labels."""
    tables.run(f"CREATE OR REPLACE TABLE components AS {first_labels(links, 'hash(one)')}")
    while tables.rows(f"""
        CREATE OR REPLACE TABLE label_moves AS
        SELECT greatest(a.component, b.component) AS component, min(least(a.component, b.component)) AS lower
        FROM {links} JOIN components a ON a.id = one JOIN components b ON b.id = other
        WHERE a.component != b.component GROUP BY ALL
    """)[0][0]:
        tables.run("""
            CREATE OR REPLACE TABLE components AS
            SELECT id, coalesce(lower, component) AS component FROM components LEFT JOIN label_moves USING (component)
        """)
