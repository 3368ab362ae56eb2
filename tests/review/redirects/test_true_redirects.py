"""A thing is redirected only to itself, and its earlier IRIs outlast a build without its file."""

import json
from pathlib import Path

import pytest
from samples import ORCID_1, ORCID_2, as_bytes, authorship, entry, redirects, work

import kg
from kg.match.edits import is_respelled_name

CASES = Path(__file__).with_name("cases")
SALT = {"title": "Salt in harbour soils", "author": "Marsh, Ida", "year": 2019, "journal": "Bay Notes"}
OTHER = entry("other", title="Something else entirely")
BASE = "https://example.org/id/"


@pytest.fixture
def rebuild(command):
    """Gives each redirect as the kind of thing, or as the identifier, that its old IRI has."""

    def run(*contents, options=()):
        for number, content in enumerate(contents):
            Path(f"{number}.txt").write_bytes(as_bytes(content))
        built = command("build", *(f"{number}.txt" for number in range(len(contents))), *options)
        assert built.exit_code == 0, built.output
        run.said = built.stderr
        return sorted(iri.removeprefix("urn:bibkg:").partition("/")[0] if "urn:" in iri else iri for iri in redirects())

    return run


def things():
    return {str(row["x"]) for row in kg.open().query("SELECT ?x { ?x dcterms:title|foaf:name|skos:prefLabel [] }")}


def test_a_corrected_journal_and_doi_redirect_only_the_author(rebuild):
    rebuild((CASES / "redirect-false-sameas-1.bib").read_text())
    for _ in range(2):
        assert rebuild((CASES / "redirect-false-sameas-2.bib").read_text()) == ["person"]


@pytest.mark.parametrize(
    ("before", "after", "redirected"),
    [
        ({"journal": "Bay Ntoes"}, {}, "person venue work"),
        ({"journal": "J. Harb. Stud."}, {"journal": "Journal of Harbour Studies"}, "person venue work"),
        ({}, {"issn": "0028-0836"}, "venue"),
        ({"publisher": "Quay Perss"}, {"publisher": "Quay Press"}, "organization"),
        ({}, {"journal": "Quarry Review"}, "person work"),
        ({"issn": "0028-0836"}, {"issn": "0036-8075"}, ""),
        ({"publisher": "Quay Press"}, {"publisher": "Anchor Books"}, ""),
        ({"doi": "10.5555/wrong"}, {}, ""),
        ({"doi": "10.5555/a."}, {"doi": "10.5555/a"}, None),
        ({"pmid": "11"}, {"pmid": "22", "year": 2020}, "person"),
        ({"kind": "inproceedings", "journal": "", "booktitle": "Harbour Workshop"}, {"year": 2020}, "person work"),
        ({"kind": "misc", "journal": "", "eprint": "2101.00001", "archiveprefix": "arXiv"}, {}, "person"),
    ],
)
def test_an_edit_redirects_only_what_is_still_the_same(rebuild, before, after, redirected):
    if "booktitle" in before:
        after = before | after
    rebuild(entry(**SALT | before))
    earlier = things()
    found = rebuild(entry(**SALT | after))
    assert found == (sorted(earlier - things()) if redirected is None else redirected.split())


@pytest.mark.parametrize(
    ("one", "other", "is_one"),
    [
        ("Proc Natl Acad Sci", "Proceedings of the National Academy of Sciences", True),
        ("JMLR", "Journal of Machine Learning Research", True),
        ("The Lancet", "LANCET", True),
        ("European Conference on Harbours, ECH", "European Conference on Harbours", True),
        ("Harbour Institute (USA)", "Harbour Institute", False),
        ("Journal of Hepatology", "Journal of Hematology", False),
        ("Journal of Neurology", "Journal of Neurobiology", False),
        ("Cancer Res", "Cancer Research", True),
        ("Nat. Genetics", "Nature Genetics", True),
        ("J Virology", "Journal of Virology", True),
        ("Cell Research", "Cellulose Research", False),
        ("Journal of Art", "Journal of Arthroplasty", False),
        ("University of Bath", "University of Bathurst", False),
        ("Cancer", "Cancers", False),
        ("Gene", "Genetics", False),
        ("Nature", "Nature Physics", False),
        ("Physical Review A", "Physical Review Applied", False),
        ("Physical Review B", "Physical Review E", False),
        ("3rd Harbour Workshop", "4th Harbour Workshop", False),
    ],
)
def test_which_names_are_one(one, other, is_one):
    assert is_respelled_name(one, other) == is_respelled_name(other, one) == is_one


