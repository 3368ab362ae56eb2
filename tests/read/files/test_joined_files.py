"""Exports that were joined into one file, or saved as something else."""

import json
import random
from itertools import product
from pathlib import Path

import pytest
from exports import EXPORTS, RIS, TITLE
from msgspec.structs import replace
from samples import as_bytes, entry, work

from kg.model.problems import Log
from kg.read import formats
from kg.read.files import opening as files
from kg.read.files.inputs import InputFile

WITHOUT_TITLES = "Authors,Short title,Year,Journal,DOI\nRoe K.,Slate,2020,Bay Notes,none\n"


def read(folder, text):
    """The records, and each problem's severity."""
    folder.mkdir()
    (path := folder / "joined").write_bytes(text.encode())
    opened = files.open_input(InputFile("joined", str(path), True), str(folder / "copies"))
    log = Log("joined")
    records = [record for chunk in formats.prepare(opened.chunks, map) for record in formats.read(chunk, log)]
    return records, [problem.severity for problem in opened.problems + log.problems]


@pytest.mark.parametrize(("first", "second"), list(product(EXPORTS, repeat=2)))
def test_each_record_of_two_joined_exports_is_converted_or_reported_and_keeps_its_own_values(tmp_path, first, second):
    rng = random.Random(first + second)
    for number, joint in enumerate(["", "\n", "\n\n", rng.choice(["\n\ufeff", "\n \n\n"])]):
        line_end = rng.choice(["\n", "\r\n"])
        one = EXPORTS[first].rstrip("\n").replace("\n", line_end)
        other = EXPORTS[second].replace("Tides", "Storms").replace("Harbours", "Cliffs").replace("tide.1", "storm.1")
        alone = [read(tmp_path / f"{number}{side}", text)[0] for side, text in enumerate([one + line_end, other])]
        records, severities = read(tmp_path / f"{number}", one + joint.replace("\n", line_end) + other)
        expected = {record.title: record for record in alone[0] + alone[1]}
        if joint:
            assert ({record.title: record for record in records}, severities) == (expected, []), joint
            continue
        assert len(records) == len(expected) or "error" in severities
        for record in records:
            # A last line that has no end may be cut short, so it is left out with a warning.
            unsure = {"container": None} if severities else {}
            assert replace(record, **unsure) == replace(expected[record.title], **unsure)


def built(command, text, name="export.txt"):
    Path(name).write_bytes(as_bytes(text))
    result = command("build", name)
    report = Path("output/graph.report.json")
    return result, json.loads(report.read_text()) if report.exists() else None


def titles(command):
    return command("query", "SELECT ?t { ?w a kg:Publication ; dcterms:title ?t } ORDER BY ?t").stdout.split("\n")[1:-1]


@pytest.mark.parametrize(
    "text",
    [
        "@article{a,title={One},year=2020}\nTY  - JOUR\nTI  - Two\nER  - \n",
        "PMID- 1\nTI  - One\nSO  - J. 2020.PMID- 2\nTI  - Two\nFAU - Roe, K\n",
        "TY  - JOUR\nTI  - One\nER  - TY  - JOUR\nTI  - Two\nER  - ",
        "TY  - JOUR\nTI  - One\nER  - \n" + json.dumps([{"id": "x", "type": "paper-conference", "title": "Two"}]),
        entry(title="One", annote="long " * 300).encode() + entry(title="Two").encode("utf-16"),
    ],
)
def test_joined_exports_are_all_read(command, text):
    result, report = built(command, text)
    assert (result.exit_code, report["problems"], [each.strip() for each in titles(command)]) == (0, [], ["One", "Two"])


def test_json_of_two_sources_keeps_authors_and_years(build):
    crossref = {"DOI": "10.5555/m.2", "title": ["Slate"], "issued": {"date-parts": [[2021]]}}
    crossref["author"] = [{"given": "Olaf", "family": "Reed"}]
    graph = build([work(publication_year=2020, authorships=[{"author": {"display_name": "Ida Marsh"}}]), crossref])
    assert graph.rows("?y ?n", "?w kg:year ?y ; dcterms:creator/foaf:name ?n") == [
        ("2020", "Ida Marsh"),
        ("2021", "Olaf Reed"),
    ]


def test_a_problem_in_a_later_export_has_its_line_in_the_whole_file(build):
    assert build(RIS + entry(title="Slate", doi="none")).problems == [("invalid-doi", RIS.count("\n") + 1)]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (RIS + WITHOUT_TITLES, RIS.count("\n") + 1),
        (WITHOUT_TITLES + RIS, 1),
        (RIS + "{\\rtf1 Slate}\n", RIS.count("\n") + 1),
        (RIS + "<!DOCTYPE html><html><body>Sign in</body></html>", RIS.count("\n") + 1),
    ],
)
def test_a_part_that_cannot_be_read_is_an_error_at_its_line(command, text, line):
    result, report = built(command, text)
    assert (result.exit_code, report["works"]) == (1, 2)
    assert [(each["code"], each["line"]) for each in report["problems"]] == [("unknown-format", line)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("<html><body><pre>PMID- 1\nTI  - One\n\nPMID- 2\nTI  - Two\n</pre></body></html>", "web page"),
        ("TY  - JOUR<br>\nTI  - Mussel beds<br>\nDO  - 10.5555/bn.7<br>\nER  - <br>\n", "web page"),
        ("{\\rtf1\\ansi\n" + RIS.replace("\n", "\\par\n"), "RTF"),
    ],
)
def test_an_export_saved_as_a_page_or_rtf_is_refused_with_the_cause(command, text, cause):
    result, report = built(command, text)
    assert (result.exit_code, report) == (2, None)
    assert "export.txt:1" in result.stderr and cause in result.stderr


@pytest.mark.parametrize(
    "text",
    [
        RIS.replace("KW  - tides", f"N1  - cite as\n{entry(title='Quoted')}"),
        entry(title=TITLE, annote=f"\n{RIS}\n{json.dumps(work())}") + entry("h", title="Harbours"),
    ],
)
def test_an_export_that_a_record_quotes_is_text(build, text):
    assert build(text).of_works("dcterms:title") == ["Harbours", TITLE]


@pytest.mark.parametrize(
    ("encoding", "title"),
    [
        ("gbk", "港口土壤中的盐分及其对植物生长的影响"),
        ("shift_jis", "港の土壌に含まれる塩分と植物の成長について"),
        ("cp1251", "Засоление почв в морских портах"),
        ("cp1252", "Études sur le sel – l’été à Gênes"),
    ],
)
@pytest.mark.parametrize("template", [entry(title="TITLE"), "TY  - JOUR\nTI  - TITLE\nER  - \n"])
def test_older_encodings_are_read_and_named(command, template, encoding, title):
    padding = "% A long comment.\n" * 20_000 if "@" in template else ""
    _, report = built(command, (padding + template.replace("TITLE", title)).encode(encoding))
    assert ([each.strip() for each in titles(command)], report["problems"][0]["code"]) == ([title], "encoding")


def test_a_few_bad_bytes_do_not_harm_the_rest(build):
    graph = build(entry(title="Gdańsk – Łódź").encode() + entry("b", title="Café").encode("cp1252"))
    assert (graph.of_works("dcterms:title"), graph.problems) == (["Caf\ufffd", "Gdańsk – Łódź"], [("encoding", 5)])
