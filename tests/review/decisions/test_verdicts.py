"""Verdicts beside the graph hold for every rebuild, and follow the records and authors that they name."""

import csv
import json
from pathlib import Path

import pytest
from samples import ORCID_1, as_bytes, authorship, entry, work

import kg

CANDIDATES = Path("output/graph.candidates.csv")
HEADER = "verdict,left,left_author,right,right_author\n"
SOIL = {"title": "Soil carbon under cassava rotations", "author": "Okonkwo, A. and Lindqvist, Maren", "year": 2023}
YAMS = entry("k2", title="Nitrogen leaching in yam fields", author="Okonkwo-Eze, Adaeze and Berg, Ola", year=2024)


@pytest.fixture
def rebuild(command):
    def run(content, *options, verdicts=""):
        Path("refs.txt").write_bytes(as_bytes(content))
        if verdicts:
            CANDIDATES.parent.mkdir(exist_ok=True)
            CANDIDATES.write_text(HEADER + verdicts)
        result = command("build", "refs.txt", *options)
        assert result.exit_code == 0, result.output
        return result.stderr

    return run


def shared_authors():
    query = (
        "SELECT ?name { ?a dcterms:creator ?p . ?b dcterms:creator ?p . ?p foaf:name ?name FILTER (STR(?a) < STR(?b)) }"
    )
    return [row["name"] for row in kg.open().query(query)]


def works():
    return json.loads(Path("output/graph.report.json").read_text())["works"]


def rows(**options):
    with CANDIDATES.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, **options))


def test_verdicts_apply_unless_they_are_turned_off(rebuild):
    both = entry("k1", **SOIL) + YAMS
    assert ("Verdicts applied: 1 of 1" in rebuild(both, verdicts="same,k1,,k2,\n"), works()) == (True, 1)
    assert ("Verdicts" in rebuild(both, "--no-decisions"), works()) == (False, 2)
    assert ("Verdicts applied: 1 of 1" in rebuild(both), works()) == (True, 1)


def test_the_users_rows_and_columns_stay(rebuild):
    given = [
        ["Checked by", "verdict", "left", "right"],
        ["IM", "same", "k1", "k2", "ask Ola"],
        ["IM", "", "k1", "k9"],
        ["", "different", "gone", "k2"],
    ]
    CANDIDATES.parent.mkdir()
    CANDIDATES.write_text("My review\n" + "".join(";".join(row) + "\n" for row in given))
    for _ in range(2):
        assert "candidates.csv:5: 'gone' names no record" in rebuild(entry("k1", **SOIL) + YAMS)
    title, *kept = rows(delimiter=";")
    assert (title, [row[: len(own)] for row, own in zip(kept, given, strict=True)]) == (["My review"], given)


@pytest.mark.parametrize("options", [[], ["--decisions", "mine.csv"]])
def test_a_verdict_follows_its_author_and_never_lands_on_another(rebuild, options):
    Path("mine.csv").write_text(HEADER + "same,k1,1,k2,1\n")
    rebuild(entry("k1", **SOIL) + YAMS, *options, verdicts="" if options else "same,k1,1,k2,1\n")
    assert shared_authors() == ["Adaeze Okonkwo-Eze"]
    rebuild(entry("k1", **SOIL | {"author": f"Newcomer, Nils Abraham and {SOIL['author']}"}) + YAMS, *options)
    assert shared_authors() == ["Adaeze Okonkwo-Eze"]
    assert kg.open().query('ASK { ?p foaf:name "Nils Abraham Newcomer" }')
    said = rebuild(entry("k1", **SOIL | {"author": "Newcomer, Nils and Lindqvist, Maren"}) + YAMS, *options)
    assert ("'A. Okonkwo' is not clearly one of the authors" in said, shared_authors()) == (True, [])


def test_bare_positions_that_have_shifted_are_reported(rebuild):
    shifted = entry("k1", **SOIL | {"author": "Newcomer, Nils and Okonkwo-Eze, A."}) + YAMS
    assert "another author's fits" in rebuild(shifted, "--link", "ids", verdicts="same,k1,1,k2,1\n")
    assert shared_authors() == []


def test_a_file_of_decisions_is_remembered_and_can_be_changed(rebuild):
    both = entry("k1", **SOIL) + YAMS
    Path("mine.csv").write_text(HEADER + "same,k1,,k2,\n")
    rebuild(both, "--decisions", "mine.csv")
    assert (bool(rebuild(both)), works()) == (True, 1)
    Path("mine.csv").write_text(HEADER)
    assert (rebuild(both, "--decisions", "mine.csv"), works())[1] == 2


def ris(title, *more):
    return f"TY  - JOUR\nTI  - {title}\nAU  - Marsh, Ida\nPY  - 2020\nJO  - Bay Notes\n{''.join(more)}ER  - \n"


def test_records_without_an_id_have_names_of_their_own_that_survive_a_mended_typo(rebuild, command):
    def twins(title):
        return ris(title) + ris(title, "VL  - 4\n")

    rebuild(twins("Salt in harbor soils"))
    names = [word for word in command("explain", "Salt in harbor soils").stdout.split() if word.startswith("ris:")]
    assert (works(), len(set(names))) == (1, 2)
    rebuild(twins("Salt in harbor soils"), verdicts=f"different,{names[0]},,{names[1]},\n")
    assert ("applied: 1 of 1" in rebuild(twins("Salt in harbour soils")), works()) == (True, 2)
    assert "names no record" in rebuild(twins("Salt in inland soils"))


def test_a_key_that_has_gone_to_another_entry_is_not_followed(rebuild):
    rebuild(entry("k1", **SOIL) + YAMS, verdicts="same,k1,,k2,\n")
    assert ("names no record" in rebuild(entry("k1", title="Gulls", author="Wei Li") + YAMS), works()) == (True, 2)


@pytest.mark.parametrize("right", [",", f"{ORCID_1},", "A1,", "W1,1"])
def test_a_mention_is_not_that_person_whatever_its_identifiers_say(rebuild, right):
    team = [authorship("Ida Marsh", 1, ORCID_1), authorship("Olaf Reed", 2)]
    records = [work(1, authorships=team), work(2, authorships=team)]
    rebuild(records)
    assert "applied: 1 of 1" in rebuild(records, verdicts=f"not,W2,1,{right}\n")
    assert shared_authors() == ["Olaf Reed"]
    assert kg.open().query("ASK { <https://openalex.org/W2> dcterms:creator/kg:nameOnly true }")
    assert kg.open().query(f"ASK {{ <https://openalex.org/W1> dcterms:creator <https://orcid.org/{ORCID_1}> }}")


def test_a_wrong_orcid_is_not_redirected_to_the_person_who_lost_it(rebuild):
    record = work(authorships=[authorship("Ida Marsh", orcid=ORCID_1)])
    rebuild(record)
    rebuild(record, verdicts="not,W1,1,,\n")
    assert not kg.open().query(f"ASK {{ <https://orcid.org/{ORCID_1}> ?p ?o }}")


def test_a_record_is_left_out(rebuild):
    said = rebuild(entry("k1", **SOIL) + YAMS, verdicts="omit,k1,,,\nsame,k1,,k2,\n")
    assert ("leaves one of its records out" in said, works()) == (True, 1)
    assert "Lindqvist" not in Path("output/graph.ttl").read_text()


def test_a_verdict_that_another_overrules_is_reported(rebuild):
    said = rebuild(entry("k1", **SOIL) + YAMS, verdicts="same,k1,1,k2,1\ndifferent,k1,1,k2,1\n")
    assert ("candidates.csv:2: another decision keeps these people apart" in said, len(rows())) == (True, 3)
