import pytest
from samples import ORCID_1, ORCID_2, authorship, entry, work

JOURNAL = {"primary_location": {"source": {"id": "S1", "display_name": "Journal of Tests", "type": "journal"}}}


def papers(*authors, same_journal=False):
    return "".join(
        entry(f"k{n}", title=f"Study number {n}", author=names, journal="Tests" if same_journal else f"Journal {n}")
        for n, names in enumerate(authors)
    )


def count_first_authors(built):
    return len({iri for index, _, iri in built.authors if index == 1})


@pytest.mark.parametrize(
    ("authors", "same_journal", "expected"),
    [
        (["Ada Quill", "Ada Quill"], False, 2),
        (["Ada Quill", "Ada Quill"], True, 1),
        (["Chris Quill", "Christopher Quill"], True, 1),
        (["Daniel Quill", "Daniela Quill"], True, 2),
        (["Alexander Quill", "Alexandra Quill"], True, 2),
        (["Harold Quill", "Henry Quill"], True, 2),
        (["Wei Li", "Wei Li"], True, 2),
        (["Quill, Jr., Karl", "Quill, Sr., Karl"], True, 2),
        (["Quill, Jr., Karl", "Karl Quill"], True, 1),
        (["A. Quill", "A. Quill"], True, 2),
        (["Ada Quill and Bob Sample", "Quill, A. and Sample, B."], False, 1),
        (["Wei Li and Bob Sample", "Wei Li and Bob Sample"], False, 1),
        (["Wei Li and Lei Wang", "Wei Li and Lei Wang"], False, 2),
        (["Ada Quill and Bob Sample", "Alan Quill and Bob Sample"], True, 2),
        (["Ada B. Quill and Bob Sample", "Ada C. Quill and Bob Sample"], True, 2),
        (["Ada Quill and Bob Sample", "Alan Quill and Bob Sample", "A. Quill and Bob Sample"], True, 3),
    ],
)
def test_a_compatible_name_needs_evidence(build, authors, same_journal, expected):
    assert count_first_authors(build(papers(*authors, same_journal=same_journal))) == expected


def test_two_authors_of_one_paper_are_two_people(build):
    assert len(build(papers("Ada Quill and Ada Quill and Bob Sample")).values("?x a foaf:Person")) == 3


def test_a_shared_affiliation_is_evidence(build):
    places = ["Dept. of Tests, University of Trials, Oslo", "University of Trials"]
    works = [
        work(n, authorships=[authorship("Ada Quill", raw_affiliation_strings=[place])])
        for n, place in enumerate(places, 1)
    ]
    assert count_first_authors(build(works)) == 1


def test_evidence_earns_an_orcid_and_a_name_alone_does_not(build):
    known = work(authorships=[authorship("Ada Quill", 1, ORCID_1), authorship("Bob Sample", 2)])
    built = build(known, papers("A. Quill and B. Sample", "Ada Quill"))
    assert built.values(f"?w dcterms:creator <https://orcid.org/{ORCID_1}> ; dcterms:title ?x") == [
        "Study number 0",
        "Study number 1",
    ]
    assert count_first_authors(built) == 2


def test_two_orcids_stay_two_people(build):
    works = [
        work(n, authorships=[authorship("Ada Quill", orcid=orcid)], **JOURNAL)
        for n, orcid in enumerate([ORCID_1, ORCID_2, None], 1)
    ]
    assert count_first_authors(build(works)) == 3


def test_the_examples_lu_li_takes_no_orcid(examples):
    formats = examples.values(
        '?p foaf:name "Lu Li" ; frapo:hasORCID [] . ?w dcterms:creator ?p ; prov:wasDerivedFrom/kg:format ?x'
    )
    assert set(formats) == {"openalex"}
    assert examples.values('?p foaf:name "Lu Li" ; kg:nameOnly ?x') != []
