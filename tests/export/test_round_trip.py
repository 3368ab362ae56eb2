"""Export, build and export again gives the same file, and the RIS has each value where Zotero looks for it."""

import json
import random
from pathlib import Path

import pytest
from python_calamine import CalamineWorkbook

import kg

SUFFIXES = [".ris", ".bib", ".json", ".csv", ".xlsx"]
TYPES = """article-journal paper-conference chapter book report thesis patent manuscript webpage software dataset
standard article-magazine entry-encyclopedia document posted-content proceedings peer-review"""
PIECES = [
    *(
        "tides",
        "Salt",
        "of",
        "and",
        "harbour",
        "Łódź",
        "潮",
        "None",
        "NA",
        "et al.",
        "10",
        "3-4",
        "6.101",
        "'68",
    ),
    *("$N$", r"\alpha", r"\'e", "{DNA}", "}", "{", "a_b", "x^{2}", "~", "--", "''", "%", "&", "&amp;lt;", "<T>", "#"),
    *("=1", ";=2", "; -x", "@at", "*", ",", ";", ":", '"', "60Â°", "[b]", "[ABSTRACT FROM AUTHOR]", "arXiv"),
]
FAMILIES = ["Marsh", "García López", "López", "de la Quay", "O'Reed", "St. Dock", "山田", "Tide Group", "Li"]
GIVEN = ["", "Ida", "I.", "Ana García", "Ana", "Bo van", "太郎", "J.-P."]


def generated_items(seed, count=150):
    """CSL items of every type, whose texts are made of what one format or another treats as special."""
    chance = random.Random(seed)

    def text(most=5):
        return " ".join(chance.choices(PIECES, k=chance.randint(1, most)))

    def people():
        def name():
            if chance.random() < 0.2:
                return {"literal": chance.choice(["et al.", f"Group {text(3)}"])}
            suffix = chance.choice(["", "", "", "Jr."])
            return {"family": chance.choice(FAMILIES), "given": chance.choice(GIVEN), "suffix": suffix}

        return [name() for _ in range(chance.randint(1, 3))]

    venues = [text() for _ in range(12)]
    makers = {
        **dict.fromkeys(["title", "abstract", "publisher", "publisher-place"], text),
        **dict.fromkeys(["author", "editor", "translator"], people),
        **dict.fromkeys(["container-title", "collection-title"], lambda: chance.choice(venues)),
        **dict.fromkeys(["volume", "issue", "number", "edition"], lambda: chance.choice(["7", "3-4", "null", "1,000"])),
        "issued": lambda: {"date-parts": [[chance.randint(1999, 2001), 1, 1][: chance.randint(1, 3)]]},
        "page": lambda: chance.choice(["4-9", "7", "S1-S3", "3-1-3-9", "4, 9-12", "xi-20"]),
        "keyword": lambda: [text(2) for _ in range(chance.randint(1, 3))],
        "DOI": lambda: f"10.1000/{chance.choice(['a_b', '{c}', 'd%e', '<f>;2-#'])}{chance.randrange(1000)}",
        "PMID": lambda: str(chance.randrange(1, 10**6)),
        "PMCID": lambda: f"PMC{chance.randrange(1, 10**6)}",
        "ISSN": lambda: chance.choice(["0028-0836", "1476-4687, 0036-8075"]),
        "ISBN": lambda: chance.choice(["9780306406157", "9783161484100"]),
        "URL": lambda: chance.choice(["https://example.org/a_b?c=%7B", "https://arxiv.org/abs/2101.00001"]),
        "source": lambda: chance.choice(["Scopus", "PubMed"]),
        "language": lambda: chance.choice(["en", "de"]),
    }
    return [
        {"id": str(number), "type": chance.choice(TYPES.split())}
        | {name: make() for name, make in makers.items() if chance.random() < 0.5}
        for number in range(count)
    ]


def content(path):
    """The rows or lines, which show where two files differ."""
    if path.suffix == ".xlsx":
        return CalamineWorkbook.from_path(path).get_sheet_by_index(0, load_merged_cells=False).to_python()
    return path.read_bytes().decode().split("\n")


def assert_round_trip(graph, suffix, folder):
    first, second = folder / f"first{suffix}", folder / f"second{suffix}"
    graph.export_works(first)
    report = kg.build([first], folder / "again.ttl")
    kg.open(folder / "again.ttl").export_works(second)
    assert (report.problems, report.unmapped_fields) == ([], {})
    assert [pair for pair in zip(content(first), content(second), strict=True) if pair[0] != pair[1]][:3] == []
    assert first.read_bytes() == second.read_bytes()


def graph_of(inputs, folder):
    kg.build(inputs, folder / "graph.ttl")
    return kg.open(folder / "graph.ttl")


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("generated")
    (folder / "items.json").write_text(json.dumps(generated_items(seed=1)))
    return graph_of([folder / "items.json"], folder)


@pytest.fixture(scope="module")
def real(corpus, tmp_path_factory):
    return graph_of([corpus / name for name in ("medline", "crossref", "csl")], tmp_path_factory.mktemp("real"))


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_generated_works_come_back_the_same(generated, tmp_path, suffix):
    assert_round_trip(generated, suffix, tmp_path)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_real_works_come_back_the_same(real, tmp_path, suffix):
    assert_round_trip(real, suffix, tmp_path)


