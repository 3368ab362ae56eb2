import re

import click
import pytest
from samples import ROOT

from kg.cli import main

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MANUAL = "\n".join(page.read_text() for page in PAGES)


@pytest.mark.parametrize("name", main.list_commands(click.Context(main)))
def test_every_command_and_option_is_in_the_manual(name):
    options = [
        each.opts for each in main.get_command(click.Context(main), name).params if isinstance(each, click.Option)
    ]
    assert f"kg {name}" in MANUAL
    assert [names for names in options if not any(re.search(rf"{each}\b", MANUAL) for each in names)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
