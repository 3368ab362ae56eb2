"""What holds for every format."""

import gzip
import json
import random

import pytest
from exports import CROSSREF_WORK, CSL_ITEM, DOI, EXPORTS, MEDLINE, RIS, TITLE
from msgspec import Struct, structs
from samples import ORCID_1, entry

import kg
from kg.model.records import Kind
from kg.read.files.other_files import UnknownFormat
from kg.read.formats import detect
from kg.values.text import clean

SAVED = {
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "gzip": lambda text: gzip.compress(text.encode()),
    "blank lines": lambda text: f"\n\n{text}\n\n",
    "a stray NUL": lambda text: text.replace("Harbours", "Har\0bours"),
    "no last line end": str.rstrip,
}
PIECES = [
    *'{}[]()"\\,;|:/-<>&#%= \t\n\r\0²٣\x1f\u2028',
    "null",
    "\\ud800",
    "9" * 30,
    "ER  -\n",
    "TY  - ",
    "\n\n",
    "1e999",
]


@pytest.mark.parametrize("name", EXPORTS)
def test_every_format_gives_the_same_article(load, name):
    loaded = load(EXPORTS[name])
    first, second = loaded.records
    assert (first.format, second.title, loaded.problems) == (name, "Harbours", [])
    date = "2020" if name == "scopus-csv" else "2020-03-04"
    assert (first.kind, first.title, first.doi, first.date) == (Kind.JOURNAL_ARTICLE, TITLE, DOI, date)
    assert (first.container.title, first.volume, first.issue) == ("Sea Notes", "7", "2")
    assert (first.first_page, first.last_page) == ("11", "19")
    people = ["A Müller", "J van der Berg"] if name == "pubmed-csv" else ["Ada Müller", "Jan van der Berg"]
    assert [author.name[:16] for author in first.authors] == people


def test_the_formats_join_in_one_work(build):
    built = build(*EXPORTS.values())
    assert built.values(f"<https://doi.org/{DOI}> prov:wasDerivedFrom/kg:format ?x") == sorted(EXPORTS)
    assert [iri for place, _, iri in built.authors if place == 1] == [f"https://orcid.org/{ORCID_1}"]


@pytest.mark.parametrize("how", SAVED)
@pytest.mark.parametrize("name", EXPORTS)
def test_saving_a_file_again_changes_no_record(load, name, how):
    assert load(SAVED[how](EXPORTS[name])).records == load(EXPORTS[name]).records


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (RIS.replace("KW  - tides", "N1  - cite as\n@article{k,\n title={T}}\nPMID- 1"), "ris"),
        (entry(note=f"\n{RIS}{MEDLINE}"), "bibtex"),
        (f"Provider: a publisher\nContent: text/plain\n\n{RIS}", "ris"),
        (json.dumps([CSL_ITEM | {"id": "https://openalex.org/W1"}]), "csl"),
        (json.dumps(CROSSREF_WORK | {"title": TITLE}), "crossref"),
        ('{"DOI": "10.1000/a1", "title": ["Selected fields"]}', "crossref"),
        ("Title,Author,Year,Citation count,Open access\nT,A,2020,1,Open Access\n", "table"),
        ("merge_date,id,merge_into_id\n2022-01-01,W1,W2\n", "openalex-merged-ids"),
    ],
)
def test_the_format_is_told_by_content(text, name):
    assert detect(text) == name


@pytest.mark.parametrize(
    "text",
    [
        "# Notes\n\nThe title, DOI and year of each work.\nTYPE - RIS\n",
        '{"entries": [{"url": "s3://openalex/data/works/part_000.gz", "meta": {"record_count": 1}}]}',
        '{"records": {"read": 1}, "unmapped_fields": {"display_name": 1, "container-title": 1}}',
        '{"name": "a package", "title": "T", "type": "module", "author": [{"name": "A"}]}',
        '{"items": [{"itemType": "book", "title": "T", "DOI": "10.1000/a1"}]}',
        "verdict,left,left_author,right,right_author\nsame,https://openalex.org/W1,A,https://openalex.org/W2,A\n",
        "What to note of each paper:\nauthor, title, year, journal\nAsk Ada if you are not sure.\n",
        "id,display_name,orcid,works_count,cited_by_count\nhttps://openalex.org/A1,Ada,,1,2\n",
    ],
)
def test_other_files_are_not_taken_for_records(text):
    with pytest.raises(UnknownFormat):
        detect(text)


def test_a_build_passes_over_its_own_output(build):
    folder = build(*EXPORTS.values()).path.parent
    own = len(list(folder.iterdir()))
    (folder / "more.ris").write_bytes(RIS.encode())
    report = build(folder).report
    assert (report.records.read, len(report.skipped_files), report.problems) == (2, own, [])


def strings(value):
    if isinstance(value, Struct):
        value = structs.astuple(value)
    if isinstance(value, list | tuple):
        return [text for item in value for text in strings(item)]
    return [value] if isinstance(value, str) else []


def mutated(text, rng):
    for _ in range(rng.randint(1, 5)):
        start, source = rng.randrange(len(text)), rng.randrange(len(text))
        inserted = rng.choice(["", rng.choice(PIECES), rng.choice(PIECES), text[source : source + rng.randint(1, 80)]])
        text = text[:start] + inserted + text[start + rng.choice([0, 0, 1, 8]) :]
    return text[: rng.randrange(len(text))] if rng.random() < 0.1 else text


@pytest.mark.parametrize("name", EXPORTS)
def test_damaged_files_build_a_valid_graph(build, tmp_path, name):
    """The fixture loads the graph strictly, and checks that read = converted + rejected."""
    rng = random.Random(name)
    (folder := tmp_path / "damaged").mkdir()
    for number in range(150):
        (folder / f"{number}.txt").write_bytes(mutated(EXPORTS[name], rng).encode())
    report = build(folder).report
    assert report.records.converted > 100
    assert report.records.rejected <= sum(problem.severity == "error" for problem in report.problems)


@pytest.mark.parametrize("name", EXPORTS)
def test_a_damaged_file_gives_the_same_clean_records_however_it_is_cut(load, name):
    rng = random.Random(name)
    for _ in range(100):
        text = mutated(EXPORTS[name] * 2, rng)
        whole = load(text)
        assert load(text, cut=True) == whole, text
        assert [value for value in strings(whole.records) if value != clean(value)] == [], text


def test_an_error_from_crossref_is_named(build):
    with pytest.raises(kg.InputError, match=r"API's error message.*validation-failure"):
        build({"status": "failed", "message-type": "validation-failure", "message": [{"type": "unknown-parameter"}]})
