"""Runs the commands that the guide and the README show."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from samples import ROOT, entry

import kg

JOBS = (ROOT / "docs/guide.md").read_text().split("\n## ")[1:]
REAL_FILES = {
    "central.ris": "ris/review_central.ris",
    "medline.ris": "ris/review_ovid_medline.ris",
    "savedrecs.txt": "exports/wos-plain/dse.txt",
    "scopus.csv": "exports/scopus-new/dse.csv",
}


@pytest.fixture
def follow(command, oxigraph):
    """Runs the commands of a part of the guide, and returns what the last of each name said."""

    def run(text):
        said = {}
        for line in re.findall(r"^    kg (.*)", text, re.M):
            done = command(*shlex.split(line.replace("http://localhost:7878/store", oxigraph.store), comments=True))
            assert done.exit_code == 0, f"{line}\n{done.output}"
            assert done.stdout.strip(), line
            said[line.split()[0]] = done.output
        return said

    return run


# The jobs that go on for months have tests of their own.
@pytest.mark.parametrize("job", [job for job in JOBS if "kg init" not in job], ids=lambda job: job.partition("\n")[0])
def test_a_job_of_the_guide(job, follow, corpus):
    for name in filter(job.__contains__, REAL_FILES):
        shutil.copy(corpus / REAL_FILES[name], name)
    assert follow(job)


def test_a_groups_graph_is_corrected_and_extended_a_month_later(follow):
    first_month, _, second_month = next(job for job in JOBS if "group's" in job[:20]).partition("A month later")
    entries = re.split(r"(?m)^(?=@)", (ROOT / "examples/dblp-ppopp.bib").read_text())
    by_year = {year: [entry for entry in entries if f"year = {{{year}}}" in entry] for year in (2010, 2011, 2012)}
    Path("publications").mkdir()
    Path("publications/first.bib").write_text("".join(by_year[2011] + by_year[2012]))
    assert "Verdicts applied: 3 of 3" in follow(first_month)["build"]

    # An earlier paper gives a person without an ORCID iD another IRI.
    earlier = entry("b", title="Scans as primitive parallel operations", author="Guy E. Blelloch", year=1989)
    Path("publications/more.bib").write_text("".join(by_year[2010]) + earlier)
    said = follow(second_month)
    assert "Verdicts applied: 3 of 3" in said["build"] and f"{len(by_year[2010]) + 1} added" in said["build"]
    assert "name: 'Blelloch, Guy' in place of 'Guy E. Blelloch'" in said["explain"]
    assert "Scans as primitive" in said["explain"]
    graph = kg.open()
    assert len(graph.query("SELECT * { ?work a fabio:Abstract }")) == 1
    assert not graph.query("SELECT * { ?work kg:mentions wd:Q5300 }")


def test_the_readme_shows_what_its_entry_gives(command):
    shown = dict(re.findall(r"```(\w+)\n(.*?)```", (ROOT / "README.md").read_text(), re.S))
    Path("shannon.bib").write_text(shown["bibtex"])
    command("build", "shannon.bib")
    assert set(shown["turtle"].splitlines()) <= set(Path("output/graph.ttl").read_text().splitlines())
    assert command("query", "top-authors", "-f", "table").stdout == shown["text"]
