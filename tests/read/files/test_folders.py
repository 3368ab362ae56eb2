"""Folders and archives: each file is read, skipped with a reason, or an error."""

import bz2
import gzip
import io
import json
import lzma
import os
import pickle
import zipfile
from pathlib import Path

import pytest
from exports import RIS
from samples import as_bytes, entry, work

from kg.read import formats
from kg.read.files import opening as files
from kg.read.files.inputs import find


@pytest.fixture
def built(command):
    def run(contents, *inputs):
        for name, content in contents.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(as_bytes(content))
        result = command("build", *inputs or ["in"])
        report = Path("output/graph.report.json")
        return result, json.loads(report.read_text()) if report.exists() else None

    return run


def zipped(members):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, as_bytes(content))
    return packed.getvalue()


def problems(report):
    return [(problem["file"], problem["code"]) for problem in report["problems"]]


@pytest.mark.parametrize("name", ["License-plate-recognition.ris", "readme-files.ris", "changelog.bib", "a.store/b"])
def test_an_export_is_not_skipped_for_its_name(built, name):
    assert built({f"in/{name}": RIS})[1]["works"] == 2


def test_only_what_is_plainly_no_export_is_skipped(built):
    skipped = {"in/README.md": entry(title="Cite us"), "in/a.pdf": "%PDF-1.7", "in/.git/config": "", "in/.a.ris": RIS}
    unknown = {"in/export.ris": "<html>Sign in</html>", "in/empty.ris": "", "in/table.csv": "a,b\n1,2\n"}
    result, report = built({"in/good.bib": entry(title="Slate")} | skipped | unknown)
    assert (result.exit_code, report["works"]) == (1, 1)
    assert problems(report) == [(name, "unknown-format") for name in sorted(unknown)]
    assert (
        report["skipped_files"] == list(report["skip_reasons"]) == ["in/.a.ris", "in/.git", "in/README.md", "in/a.pdf"]
    )
    assert "PDF" in report["skip_reasons"]["in/a.pdf"]


def test_linked_folders_are_read_once_and_broken_links_are_errors(built):
    os.makedirs("in")
    os.symlink("../elsewhere", "in/linked")
    os.symlink(".", "in/circle")
    os.symlink("gone", "in/broken.ris")
    _, report = built({"elsewhere/a.ris": RIS})
    assert (report["records"]["read"], problems(report)) == (2, [("in/broken.ris", "unreadable")])


def test_a_folder_that_may_not_be_listed_is_an_error(built, monkeypatch):
    def listdir(path, real=os.listdir):
        if str(path).endswith("locked"):
            raise PermissionError(13, "Permission denied")
        return real(path)

    # No mode keeps the superuser out, and the tests may run as that.
    monkeypatch.setattr(os, "listdir", listdir)
    result, report = built({"in/a.ris": RIS, "in/locked/b.bib": entry(title="Slate")})
    assert (result.exit_code, problems(report)) == (1, [("in/locked", "unreadable")])


@pytest.mark.parametrize("pack", [bz2.compress, lzma.compress, gzip.compress, lambda data: zipped({"a.ris": data})])
def test_packed_exports(built, pack):
    records = as_bytes([work(number, title=os.urandom(40).hex()) for number in range(1, 200)])
    assert built({"in/whole": pack(RIS.encode())})[1]["works"] == 2
    result, report = built({"in/cut": pack(records)[:-200]})
    assert (result.exit_code, ("in/cut", "cut-short") in problems(report)) == (1, True)


def test_an_archive_is_read_as_a_folder(built):
    members = {"x/a.ris.gz": gzip.compress(RIS.encode()), "README": "Hi", "__MACOSX/x/._a": "\0", "b.txt": "Hello"}
    _, report = built({"in/all.zip": zipped(members | {"more.zip": zipped({"c.bib": entry(title="Slate")})})})
    assert (report["works"], problems(report)) == (3, [("in/all.zip/b.txt", "unknown-format")])
    assert report["skipped_files"] == ["in/all.zip/README", "in/all.zip/__MACOSX/x/._a"]


def test_packed_nothing_is_refused_from_its_start(built):
    nested = RIS
    for _ in range(5):
        nested = zipped({"inner.zip": nested})
    _, report = built({"in/a.ris": RIS, "in/deep.zip": nested, "in/zeros.zip": zipped({"z": bytes(1 << 24)})})
    assert [code for _, code in problems(report)] == ["too-deep", "unknown-format"]


@pytest.mark.parametrize("name", ["mistyped.json", "output/graph.ttl", "broken.jsonl", "papers"])
def test_a_named_input_that_gives_nothing_leaves_the_earlier_graph(built, name):
    contents = {"a.ris": RIS, "b.bib": entry(title="Slate"), "broken.jsonl": '{"id": "W1", "ti', "papers/a.pdf": "%PDF"}
    built(contents, "a.ris", "b.bib")
    before = {path: path.read_bytes() for path in Path("output").iterdir()}
    result, _ = built({}, name, "b.bib")
    assert (result.exit_code, name in result.stderr) == (2, True)
    assert {path: path.read_bytes() for path in Path("output").iterdir()} == before


def test_a_snapshot_with_other_entities_and_deleted_ids(built, command):
    def address(path):
        return f"https://openalex.org/{path}"

    works = [work(1, referenced_works=[address("W2"), address("W9")]), work(2, updated_date="2026-01-01"), work(3)]
    result, report = built(
        {
            "in/works/part_0000.gz": gzip.compress(as_bytes([*works, work(4, updated_date="2026-09-01")])),
            "in/works/deleted_ids.csv.gz": gzip.compress(b"work_id,deleted_date\nW2,2026-08-01\nW4,2026-08-01\n"),
            "in/works/manifest.json": '{"record_count": 3}',
            "in/awards/part_0000.gz": gzip.compress(as_bytes({"id": address("G1"), "display_name": "A grant"})),
            "in/keywords/part_0000.gz": gzip.compress(as_bytes({"id": address("keywords/x"), "display_name": "X"})),
        }
    )
    assert (result.exit_code, report["works"], problems(report)) == (0, 3, [("in/works/part_0000.gz", "deleted-work")])
    assert command("query", "SELECT ?x { ?w cito:cites ?x }").stdout.split() == ["x", address("W9")]


def test_parquet_points_to_the_json_lines(built):
    result, _ = built({"in/part_0000.parquet": b"PAR1\x15\0\x15"})
    assert (result.exit_code, "JSON Lines" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    "text", ['@string{jN="J"}\n@article{kN,title={P},journal=jN}', "@inbook{kN,crossref={pN}}\n@book{pN,title={B}}"]
)
def test_what_a_bibtex_file_carries_does_not_grow_with_the_other_files(tmp_path, text):
    def largest_task(count):
        (folder := tmp_path / str(count)).mkdir()
        for number in range(count):
            (folder / f"{number}.bib").write_text(text.replace("N", str(number)))
        chunks = [chunk for source in find([str(folder)], "") for chunk in files.open_input(source, "").chunks]
        tasks = []
        tasks += formats.prepare(chunks, lambda function, items: map(function, tasks.extend(items) or items))
        return max(len(pickle.dumps(task)) for task in tasks)

    assert largest_task(200) < largest_task(10) + 30
