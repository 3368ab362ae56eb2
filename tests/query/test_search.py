import json
import pickle
import random

import pytest
from samples import authorship, entry, work

import kg
from kg.errors import QueryError
from kg.query.messages import AmbiguousNameError, LabelledThing, Setting, Suggestion
from kg.values.text import fold

DOI = "https://doi.org/10.1002/asi.1234"
BY_PARAMETER = {"author": "author-works", "venue": "venue-works", "institution": "collaborations"}
SCOPUS = """Authors,Title,Year,Source title,Affiliations,References,Author Keywords,EID
Roe R.,A first survey,2020,Tests,"Nowhere College, Austin, United States","Poe P., An old idea about posets, Order, 3, pp. 1-9, (1990)",Lattices,2-s2.0-1
Roe R.,A second view,2021,Tests,"Elsewhere College, Lagos, Nigeria",,lattice,2-s2.0-2
"""  # noqa: E501


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    def at(name, number):
        return [{"id": f"https://openalex.org/I{number}", "display_name": name}]

    people = ["Torsten Hoefler", "Carlos Denner dos Santos", "X. Li", "Xiaolin Liang"]
    team = [authorship(name, n, institutions=at("ETH Zurich", 1)) for n, name in enumerate(people, 1)]
    real = authorship("Guy E. Quillfeather", 20, institutions=at("Lakeside University", 3))
    mit = {"ror": "https://ror.org/042nb2s44", "display_name": "Massachusetts Institute of Technology"}
    ids = {"pmid": "https://pubmed.ncbi.nlm.nih.gov/20493630", "pmcid": "PMC77"}
    works = [
        work(1, title="Gunrock: a library on the GPU", authorships=team, doi=DOI, ids=ids, publication_year=2016),
        work(2, title="Deep learning for all", authorships=team[:1], publication_year=2024),
        work(3, title="Deep learning", authorships=[authorship("Ann Other", 9, institutions=at("ETH Zürich", 2))]),
        work(4, title="Gestão de dados"),
        work(5, title="深度学习研究"),
        *(work(n, authorships=[real], publication_year=1980 + n, title=f"Prefix sums {n}") for n in range(10, 15)),
        work(6, authorships=[authorship("Guy Quillfeather", 21, institutions=at("Lakeside", 4))]),
        work(
            7,
            authorships=[
                authorship("Jürgen Häberle", 22),
                authorship("Tore Sjoeberg", 23),
                authorship("P. Hoefler", 25),
            ],
        ),
        work(8, authorships=[authorship("Ida Okonkwo", 24, institutions=[mit]), authorship("C. Denner", 26)]),
        work(9, authorships=[authorship("GE Quillfeather", 27, institutions=at("Hillside University", 5))]),
        work(15, authorships=[authorship("Bo Ek", 28, institutions=at("University of Alabama at Birmingham", 6))]),
    ]
    folder = tmp_path_factory.mktemp("search")
    (folder / "works.json").write_text(json.dumps(works))
    # This journal's ISSN has the digits of the first work's PubMed id.
    (folder / "more.bib").write_text(entry(title="Elsewhere", journal="PLoS Computational Biology", issn="2049-3630"))
    (folder / "scopus.csv").write_text(SCOPUS)
    volume = {"booktitle": "Proceedings of Trials", "series": "Lecture Notes in Trials", "volume": 7, "year": 2001}
    papers = (entry(name, "inproceedings", title=f"On {name}", **volume) for name in ("oaks", "elms", "firs"))
    (folder / "series.bib").write_text("".join(papers))
    (folder / "short.bib").write_text(entry("short", title="On mud", journal="Tidal Mud Review", shortjournal="TMR"))
    kg.build(folder, folder / "out/graph.ttl")
    return kg.open(folder / "out/graph.ttl")


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("gpu gunrock", "Gunrock"),
        ("“Gunrock: a library on the GPU.”", "Gunrock"),
        ("gunr lib", "Gunrock"),
        ("gestao", "Gestão"),
        ("学习", "深度"),
        ("10.1002/ASI.1234.", "Gunrock"),
        ("https://onlinelibrary.example/doi/10.1002/asi.1234/abstract?x=1", "Gunrock"),
        ("PMID: 20493630", "Gunrock"),
        ("20493630", "Gunrock"),
        ("PMC77", "Gunrock"),
        ("https://openalex.org/W1", "Gunrock"),
    ],
)
def test_a_work_is_found_as_people_type_it(graph, text, first):
    assert [row["title"][: len(first)] for row in graph.query("search", text=text)] == [first]
    assert len(graph.query("work", work=text)) > 0


def test_the_very_title_comes_first(graph):
    assert [row["title"] for row in graph.query("search", text="deep learning")] == [
        "Deep learning",
        "Deep learning for all",
    ]


