"""Fills in the templates. Everything is escaped, and only web addresses ever become links."""

import html
import re
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.filters import do_truncate
from markupsafe import Markup

from kg.query.display import expand, shorten
from kg.serve import drawings
from kg.serve.byline import byline_of
from kg.serve.panels import Iri, query_address
from kg.serve.replies import Reply
from kg.values.countries import country_name
from kg.wording import counted

_LONGEST_LABEL = 240
_SITES = {
    "https://doi.org/": "DOI",
    "https://orcid.org/": "ORCID",
    "http://www.wikidata.org/entity/": "Wikidata",
    "https://ror.org/": "ROR",
    "https://openalex.org/": "OpenAlex",
    "https://www.scopus.com/authid/detail.uri?authorId=": "Scopus",
    "https://dblp.org/": "dblp",
    "http://id.nlm.nih.gov/mesh/": "MeSH",
}


def render(template: str, status: int = 200, /, **values: object) -> Reply:
    page = templates.get_template(f"{template}.html").render(values)
    return Reply(page.encode(errors="replace"), status=status)


def not_found() -> Reply:
    return render("problem", 404, heading="Not found", message="There is no page at this address.")


def offer_review(is_offered: bool) -> None:
    """Says whether the pages of this process include the parts that `kg review` adds."""
    templates.globals["reviewing"] = is_offered


def page_address(iri: str) -> str:
    return "/page?id=" + quote(shorten(iri), safe=":/")


def linker(address_of: Callable[[str], str | None]) -> Callable[..., Markup]:
    """Makes the templates' `link`. A thing for which there is no address is only named."""

    @lru_cache(1 << 15, typed=True)
    def link(iri: str, label: object = None) -> Markup:
        text = str(label or shorten(iri))
        text = html.escape(do_truncate(templates, text, _LONGEST_LABEL))
        if not (address := address_of(iri)):
            return Markup(f"<span>{text}</span>")
        style = "" if label else ' class="id"'
        return Markup(f'<a href="{html.escape(address)}"{style}>{text}</a>')

    return link


def _site(iri: str) -> tuple[str, str]:
    """Whose identifier this is, and the identifier."""
    known = ((site, iri.removeprefix(base)) for base, site in _SITES.items() if iri.startswith(base))
    return next(known, ("", iri))


def _words(name: str) -> str:
    """`fabio:hasPubMedId` as "Pub med id", for a name that a template has no better words for."""
    local = re.split("[:/#]", name)[-1]
    return re.sub("(?<=[a-z])(?=[A-Z])", " ", re.sub("^(has|is)(?=[A-Z])", "", local)).capitalize()


templates = Environment(
    loader=FileSystemLoader([Path(__file__).parent / folder for folder in ("templates", "reviewing/templates")]),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.globals.update(
    byline_of=byline_of, bar_chart=drawings.bar_chart, ego_network=drawings.ego_network, query_address=query_address
)
templates.globals.update(page_link=linker(page_address), counted=counted)
offer_review(False)
templates.filters.update(
    values=dict.values,
    page=page_address,
    turtle=lambda iri: f"{page_address(iri)}&format=turtle",
    short=shorten,
    long=expand,
    site=_site,
    words=_words,
    country_name=country_name,
    thousands="{:,}".format,
)
templates.tests.update(
    iri=lambda value: isinstance(value, Iri),
    web=lambda value: isinstance(value, str) and bool(re.fullmatch(r"https?://\S+", value, re.I)),
)