@pytest.mark.parametrize(
    ("before", "after"),
    [({"orcid": ORCID_1}, {"orcid": ORCID_2}), ({"number": 1}, {"number": 2}), ({"orcid": ORCID_1}, {})],
)
def test_a_person_is_not_redirected_from_an_identifier_that_the_record_has_dropped(rebuild, before, after):
    rebuild(work(authorships=[authorship("Ida Marsh", **before)]))
    for _ in range(2):
        assert rebuild(work(authorships=[authorship("Ida Marsh", **after)])) == []


def test_a_volume_that_was_named_after_its_series_is_followed(rebuild):
    paper = SALT | {"kind": "inproceedings", "journal": "", "volume": 1234}
    rebuild(entry(**paper, booktitle="Lecture Notes on Harbours"))
    assert "venue" in rebuild(entry(**paper, booktitle="3rd Quay Workshop", series="Lecture Notes on Harbours"))
    (volume,) = [new for old, new in redirects().items() if "venue" in old]
    assert kg.open().query(f'ASK {{ <{volume}> dcterms:title "3rd Quay Workshop" }}')


def chapters(issn="", years=(2018, 2019), **venue):
    fields = SALT | {"journal": "", "issn": issn}
    return "".join(
        entry(f"p{year}", **fields | venue | {"year": year, "title": f"Harbour soils in {year}"}) for year in years
    )


@pytest.mark.parametrize(("issn", "years"), [("", (2018, 2019)), ("0028-0836", (2019,))])
def test_a_volume_and_its_serial_are_not_redirected_to_each_other(rebuild, issn, years):
    volumes = chapters(issn, years, kind="incollection", booktitle="Bay Notes")
    journal = chapters(issn, years, journal="Bay Notes")
    for text in volumes, journal, volumes:
        assert "venue" not in rebuild(text)


def test_a_book_that_was_taken_for_a_journal_is_followed(rebuild):
    rebuild(chapters(years=[2019], journal="Bay Notes"))
    assert rebuild(chapters(years=[2019], kind="incollection", booktitle="Bay Notes")) == ["venue"]


def test_a_series_of_conferences_that_turns_out_to_be_one_of_books_is_followed(rebuild):
    name = "Proceedings of the Harbour Society"
    rebuild(chapters(kind="inproceedings", booktitle=name))
    rebuild(
        chapters(years=[2018], kind="inproceedings", booktitle="Quay Workshop", series=name)
        + chapters(years=[2019], kind="inproceedings", booktitle="Meeting on Tides", series=name)
    )
    (series,) = [new for old, new in redirects().items() if "series/" in old]
    assert kg.open().query(f'ASK {{ <{series}> dcterms:title "{name}" }}')


def test_a_numbered_volume_is_followed_when_another_record_gives_it_another_title(rebuild):
    paper = SALT | {"kind": "inproceedings", "journal": "", "doi": "10.5555/a"}
    first = entry("a", **paper, booktitle="Harbours and their Soils, Part IV", volume="8582")
    other = paper | {"booktitle": "Quays and Moorings", "volume": "8582 LNH", "publisher": "Quay Press"}
    rebuild(first)
    assert "venue" in rebuild(first, entry("b", **other) + entry("c", **other))


def test_an_editor_is_followed_who_is_now_spelled_as_among_the_authors(rebuild):
    paper = SALT | {"kind": "book", "journal": "", "doi": "10.5555/a", "author": "Ojeda-Marsh, M."}
    rebuild(entry(**paper, editor="Ojedamarsh, M."))
    earlier = things()
    rebuild(entry(**paper, editor="Ojeda-Marsh, M."))
    assert set(redirects()) == earlier - things() != set()


def test_no_redirect_publishes_the_identifiers_of_an_omitted_record(rebuild):
    rebuild(OTHER, entry("salt", **SALT))
    both = OTHER, entry("salt", **SALT, doi="10.5555/a")
    assert rebuild(*both) == ["work"]
    before = redirects()
    Path("output/graph.candidates.csv").write_text("verdict,left,right\nomit,salt,\n")
    for _ in range(2):
        assert rebuild(*both) == []
    rebuild(*both, options=["--no-decisions"])
    assert redirects() == before


def test_openalex_may_say_that_two_of_its_ids_are_one(rebuild):
    rebuild(record := work(authorships=[authorship("Ida Marsh", 1)]))
    rebuild(record, "merge_date,id,merge_into_id\n2024-01-01,A1,A2\n2024-01-01,W1,W2\n")
    assert redirects() == {f"https://openalex.org/{each}1": f"https://openalex.org/{each}2" for each in "AW"}


