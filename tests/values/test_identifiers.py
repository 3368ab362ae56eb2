import pytest

from kg.values import identifiers as ids

SICI = "10.1002/(sici)1097-0258(19980815)17:15<1661::aid-x>3.0.co;2-#"


@pytest.mark.parametrize(
    ("normalize", "text", "expected"),
    [
        (ids.doi, "doi:10.1000/AbC", "10.1000/abc"),
        (ids.doi, "DOI 10.1000/abc", "10.1000/abc"),
        (ids.doi, " http://dx.doi.org/10.1000%2Fabc ", "10.1000/abc"),
        (ids.doi, "https://doi.org/doi:10.1000/abc", "10.1000/abc"),
        (ids.doi, "10.1000/50%25", "10.1000/50%25"),
        (ids.doi, "10.1000/Äb", "10.1000/Äb"),
        (ids.doi, SICI.upper(), SICI),
        (ids.doi, "n/a", ""),
        (ids.doi, "10.1145/nnnnnnn.nnnnnnn", ""),
        (ids.doi, "10.1000/", ""),
        (ids.doi_iri, SICI, "https://doi.org/10.1002/(sici)1097-0258(19980815)17:15%3C1661::aid-x%3E3.0.co;2-%23"),
        (ids.tidy_doi, "10.1000/a\u2010b.", "10.1000/a-b"),
        (ids.orcid, "https://orcid.org/0000-0000-0000-001x", "0000-0000-0000-001X"),
        (ids.orcid, "0000000000000028", "0000-0000-0000-0028"),
        (ids.orcid, "0000-0000-0000-0029", ""),
        (ids.orcid, "0000-0000-0000-002", ""),
        (ids.orcid, "0000-0000-0000-0000", ""),
        (ids.ror, "05YNXX418", "https://ror.org/05ynxx418"),
        (ids.openalex, "https://openalex.org/V12", "https://openalex.org/S12"),
        (ids.wikidata, "https://www.wikidata.org/wiki/Q42", "http://www.wikidata.org/entity/Q42"),
        (ids.dblp, "https://dblp.uni-trier.de/rec/bib/conf/a/B20", "https://dblp.org/rec/conf/a/B20"),
        (ids.arxiv, "arXiv:2101.00001v3", "2101.00001"),
        (ids.pmid, "https://pubmed.ncbi.nlm.nih.gov/123", "123"),
        (ids.pmcid, "https://www.ncbi.nlm.nih.gov/pmc/articles/45", "PMC45"),
        (ids.issns, "12345679, 1234-5678 (wrong)", ("1234-5679",)),
        (ids.isbns, "0-306-40615-2; 978-0-306-40615-7", ("9780306406157",)),
        (ids.url, "https://example.org/a b/[1]%zz#x#y", "https://example.org/a%20b/%5B1%5D%25zz#x%23y"),
        (ids.url, "javascript:alert(1)", ""),
    ],
)
def test_normal_form(normalize, text, expected):
    assert normalize(text) == expected


@pytest.mark.parametrize(
    ("text", "dois"),
    [
        ("See (doi:10.1000/A1). Also 10.1000/b(2)3, and 110.1000/c1.", ("10.1000/a1", "10.1000/b(2)3")),
        ("Li B, 2001, WAVES, DOI 10.1000/a1.[5]", ("10.1000/a1",)),
        ("Li B, 2001, WAVES, DOI 10.1000/a1.[5]S", ("10.1000/a1",)),
        ("Li B, 2001, WAVES, DOI [10.1000/a1, 10.1000/b2]", ("10.1000/a1", "10.1000/b2")),
        ("DOI 10.1000/0012(2001)082[0290:AB]2.0.CO;2", ("10.1000/0012(2001)082[0290:ab]2.0.co;2",)),
    ],
)
def test_dois_in_running_text(text, dois):
    assert ids.dois_in(text) == dois
