"""The options that choose works. A command gets them as one argument, `filters`."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from kg.query.filters import Filters


def filter_options(command: Callable[..., None]) -> Callable[..., None]:
    @click.option("--min-year", type=int, help="Only works of this year or later.")
    @click.option("--max-year", type=int, help="Only works of this year or earlier.")
    @click.option("--type", metavar="CLASS", help="Only works of this type, such as JournalArticle.")
    @click.option("--source", metavar="NAME", help="Only works from this label or database, such as Scopus.")
    @wraps(command)
    def with_filters(
        min_year: int | None, max_year: int | None, type: str | None, source: str | None, **rest: Any
    ) -> None:
        command(filters=Filters(min_year, max_year, type, source), **rest)

    return with_filters
