"""Runs the commands that the guide and the README show."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from samples import ROOT

JOBS = (ROOT / "docs/guide.md").read_text().split("\n## ")[1:]
REAL_FILES = {
    "central.ris": "ris/review_central.ris",
    "medline.ris": "ris/review_ovid_medline.ris",
    "savedrecs.txt": "exports/wos-plain/dse.txt",
    "scopus.csv": "exports/scopus-new/dse.csv",
}


@pytest.mark.parametrize("job", JOBS, ids=lambda job: job.partition("\n")[0])
def test_a_job_of_the_guide(job, command, oxigraph, request):
    shutil.copy(ROOT / "examples/dblp-ppopp.bib", "group.bib")
    for name in filter(job.__contains__, REAL_FILES):
        shutil.copy(request.getfixturevalue("corpus") / REAL_FILES[name], name)
    for line in re.findall(r"^    kg (.*)", job, re.M):
        done = command(*shlex.split(line.replace("http://localhost:7878/store", oxigraph.store), comments=True))
        assert done.exit_code == 0, f"{line}\n{done.output}"
        assert done.stdout.strip(), line


def test_the_readme_shows_what_its_entry_gives(command):
    shown = dict(re.findall(r"```(\w+)\n(.*?)```", (ROOT / "README.md").read_text(), re.S))
    Path("shannon.bib").write_text(shown["bibtex"])
    command("build", "shannon.bib")
    assert set(shown["turtle"].splitlines()) <= set(Path("output/graph.ttl").read_text().splitlines())
    assert command("query", "top-authors", "-f", "table").stdout == shown["text"]
