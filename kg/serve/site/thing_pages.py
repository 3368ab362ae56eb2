"""The pages of one batch of things. This is the work that is shared among processes."""

import gc
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from kg.serve.limits import LimitedGraph
from kg.serve.panels import facts_by_property
from kg.serve.site import schema_org
from kg.serve.site.bulk_queries import Answer, Batch
from kg.serve.site.catalogue import About
from kg.serve.site.description import Described, DescribedWork
from kg.serve.site.folder import Checksums, Draft
from kg.serve.site.lists import Entry, entry_of
from kg.serve.site.paging import FilePager
from kg.serve.site.paths import path_of
from kg.serve.site.rendering import SiteTemplates
from kg.serve.site.scholar import citation_tags

_PAGES_BETWEEN_COLLECTIONS = 50


@dataclass(frozen=True)
class Plan:
    """What every batch needs to know of the whole site."""

    graph: Path
    draft: str
    about: About
    url: str
    kinds: dict[str, str]
    """The things that have a page."""
    containers: frozenset[str]
    """The things that others are parts of."""
    closed_abstracts: frozenset[str]


def write_pages(plan: Plan, things: list[str]) -> tuple[Checksums, list[Entry]]:
    batch = Batch(LimitedGraph(str(plan.graph), rows=0), things, plan.closed_abstracts)
    templates, draft, entries = SiteTemplates(plan.about, plan.url, plan.kinds), Draft(plan.draft), []
    for number, iri in enumerate(things):
        entries.append(_write_thing(plan, iri, cache(partial(batch.answer, iri)), templates, draft))
        # The pool's processes do not collect by themselves, and a filled template leaves cycles behind.
        if number % _PAGES_BETWEEN_COLLECTIONS == 0:
            gc.collect(0)
    return draft.checksums, entries


def _write_thing(plan: Plan, iri: str, ask: Callable[..., Answer], templates: SiteTemplates, draft: Draft) -> Entry:
    kind, path, about = plan.kinds[iri], path_of(iri), ask("pages/facts", id=iri)
    facts, tags = facts_by_property(about.rows), []
    thing: Described
    if kind in ("work", "venue"):
        thing = DescribedWork(iri, ask, facts)
        node = schema_org.work_node(thing, plan.kinds)
        tags = citation_tags(thing) if kind == "work" else []
    else:
        thing = Described(iri, facts)
        node = schema_org.person_node(thing) if kind == "person" else schema_org.organisation_node(thing)
    render = partial(
        templates.render,
        kind,
        id=iri,
        path=path,
        ask=ask,
        about=about,
        facts=facts,
        classes=thing.classes,
        links=["dcterms:isPartOf"] * (iri in plan.containers),
        found=True,
        busy=False,
        later=False,
        merge_of=lambda _: None,
    )
    further: dict[str, dict[str, str]] = {}
    page = render(pager=FilePager({}, further), json_ld=schema_org.json_ld(node), tags=tags, is_indexed=True)
    draft.write(f"{path}/index.html", page)
    # Each further page of a list links to the next, until all are written.
    while further:
        name, shown = further.popitem()
        if f"{path}/{name}" not in draft.checksums:
            draft.write(f"{path}/{name}", render(pager=FilePager(shown, further), is_indexed=False))
    return entry_of(thing, kind)
