from operator import attrgetter

import pytest

from kg.model.records import Kind

ORCID, OTHER_ORCID = "0000-0002-1825-0097", "0000-0001-5109-3700"
SICI = "10.1002/(sici)1097-0258(19980815)17:15<1661::aid-x>3.0.co;2-#"


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        (r"doi = {DOI 10.1000/A\_b}", {"doi": "10.1000/a_b"}),
        (r"doi = {http://dx.doi.org/10.1000%2Fa{\_}b}", {"doi": "10.1000/a_b"}),
        (r"doi = {10.1000/a\\_b\textunderscore c}", {"doi": "10.1000/a_b_c"}),
        ("doi = {10.1000/a--b~c.}", {"doi": "10.1000/a--b~c."}),
        (f"doi = {{{SICI}}}", {"doi": SICI}),
        ("doi = {" + SICI.replace("<", "{$<$}").replace(">", r"{\textgreater}") + "}", {"doi": SICI}),
        ("url = {https://doi.org/10.1000/A}", {"doi": "10.1000/a", "urls": ()}),
        ("doi = {10.1145/1.2}, url = {http://doi.acm.org/10.1145/1.2}", {"urls": ()}),
        (r"url = {http://a.example/~b--c%20d\_e f}", {"urls": ("http://a.example/~b--c%20d_e%20f",)}),
        ("url = {a.example/b; http://c.example}", {"urls": ("http://a.example/b", "http://c.example")}),
        (r"howpublished = {\url{http://a.example/~b}}", {"urls": ("http://a.example/~b",)}),
        ("url = {file:///home/me/a.pdf}", {"urls": (), "notes": ()}),
        ("biburl = {https://dblp.org/rec/conf/a/B20.bib}", {"dblp": "https://dblp.org/rec/conf/a/B20"}),
        ("eprint = {123}, eprinttype = {pubmed}, pmc = {PMC45}", {"pmid": "123", "pmcid": "PMC45"}),
        (
            "note = {Place: Here\nPMID: 123 \nPMCID: PMC45}",
            {"pmid": "123", "pmcid": "PMC45", "notes": ("Place: Here",)},
        ),
        ("note = {{PMID:} 123}", {"pmid": "123", "notes": ()}),
        ("note = {cited By 0; Conference Code:1}", {"notes": ()}),
        ("year = {2019a}", {"date": "2019"}),
        ("year = {2010-11}", {"date": "2010"}),
        ("year = 2020, month = jan", {"date": "2020-01"}),
        ("year = 2020, month = January", {"date": "2020-01"}),
        ("year = 2020, month = 1, day = 9", {"date": "2020-01-09"}),
        ('year = 2020, month = aug # "~12--14"', {"date": "2020-08-12"}),
        ("year = 2020, month = {Spring}", {"date": "2020"}),
        ("date = {2020-03-04/2020-03-06}", {"date": "2020-03-04"}),
        ("timestamp = {Sat, 04 May 2024 01:00:00 +0200}", {"modified": "2024-05-03T23:00:00Z"}),
        ("timestamp = {2010.02.22}", {"modified": "2010-02-22T00:00:00Z"}),
        ("timestamp = {2010-02-22T10:00:00.5}", {"modified": "2010-02-22T10:00:00Z"}),
        ("pages = {3:1--3:8}, numpages = 8", {"first_page": "3:1", "last_page": "3:8", "page_count": 8}),
        ("langid = {british}, ids = {a, b}", {"language": "en", "other_keys": ("a", "b")}),
        ("address = {New York}, location = {Austin}", {"place": "New York"}),
        (r"journal = {\apj}, number = 2", {"container.title": "The Astrophysical Journal", "issue": "2"}),
        ("journal = {J. X}, fjournal = {Journal X}", {"container.title": "Journal X", "container.short_title": "J. X"}),
        ("journal = {J}, issn = {03785955}, eissn = {2049-3630}", {"container.issns": ("0378-5955", "2049-3630")}),
        (
            "author_keywords = {A;  B}, keywords = {C, b;  D}, document_type = {x}",
            {"keywords": ("A", "B"), "index_keywords": ("C", "b", "D")},
        ),
    ],
)
def test_fields(entry, fields, expected):
    reading = entry(f"title = {{T}}, {fields}")
    assert {name: attrgetter(name)(reading.record) for name in expected} == expected
    assert not reading.problems


@pytest.mark.parametrize(
    ("fields", "attribute", "value", "code"),
    [
        ("doi = {n/a}", "doi", "", "invalid-doi"),
        ("pmid = {none}", "pmid", "", "invalid-identifier"),
        ("journal = {J}, issn = {1234-5678}", "container.issns", (), "invalid-identifier"),
        ("url = {ask the author}", "notes", ("ask the author",), "invalid-url"),
        ("year = {in press}, month = may", "date", "", "invalid-date"),
        ("year = {0000-00}", "date", "", "invalid-date"),
        ("year = {٢٠١٠-١١}", "date", "", "invalid-date"),
        ("year = 2020, month = 13", "date", "2020", "invalid-date"),
        ("year = 2021, month = 2, day = 30", "date", "2021-02", "invalid-date"),
        ("date = {2021-02-30}", "date", "2021-02", "invalid-date"),
        ("date = {-0300}", "date", "", "invalid-date"),
    ],
)
def test_a_bad_value_costs_only_itself(entry, fields, attribute, value, code):
    reading = entry(fields)
    assert (attrgetter(attribute)(reading.record), reading.codes) == (value, [code])


def test_private_fields_are_counted_and_left_out(entry):
    reading = entry("title = {T}, file = {secret}, annote = {secret}, owner = {secret}, groups = {secret}")
    assert "secret" not in repr(reading.record)
    assert reading.unmapped == {"file": 1, "annote": 1, "owner": 1, "groups": 1}


