import json

import pytest
from samples import ORCID_1, ORCID_2, authorship, work

OA = "https://openalex.org/"
INDEX = {"b": [1], "a": [0, 2]}
INSTITUTE = {
    "id": f"{OA}I1",
    "display_name": "Test Institute",
    "ror": "https://ror.org/00aaaaa11",
    "country_code": "NO",
    "type": "education",
    "lineage": [f"{OA}I1", f"{OA}I2"],
}
SOURCE = {"id": f"{OA}S1", "display_name": "Tests", "type": "journal", "issn_l": "1234-5679", "issn": ["1234-5679"]}
ROLE = "pro:isDocumentContextFor/"


def topic(name):
    levels = {"subfield": {"id": 11, "display_name": "Sub"}, "field": {"id": f"{OA}fields/1", "display_name": "Field"}}
    return {"id": f"{OA}T1", "display_name": name} | levels


# The fields of a work, a path from it in the graph, and what that leads to
FIELDS = [
    ({"ids": {"mag": 7, "pmid": "8"}}, "dcterms:identifier|fabio:hasPubMedId", ["8", "mag:7"]),
    ({"title": r"The\nwrap \nof \nu, $\neg q$"}, "dcterms:title", [r"The wrap of \nu, $\neg q$"]),
    ({"title": None, "display_name": "Word\\n wrap of $\\nu$"}, "dcterms:title", ["Word wrap of $\\nu$"]),
    ({"publication_date": "2020-01-01"}, "dcterms:issued|kg:year", ["2020", "2020"]),
    ({"publication_date": "2021-02-30"}, "dcterms:issued", ["2021-02"]),
    ({"abstract_inverted_index": INDEX}, "dcterms:abstract", ["a b a"]),
    ({"abstract_inverted_index": {"IndexLength": 3, "InvertedIndex": INDEX}}, "dcterms:abstract", ["a b a"]),
    ({"abstract_inverted_index": json.dumps({"InvertedIndex": INDEX})}, "dcterms:abstract", ["a b a"]),
    ({"abstract_inverted_index": {"z": [10**12], "a": [0], "b": [0]}}, "dcterms:abstract", ["a b z"]),
    ({"primary_location": {"raw_source_name": "Raw"}}, "dcterms:isPartOf/dcterms:title", ["Raw"]),
    ({"primary_location": {"license": "cc-by"}}, "dcterms:license", [f"{OA}licenses/cc-by"]),
    ({"open_access": {"oa_url": "https://example.org/a b"}}, "kg:oaUrl", ["https://example.org/a%20b"]),
    (
        {"concepts": [{"wikidata": "Q1", "score": "0.3"}, {"wikidata": "Q2", "score": 0}]},
        "dcterms:subject",
        ["http://www.wikidata.org/entity/Q1"],
    ),
    ({"primary_topic": topic("T")}, "fabio:hasSubjectTerm/skos:broader*/skos:prefLabel", ["Field", "Sub", "T"]),
    ({"keywords": [{"keyword": "old"}, {"display_name": "new"}]}, "prism:keyword", ["new", "old"]),
    ({"mesh": [{"descriptor_ui": "D1", "descriptor_name": "M"}] * 2}, "dcterms:subject/skos:prefLabel", ["M"]),
    (
        {"fwci": 2, "cited_by_count": 0, "is_retracted": True},
        "kg:fwci|kg:citedByCount|kg:isRetracted",
        ["0", "2", "true"],
    ),
    ({"referenced_works": ["W5", "a> b"], "related_works": ["W6"]}, "cito:cites", [f"{OA}W5"]),
    ({"updated_date": "2024-11-22T02:54:55.5"}, "prov:wasDerivedFrom/dcterms:modified", ["2024-11-22T02:54:55Z"]),
]


def test_fields(build):
    """No two of these works name one thing, so one build serves them all."""
    built = build([work(at, **fields) for at, (fields, _, _) in enumerate(FIELDS, 101)])
    found = [(fields, path, built.values(f"<{OA}W{at}> {path} ?x")) for at, (fields, path, _) in enumerate(FIELDS, 101)]
    assert found == FIELDS


@pytest.mark.parametrize(
    ("fields", "path", "expected"),
    [
        ({"doi": "https://doi.org/10.1000/A"}, "prism:doi|owl:sameAs", ["10.1000/a", f"{OA}W1"]),
        ({"primary_location": {"source": SOURCE}}, "dcterms:isPartOf/fabio:hasIssnL", ["1234-5679"]),
        (
            {"type": "book", "host_venue": SOURCE | {"type": "repository"}},
            "dcterms:isPartOf/a",
            ["http://purl.org/spar/fabio/BookSeries"],
        ),
        (
            {"host_venue": SOURCE | {"publisher": "Press"}},
            "dcterms:isPartOf/dcterms:publisher/skos:prefLabel",
            ["Press"],
        ),
        (
            {"doi": "10.1000/a", "primary_location": {"landing_page_url": "https://doi.org/10.1000/A"}},
            "fabio:hasURL",
            [],
        ),
        ({"grants": [{"funder": "F1", "award_id": "42"}]}, "frapo:isFundedBy/frapo:hasGrantNumber", ["42"]),
        (
            {"awards": [{"funder_id": "F1", "funder_award_id": "4"}], "funders": [{"id": "F1", "ror": "00bbbbb22"}]},
            "frapo:isFundedBy/frapo:isAwardedBy",
            ["https://ror.org/00bbbbb22"],
        ),
        ({"authorships": [authorship("Ada Test", 1, printed="Test, A.")]}, f"{ROLE}kg:rawName", ["Test, A."]),
        (
            {"authorships": [authorship("Ada Test", institutions=[INSTITUTE])]},
            f"{ROLE}pro:relatesToOrganization/org:transitiveSubOrganizationOf",
            [f"{OA}I2"],
        ),
        (
            {"authorships": [authorship("Ada Test", raw_affiliation_string="A &amp; B")]},
            f"{ROLE}kg:rawAffiliation",
            ["A & B"],
        ),
    ],
)
def test_a_field_that_names_a_doi_venue_funder_or_person(build, fields, path, expected):
    assert build(work(**fields)).of_works(path) == expected


