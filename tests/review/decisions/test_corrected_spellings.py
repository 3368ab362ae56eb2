"""Corrections, explanations and redirects of organisations, venues and cited works."""

import csv
import io
from pathlib import Path

from samples import entry, redirects
from things_to_correct import BRASK, FENLAND, HOLM, employers, scopus

import kg

STANFORD, TARTU = "https://ror.org/00f54p054", "https://ror.org/03z77qz90"


def test_an_organisation_takes_a_name_and_a_country_that_outlive_its_iri(collection):
    collection.build(scopus((FENLAND, "Marsh Letters", "")))
    (minted,) = employers(collection)
    assert not collection.build(rows=[f"set,{minted},,name,The Salt Works", f"set,{minted},,country,Latvia"])
    collection.assert_valid()
    assert "The Salt Works" in collection.command("query", "institutions").stdout
    assert "country: 'LV' in place of 'EE'" in kg.open().explain("The Salt Works")

    rows = Path("corrections.csv").read_text().splitlines()[1:]
    assert not collection.build(rows=[*rows, f"set,{minted},,ror,{TARTU}"])
    assert collection.only("?x skos:prefLabel 'The Salt Works' ; frapo:hasCountryCode 'LV'") == TARTU
    assert redirects() == {minted: TARTU}
    collection.assert_same_from_nothing()


def test_a_spelling_leaves_the_wrong_organisation_or_moves_to_the_right_one(collection):
    papers = [
        (f"{name}, Stanford, CA, United States", "Marsh Letters", "")
        for name in ("Stanford University", "Stanford Univ")
    ]
    collection.build(scopus(*papers))
    assert employers(collection) == [STANFORD, STANFORD]
    spelling = "organization:Stanford Univ, United States"
    assert f"1  {spelling}\n" in kg.open().explain("ror:00f54p054")

    assert not collection.build(rows=[f'different,"{spelling}",ror:00f54p054'])
    assert employers(collection)[0] == STANFORD != employers(collection)[1]
    assert not collection.build(rows=[f'same,"{spelling}",{TARTU}'])
    assert employers(collection) == [STANFORD, TARTU]
    assert not collection.build(rows=["set,ror:00f54p054,,ror,"])
    assert len(set(employers(collection))) == 1 and STANFORD not in Path("output/graph.ttl").read_text()
    assert STANFORD not in redirects()


def test_one_row_joins_two_whole_organisations_unless_another_parts_them(collection):
    collection.build(scopus((FENLAND, "A", ""), ("University of Tartu, Tartu, Estonia", "A", "")))
    _, minted = employers(collection)
    assert not collection.build(rows=[f"same,{minted},{TARTU}"])
    assert employers(collection) == [TARTU, TARTU] and redirects()[minted] == TARTU
    assert "your decision" in kg.open().explain("University of Tartu")
    unused = collection.build(rows=[f"same,{minted},{TARTU}", f"different,{TARTU},{minted}"])
    assert unused == {2: "another decision keeps these apart"} and not redirects()


def test_a_venue_and_a_conference_take_a_name(collection):
    talks = [
        entry(f"t{year}", "inproceedings", title=f"Tides {year}", booktitle=f"Conference on Salt {year}", year=year)
        for year in (2019, 2020)
    ]
    refs = entry("a", title="Salt", journal="Marsh Lettres", year=2020) + "".join(talks)
    collection.build(refs)
    journal, series = collection.only("?x a fabio:Journal"), collection.only("?x a fabio:Series")
    assert not collection.build(rows=[f"set,{journal},,name,Marsh Letters", f"set,{series},,name,SALT"])
    assert collection.only("?s a fabio:Series ; dcterms:title ?x") == "SALT"
    assert "name: 'Marsh Letters' in place of 'Marsh Lettres'" in kg.open().explain(journal)
    collection.assert_valid()

    assert not collection.build(refs.replace("journal =", "issn = {1234-5679}, journal ="))
    assert collection.only("?x a fabio:Journal") != journal and "{Marsh Letters}" in collection.exported()


def test_a_cited_work_takes_a_year_and_a_doi_and_joins_another(collection):
    collection.build(scopus((FENLAND, "A", BRASK), (FENLAND, "A", HOLM)))
    brask, holm = (collection.only(f"?x kg:citedYear {year}") for year in (1935, 1950))
    assert kg.open().explain("Reeds and their uses").startswith(f"Work {holm}")
    rows = [f"set,{brask},,year,1936", f"set,{brask},,doi,10.5555/peat"]
    assert not collection.build(rows=rows)
    assert collection.only("doi:10.5555\\/peat kg:citedYear 1936 ; rdfs:label ?x") == BRASK.replace("1935", "1936")
    assert not collection.build(rows=[*rows, f"same,{holm},10.5555/peat"])
    assert redirects() == dict.fromkeys((brask, holm), "https://doi.org/10.5555/peat")
    collection.assert_valid()
    collection.assert_same_from_nothing()


def test_a_cited_work_is_redirected_when_its_doi_or_its_record_turns_up(collection):
    collection.build(scopus((FENLAND, "A", f"{BRASK}; {HOLM}")))
    brask, holm = (collection.only(f"?x kg:citedYear {year}") for year in (1935, 1950))
    reeds = {"title": "Reeds and their uses in the far north", "author": "Holm, T.", "year": 1950}
    Path("refs.txt").write_text(
        scopus((FENLAND, "A", f"{BRASK}; {HOLM}"), (FENLAND, "A", f"{BRASK}, DOI 10.5555/peat"))
    )
    Path("reeds.bib").write_text(entry(**reeds, journal="Reed Review", volume=8, pages="1--9"))
    kg.build(["refs.txt", "reeds.bib"])
    assert redirects() == {brask: "https://doi.org/10.5555/peat", holm: collection.only("?x kg:year 1950")}


def test_the_close_calls_of_one_kind_make_a_sheet_for_verdicts(collection, command):
    paper = {"title": "Salt in the Marshes of the North", "journal": "Marsh Letters", "year": 2020}
    collection.build(
        entry("a", **paper, author="Müller, Ida and Tarvo, Enn", volume=3, pages="10--19")
        + entry("b", **paper, author="Müller, I. and Tarvo, E.", volume=4, pages="50--59")
    )
    assert command("candidates", "work", "-o", "works.csv").stdout == "works.csv: 1 close call\n"
    (row,) = csv.DictReader(io.StringIO(Path("works.csv").read_text("utf-8-sig")))
    assert (row["left_title"], row["right_year"], row["left_venue"]) == (paper["title"], "2020", "Marsh Letters")
    assert {row["left_authors"], row["right_authors"]} == {"Ida Müller; Enn Tarvo", "I. Müller; E. Tarvo"}
    assert not kg.open().candidates("journal") and command("candidates", "grant").exit_code == 2

    Path("works.csv").write_text(Path("works.csv").read_text().replace("\n,", "\nsame,"))
    collection.build(decisions="works.csv")
    assert collection.report.works == 1