@pytest.mark.parametrize(
    ("text", "name"),
    [("T. Hoefler", "Torsten Hoefler"), ("dos Santos, Carlos Denner", "Carlos Denner dos Santos"), ("Li, X.", "X. Li")],
)
def test_a_name_as_a_parameter(graph, text, name):
    assert f"as {name} (" in graph.query("author-works", author=text).notes[0]


@pytest.mark.parametrize(
    ("text", "kind", "label", "works"),
    [
        ("lattices", "keyword", "lattice", 2),
        ("poe posets 1990", "cited", "Poe P., An old idea", 1),
        ("USA", "country", "United States", 2),
        ("u.s.a.", "country", "United States", 2),
        ("MIT", "organisation", "Massachusetts Institute", 1),
        ("lecture notes", "venue", "Lecture Notes in Trials", 3),
        ("lakeside", "organisation", "Lakeside University", 5),
        ("quillfeather", "person", "Guy E. Quillfeather", 5),
        ("Guy Quillfeather", "person", "Guy E. Quillfeather", 5),
        ("Quillfeather GE", "person", "Guy E. Quillfeather", 5),
        ("Haeberle", "person", "Jürgen Häberle", 1),
        ("Sjöberg", "person", "Tore Sjoeberg", 1),
        ("Quillfeather et al. 1992 prefix", "work", "Prefix sums 12", 0),
        ("Quillfeather GE, 1992", "work", "Prefix sums 12", 0),
    ],
)
def test_the_first_hit_is_the_thing_that_was_meant(graph, text, kind, label, works):
    first = graph.index().find(text)[0]
    assert (first.kind, first.label[: len(label)].lower(), first.works) == (kind, label.lower(), works)


@pytest.mark.parametrize(
    "text",
    [
        *("Hoefler TA", "hoefler t", "TA Hoefler", "Hoefler, Torsten A.", "Torsten A. Hoefler", "Höfler T"),
        *("Prof. Torsten Hoefler", "Prof. Dr. T. Hoefler", "prof. torsten hoefler"),
        "Torsten Hoefler, PhD",
    ],
)
def test_a_person_is_found_by_any_form_of_the_name(graph, text):
    answer = graph.query("author-works", author=text)
    assert (len(answer), f"'{text}' as Torsten Hoefler (" in answer.notes[0]) == (2, True)


@pytest.mark.parametrize(
    "text",
    [
        *("H. Hoefler", "Hoefler AT", "Xaver Hoefler", "Prof. Xaver Hoefler", "Torsten Other"),
        *("Guy E. Horton", "Noah T. Hoefler", "Gei Quillfeather"),
    ],
)
def test_another_person_s_name_finds_nobody(graph, text):
    assert graph.index().find(text, ["person"]) == []


@pytest.mark.parametrize(
    ("parameter", "text", "offered"),
    [
        ("author", "Xinyu Li", "X. Li"),
        ("author", "Xiao Liang", "Xiaolin Liang"),
        ("author", "Carlos Denner", "Carlos Denner dos Santos"),
        ("author", "Sir Torsten Hoefler", "Torsten Hoefler"),
        ("author", "hoefler ta", "Torsten Hoefler"),
        ("author", "Okonkwo I. Marsh", "Ida Okonkwo"),
        ("venue", "PLoS Biology", "PLoS Computational Biology"),
        ("venue", "Gunrock", None),
        ("institution", "University of Birmingham", "University of Alabama at Birmingham"),
        ("institution", "University of Hillside", None),
    ],
)
def test_what_only_comes_near_a_name_is_offered_and_not_taken(graph, parameter, text, offered):
    try:
        answer = graph.query(BY_PARAMETER[parameter], **{parameter: text})
    except AmbiguousNameError as refusal:
        assert refusal.choices[0].description.startswith(f"{offered} (")
    else:
        assert (len(answer), offered) == (0, None)


@pytest.mark.parametrize(
    ("parameter", "text", "name"),
    [
        ("author", "Santos", "Carlos Denner dos Santos"),
        ("author", "Haeberle", "Jürgen Häberle"),
        ("venue", "PLoS Comput Biol", "PLoS Computational Biology"),
        ("institution", "Hillside", "Hillside University"),
    ],
)
def test_a_usual_short_form_is_taken(graph, parameter, text, name):
    assert f"'{text}' as {name} (" in graph.query(BY_PARAMETER[parameter], **{parameter: text}).notes[0]


def test_a_correction_or_an_explanation_takes_no_near_name(graph):
    assert "Torsten Hoefler" in graph.explain("T. Hoefler")
    with pytest.raises(QueryError, match="Did you mean 'Xiaolin Liang'"):
        graph.explain("Xiao Liang")


def test_a_series_is_offered_with_the_works_in_its_volumes(graph):
    with pytest.raises(AmbiguousNameError, match=r"Lecture Notes in Trials \(3 works"):
        graph.query("venue-works", venue="Trials")


