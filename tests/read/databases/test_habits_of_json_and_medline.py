"""What Crossref, the producers of CSL, PubMed and ERIC each do in their own way."""

import json

import pytest

from kg.model.records import Kind
from kg.values import languages
from kg.values.text import plain

ERIC = """OWN - ERIC
TI  - Teaching Knots to Adults
AU  - Sail, Nora
AU  - And Others
OT  - Adult Education
JT  - Journal of Sea Schooling
SO  - v10 n1 p1-9 2000
AID - http://dx.doi.org/10.5555/jss.1
OID - EJ0000001
DP  - 2000
LID - http://eric.ed.gov/?id=EJ0000001
ISSN - ISSN-0378-5955
PT  - Journal Articles

OWN - ERIC
TI  - Ropes
JT  - Online Submission
OID - ED0000002
PT  - Dissertations/Theses - Doctoral Dissertations
"""


def crossref(**fields):
    work = {"DOI": "10.5555/k.1", "title": ["Curlews"], "reference-count": 0}
    return work | {name.replace("_", "-"): value for name, value in fields.items()}


def csl(**fields):
    return json.dumps([{"id": "d", "title": "Walls", "issued": {"raw": "2009"}} | fields])


@pytest.mark.parametrize("cut", [False, True])
def test_eric(load, cut):
    loaded = load(ERIC, cut)
    article, thesis = loaded.records
    assert (article.doi, article.accessions, article.database) == ("10.5555/jss.1", ("eric:EJ0000001",), "ERIC")
    assert ([author.name for author in article.authors], article.authors_incomplete) == (["Nora Sail"], True)
    assert (article.index_keywords, article.container.issns) == (("Adult Education",), ("0378-5955",))
    assert (thesis.kind, thesis.container, loaded.problems) == (Kind.DOCTORAL_THESIS, None, [])


@pytest.mark.parametrize(
    ("written", "number"),
    [
        ("EPA9/ImEPA/Intramural EPA/United States", "EPA9"),
        ("I01 BX1/BX/BLRD VA/United States", "I01 BX1"),
        ("7/CIHR/Canadian Institutes of Health Research/Canada", "7"),
        ("2016/21/NZ/Sea Fund/Poland", "2016/21/NZ"),
    ],
)
def test_an_acronym_is_no_part_of_a_grants_number(load, written, number):
    assert load(f"PMID- 1\nGR  - {written}\n").record.funding[0].number == number


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    "titles", [["Lecture Notes in Sailing", "Advances in Knots"], ["Studies in Sailing", "Time Series of Tides"]]
)
def test_a_book_and_its_series_come_in_either_order(load, titles, order):
    book = load(json.dumps(crossref(type="book-chapter", container_title=titles[::order]))).record.container
    assert [book.container.title, book.title] == titles


@pytest.mark.parametrize(
    ("subtype", "kind"), [(None, Kind.PREPRINT), ("preprint", Kind.PREPRINT), ("other", Kind.OTHER)]
)
def test_posted_content(load, subtype, kind):
    record = load(json.dumps(crossref(type="posted-content", subtype=subtype))).record
    assert (record.kind, record.database) == (kind, "Crossref")


PARTS = {"author": "JA Roe", "year": "2014", "journal-title": "Sea Notes", "volume": "12", "first-page": "345"}


@pytest.mark.parametrize(
    ("reference", "expected"),
    [
        (PARTS, ("Roe JA, 2014, SEA NOTES, V12, P345",)),
        (PARTS | {"author": "Vaz Pinto"}, ("Vaz Pinto, 2014, SEA NOTES, V12, P345",)),
        (PARTS | {"author": "Roe J.A.", "article-title": "Tides"}, ("Roe, J.A., Tides (2014) Sea Notes, 12, p. 345",)),
        (PARTS | {"DOI": "10.5555/a"}, ("Roe JA, 2014, SEA NOTES, V12, P345, DOI 10.5555/a",)),
        ({"unstructured": "Roe J. Tides. 2014."}, ("Roe J. Tides. 2014.",)),
        ({"DOI": "10.5555/a"}, ()),
    ],
)
def test_references_as_text(load, reference, expected):
    assert load(json.dumps(crossref(reference=[reference]))).record.citations == expected


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize("key", ["10.5555/k.", "https://doi.org/10.5555/k."])
def test_records_under_their_dois(load, key, indent):
    works = {f"{key}1": crossref(), f"{key}2": None, f"{key}3": {"message": crossref(DOI="10.5555/k.3")}}
    loaded = load(json.dumps(works, indent=indent))
    assert ([record.doi for record in loaded.records], loaded.problems) == (["10.5555/k.1", "10.5555/k.3"], [])


