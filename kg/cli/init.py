"""kg init"""

import os
from pathlib import Path
from typing import Any

import click

from kg.cli.build_options import build_options, given_options
from kg.errors import InputError
from kg.paths import is_url, user_path
from kg.pipeline.arguments import check_arguments
from kg.project.keys import DEFAULT_CORRECTIONS, FILE_NAME
from kg.project.writing import project_text
from kg.review.sheets.decisions_file import Sheet
from kg.review.sheets.sheet_rows import OWN_COLUMNS
from kg.write.files import replacing


@click.command("init", short_help="Keep a build's arguments in kg.toml.")
@build_options
@click.option("--force", is_flag=True, help=f"Replace the {FILE_NAME} that is there.")
def command(force: bool, **options: Any) -> None:
    """Write a build's arguments to kg.toml, so that commands in this folder need none.

    \b
    kg init --label Scopus=scopus.csv group.bib --title "Our publications"
    kg build
    """
    if os.path.lexists(FILE_NAME) and not force:
        raise InputError(f"{FILE_NAME} is there already. Edit it, or replace it with --force.")
    given = given_options(options)
    check_arguments(given)
    inputs = [*given.get("inputs", ()), *(path for paths in given.get("labels", {}).values() for path in paths)]
    for name in inputs:
        if not (is_url(name) or user_path(name).is_file() or user_path(name).is_dir()):
            raise InputError(f"{name}: there is no such file or folder for later builds to read.")
    given.setdefault("corrections", DEFAULT_CORRECTIONS)
    text = project_text(given)
    # A build takes it for a slip if a file of another name than the usual one is missing.
    if given["corrections"] != DEFAULT_CORRECTIONS and not (corrections := user_path(given["corrections"])).exists():
        with replacing(corrections) as file:
            file.write(Sheet().to_csv(OWN_COLUMNS))
    with replacing(Path(FILE_NAME)) as file:
        file.write(text.encode())
    click.echo(f"{FILE_NAME}: written. {'Run' if inputs else 'Name your inputs in it, and run'} `kg build`.")
