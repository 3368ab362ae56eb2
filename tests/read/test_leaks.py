"""Private text stays out of the graph and of the files beside it."""

import json
import re
import subprocess
import sys

import pytest

from kg.model.problems import quoted

PRIVATE_BIB = r"""@article{a, title={Salt in harbour soils}, author={Marsh, Ida}, year=2020, journal={Bay Notes},
  note={Weak; tell the editor. PDF at /Users/ida/papers/a.pdf PMID: 29990061},
  howpublished={\url{file:///Users/ida/a.pdf}},
  url={https://ida:made-up-password@files.example.org/a?api_key=made-up-key&page=2},
  affiliation={Northport University, Norway. ida@example.org}}
"""
MAIL = "ida@example.org"
ADDRESS = "https://ida:made-up-password@example.org/a?token=made-up-key"
OTHER_FORMATS = {
    "a.ris": f"TY  - JOUR\nID  - /Users/ida/a.pdf\nTI  - Tides\nAU  - Marsh, Ida\nAU  - {MAIL}\nJO  - Bay\n"
    f"PB  - Quay Press (E-mail: {MAIL})\nCY  - {MAIL}\nUR  - {ADDRESS}\nDO  - {ADDRESS}\nER  - \n",
    "a.nbib": f"PMID- 7\nTI  - Slate.\nFAU - Marsh, Ida\nAD  - Northport. Electronic address: {MAIL}.\n",
    "csl.json": json.dumps([{"id": MAIL, "type": "article-journal", "title": "Nets", "URL": ADDRESS, "note": MAIL}]),
    "openalex.json": json.dumps(
        {
            "id": "https://openalex.org/W1",
            "title": "Ropes",
            "authorships": [{"raw_author_name": f"Ida Marsh {MAIL}", "raw_affiliation_strings": [f"Bay, {MAIL}"]}],
            "open_access": {"oa_url": ADDRESS},
            "locations": [{"pdf_url": ADDRESS, "raw_source_name": MAIL}],
        }
    ),
}


def build(folder, inputs, *options):
    """The graph, and all else that the build wrote or said."""
    graph = folder / "out" / "graph.nt"
    graph.parent.mkdir()
    command = [sys.executable, "-m", "kg", "build", *map(str, inputs), "-o", str(graph), *options]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode in (0, 1), done.stderr
    beside = [path.read_text("utf-8", "replace") for path in graph.parent.iterdir() if path != graph]
    return graph.read_text("utf-8"), "".join([done.stdout, done.stderr, *beside])


@pytest.mark.parametrize("options", [[], ["--full"]])
def test_no_format_leaks(tmp_path, options):
    files = {"private.bib": PRIVATE_BIB, **OTHER_FORMATS}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    graph, rest = build(tmp_path, [tmp_path / name for name in files], *options)
    for private in ("made-up", "/Users/ida", MAIL, "E-mail", "Electronic address"):
        assert private not in graph + rest
    for kept in ("29990061", "Northport University, Norway", "/a?page=2", '"Quay Press"', "Slate", "Nets", "Ropes"):
        assert kept in graph
    assert ("tell the editor" in graph) == bool(options)


def test_tex_does_not_disguise_private_text(tmp_path):
    (tmp_path / "a.bib").write_text(
        r"@article{a, title={Tides}, author={Ann Reed <ann@example.org>}, address={Oslo, {secret, cy}@example.org},"
        r"note={See C:\Users\secret\a.pdf, ~/secret/x or \\server\secret\b}}"
    )
    graph, _ = build(tmp_path, [tmp_path / "a.bib"], "--full")
    assert "secret" not in graph
    assert '"Oslo"' in graph
    assert 'familyName> "Reed"' in graph


def test_the_placeholder_is_no_work_and_a_pulled_work_is_retracted(tmp_path):
    placeholder = "https://openalex.org/W4285719527"
    cited = [placeholder, "https://openalex.org/W2"]
    works = [
        {"id": placeholder, "title": "Deleted Work"},
        {"id": "https://openalex.org/W1", "title": "Ropes", "referenced_works": cited, "is_pulled": True},
    ]
    (tmp_path / "works.json").write_text(json.dumps(works))
    graph, _ = build(tmp_path, [tmp_path / "works.json"])
    assert "W4285719527" not in graph
    assert cited[1] in graph
    assert re.search(r'(?i)retracted> "true"', graph)


def test_a_cut_message_holds_no_start_of_a_password():
    assert "made-up" not in quoted("https://ida:" + "made-up" * 20 + "@example.org")


def test_a_proxys_host_is_no_source(build):
    item = {"id": "a", "type": "article-journal", "title": "A", "source": "www-jstor-org.proxy.library.example"}
    assert b"proxy.library" not in build(item).bytes