@pytest.mark.parametrize(
    ("own", "raw", "source", "expected"),
    [
        ("article", "proceedings-article", "journal", "ConferencePaper"),
        ("article", None, "conference", "ConferencePaper"),
        ("data-paper", None, "journal", "JournalArticle"),
        ("article", "text", "repository", "Article"),
        ("review", "journal-article", "journal", "ReviewArticle"),
        ("book-chapter", "proceedings-article", None, "ConferencePaper"),
        (" Monograph ", None, None, "Book"),
        ("paratext", "proceedings", None, "ConferenceProceedings"),
        ("erratum", "journal-article", "journal", "Expression"),
        ("something-new", None, None, "Expression"),
    ],
)
def test_class(build, own, raw, source, expected):
    location = {"raw_type": raw, "source": SOURCE | {"type": source}}
    assert build(work(type=own, primary_location=location)).kinds == [expected]


def test_the_newer_version_wins_but_a_cut_list_never_does(build):
    people = [authorship(f"Author Number{n}", n) for n in range(1, 103)]
    old = work(updated_date="2023-01-01", title="Old", topics=[topic("Old")], keywords=["old"], authorships=people)
    new = work(
        updated_date="2026-01-01", title="New", topics=[topic("New")], keywords=["new"], authorships=people[:100]
    )
    assert build(new).of_works("kg:authorsIncomplete") == ["true"]
    built = build([old, new, work(2, updated_date="2024-01-01", topics=[topic("Between")])])
    assert built.values(f"<{OA}W1> dcterms:title|prism:keyword|kg:authorsIncomplete ?x") == ["New", "new"]
    assert built.values(f"<{OA}T1> skos:prefLabel ?x") == ["New"]
    assert (len(built.authors), built.problems) == (102, [])


def test_a_profile_that_does_not_fit_is_left_out(build):
    built = build(
        work(
            authorships=[authorship("Ada Test", 1, ORCID_1, printed="Sample, Bob"), authorship("Ada Test", 1, ORCID_1)]
        )
    )
    assert built.authors[0][1] == "Bob Sample"
    assert built.authors[0][2].startswith("urn:bibkg:person/")
    assert built.authors[1] == (2, "Ada Test", f"https://orcid.org/{ORCID_1}")
    assert built.codes == ["author-misfit"]


def test_one_profile_on_two_names_that_both_fit_it(build):
    built = build(
        work(authorships=[authorship("J. Test", 1, ORCID_1, printed=name) for name in ("Jane Test", "John Test")])
    )
    assert [name for _, name, _ in built.authors] == ["Jane Test", "John Test"]
    assert built.values("?p frapo:hasORCID ?x") == []


def test_placeholders_and_bad_orcids_join_nobody(build):
    people = [authorship("Ada Test", 9999999999), {"author": {}}, authorship("Bob Sample", 9999999999, "0000-0000")]
    built = build(work(authorships=people))
    assert [(index, name) for index, name, _ in built.authors] == [(1, "Ada Test"), (3, "Bob Sample")]
    assert built.values("?p kg:nameOnly ?x") == ["true", "true"]


def test_the_stated_orcid_outranks_the_profile(build):
    built = build(work(authorships=[authorship("Ada Test", 1, ORCID_1, raw_orcid=ORCID_2)]))
    assert built.authors == [(1, "Ada Test", f"https://orcid.org/{ORCID_2}")]
    assert built.values("?p a foaf:Person ; owl:sameAs ?x") == []


def test_an_empty_reference_shifts_no_other(build):
    citing = work(1, referenced_works=[f"{OA}W9", ""], datasets=[f"{OA}W8"], versions=[f"{OA}W2"])
    graph = build([citing, work(2, doi="10.1000/b")])
    found = [graph.of_works(path) for path in ("cito:cites", "dcterms:relation", "dcterms:hasVersion")]
    assert found == [[f"{OA}W9"], [f"{OA}W8"], ["https://doi.org/10.1000/b"]]


def test_the_colon_after_a_collaboration_is_no_author(load):
    record = load([work(authorships=[authorship("Tide Team", 1), authorship(":", 2), authorship("Ada Roe", 3)])]).record
    assert [author.name for author in record.authors] == ["Tide Team", "Ada Roe"]