def test_initials_that_begin_a_given_name_or_spell_a_stray_are_still_initials(graph):
    with pytest.raises(AmbiguousNameError) as refusal:
        graph.query("author-works", author="Quillfeather GE")
    assert refusal.value.choices[0].iri.endswith("A20")


def test_a_stray_that_is_spelt_exactly_so_is_not_taken_in_silence(graph):
    with pytest.raises(AmbiguousNameError) as refusal:
        graph.query("author-works", author="Guy Quillfeather")
    assert [choice.iri[-3:] for choice in refusal.value.choices] == ["A20", "A21"]
    with pytest.raises(AmbiguousNameError, match=r"Lakeside University \(5 works\)\n.*Lakeside \(1 work\)"):
        graph.query("collaborations", institution="Lakeside")
    assert "openalex:A21" in graph.explain("Guy Quillfeather").replace("https://openalex.org/", "openalex:")


def test_the_command_line_finds_works_by_citation_and_cited_works_by_words(graph):
    found = graph.query("search", text="Hoefler 2016 library")
    assert ([row["work"] for row in found], "among the authors" in found.notes[0]) == ([DOI], True)
    assert [row["title"] for row in graph.query("cited-by", work="old idea posets")] == ["A first survey"]


@pytest.mark.parametrize(
    ("filters", "rows"),
    [
        ({"keyword": "LATTICES"}, [2]),
        ({"keyword": "lattice", "country": "Nigeria"}, [1]),
        ({"keyword": "lattice", "country": "usa", "minYear": 2021}, []),
        ({"country": "Niger"}, []),
    ],
)
def test_a_ranking_is_limited_to_a_keyword_or_a_country(graph, filters, rows):
    answer = graph.query("venues", **filters)
    assert ([row["works"] for row in answer], bool(answer.notes)) == (rows, not rows)


@pytest.mark.parametrize(
    ("parameter", "acronym", "name"),
    [("venue", "TMR", "Tidal Mud Review"), ("institution", "MIT", "Massachusetts Institute of Technology")],
)
def test_an_answer_says_what_an_acronym_was_taken_for(graph, parameter, acronym, name):
    notes = graph.query(BY_PARAMETER[parameter], **{parameter: acronym}).notes
    assert notes[0].startswith(f"Taking '{acronym}' as {name} (")


def test_a_note_keeps_its_data_between_processes(graph):
    (note,) = pickle.loads(pickle.dumps(graph.query("author-works", author="Torsten Joefler").notes))
    assert Suggestion("Torsten Hoefler", Setting("author", "Torsten Hoefler")) in note.parts


def test_a_slip_gets_a_suggestion(graph):
    assert graph.query("author-works", author="Torsten Hoeffler").notes[0].endswith("Did you mean 'Torsten Hoefler'?")
    assert graph.query("search", text="deep lerning").notes[0].endswith("Did you mean 'Deep learning'?")


def test_an_exact_spelling_never_silently_picks_a_stray_namesake(graph):
    with pytest.raises(QueryError, match=r"ETH Zurich \(2 works\)\n.*ETH Zürich \(1 work\)"):
        graph.query("collaborations", institution="ETH Zürich")
    (note, *_) = graph.query("collaborations", institution="ETH Zurich").notes
    assert [part.label for part in note.parts if isinstance(part, LabelledThing)] == ["ETH Zurich", "ETH Zürich"]


@pytest.mark.parametrize("text", ['" OR *', "NEAR(a b)", "", "\\", "a' --", "?_text } {"])
def test_typed_text_stays_text(graph, text):
    assert list(graph.query("search", text=text)) == list(graph.query("search", text=fold(text)))
    assert len(graph.query("search", text=text)) <= 4


def mangled(text, is_name, draw):
    words = text.split()
    if is_name:
        forms = [f"{words[-1]}, {' '.join(words[:-1])}", " ".join(reversed(words)), text]
    else:
        forms = [
            f'"{text}"',
            f"{text}.",
            " ".join(draw.sample(words, len(words))),
            " ".join(words[:8]),
            text[: max(len(text) - 2, 30)],
        ]
    return draw.choice([str.lower, str.upper, fold, str])(draw.choice(forms))


def test_real_titles_and_names_are_found_however_they_are_typed(corpus, tmp_path):
    inputs = [corpus / "openalex/works.jsonl.gz", corpus / "exports/scopus-new", corpus / "bibtex/zotero_export.bib"]
    kg.build(inputs, tmp_path / "graph.ttl")
    graph, draw, found = kg.open(tmp_path / "graph.ttl"), random.Random(19), 0
    for pattern in "a kg:Publication ; dcterms:title", "foaf:name":
        things = sorted((row["x"], row["text"]) for row in graph.query(f"SELECT * {{ ?x {pattern} ?text }}"))
        for iri, text in draw.sample(things, 250):
            hits = graph.index().find(mangled(text, pattern == "foaf:name", draw))[:3]
            found += iri in [hit.iri for hit in hits]
    assert found >= 490
