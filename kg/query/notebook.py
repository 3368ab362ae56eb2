"""Tables for a notebook."""

from collections.abc import Iterable, Sequence
from html import escape

ROWS_SHOWN = 50


def html_table(header: Sequence[str], rows: Iterable[Iterable[object]], notes: Iterable[str] = ()) -> str:
    def cells(tag: str, values: Iterable[object]) -> str:
        return "".join(f"<{tag}>{escape('' if value is None else str(value))}</{tag}>" for value in values)

    body = "".join(f"<tr>{cells('td', row)}</tr>" for row in rows)
    # These classes keep Jupyter from reading text between dollar signs as TeX.
    table = f'<table class="tex2jax_ignore mathjax_ignore"><thead><tr>{cells("th", header)}</tr></thead>'
    return f"{table}<tbody>{body}</tbody></table>{cells('p', notes)}"
