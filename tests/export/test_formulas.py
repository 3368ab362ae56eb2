"""No CSV file holds a formula, whichever separator a spreadsheet expects."""

import csv
import io
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.values.spreadsheets import original_text, spreadsheet_text

TITLE = 'Salt in harbour soils;=1+1;"@SUM(A1); =2+2;-3+cmd'
RECORD = "TY  - JOUR\nTI  - {}\nAU  - Marsh, Ida\nPY  - {}\nKW  - tides\nKW  - wa;+1\nER  - \n"


def formulas(text):
    cells = (cell for mark in ",;\t" for row in csv.reader(io.StringIO(text), delimiter=mark) for cell in row)
    return [cell for cell in cells if cell.lstrip(' "').startswith(("=", "+", "-", "@"))]


@pytest.fixture
def graph(command):
    Path("a.ris").write_text(RECORD.format(TITLE, 2020) + RECORD.format(TITLE, 2023))
    assert command("build", "a.ris").exit_code == 0


def test_no_command_writes_a_formula(command, graph):
    command("export", "works", "-o", "works.csv")
    query = r'SELECT ?title ("a\t=1\n=2" AS ?lines) { ?work dcterms:title ?title }'
    written = [Path(name).read_text("utf-8-sig") for name in ("works.csv", "output/graph.candidates.csv")]
    for text in [*written, command("query", query, "--format", "csv").stdout]:
        assert "1+1" in text
        assert formulas(text) == []


def test_a_build_reads_the_text_as_it_was(command, graph):
    command("export", "works", "-o", "works.csv")
    command("build", "works.csv")
    command("export", "works", "-o", "works.ris")
    assert f"TI  - {TITLE}\n" in Path("works.ris").read_text()


def test_a_signed_number_in_a_sentence_gets_no_apostrophe():
    assert spreadsheet_text("It fell (95% CI; -0.5 to +2; n=3)") == "It fell (95% CI; -0.5 to +2; n=3)"


@given(st.text("a;'\" =+-1"))
def test_the_apostrophes_can_be_undone(text):
    assert original_text(spreadsheet_text(text)) == text