@pytest.fixture
def export(command):
    """Builds the files, and gives the text of the works in one format."""

    def run(files, output):
        for name, text in files.items():
            Path(name).write_text(text if isinstance(text, str) else json.dumps(text), "utf-8")
        assert command("build", *files, "--force").exit_code == 0
        assert command("export", "works", "-o", output, "--force").exit_code == 0
        return Path(output).read_bytes().decode(errors="replace")

    return run


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_class_numbers_tex_and_untitled_works_survive(export, command, suffix):
    works = [
        {"id": "https://openalex.org/W1", "type": "editorial", "title": r"On $N$ and \alpha", "publication_year": 2020},
        {"id": "https://openalex.org/W2", "type": "article"},
    ]
    paper = "@inproceedings{a, author={Roe, Bo}, title={Slate}, booktitle={Roofs}, articleno={17}, doi={10.1000/a}}"
    query = """SELECT ?work ?class ?title ?number ?issue { ?work a kg:Publication, ?class
        OPTIONAL { ?work dcterms:title ?title } OPTIONAL { ?work fabio:hasElectronicArticleIdentifier ?number }
        OPTIONAL { ?work prism:issueIdentifier|fabio:hasSequenceIdentifier ?issue } } ORDER BY ?work ?class"""
    export({"works.jsonl": "\n".join(map(json.dumps, works)), "paper.bib": paper}, f"list{suffix}")
    before = command("query", query, "--format", "csv").stdout
    assert command("build", f"list{suffix}", "--strict").exit_code == 0
    assert command("query", query, "--format", "csv").stdout == before
    assert all(value in before for value in ("Editorial", r"On $N$ and \alpha", "Slate,17,", "W2"))


def test_a_work_from_two_databases_is_found_under_each(export, command):
    item = {"type": "article-journal", "title": "Tides", "DOI": "10.1000/a"}
    export({"a.json": [item | {"id": name, "source": name} for name in ("Scopus", "PubMed")]}, "list.ris")
    command("build", "list.ris")
    for name in "Scopus", "PubMed":
        assert command("export", "works", "-o", "some.csv", "--source", name).stdout == "some.csv: 1 work\n"


def test_two_exports_share_their_works_even_in_one_file(export, command):
    entry = "@article{a, title={Salt in the soils of northern harbours}, author={Marsh, Ida}, year=2020%s}"
    both = export({"a.bib": entry % ""}, "a.ris") + export({"b.bib": entry % ", doi={10.1000/a}"}, "b.ris")
    Path("both.ris").write_text(both)
    for inputs in ["a.ris", "b.ris"], ["both.ris"]:
        assert "1 publication and" in command("build", *inputs).stdout


def test_what_a_user_changes_in_an_export_is_read(export):
    listed = export({"a.bib": "@article{a, title={Tides}, author={Marsh, Ida}, journal={Bay Notes}}"}, "list.bib")
    changed = listed.replace("{Tides}", r"Mar\'ees").replace("Marsh, Ida", "Bo Quay").replace("journal", "journaltitle")
    again = export({"list.bib": changed}, "again.ris")
    assert all(f"{line}\r\n" in again for line in ("TI  - Marées", "AU  - Quay, Bo", "T2  - Bay Notes"))


def test_an_entry_that_was_copied_and_rewritten_is_another_work(export):
    work = {"id": "https://openalex.org/W1", "type": "article", "title": "Tides of the north", "publication_year": 2020}
    work["primary_location"] = {"source": {"id": "https://openalex.org/S1", "display_name": "Bay", "type": "journal"}}
    listed = export({"a.json": work}, "list.ris")
    copy = listed.replace("Tides of the north", "Slate roofs").replace("Bay", "Stones").replace("- JOUR", "- CHAP")
    again = export({"list.ris": listed + copy}, "again.csv")
    assert "Tides of the north,,2020,Bay,,JournalArticle" in again
    assert "Slate roofs,,2020,Stones,,BookChapter" in again


@pytest.mark.parametrize(
    ("entry", "lines", "absent"),
    [
        ("misc{a, eprint={2101.00001}", ["TY  - MANSCPT", "M3  - Preprint"], "UNPB"),
        ("book{a, editor={Dock, Al}", ["A3  - Dock, Al"], "A2"),
        ("inproceedings{a, booktitle={Roofs}, editor={Dock, Al}", ["C3  - Roofs", "A2  - Dock, Al"], "A3"),
        ("article{a, author={Marsh, Ida and others}", ["AU  - Marsh, Ida", "N1  - More authors: yes"], "et al"),
        ("techreport{a, number={TR-7}", ["SN  - TR-7"], "IS  -"),
        ("incollection{a, booktitle={Roofs}, pmcid={PMC7}", ["N1  - PMCID: PMC7"], "C2"),
    ],
)
def test_ris_has_the_tags_that_zotero_reads(export, entry, lines, absent):
    text = export({"a.bib": f"@{entry}, title={{Slate}}}}"}, "list.ris")
    assert set(lines) <= set(text.split("\r\n"))
    assert absent not in text
