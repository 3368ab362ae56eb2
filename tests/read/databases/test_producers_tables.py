"""The tables of databases and screening tools, each with its habits."""

import pytest
from exports import table

from kg.model.records import Kind, unpack_subject


def families(record):
    return [author.family for author in record.authors]


def test_dimensions(load):
    row = {
        "Publication ID": "pub.11",
        "Title": "Slate",
        "PubYear": "2020",
        "Source title": "Stone Studies",
        "Anthology title": "Roofs",
        "Publication Type": "Chapter",
        "Open Access": "All OA; Gold",
        "Authors": "King, Ada; Low, Cy; Roe, Bo",
        "Authors (Raw Affiliation)": "King, Ada (Kiel University (CAU, Germany; Bay Institute, Norway. a@b.org);"
        " Low, Cy (); Roe, Bo (Department of Physics.)",
        "Authors Affiliations": "King, Ada (Kiel University); Low, Cy (); Roe, Bo (University of Oslo)",
        "Corresponding Authors": "Roe, Bo (University of Oslo)",
        "Fields of Research (ANZSRC 2020)": "37 Earth Sciences; 3705 Geology",
        "Sustainable Development Goals": "13 Climate Action",
        "Cited references": "[Li, B]|[ur.1]|Waves|2016|1|2|3|10.5555/w|pub.5|4;[Li, B]|[ur.1]|Waves|2017|||||pub.6|0",
    }
    record = load('"About the data: made up, for a test."\n' + table(row)).record
    assert [(author.affiliations, author.corresponding) for author in record.authors] == [
        (("Kiel University (CAU, Germany", "Bay Institute, Norway"), False),
        ((), False),
        (("University of Oslo",), True),
    ]
    assert (record.container.title, record.container.container.title) == ("Roofs", "Stone Studies")
    assert (record.database, record.oa_status, record.categories) == (
        "Dimensions",
        "gold",
        ("Earth Sciences", "Geology"),
    )
    assert record.citations == (
        "Li B, 2016, WAVES, V1, P3, DOI 10.5555/w, ID dimensions:pub.5",
        "Li B, 2017, WAVES, ID dimensions:pub.6",
    )
    assert unpack_subject(record.subjects[0]).iri.endswith("/sdg/13")


def test_ebsco_before_2024(load):
    row = {"Article Title": "Slate.", "Author": "King, Ada; Roe, Bo", "Journal Title": "Fen Letters"}
    row |= {"Publication Date": '="4/3/2024"', "First Page": "11", "Page Count": "9", "Doctype": "Editorial"}
    record = load(table(row)).record
    assert (record.database, record.title, families(record)) == ("EBSCOhost", "Slate", ["King", "Roe"])
    assert (record.kind, record.date, record.last_page) == (Kind.EDITORIAL, "2024-04-03", "19")


@pytest.mark.parametrize(
    ("written", "date"), [("20240101", "2024"), ("20240301", "2024-03"), ("20240105", "2024-01-05")]
)
def test_ebsco_since_2024(load, written, date):
    row = {"title": "Slate.", "publicationDate": written, "contributors": "King, Ada ; Roe, Bo", "shortDBName": "aph"}
    loaded = load(table(row | {"source": "Roofs", "isiType": "CHAP", "pmid": "EPTOC1", "isOpenAccess": "false"}))
    record = loaded.record
    assert (record.kind, record.container.title, record.date, families(record)) == (
        Kind.CHAPTER,
        "Roofs",
        date,
        ["King", "Roe"],
    )
    assert (record.pmid, record.open_access, loaded.problems) == ("", None, [])


EMBASE = {
    "Title": "Slate",
    "Author Names": "King A.B., de Roe B.",
    "Author Addresses": "(King A.B., a@b.org; de Roe B.) Kiel University, Germany. , (de Roe B.) Bay Lab, Norway.",
    "Correspondence Address": "A.B. King, Kiel University, Germany. Email: a@b.org",
    "Source": "Fen Letters (2024) 15:1 Supplement (11-19) Article Number: 40. Date of Publication: 1 Dec 2024",
    "Publication Type": "Conference Abstract",
    "Emtree Drug Index Terms": "1,3 butadiene (adverse drug reaction, drug toxicity), silt",
    "PUI": "L2000000001",
}


