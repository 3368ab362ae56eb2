"""One file of declarations is all that the table of a new producer needs."""

import subprocess
import sys

import msgspec

from kg.model.records import Kind, Record

DECLARATION = """
from kg.model.records import Kind
from kg.read.databases.producer import Producer
from kg.read.standards.table.declaration import Table

_TABLE = Table(
    "quay-csv",
    own_headings=("Quay No.",),
    columns={
        "key": "Quay No.",
        "type": "Sort",
        "title": "Name of work",
        "other_titles": "Also called",
        "authors": "By",
        "publication_year": "Year",
        "month": "Month",
        "venue": "In",
        "book": "Anthology",
        "categories": ("Main field", "Other fields"),
        "oa_status": "Access",
    },
    kinds={"chapter": Kind.CHAPTER},
    usual_kind=Kind.JOURNAL_ARTICLE,
    separators={"authors": " and ", "categories": ","},
    accession="quay",
)
PRODUCERS = [Producer("Quay", table=_TABLE)]
"""
TABLE = """Quay No.,Sort,Name of work,Also called,By,Year,Month,In,Anthology,Main field,Other fields,Access,Year
7,Chapter,Tides,Mareas,"Roe, K. and Li, B.",2020,March,Sea Studies,Coasts,Geology,"Physics, Law",All OA; Gold,2020
8,,Slate,,,2021,,Bay Notes,,,,Closed,
"""
PROGRAM = """
import sys, msgspec
from kg.model.problems import Log
from kg.read import databases, formats
from kg.read.files.inputs import find
from kg.read.files.opening import open_input

databases.__path__.append(".")
(chunk,) = open_input(*find(["table.csv"], "."), ".").chunks
sys.stdout.buffer.write(msgspec.msgpack.encode(list(formats.read(chunk, Log("")))))
"""


def test_a_table_is_read_from_its_declaration_alone(tmp_path):
    (tmp_path / "quay.py").write_text(DECLARATION)
    (tmp_path / "table.csv").write_text(TABLE)
    # The producers are looked for once in a process.
    output = subprocess.check_output([sys.executable, "-c", PROGRAM], cwd=tmp_path)
    chapter, article = msgspec.msgpack.decode(output, type=list[Record])
    assert (chapter.database, chapter.format, chapter.accessions) == ("Quay", "quay-csv", ("quay:7",))
    assert (chapter.kind, chapter.title, chapter.other_titles) == (Kind.CHAPTER, "Tides", ("Mareas",))
    assert ([author.name for author in chapter.authors], chapter.date) == (["K. Roe", "B. Li"], "2020-03")
    assert (chapter.container.title, chapter.container.container.title) == ("Coasts", "Sea Studies")
    assert (chapter.categories, chapter.oa_status, chapter.open_access) == (("Geology", "Physics", "Law"), "gold", True)
    assert (article.kind, article.container.title, article.open_access) == (Kind.JOURNAL_ARTICLE, "Bay Notes", False)
