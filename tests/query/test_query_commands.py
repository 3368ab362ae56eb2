import os
import subprocess
import sys

import pytest
from samples import work

from kg.query.saved import saved_names

KG = [sys.executable, "-c", "from kg.cli import main; main()"]
SAYINGS = "SELECT ?o { ?s ?p ?o }"


def run(*arguments, **options):
    return subprocess.run([*KG, *arguments], capture_output=True, encoding="utf-8", **options)


def test_a_pipe_gets_csv(library_path):
    done = run("query", "top-authors", "limit=1", "-g", library_path)
    assert done.stdout == "name,works,author\nAda Example,3,https://orcid.org/0000-0002-1825-0097\n"
    assert (done.returncode, done.stderr) == (0, "These are 1 of 8 rows. Give limit=8 for all.\n")


def test_a_query_comes_from_text_a_file_or_standard_input(tiny_path, tmp_path):
    (tmp_path / "mine.rq").write_text(SAYINGS, encoding="utf-8-sig")
    for source in [SAYINGS, "mine.rq", "-"]:
        assert run("query", source, "-g", tiny_path, "-f", "tsv", input=SAYINGS, cwd=tmp_path).stdout == '?o\n"one"\n'


def test_describe_gives_turtle(library_path):
    assert 'dcterms:title "Alpha Lattices"' in run("query", "DESCRIBE ?_work_iri", "work=W1", "-g", library_path).stdout


def test_an_empty_answer_is_explained_on_standard_error(library_path):
    done = run("query", "coauthors", "author=No Body", "-g", library_path)
    assert (done.returncode, done.stdout) == (0, "name,works,coauthor\n")
    assert "No author in this graph matches 'No Body'" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["query", "summary"], "`kg build` makes one"),
        (["query", "summary", "-g", "."], "is a folder"),
        (["query", "absent.rq", "-g", "tiny.ttl"], "Cannot read absent.rq"),
        (["query", "coauthors", "author=Ada", "Example", "-g", "tiny.ttl"], "Put quotes"),
        (["query", "venues", "limit=1", "limit=2", "-g", "tiny.ttl"], "given twice"),
        (["query", "summary", "-f", "turtle", "-g", "tiny.ttl"], "cannot be written as turtle"),
        (["queries", "sumary"], "Did you mean 'summary'"),
    ],
)
def test_mistakes_exit_with_2(tiny_path, arguments, message):
    done = run(*arguments, cwd=tiny_path.parent)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


@pytest.mark.parametrize(("options", "shown"), [([], "─\r\n\\u001B[2J\r\n"), (["-f", "csv"], "x\r\n\\u001B[2J\r\n")])
def test_a_terminal_gets_a_table_and_never_an_escape_code(tiny_path, options, shown):
    screen, terminal = pytest.importorskip("pty").openpty()
    query = ["query", "SELECT (?_x AS ?x) {}", "x=\x1b[2J", "-g", tiny_path, *options]
    subprocess.run([*KG, *query], stdout=terminal, check=True)
    os.close(terminal)
    assert os.read(screen, 1000).decode().endswith(shown)
    os.close(screen)


def test_a_closed_pipe_is_quiet(tiny_path):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*KG, "query", SAYINGS, "-g", tiny_path], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_query_imports_nothing_heavy(library_path):
    done = run("query", "top-authors", "-g", library_path, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert imported & {"pyoxigraph", "rdflib", "rich", "pandas", "duckdb"} == {"pyoxigraph"}


def test_queries_lists_every_name():
    assert [line.split()[0] for line in run("queries").stdout.splitlines()[2:] if line[0] != " "] == saved_names()


def test_a_printed_query_shows_its_parameters_and_runs(library_path):
    printed = run("queries", "coauthors").stdout
    assert printed.startswith(
        "# kg query coauthors author=... [maxAuthors=100] [minYear=...] [maxYear=...] [type=...] "
    )
    done = run("query", "-", "author=Cy Dummy", "-g", library_path, input=printed)
    assert done.stdout.splitlines()[1].startswith("Di Fake,1,")


def test_a_name_that_is_not_utf_8_does_not_blame_the_evidence_file(command, build):
    result = command("explain", "M\udcfcller", "-g", build([work(1)]).path)
    assert result.exit_code == 2
    assert result.stderr == "kg: No work, person, organisation or venue in this graph matches 'M\\uDCFCller'.\n"
