"""One record gives one `Record`, in whichever syntax its database exports it."""

from pathlib import Path

from msgspec.structs import asdict, replace

from kg.model.records import Kind
from kg.values.text import squash

CASES = Path(__file__).with_name("one_record")
# These say where a record came from, and so differ by design.
PROVENANCE = {"format": "", "key": "", "other_keys": (), "original_types": ()}


def content(record, *also_without):
    return {name: value for name, value in asdict(replace(record, **PROVENANCE)).items() if name not in also_without}


def in_every_syntax(load, name):
    loaded = {path.suffix: load(path.read_bytes()) for path in CASES.glob(f"{name}.*")}
    assert {suffix: each.problems for suffix, each in loaded.items() if each.problems} == {}
    return {suffix: each.record for suffix, each in loaded.items()}


def test_a_retracted_scopus_paper_with_a_translated_title(load):
    records = in_every_syntax(load, "scopus-retracted")
    table = records[".csv"]
    assert (table.title, table.other_titles) == ("Tidal flats of the north coast", ("Las marismas de la costa norte",))
    assert (table.retracted, table.kind, table.container.kind) == (True, Kind.CONFERENCE_PAPER, Kind.PROCEEDINGS)
    assert content(records[".bib"]) == content(records[".ris"]) == content(table)


def test_a_full_scopus_paper_in_a_series(load):
    records = in_every_syntax(load, "scopus-full")
    table = records[".csv"]
    assert (table.container.title, table.container.container.title) == ("Tides 2024", "Marsh Lectures")
    assert (table.cited_by_count, table.oa_status, len(table.citations), len(table.funding)) == (8, "green", 2, 2)
    assert [(each.corresponding, len(each.affiliations)) for each in table.authors] == [(True, 1), (False, 1)]
    assert content(records[".bib"]) == content(table)
    # The RIS has both sorts of keywords under one tag.
    assert records[".ris"].keywords == table.keywords + table.index_keywords
    assert content(records[".ris"], "keywords", "index_keywords") == content(table, "keywords", "index_keywords")


def test_a_pubmed_record(load):
    records = in_every_syntax(load, "pubmed")
    text = records[".nbib"]
    assert (text.title, text.kind, text.pmid, text.last_page) == ("Tides and sleep", Kind.ABSTRACT, "111", "748")
    assert content(records[".xml"]) == content(text)
    # Ovid's copy is credited to Ovid, and says nothing of a work that is not retracted.
    assert content(records[".ris"], "database", "retracted") == content(text, "database", "retracted")
    # The table has no types.
    assert content(records[".csv"], "kind", "retracted") == content(text, "kind", "retracted")


def test_a_web_of_science_record(load):
    records = in_every_syntax(load, "web-of-science")
    text = records[".txt"]
    assert (text.kind, text.container.doi, text.cited_by_count) == (Kind.CHAPTER, "10.5555/creeks", 1234)
    assert content(records[".tsv"]) == content(records[".ris"]) == content(text)
    # The BibTeX has no field for the book's DOI.
    assert content(records[".bib"]) == content(replace(text, container=replace(text.container, doi="")))


def real_pair(load, corpus, *names):
    one, other = ({each.key: each for each in load((corpus / "exports" / name).read_bytes()).records} for name in names)
    assert one.keys() == other.keys()
    return [(one[key], other[key]) for key in one]


def test_real_plain_text_and_tabs_agree_field_by_field(load, corpus):
    pairs = real_pair(load, corpus, "wos-plain/auslei.txt", "wos-tab/auslei.tsv")
    assert len(pairs) == 325
    assert [text for text, _ in pairs] == [table for _, table in pairs]


def test_real_plain_text_and_a_workbook_agree_field_by_field(load, corpus):
    """The workbook itself has no references and no quotation marks, and holds an article's number as a number."""

    def comparable(record):
        texts = record.title, record.abstract, *(grant.funder.name + grant.number for grant in record.funding)
        number = record.article_number.lstrip("0") if len(record.article_number) < 16 else ""
        others = content(record, "citations", "title", "abstract", "funding", "article_number")
        return others, list(map(squash, texts)), number

    pairs = real_pair(load, corpus, "wos-plain/genai.txt", "wos-xls/genai.xls")
    assert len(pairs) == 469
    assert [comparable(text) for text, _ in pairs] == [comparable(table) for _, table in pairs]
