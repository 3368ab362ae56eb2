"""References that fit several works of the graph equally well, and the lists that show which of those they mean."""

# Such a reference with each of the works that it fits. `repeats` is the most times that any list has it.
_CANDIDATES = """
    SELECT own.key, works.iri, works.year, own.repeats, count(*) OVER (PARTITION BY own.key) AS candidates
    FROM reference_rivals JOIN reference_list own USING (thing)
    JOIN thing_iris ON thing_iris.thing = rival JOIN works ON works.iri = thing_iris.iri
    WHERE is_tie AND own.key NOT IN (SELECT key FROM meanings WHERE is_decided)
"""

SETTLED_TIES = f"""
    WITH tied AS ({_CANDIDATES}), listed AS (
        SELECT work, record_offset, key, count(*) AS times FROM cited SEMI JOIN tied USING (key) GROUP BY ALL
    ), possible AS (
        -- No work cites itself, or one that came out more than a year after it.
        SELECT listed.*, tied.iri, repeats, candidates
        FROM listed JOIN tied USING (key) JOIN works citing ON citing.id = work
        WHERE tied.iri != citing.iri AND coalesce(try_cast(tied.year AS INT) <= try_cast(citing.year AS INT) + 1, true)
    )
    SELECT work, record_offset, key, iri FROM possible
    -- More repeats than candidates show that works outside the graph read the same. Only a list with all is sure.
    WHERE candidates >= repeats OR times = repeats
    -- A list cites all the possible works if it has the reference as often as there are such works.
    QUALIFY count(*) OVER (PARTITION BY work, record_offset, key) <= times
"""