def test_embase(load):
    record = load('"SEARCH QUERY","slate:ti"\n-----\n\n' + table(EMBASE)).record
    assert [(author.family, author.affiliations, author.corresponding) for author in record.authors] == [
        ("King", ("Kiel University, Germany",), True),
        ("de Roe", ("Kiel University, Germany", "Bay Lab, Norway"), False),
    ]
    assert (record.container.title, record.volume, record.issue) == ("Fen Letters", "15", "1 Supplement")
    assert (record.last_page, record.article_number, record.date, record.kind) == ("19", "40", "2024-12", Kind.ABSTRACT)
    assert (record.index_keywords, record.accessions) == (("1,3 butadiene", "silt"), ("embase:2000000001",))


def test_cochrane_reviews_and_trials(load):
    row = {"Author(s)": "King, AB; Roe, C", "Title": "Slate", "Source": "Fen Letters", "Year": "2020"}
    more = {"Abstract": "Abstract - Background Slate.", "Keywords": "*Silt [*analysis; toxicity]; Humans"}
    record = load(table({"Cochrane Review ID": "CD000001"} | row | more)).record
    assert (record.database, record.abstract) == ("Cochrane Library", "Background Slate.")
    assert (record.index_keywords, families(record)) == (("Silt", "Humans"), ["King", "Roe"])
    row |= {"Author(s)": "NCT01234567,", "Source": "https://clinicaltrials.gov/show/NCT01234567"}
    record = load(table({"CENTRAL ID": "CN-00000001"} | row)).record
    assert (record.kind, record.authors, record.container, len(record.accessions)) == (Kind.ENTRY, (), None, 2)


def test_proquest(load):
    row = {"Title": "Slate", "StoreId": "123", "ArticleType": "Scholarly Journals", "pubtitle": "Fen Letters"}
    row |= {"Authors": "Roe Caroline;Peter Quillan", "AuthorAffiliation": " Kiel, Germany (GRID:grid.1) , Oslo, Norway"}
    record = load(table(row | {"pubdate": "Jan 21, 2021", "classification": " 0372 Geology , 9130: Theory"})).record
    assert (families(record), record.date, record.categories) == (
        ["Roe", "Quillan"],
        "2021-01-21",
        ("Geology", "Theory"),
    )
    assert [author.affiliations for author in record.authors] == [("Kiel, Germany",), ("Oslo, Norway",)]


@pytest.mark.parametrize(
    "names",
    [
        ["Ada B. King", "Bo McRoe", "Élise Low"],
        ["DeHao Du", "WenYu Li", "Quillan", "Bo Le"],
        ["Ada DeRoe", "Bo Low Jr", "A. K. Tarvo"],
        ["Ada King III", "Bo (Luke) Roe", "Cy MacLow"],
    ],
)
def test_springer_runs_names_together(load, names):
    record = load(table({"Item Title": "Slate", "Item DOI": "10.5555/a", "Authors": "".join(names)})).record
    assert ([author.name for author in record.authors], record.database) == (names, "SpringerLink")


@pytest.mark.parametrize(
    ("doi", "address"),
    [
        ("10.5555/a/b1.short", ""),
        ("10.5555/a/b1/7654321/x_1", "https://example.org/j/article/doi/10.5555/a/b1/7654321"),
    ],
)
def test_publish_or_perish_keeps_no_fragment_as_a_name(load, doi, address):
    row = {"Cites": "3", "Authors": "HE King, B van Roe, ...", "Title": "Slate", "Source": "Science …", "GSRank": "1"}
    record = load(table(row | {"Publisher": "example.org", "Type": "PDF", "DOI": doi, "ArticleURL": address})).record
    assert (families(record), record.authors_incomplete, record.cited_by_count) == (["King", "van Roe"], True, 3)
    assert (record.container, record.publisher, record.original_types, record.doi) == (None, None, (), "10.5555/a/b1")


