"""A declaration is all that a plain field needs to be read, mapped and exported."""

import csv
import io
import json

import pytest
from samples import ROOT

from kg.model.records import PLAIN_FIELDS

NAMED = [field for field in PLAIN_FIELDS.values() if field.declared.has_names]
SYNTAXES = {
    "bibtex": ("bib", lambda name: f"@article{{k, title={{Tides}}, {name}={{Quay 7}}}}\n"),
    "ris": ("ris", lambda tag: f"TY  - JOUR\nTI  - Tides\n{tag}  - Quay 7\nER  - \n"),
    "csl": ("json", lambda name: json.dumps([{"type": "article-journal", "title": "Tides", name: "Quay 7"}])),
}


@pytest.mark.parametrize("field", NAMED, ids=lambda field: field.name)
def test_a_field_is_read_and_exported_under_its_declared_names(build, command, tmp_path, field):
    declared = field.declared
    texts = [write(name) for syntax, (_, write) in SYNTAXES.items() for name in getattr(declared, syntax)]
    texts += [f"Title,{declared.heading},bibkg IRI\nTides,Quay 7,x\n"] * bool(declared.heading)
    titled = [text.replace("Tides", f"Work {'abcdefghij'[number] * 9}") for number, text in enumerate(texts)]
    built = build(*titled)
    assert len(built.rows("?work", f'?work {declared.term} "Quay 7"')) == len(texts)
    if not declared.is_exported:
        return
    for syntax, (suffix, _) in SYNTAXES.items():
        for name in getattr(declared, syntax)[:1]:
            command("export", "works", "-g", built.path, "-o", f"works.{suffix}")
            lines = (tmp_path / f"works.{suffix}").read_text(encoding="utf-8").splitlines()
            assert sum(name in line and "Quay 7" in line for line in lines) == len(texts)
    if declared.heading:
        command("export", "works", "-g", built.path, "-o", "works.csv")
        rows = csv.DictReader(io.StringIO((tmp_path / "works.csv").read_text(encoding="utf-8-sig")))
        assert [row[declared.heading] for row in rows] == ["Quay 7"] * len(texts)


def test_every_declared_term_is_in_the_shapes_and_the_manual():
    for page in "ontology/shapes.ttl", "docs/model.md":
        text = (ROOT / page).read_text(encoding="utf-8")
        assert [field.name for field in PLAIN_FIELDS.values() if field.declared.term not in text] == []
