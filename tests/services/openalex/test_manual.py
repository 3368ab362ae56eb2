"""Runs what docs/fetch.md shows, with the stand-in's address added."""

import re
import shlex
from functools import partial
from pathlib import Path

from samples import ORCID_1, ROOT, authorship, entry, work

import kg

EXAMPLES = dict(re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/fetch.md").read_text(), re.S))


def test_a_bibliography_gains_orcid_ids(command, openalex):
    Path("refs.bib").write_text(entry(title="Study number 1", author="Test, Ada", doi="10.5555/a"))
    openalex.works = [work(doi="https://doi.org/10.5555/a", authorships=[authorship("Ada Test", 1, ORCID_1)])]
    for _, name, *arguments in map(shlex.split, EXAMPLES["sh"].splitlines()):
        stand_in = ["--api-url", openalex.url] if name == "fetch" else []
        assert command(name, *arguments, *stand_in).exit_code == 0
    assert [(row["author"], row["works"]) for row in kg.open().query("top-authors")] == [
        (f"https://orcid.org/{ORCID_1}", 1)
    ]


def test_python_fetches_an_organisations_works(openalex, tmp_path, monkeypatch, capsys):
    at_eth = [authorship("Ada Test", 1, institutions=[{"ror": "https://ror.org/05a28rw58"}])]
    openalex.works = [work(1, authorships=at_eth), work(2, authorships=at_eth, type="book"), work(3)]
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(kg, "fetch", partial(kg.fetch, api_url=openalex.url))
    exec(EXAMPLES["python"], {"kg": kg})
    assert capsys.readouterr().out == "1 []\n"
