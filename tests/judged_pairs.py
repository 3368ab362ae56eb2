"""Judges many pairs of records in one build, each as if it were the whole input.

The search for pairs that are worth comparing is replaced: each record is compared with its partner, and with no other.
So this can show that a pair stays apart, but not that a build would find a pair that should join.
"""

from unittest.mock import patch

from samples import Built, entry

import kg

_PARTNERS = """
    CREATE TABLE candidate_pairs AS SELECT a.id AS one, b.id AS other, false AS title_recurs
    FROM summaries a JOIN summaries b ON a.id < b.id AND a.key[2:] = b.key[2:] AND a.key != ''
"""
_TWINS = {"title": "Counting gulls from the deck of a ferry", "author": "Ida Marsh and Olaf Reed", "year": 1999}


def joined_pairs(folder, paper, pairs):
    """The pairs that become one work. Each side is the fields with which `paper(key, ...)` writes an entry.

    No two pairs may share an identifier, which would join records without any comparing.
    """
    entries = [
        paper(f"{key}{at}", **fields) for at, pair in enumerate(pairs) for key, fields in zip("ab", pair, strict=True)
    ]
    twins = [entry(f"{key}twin", journal="Bay Notes", **_TWINS) for key in "ab"]
    (folder / "pairs.bib").write_text("".join(entries + twins), encoding="utf-8")
    with patch("kg.resolve.works.judging.find_candidate_pairs", lambda tables: tables.run(_PARTNERS)):
        built = Built(folder / "graph.ttl", kg.build(folder / "pairs.bib", folder / "graph.ttl"))
    work_of = dict(built.rows("?key ?work", "?work prov:wasDerivedFrom/dcterms:identifier ?key"))
    assert work_of["atwin"] == work_of["btwin"], "no pair was compared"
    return [pair for at, pair in enumerate(pairs) if work_of[f"a{at}"] == work_of[f"b{at}"]]
