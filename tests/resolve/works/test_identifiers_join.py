import pytest
from samples import ORCID_1, ORCID_2, authorship, entry, work

DOI = "https://doi.org/10.1000/a"
TITLE = "Sorting lattices in linear time"


@pytest.mark.parametrize("written", ["10.1000/A", "doi:10.1000/a", "10.1000/a."])
def test_one_doi_is_one_work(build, written):
    built = build(work(doi=DOI, title=TITLE), entry(doi=written, title=TITLE.upper()))
    assert (built.works, built.of_works("dcterms:title")) == ([DOI], [TITLE])
    assert built.of_works("prov:wasDerivedFrom/dcterms:identifier") == ["W1", "k"]


def test_another_identifier_joins_unless_the_dois_differ(build):
    first = work(1, doi=DOI, title=TITLE, ids={"pmid": "7"})
    assert build(first, entry(title=TITLE, pmid="7")).works == [DOI]
    built = build([first, work(2, doi="10.1000/b", title=TITLE, ids={"pmid": "7"})])
    assert (len(built.works), built.of_works("fabio:hasPubMedId"), built.codes) == (2, [], ["identifier-conflict"])


def test_chapters_do_not_take_their_books_doi(build):
    chapters = [
        entry(key, "incollection", title=key, booktitle="Lattices", doi=DOI, year=2020)
        for key in ("Sorting", "Merging")
    ]
    built = build("".join(chapters) + entry("b", "book", title="Lattices", doi=DOI, year=2020))
    assert len(built.works) == 3
    assert built.values("?w prism:doi [] ; dcterms:title ?x") == ["Lattices"]
    assert built.of_works("dcterms:isPartOf") == [DOI, DOI]
    assert built.problems == [("identifier-conflict", 1), ("identifier-conflict", 7)]


@pytest.mark.parametrize("titles", [(TITLE, "Birds of the northern coast"), (f"{TITLE}, part I", f"{TITLE}, part II")])
def test_one_doi_on_different_titles_stays_with_the_registry(build, titles):
    built = build(work(doi=DOI, title=titles[0]), entry(doi=DOI, title=titles[1]))
    assert len(built.works) == 2
    assert built.values(f"<{DOI}> dcterms:title ?x") == [titles[0]]


def test_an_arxiv_id_relates_a_published_work_to_its_preprint(build):
    arxiv = {"title": TITLE, "eprint": "2101.00001", "archiveprefix": "arXiv"}
    built = build(
        entry("p", "misc", **arxiv) + entry("q", "online", **arxiv) + entry(journal="Tests", doi=DOI, **arxiv)
    )
    assert built.kinds == ["JournalArticle", "Preprint"]
    assert built.values(f"<{DOI}> dcterms:hasVersion/a ?x FILTER(?x = fabio:Preprint)") != []


def test_bibtex_names_gain_orcids(build):
    people = [authorship("Ada Test", 1, ORCID_1), authorship("Bob Sample", 2, printed="B. Sample")]
    built = build(
        work(doi=DOI, title=TITLE, authorships=people),
        entry(doi=DOI, title=TITLE, author="Sample, Bob and Test, A. and Mock, Wei"),
    )
    assert [(name, iri[:30]) for _, name, iri in built.authors[:2]] == [
        ("Bob Sample", "https://openalex.org/A2"),
        ("Ada Test", f"https://orcid.org/{ORCID_1}"[:30]),
    ]
    assert built.values("?p foaf:name ?x") == ["Ada Test", "Bob Sample", "Wei Mock"]


def test_people_join_by_orcid_or_author_id_but_two_orcids_never_do(build):
    claims = [(1, ORCID_1), (1, None), (2, ORCID_1), (3, ORCID_2), (3, ORCID_1), (3, None)]
    built = build([work(n, authorships=[authorship("Ada Test", *claim)]) for n, claim in enumerate(claims, 1)])
    first, second = (f"https://orcid.org/{orcid}" for orcid in (ORCID_1, ORCID_2))
    assert [iri for _, iri in built.rows("?w ?p", "?w dcterms:creator ?p")] == [
        *[first] * 3,
        second,
        first,
        "https://openalex.org/A3",
    ]
    assert built.values("?p owl:sameAs ?x") == ["https://openalex.org/A1", "https://openalex.org/A2"]


def test_citations_point_at_the_doi(build):
    cited = [f"https://openalex.org/W{n}" for n in (2, 3, 9)]
    built = build([work(1, referenced_works=cited), work(2, doi=DOI, title=TITLE), work(3, doi=DOI, title=TITLE)])
    assert built.of_works("cito:cites") == [DOI, "https://openalex.org/W9"]


def test_a_real_conflict_is_reported_and_has_one_winner(build):
    built = build(
        work(doi=DOI, title=TITLE, publication_year=2020), entry(doi=DOI, title=f"{TITLE}.", year=2021, volume=3)
    )
    assert built.of_works("kg:year|prism:volume") == ["2020", "3"]
    assert [problem.message for problem in built.report.problems] == [
        "year is '2021' here; another record's '2020' was kept"
    ]


def test_proceedings_are_one_a_year_and_form_a_series(build):
    def paper(key, year, **fields):
        return entry(key, "inproceedings", title=key, booktitle="Conference on Tests", year=year, **fields)

    built = build(paper("a", 2020, editor="Ada Test") + paper("b", 2020) + paper("c", 2021))
    assert len(set(built.of_works("dcterms:isPartOf"))) == 2
    assert built.values("?x a fabio:Series") == built.of_works("dcterms:isPartOf/dcterms:isPartOf")[:1]
    assert built.values("?v a fabio:ConferenceProceedings ; dcterms:contributor/foaf:name ?x") == ["Ada Test"]


def test_the_losing_records_venue_is_not_in_the_graph(build):
    location = {"source": {"id": "S1", "display_name": "Journal of Tests", "type": "journal"}}
    built = build(work(doi=DOI, title=TITLE, primary_location=location), entry(doi=DOI, title=TITLE, journal="Other"))
    assert built.values("?x a fabio:Journal") == ["https://openalex.org/S1"]


def test_a_newer_version_can_withdraw_a_retraction(build):
    old, new = work(updated_date="2023-01-01", is_retracted=True), work(updated_date="2026-01-01")
    assert build([old, new]).of_works("kg:isRetracted") == ["true"]
    assert build([old, new | {"is_retracted": False}]).of_works("kg:isRetracted") == []


def test_an_author_that_the_merge_leaves_out_is_reported(build):
    known = work(doi=DOI, title=TITLE, authorships=[authorship("Ada Test", 1), authorship("Dan Other", 2)])
    built = build(known, entry(doi=DOI, title=TITLE, author="Ada Test and Bob Sample and Wei Mock"))
    assert "Dan Other" in built.report.problems[0].message


@pytest.mark.parametrize(
    ("title", "is_the_volume"),
    [("Poverty on the cheap", False), ("Food as a human pastime", False), ("Human factors", True)],
)
def test_a_paper_that_is_typed_as_a_book_is_not_the_volume_whose_isbn_it_has(build, title, is_the_volume):
    volume = {"isbn": "978-1-4503-2473-1", "year": 2014}
    book = entry("a", "book", title=title, author="Smith, Chris", doi="10.1000/a", **volume)
    paper = entry("b", "inproceedings", title="Another", booktitle="Conference on Human Factors", **volume)
    assert (build(book + paper).of_works("dcterms:isPartOf") == ["https://doi.org/10.1000/a"]) == is_the_volume
