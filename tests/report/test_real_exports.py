"""The report on two real exports, beside bibliometrix 5.4.1 and beside counts from the raw text.

docs/accuracy.md gives the reason for each figure in which the two tools differ.
"""

import re
from collections import Counter

import pytest
from reports import Parts

import kg

# What bibliometrix gives, to its own number of digits
AGREED = {
    "dse": {
        "Timespan": "2012–2024",
        "Works": 146,
        "Sources": 109,
        "Annual growth, 2012–2024": pytest.approx(0.3313, abs=5e-5),
        "Citations per work": pytest.approx(7.411, abs=5e-4),
        "Author appearances": 532,
        "Single-authored works": 17,
        "Authors per work": pytest.approx(3.64, abs=5e-3),
        "International share": pytest.approx(0.1781, abs=5e-5),
    },
    "bit-pattern": {
        "Timespan": "2010–2017",
        "Works": 500,
        "Sources": 141,
        "Annual growth, 2010–2017": pytest.approx(-0.1515, abs=5e-5),
        "Citations per work": pytest.approx(7.168, abs=5e-4),
        "Author appearances": 2570,
        "Single-authored works": 13,
        "Authors per work": pytest.approx(5.14, abs=5e-3),
    },
}
SECOND_COUNTRY = {"dse": ("United Kingdom", 9, 6, 3), "bit-pattern": ("Japan", 101, 97, 4)}
# bibliometrix joins these by their spelling alone.
UPPER_BOUNDS = {
    "dse": {"References": 4309, "Authors' keywords": 368, "Databases' keywords": 122},
    "bit-pattern": {"References": 8637, "Authors' keywords": 1061, "Databases' keywords": 913},
}
# A journal that each file cites often, with all its spellings there
CITED = {"dse": ("Cognition and Instruction", "COGNITION INSTRUCT"), "bit-pattern": ("Nano Letters", "NANO LETT")}


@pytest.fixture(scope="module", params=AGREED)
def export(request, corpus, tmp_path_factory):
    file = corpus / f"exports/wos-plain/{request.param}.txt"
    kg.build([file], path := tmp_path_factory.mktemp("real") / "graph.ttl", jobs=1)
    records = [
        {tag: text.split("\n   ") for tag, text in re.findall(r"^(\w\w) (.*(?:\n   .*)*)", record, re.M)}
        for record in file.read_text("utf-8-sig").split("\nER\n")[:-1]
    ]
    return request.param, Parts(kg.open(path)), records


def test_figures_of_the_same_definition_equal_those_of_bibliometrix(export):
    name, parts, _ = export
    assert {measure: parts.main[measure] for measure in AGREED[name]} == AGREED[name]
    assert parts.rows("corresponding-countries")[1][:4] == SECOND_COUNTRY[name]
    for measure, bound in UPPER_BOUNDS[name].items():
        assert 0.94 * bound < parts.main[measure] <= bound


def test_bradford_s_zones_are_those_of_the_raw_sources(export):
    _, parts, records = export
    counts = sorted(Counter(" ".join(record["SO"]) for record in records).values(), reverse=True)
    core = next(size for size in range(len(counts)) if 3 * sum(counts[:size]) >= len(records))
    assert parts.rows("bradford")[0][:3] == (1, core, sum(counts[:core]))


def test_the_first_author_s_counts_are_those_of_the_raw_records(export):
    _, parts, records = export
    name, *figures = parts.rows("authors")[0]
    short = f"{name.split()[-1]}, {name[0]}"
    own = [record for record in records if any(author.startswith(short) for author in record["AU"])]
    citations = sorted((int(record["TC"][0]) for record in own), reverse=True)
    h_index = sum(count >= rank for rank, count in enumerate(citations, 1))
    fractional = pytest.approx(sum(1 / len(record["AU"]) for record in own), abs=6e-4)
    assert figures == [len(own), fractional, sum(citations), h_index]


def test_cited_sources_and_years_are_those_of_the_raw_references(export):
    name, parts, records = export
    references = [line.upper().split(", ") for record in records for line in record.get("CR", ())]
    journal, abbreviation = CITED[name]
    # A few references spell a journal otherwise, or give a work the year of its early access.
    raw = sum(abbreviation in fields for fields in references)
    assert dict(parts.rows("cited-sources"))[journal] == pytest.approx(raw, rel=0.06)
    years = {year: count for year, count, _ in parts.rows("references-by-year")}
    for year in range(2005, 2012):
        assert years[year] == pytest.approx(sum(str(year) in fields[:2] for fields in references), rel=0.06)