@pytest.mark.parametrize(
    ("type", "fields", "kind"),
    [
        ("article", "journal = {CoRR}, volume = {abs/1706.03762}", Kind.PREPRINT),
        ("article", "journal = {arXiv preprint arXiv:1706.03762}", Kind.PREPRINT),
        ("misc", "eprint = {1706.03762v5}, archivePrefix = {arXiv}", Kind.PREPRINT),
        ("misc", "doi = {10.48550/arXiv.1706.03762}", Kind.PREPRINT),
        ("online", "url = {https://arxiv.org/abs/1706.03762}", Kind.PREPRINT),
        ("misc", "note = {arXiv:1706.03762 [cs]}", Kind.PREPRINT),
        ("article", "journal = {Nature}, arxivId = {1706.03762}", Kind.JOURNAL_ARTICLE),
        ("article", "doi = {10.1000/a}, eprint = {1706.03762}", Kind.JOURNAL_ARTICLE),
        ("inproceedings", "booktitle = {B}, eprint = {1706.03762}", Kind.CONFERENCE_PAPER),
    ],
)
def test_arxiv(entry, type, fields, kind):
    record = entry(fields, type).record
    assert (record.kind, record.arxiv, record.volume) == (kind, "1706.03762", "")


@pytest.mark.parametrize(
    ("type", "fields", "kind"),
    [
        ("article", "journal = {bioRxiv}", Kind.PREPRINT),
        ("article", "journal = {Corrosion}", Kind.JOURNAL_ARTICLE),
        ("thesis", "type = {phdthesis}", Kind.DOCTORAL_THESIS),
        ("thesis", "type = {Diplomarbeit}", Kind.THESIS),
        ("phdthesis", "type = {M.Sc. Thesis}", Kind.MASTERS_THESIS),
        ("book", "document_type = {Book Chapter}", Kind.CHAPTER),
        ("livelink", "title = {T}", Kind.OTHER),
    ],
)
def test_kinds(entry, type, fields, kind):
    record = entry(fields, type).record
    assert (record.kind, record.original_types[0]) == (kind, type)


@pytest.mark.parametrize("field", ["booktitle", "journal"])
def test_what_describes_the_proceedings_goes_there(entry, field):
    paper = entry(
        f"{field} = {{Proc}}, editor = {{E D}}, isbn = {{0-306-40615-2}}, series = {{S}}, issn = {{0378-5955}},"
        "volume = 5, year = 2020, month = 3, publisher = {P}",
        "conference",
    ).record
    whole, series = paper.container, paper.container.container
    assert (whole.kind, whole.title, whole.date, whole.volume) == (Kind.PROCEEDINGS, "Proc", "2020", "5")
    assert (whole.isbns, whole.editors[0].name, whole.publisher) == (("9780306406157",), "E D", paper.publisher)
    assert (series.kind, series.title, series.issns) == (Kind.BOOK_SERIES, "S", ("0378-5955",))
    assert not (paper.editors or paper.isbns or paper.volume or whole.format)


def test_numbers_and_bodies(entry):
    report = entry("number = {TR-1}, institution = {Lab}, organization = {Club}", "techreport").record
    assert (report.sequence, report.publisher.name, report.organizations[0].name) == ("TR-1", "Lab", "Club")
    assert entry("number = 123", "patent").record.patent_number == "123"


@pytest.mark.parametrize(
    ("fields", "orcids", "codes"),
    [
        (f"ORCID-Numbers = {{{{Li, Bo/{ORCID}\n King, A. B./{OTHER_ORCID}}}}}", [OTHER_ORCID, ORCID, ""], []),
        (f"ORCID-Numbers = {{Li, B/{ORCID}}}", ["", "", ""], ["unmatched-orcid"]),
        (f"ORCID-Numbers = {{Li, Bo/{ORCID}\n Li, Bo/{OTHER_ORCID}}}", ["", "", ""], ["unmatched-orcid"]),
        (f"ORCID-Numbers = {{Li, Bo/{ORCID[:-1]}8}}", ["", "", ""], ["invalid-orcid"]),
        (f"orcid = {{{ORCID}}}", ["", "", ""], ["unmatched-orcid"]),
        (f'author+an:orcid = {{3="{ORCID}"}}', ["", "", ORCID], []),
    ],
)
def test_orcids(entry, fields, orcids, codes):
    reading = entry(f"author = {{King, Ada and Li, Bo and Li, Bin}}, {fields}")
    assert ([author.orcid for author in reading.record.authors], reading.codes) == (orcids, codes)


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        (
            "Affiliation = {{King, AB (Corresponding Author), Univ A, UK.\n"
            "  King, Ada; Li, Bo, Univ A, UK.\n  Li, Bo, Univ B, China.}}",
            [(("Univ A, UK",), True), (("Univ A, UK", "Univ B, China"), False)],
        ),
        ("affiliation = {Univ A, UK}", [(("Univ A, UK",), False)] * 2),
        (
            "affiliation = {Univ A; Univ B}, correspondence_address1 = {Li, B.; Univ B; email: li@b.example}",
            [((), False), (("Univ B",), True)],
        ),
    ],
)
def test_affiliations_go_only_where_they_belong(entry, fields, expected):
    authors = entry(f"author = {{King, Ada and Li, Bo}}, {fields}").record.authors
    assert [(author.affiliations, author.corresponding) for author in authors] == expected


def test_the_key_of_a_missing_parent_is_clean_text(entry):
    assert entry("title = {T}, crossref = {a\tb\x01}", "inproceedings").record.container.key == "a b"
