"""Runs the commands that docs/wikidata.md opens with, with the stand-ins' addresses added."""

import re
import shlex
from pathlib import Path

from samples import ROOT, as_bytes, work


def test_the_commands_link_a_graph_and_query_its_links(command, main, scholarly):
    subject = {"wikidata": "Q232661", "display_name": "Parallel computing", "score": 0.9}
    Path("works.jsonl").write_bytes(as_bytes(work(doi="10.5555/alpha", title="Alpha", concepts=[subject])))
    command("build", "works.jsonl")
    lines = re.search(r"```sh\n(.*?)```", (ROOT / "docs/wikidata.md").read_text(), re.S)[1].splitlines()
    stand_ins = ["--endpoint", main.url, "--scholarly-endpoint", scholarly.url]
    linked, coverage, works = (
        command(name, *arguments, *(stand_ins if name == "link" else ())).stdout
        for _, name, *arguments in map(shlex.split, lines)
    )
    assert "linked 1 of 1 works" in linked
    assert "works,1,1" in coverage
    assert "Alpha" in works
    assert all("you@example.org" in agent for agent in main.agents | scholarly.agents)