def test_two_dois_are_not_joined_through_a_minted_iri(rebuild):
    rebuild(
        entry(**SALT),
        work(doi="10.5555/a", title=SALT["title"], publication_year=2019, authorships=[authorship("Ida Marsh")]),
    )
    assert rebuild(entry(**SALT)) == ["https://doi.org/10.5555/a"]
    assert rebuild(entry(**SALT, doi="10.5555/b")) == ["work"]


def test_a_verdict_joins_two_dois(rebuild):
    rebuild(both := entry("a", **SALT, doi="10.5555/a") + entry("b", **SALT, doi="10.5555/b"))
    Path("output/graph.candidates.csv").write_text("verdict,left,right\nsame,a,b\n")
    rebuild(both)
    assert redirects()["https://doi.org/10.5555/b"] == "https://doi.org/10.5555/a"


def test_old_iris_lead_to_the_present_ones_when_a_file_comes_back(rebuild):
    published = set()
    for changes in {"year": 2018, "journal": "Bay Ntoes"}, {"journal": "Bay Ntoes"}:
        rebuild(OTHER, entry(**SALT | changes))
        published |= things()
    rebuild(OTHER)
    assert " 1 removed" in rebuild.said
    assert json.loads(Path("output/graph.report.json").read_text())["changes"]["removed"] == 1
    rebuild(OTHER + "\n")  # An input that is the same would not be built at all.
    assert " 0 removed" in rebuild.said
    assert rebuild(OTHER, entry(**SALT, doi="10.5555/a")) == ["person", "person", "venue", "work", "work"]
    assert {redirects().get(iri, iri) for iri in published} == things()
    assert " 0 removed" in rebuild.said


@pytest.mark.parametrize(
    ("output", "other_base"),
    [([], []), (["-o", "output/graph.nt.gz", "--parts", "2"], ["--base", "https://example.net/"])],
)
def test_leaving_a_chosen_base_needs_force(rebuild, command, output, other_base):
    rebuild(entry(**SALT), options=output)
    assert rebuild(entry(**SALT), options=[*output, "--base", BASE]) == ["person", "venue", "work"]
    before = {path: path.read_bytes() for path in Path("output").iterdir()}
    refused = command("build", "0.txt", *output, *other_base)
    assert (refused.exit_code, f"Give --base {BASE} to keep them" in refused.stderr) == (2, True)
    assert {path: path.read_bytes() for path in Path("output").iterdir()} == before
    rebuild(entry(**SALT), options=[*output, *other_base, "--force"])
    assert sum(iri.startswith(BASE) for iri in redirects()) == 3


def test_the_base_is_known_when_only_the_graph_was_deleted(rebuild, command):
    rebuild(entry(**SALT), options=["--base", BASE])
    Path("output/graph.ttl").unlink()
    assert command("build", "0.txt").exit_code == 2


@pytest.mark.parametrize("has_keys", [True, False])
def test_each_of_many_editorials_is_followed_when_their_journal_is_renamed(rebuild, has_keys):
    def editorials(journal, numbers):
        ris = "TY  - JOUR\nTI  - Editorial\nAU  - Marsh, Ida\nPY  - 2020\nJO  - {0}\nVL  - {1}\nKW  - n{1}\nER  - \n"
        bib = entry("e<1>", title="Editorial", author="Marsh, Ida", journal="<0>", volume="<1>", keywords="n<1>")
        return "".join(
            bib.replace("<0>", journal).replace("<1>", str(each)) if has_keys else ris.format(journal, each)
            for each in numbers
        )

    def numbered():
        return {row["n"]: str(row["x"]) for row in kg.open().query("SELECT * { ?x prism:keyword ?n }")}

    rebuild(editorials("Bay Notes", range(1, 200)))
    before = numbered()
    rebuild(editorials("Harbour Letters", range(200, 1, -1)))
    now, leads = numbered(), redirects()
    assert {number: leads.get(iri) for number, iri in before.items()} == {number: now.get(number) for number in before}


def test_proceedings_lead_to_the_title_that_another_record_of_their_paper_gives(command):
    paper = {"title": "Salt in the marshes of the north", "author": "Ida Marsh", "year": 2018, "doi": "10.5555/a"}
    first = entry("a", "inproceedings", **paper, booktitle="48th Tides Meeting", volume="2018-October")
    others = [entry(key, "inproceedings", **paper, booktitle="2018 Frontiers of the Sea", note=key) for key in "bc"]
    venues = []
    for content in first, "".join([first, *others]):
        Path("refs.bib").write_text(content)
        assert command("build", "refs.bib").exit_code == 0
        venues += [str(row["x"]) for row in kg.open().query("SELECT ?x { ?x a fabio:ConferenceProceedings }")]
    old, new = venues
    assert old != new == redirects()[old]