def test_google_scholar_is_told_by_all_of_its_columns(load):
    text = (
        'Authors,Title,Publication,Volume,Number,Pages,Year,Publisher\n"King, Ada; ",Slate,Fen Letters,3,2,1-9,2020,\n'
    )
    assert (load(text).record.database, load(text).record.issue) == ("Google Scholar", "2")
    assert load(text.replace("Publisher", "Notes")).record.database == ""


def test_rayyan_gives_the_same_record_as_in_ris(load):
    address, contact = "https://www.embase.com/search/results?id=L21     U2  - L21", "A. King, Kiel University, Germany"
    row = {"key": "rayyan-1", "title": "Slate", "year": "2020", "month": "3", "day": "4", "journal": "Fen Letters"}
    row |= {"issn": '["0378-5955", "2049-3630"]', "authors": "King, A. and Roe, B.", "url": address}
    record = load(table(row | {"location": contact, "doi": "10.5555/a     LK  - https://x.org", "notes": "no"})).record
    tags = "TY JOUR|AN rayyan-1|TI Slate|Y1 2020/03/04|T2 Fen Letters|SN 0378-5955|SN 2049-3630|AU King, A.|AU Roe, B."
    lines = f"{tags}|UR {address}|CY {contact}|DO 10.5555/a|ER ".split("|")
    in_ris = load("".join(f"{line[:2]}  - {line[3:]}\n" for line in lines)).record
    in_ris.format, in_ris.original_types = record.format, ()
    assert record == in_ris
    assert (record.database, record.place, record.authors[0].corresponding) == ("Embase", "", True)


def test_covidence(load):
    row = {"Title": "Slate", "Authors": "King, A.; Roe, B.", "Published Year": "2020", "Published Month": "Mar"}
    record = load(
        table(row | {"Journal": "Fen Letters", "Issue": "(King A.) Kiel University", "Covidence #": "#1"})
    ).record
    assert (record.format, record.database, record.date, record.issue) == ("covidence-csv", "", "2020-03", "")


@pytest.mark.parametrize("cut", [False, True])
def test_embase_by_row_gives_the_same_record(load, cut):
    rows = {heading.upper(): [value] for heading, value in EMBASE.items()}
    rows["AUTHOR NAMES"] = EMBASE["Author Names"].split(", ")
    rows["AUTHOR ADDRESSES"] = EMBASE["Author Addresses"].split(" , ")
    text = "".join(",".join(f'"{cell}"' for cell in (name, *cells)) + "\n" for name, cells in rows.items())
    loaded = load(f'"SEARCH QUERY","slate:ti"\n-----\n\n{text}\n{text}', cut)
    assert (loaded.records, loaded.problems) == (load(table(EMBASE)).records * 2, [])


def test_a_table_that_somebody_has_tidied(load):
    row = {"Title": "Slate", "Store Id": "1,234", "Article Type": "Books.", "language": "English."}
    loaded = load(table(row) + "-,-,-,-\n```\n")
    record = loaded.record
    assert (record.database, record.key, record.kind, record.language) == ("ProQuest", "1234", Kind.BOOK, "en")


@pytest.mark.parametrize(
    "cell", ["A King, B Roe…", "A King, B Roe...", "A King, B Roe, ...", "Prof. Ada King, B Roe …"]
)
def test_google_scholar_s_mark_for_more_authors_is_no_part_of_a_name(load, cell):
    record = load(table({"Authors": cell, "Title": "Slate", "GSRank": "1"})).record
    assert (families(record), record.authors[0].given[0], record.authors_incomplete) == (["King", "Roe"], "A", True)


def test_publish_or_perish_finds_whole_journals_at_crossref(load):
    assert load(table({"Title": "Bay Notes", "Type": "journal", "GSRank": "1"})).record.kind is Kind.JOURNAL


