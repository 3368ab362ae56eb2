"""Real exports, from the folder that KG_CORPUS names."""

import json
import os
import re
from pathlib import Path

import pytest

from kg.values.text import fold, plain

FOLDER = Path(os.environ.get("KG_CORPUS", ""), "corpus", "bibtex")
ENTRY = re.compile(rb"^[ \t]*@(?!(?:string|preamble|comment|set|xdata)\b)\w+\s*[{(]", re.I | re.M)
MARKUP = re.compile(r"\\[a-zA-Z'\"`^~]|[{}]|</\w+>|&\w+;|text(?:less|greater|backslash)")

pytestmark = pytest.mark.skipif("KG_CORPUS" not in os.environ, reason="KG_CORPUS does not name a folder of exports")


def test_every_entry_becomes_a_record_of_plain_text(read):
    sharing_macros = list(FOLDER.glob("iridia/*.bib"))
    groups = [[path] for path in FOLDER.rglob("*.bib") if path not in sharing_macros] + [sharing_macros]
    titles, names = [], []
    for paths in groups:
        files = [path.read_bytes() for path in paths]
        reading = read(*files)
        assert len(reading.records) == sum(len(ENTRY.findall(data.lstrip(b"\xef\xbb\xbf"))) for data in files), paths
        titles += [record.title for record in reading.records]
        names += [author.name for record in reading.records for author in record.authors]
    marked = [text for text in titles + names if MARKUP.search(re.sub(r"\$[^$]+\$", "", text))]
    assert len(marked) < len(titles + names) / 1000


def test_titles_names_and_dates_agree_with_better_bibtex(read):
    paths = list(FOLDER.glob("expected/*.bib"))
    assert paths
    for path in paths:
        items = json.loads(path.with_suffix(".json").read_bytes())["items"]
        ours = [
            (fold(record.title), [fold(author.family or author.name) for author in record.authors], record.date)
            for record in read(path.read_bytes()).records
        ]
        assert sorted(ours) == sorted(summary(item) for item in items if item["itemType"] != "note"), path


def summary(item):
    """Better BibTeX changes the case of titles, keeps "others" as a name, and lists two dates where they differ."""
    authors = [person for person in item.get("creators", []) if person["creatorType"] in ("author", "inventor")]
    families = [fold(person.get("lastName") or person["name"]) for person in authors]
    date = item.get("date", "").partition(",")[0]
    return fold(plain(item.get("title"))), [name for name in families if name != "others"], date
