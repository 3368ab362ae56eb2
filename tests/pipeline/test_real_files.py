"""Real exports in every format but OpenAlex's JSON, from the folder that KG_CORPUS names."""

import csv
import gzip
import json
import re
from html import unescape

import pytest

from kg.values.text import fold

MARKUP = re.compile(r"\\[a-zA-Z'\"`^~]|[{}]|</\w+>|<\w+/?>|&#?\w+;|text(?:less|greater|backslash)")
NAMES = "?p foaf:name ?x"


def text_of(path):
    data = path.read_bytes()
    return (gzip.decompress(data) if path.suffix == ".gz" else data).decode("utf-8-sig", "replace").replace("\r", "")


def titles_in(path):
    """Each record's title, found without the readers."""
    text = text_of(path)
    if ".json" in path.suffixes:
        value = json.loads(text)
        if isinstance(value, dict):
            value = value.get("message", value)
            value = value.get("items", [value])
        return [item["title"] if isinstance(item["title"], str) else "".join(item["title"][:1]) for item in value]
    if path.suffix == ".csv":
        return [row["display_name"] for row in csv.DictReader(text.splitlines(keepends=True))]
    records = re.split(r"^(?:TY  |PMID)- ", text, flags=re.M)[1:]
    return [re.search(r"^(?:TI |T1 |BTI) - (.*(?:\n  .*)*)", record, re.M)[1] for record in records]


def is_mostly_plain(texts):
    return sum(bool(MARKUP.search(re.sub(r"\$[^$]+\$", "", text))) for text in texts) < len(texts) / 1000


def letters(title):
    return fold(re.sub(r"</?[a-z][^<>]*>", "", unescape(unescape(title)))).replace(" ", "")


@pytest.mark.parametrize("folder", ["crossref", "csl", "ris", "medline", "openalex/csv"])
def test_every_record_converts_with_its_whole_title(corpus, build, folder):
    texts = []
    for path in sorted((corpus / folder).iterdir()):
        built, titles = build(path), titles_in(path)
        assert (built.report.records.read, built.report.records.rejected) == (len(titles), 0), path
        ours = built.of_works("dcterms:title")
        lost = set(map(letters, filter(None, titles))) - set(map(letters, ours))
        # Two records of one work leave one title.
        assert len(lost) <= len(titles) - built.report.works, path
        texts += ours + built.values(NAMES)
    assert is_mostly_plain(texts)


def test_one_zotero_library_is_the_same_as_bibtex_and_as_ris(corpus, build):
    def summary(built):
        roles = "?w pro:isDocumentContextFor ?role . ?role pro:withRole pro:author"
        authors = f"{{ SELECT ?w (COUNT(*) AS ?n) {{ {roles} }} GROUP BY ?w }}"
        work = "?w prism:doi ?doi ; dcterms:title ?title ; kg:year ?year"
        rows = built.rows("?doi ?title ?year ?n", f"{work} OPTIONAL {authors}")
        return {doi: rest for doi, *rest in rows}

    bibtex, ris = (summary(build(corpus / name)) for name in ("bibtex/zotero_export.bib", "ris/zotero_export.ris"))
    assert len(ris) > 700
    assert bibtex == ris