@pytest.mark.parametrize(
    "cell",
    [
        "Prof. Dr.-Ing. Ada KingDr. rer. nat. Bo Roe",
        "Ada King MD, PhD, FACSBo Roe M.D., M.P.H.",
        "Ada King M.D.Ph.D. Bo Roe",
        "Ada KingBo Roeon behalf of the Marsh Study Group",
    ],
)
def test_springer_s_titles_and_degrees_are_no_names(load, cell):
    record = load(table({"Item Title": "Slate", "Item DOI": "10.5555/a", "Authors": cell})).record
    assert [author.name for author in record.authors if not author.corporate] == ["Ada King", "Bo Roe"]


def test_central_s_headings_lose_embase_s_qualifiers(load):
    row = {"CENTRAL ID": "CN-00000001", "Title": "Slate", "Keywords": "*silt/dt [Drug Therapy]; Silt [*blood]; Tides"}
    assert load(table(row)).record.index_keywords == ("silt", "Tides")


def test_rayyan_s_and_may_stand_within_a_body_s_name(load):
    names = ["King, A.", "Food and Drug Administration", "Marsh Study Group", "Centers for Silt Control and Prevention"]
    row = {"key": "1", "title": "Slate", "day": "", "journal": "", "location": "", "authors": " and ".join(names)}
    assert [author.name for author in load(table(row)).record.authors] == ["A. King", *names[1:]]


def test_covidence_s_doi_may_have_the_next_line_of_ris_after_it(load):
    assert (
        load(table({"Title": "Slate", "Covidence #": "#1", "DOI": "10.5555/a PT - Article"})).record.doi == "10.5555/a"
    )


def test_cnki(load):
    header = "SrcDatabase-来源库,Title-题名,Author-作者,Organ-单位,Source-文献来源,PageCount-页码\n"
    paper, thesis = load(
        header + "期刊,潮沟,岑望舒;邝岚;,湿地大学;,湿地通讯,1-9\n硕士,沉积物,邝岚,,湿地大学,78\n"
    ).records
    assert (paper.kind, paper.container.title, paper.database) == (Kind.JOURNAL_ARTICLE, "湿地通讯", "CNKI")
    assert [author.affiliations for author in paper.authors] == [("湿地大学",)] * 2
    assert (thesis.kind, thesis.container, thesis.page_count) == (Kind.MASTERS_THESIS, None, 78)
    assert thesis.publisher.name == "湿地大学"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("12 Supplement 1 (S3-S4)", ("12", "Supplement 1", "S3", "")),
        ("12:3 SUPPL. 2 (S3)", ("12", "3 SUPPL. 2", "S3", "")),
        ("45-46 (1-9)", ("45-46", "", "1", "")),
        ("12 Article Number: 7", ("12", "", "", "7")),
        ("Article Number: 7", ("", "", "", "7")),
        ("12:3", ("12", "3", "", "")),
    ],
)
def test_embase_s_source(load, source, expected):
    row = {"Title": "Slate", "Author Names": "Roe Jr. B., King A.", "Embase Accession ID": ""}
    record = load(table(row | {"Source": f"Fen Letters (2020) {source}. Date of Publication: 4 Mar 2020"})).record
    assert (record.volume, record.issue, record.first_page, record.article_number) == expected
    assert (record.date, [author.name for author in record.authors]) == ("2020-03-04", ["B. Roe Jr.", "A. King"])


@pytest.mark.parametrize(
    ("types", "venue", "expected"),
    [
        (("Books", "Book Chapter"), "Roofs", (Kind.CHAPTER, Kind.BOOK)),
        (("Working Papers", "Working Paper"), "arXiv.org", (Kind.PREPRINT, Kind.REPOSITORY)),
        (("Dissertations & Theses", ""), "ProQuest Dissertations & Theses", (Kind.THESIS, None)),
    ],
)
def test_proquest_s_type_is_that_of_the_source(load, types, venue, expected):
    row = {"Title": "Slate", "StoreId": "1", "pubtitle": venue, "Abstract": "None available."}
    record = load(table(row | {"ArticleType": types[0], "documentType": types[1]})).record
    assert (record.kind, record.container and record.container.kind, record.abstract) == (*expected, "")


def test_ebsco_may_give_several_types(load):
    assert load(table({"title": "Slate", "plink": "", "pubType": "Dissertation ; Thesis"})).record.kind is Kind.THESIS
