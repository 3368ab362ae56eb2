import re
import shlex
import shutil

import click
import pytest
from samples import ROOT

from kg.cli import main

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
OTHER_PAGES = [ROOT / "CHANGELOG.md", *sorted((ROOT / "benchmarks").rglob("*.md"))]
MANUAL = "\n".join(page.read_text() for page in PAGES)


@pytest.mark.parametrize("name", main.list_commands(click.Context(main)))
def test_every_command_and_option_is_in_the_manual(name):
    options = [
        each.opts for each in main.get_command(click.Context(main), name).params if isinstance(each, click.Option)
    ]
    assert f"kg {name}" in MANUAL
    assert [names for names in options if not any(re.search(rf"{each}\b", MANUAL) for each in names)] == []


def test_the_list_of_commands_cuts_no_summary_short(command):
    assert "..." not in command("--help").stdout.partition("Commands:\n")[2]


def anchors(page):
    """The names that GitHub gives the headings of a page."""
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, *OTHER_PAGES], ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_first_commands_of_the_readme_run(command):
    shutil.copytree(ROOT / "examples", "examples")
    lines = re.findall(r"^    kg (.*)", (ROOT / "README.md").read_text(), re.M)
    results = {line: command(*shlex.split(line, comments=True)) for line in lines}
    assert results
    assert {line: result.output for line, result in results.items() if result.exit_code} == {}
