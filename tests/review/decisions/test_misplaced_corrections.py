"""A correction reaches the thing that the user meant, and all that is counted from it, and nothing else."""

from pathlib import Path

import pytest
from samples import ORCID_1, ORCID_2, authorship, entry, work
from things_to_correct import FENLAND, JOURNAL, PEAT, SALT, WORK, scopus

import kg


def years(collection):
    """By the first word of the title."""
    return collection.values(f"{WORK} dcterms:title ?t ; kg:year ?y BIND (CONCAT(SUBSTR(?t, 1, 5), STR(?y)) AS ?x)")


def test_a_doi_that_two_works_claim_corrects_and_joins_neither(collection):
    refs = entry("a", **SALT, doi="10.5555/x") + entry("b", **PEAT, doi="10.5555/x")
    unused = collection.build(refs, ["set,10.5555/x,,year,1999", "set,10.5555/x,,doi,10.5555/y"])
    assert list(unused) == [2, 3] and "names several works" in unused[2]
    assert years(collection) == ["Peat 2021", "Salt 2020"]


def test_a_value_stays_with_one_part_of_a_split_work(collection):
    collection.build(entry("a", **SALT, **JOURNAL) + entry("b", **SALT | {"title": SALT["title"][:-1]}, **JOURNAL))
    iri = collection.only("?x a kg:Publication")
    assert not collection.build(rows=[f"set,{iri},,year,1999", "different,a,b"])
    assert years(collection) == ["Salt 1999", "Salt 2020"] and collection.only("?x kg:year 1999") == iri


def test_a_doi_moves_from_one_work_to_another(collection):
    copies = entry("a", **SALT, doi="10.5555/x") + entry("c", **SALT, doi="10.5555/x", note="Read")
    rows = ["set,10.5555/x,,year,1998", "set,a,,doi,10.5555/y", "set,b,,doi,10.5555/x", "set,10.5555/x,,issue,7"]
    assert not collection.build(copies + entry("b", **PEAT), rows)
    kg.open().correct("set", PEAT["title"], "year", "1999")
    assert not collection.build()
    assert years(collection) == ["Peat 1999", "Salt 1998"]
    assert collection.only("?x kg:year 1999 ; prism:issueIdentifier '7'") == "https://doi.org/10.5555/x"


def test_a_doi_that_a_later_row_replaces_joins_nothing(collection):
    rows = ["set,a,,doi,10.5555/b", "set,a,,doi,10.5555/c", "set,10.5555/c,,doi,10.5555/d", "set,10.5555/d,,year,1999"]
    assert list(collection.build(entry("a", **SALT) + entry("b", **PEAT, doi="10.5555/b"), rows)) == [2, 3]
    assert years(collection) == ["Peat 2021", "Salt 1999"]


def test_an_orcid_moves_from_one_person_to_another(collection):
    collection.build(work(authorships=[authorship("Ida Marsh", 1, ORCID_1), authorship("Enn Tarvo", 2)]))
    assert not collection.build(rows=[f"set,{ORCID_1},,orcid,{ORCID_2}", f"set,openalex:A2,,orcid,{ORCID_1}"])
    assert collection.only(f"orcid:{ORCID_1} foaf:name ?x") == "Enn Tarvo"
    assert collection.only(f"orcid:{ORCID_2} foaf:name ?x") == "Ida Marsh"


def test_a_work_is_omitted_with_its_records_that_lack_the_doi(collection):
    collection.build(
        entry("a", **SALT, **JOURNAL, doi="10.5555/a") + entry("b", **SALT, **JOURNAL) + entry("c", **PEAT)
    )
    kg.open().correct("omit", SALT["title"])
    assert not collection.build() and years(collection) == ["Peat 2021"]


def test_a_citation_key_names_its_record_whatever_it_looks_like(collection):
    keys = ["arXiv:2101.00001", "journal:x", "keyword:x", "S0022404907001", "all", "wos:1", "PMID:123"]
    refs = "".join(entry(key, title=f"Study of {key}") for key in keys) + entry("b", title="Study", pmid=123, year=1999)
    assert not collection.build(refs, [f"omit,{key}" for key in keys[2:]] + [f"same,{keys[0]},{keys[1]}"])
    assert collection.report.works == 2 and collection.values("?x kg:year 1999")


def test_a_corrected_country_is_the_only_one_that_is_counted(collection):
    assert not collection.build(
        scopus((FENLAND, "A", "")), ['set,"organization:Fenland Salt Institute, Estonia",,country,Latvia']
    )
    assert [row["code"] for row in kg.open().query("countries")] == ["LV"]


def test_references_are_compared_with_the_corrected_values(collection):
    reference = "Marsh I., Tarvo E., Salt in the marshes of the north, Marsh Letters, 3, pp. 10-19, (2012)"
    Path("citing.csv").write_text(scopus((FENLAND, "A", reference)))
    Path("refs.bib").write_text(entry("a", **SALT, journal="Marsh Letters") + entry("b", **SALT, note="Read"))
    Path("mine.csv").write_text("verdict,left,field,value\nset,a,year,2012\n")
    kg.build(["refs.bib", "citing.csv"], corrections="mine.csv")
    assert collection.only("[] cito:cites ?x") == collection.only("?x a kg:Publication ; kg:year 2012")


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("verdict,left,field,new value\nset,a,year,1999", "the columns field and value"),
        ("verdict,left,field,value\nset,a,title,Salt, peat and reeds", "cut after 'Salt'"),
        ("verdict,left,field,value\nset,ror:00f54p054,ror,03z77qz91", "is not a ROR id"),
    ],
)
def test_a_slip_that_would_give_a_wrong_value_is_refused(collection, rows, message):
    Path("corrections.csv").write_text(rows)
    with pytest.raises(kg.InputError, match=f"corrections.csv:2: .*{message}"):
        collection.build(entry("a", **SALT))


def test_a_name_follows_a_mended_journal_or_publisher_but_not_a_record_that_moves(collection):
    collection.build(entry("a", **SALT, journal="Marsh Lettres", publisher="Fenland Pubilshing"))
    journal, publisher = collection.only("?x a fabio:Journal"), collection.only("?x a foaf:Organization")
    rows = [f"set,{journal},,name,Salt", f"set,{publisher},,name,Fen"]
    for _ in range(2):
        assert not collection.build(entry("a", **SALT, journal="Marsh Letters", publisher="Fenland Publishing"), rows)
    assert list(collection.build(entry("a", **SALT, journal="Reed Review", publisher="Bog Books"))) == [2, 3]