@pytest.mark.parametrize(
    ("fields", "attribute", "expected"),
    [
        ({"issued": [{"day": "1", "month": "2", "year": "2009"}]}, "date", "2009-02-01"),
        ({"issued": {"year": 2009}}, "date", "2009"),
        ({"page-first": 7}, "first_page", "7"),
        ({"type": "article", "container-title": "Sea Notes", "volume": 7}, "kind", Kind.JOURNAL_ARTICLE),
        ({"type": "article", "publisher": "Sea Archive", "number": "77"}, "kind", Kind.PREPRINT),
        ({"type": "article"}, "kind", Kind.OTHER),
        ({"source": "DOI.org (Crossref)"}, "database", "Crossref"),
    ],
)
def test_csl(load, fields, attribute, expected):
    assert getattr(load(csl(**fields)).record, attribute) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Growth of<i>Salix</i>on wet slate", "Growth of Salix on wet slate"),
        ("<i>E. coli</i>O157 grown<i>in vitro</i>.", "E. coli O157 grown in vitro."),
        ("H<sub>2</sub>O, <i>Eco</i>RI, <i>trans</i>fection, <i>BRCA</i>1", "H₂O, EcoRI, transfection, BRCA1"),
    ],
)
def test_italics_do_not_glue_words(text, expected):
    assert plain(text) == expected


def test_language_codes():
    written = ["slo", "Thai", "ger", "gre", "pt-BR", "Malay", "EN", "ngerman", "Old Tidal"]
    assert list(map(languages.code, written)) == ["sk", "th", "de", "el", "pt", "ms", "en", "de", "Old Tidal"]


def test_a_csl_item_keeps_no_habit_of_the_database_that_it_came_from(load):
    link = "https://www.scopus.com/inward/record.uri?eid=2-s2.0-851&partnerID=40"
    item = {"type": "article-journal", "title": "Slate"}
    from_scopus = item | {"id": "a", "URL": link, "abstract": "[No abstract available]"}
    from_ebsco = item | {"id": "b", "source": "EBSCOhost", "abstract": "Text. [ABSTRACT FROM AUTHOR]"}
    records = load(json.dumps([from_scopus, from_ebsco])).records
    found = [(each.database, each.abstract, each.accessions, each.urls) for each in records]
    assert found == [("Scopus", "", ("scopus:2-s2.0-851",), ()), ("EBSCOhost", "Text.", (), ())]


def test_a_crossref_work_that_retracts_itself_is_not_related_to_itself(load):
    work = {"DOI": "10.1000/a", "title": ["Slate"], "update-to": [{"DOI": "10.1000/A", "type": "retraction"}]}
    record = load(json.dumps(work | {"abstract": "<jats:p>No abstract available.</jats:p>"})).record
    assert (record.retracted, record.related, record.abstract) == (True, "", "")


@pytest.mark.parametrize(
    "content",
    [
        '[{"id": "a", "type": "paper-conference", "title": "Slate", "event-title": "Tides 2020"}]',
        '{"DOI": "10.1000/a", "title": ["Slate"], "type": "proceedings-article", "event": {"name": "Tides 2020"}}',
        "FN Clarivate\nPT C\nTI Slate\nCT Tides 2020\nER\n",
    ],
)
def test_the_name_of_a_meeting_only_stands_in_for_the_title_of_its_proceedings(load, content):
    proceedings = load(content).record.container
    assert (proceedings.title, proceedings.is_named_after_meeting) == ("Tides 2020", True)
