"""The pages of one batch of things. This is the work that is shared among processes."""

import gc
import os
from dataclasses import dataclass
from pathlib import Path

from kg.query.display import shorten
from kg.serve.limits import LimitedGraph
from kg.serve.panels import facts_by_property
from kg.serve.site import schema_org
from kg.serve.site.bulk_queries import Batch
from kg.serve.site.catalogue import About
from kg.serve.site.description import Described, DescribedWork
from kg.serve.site.folder import Checksums, Draft
from kg.serve.site.lists import Entry, entry_of
from kg.serve.site.paging import FIRST_FILE, FilePager
from kg.serve.site.paths import path_of
from kg.serve.site.published import Privacy
from kg.serve.site.rendering import SiteTemplates
from kg.serve.site.scholar import citation_tags

_PAGES_BETWEEN_COLLECTIONS = 50
# The explorer sends a busy page in two parts, and shows the evidence for a merge. A site does neither.
_AS_A_WHOLE_PAGE = {"found": True, "busy": False, "later": False, "merge_of": lambda _: None}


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
    privacy: Privacy


def write_pages(plan: Plan, things: list[str]) -> tuple[Checksums, list[Entry]]:
    """The pool's processes do not collect cycles by themselves, and Jinja makes many."""
    if not os.path.isdir(plan.draft):
        # The export has been given up, and a batch that was waiting in the pool need not run its queries.
        return {}, []
    written = _write_batch(plan, things)
    # The templates are one such cycle. They hold on to the batch's answers, and to its engine's process.
    gc.collect()
    return written


def _write_batch(plan: Plan, things: list[str]) -> tuple[Checksums, list[Entry]]:
    batch = Batch(LimitedGraph(str(plan.graph), rows=0), things, plan.privacy)
    pager, draft, entries = FilePager(), Draft(plan.draft), []
    templates = SiteTemplates(plan.about, plan.url, plan.kinds, ask=batch.ask, pager=pager, **_AS_A_WHOLE_PAGE)
    for number, iri in enumerate(batch):
        kind, path, about = plan.kinds[iri], path_of(iri), batch.ask("pages/facts", id=iri)
        facts = facts_by_property(about.rows)
        thing = DescribedWork(iri, batch.ask, facts) if kind in ("work", "venue") else Described(iri, facts)
        classes, links = list(map(shorten, thing.every("a"))), ["dcterms:isPartOf"] * (iri in plan.containers)
        values = {"id": iri, "path": path, "about": about, "facts": facts, "classes": classes, "links": links}
        for name in pager.files():
            head = _for_programs(thing, kind, plan) if name == FIRST_FILE else {"is_indexed": False}
            draft.write(f"{path}/{name}", templates.render(kind, **values, **head))
        entries.append(entry_of(thing, kind))
        if number % _PAGES_BETWEEN_COLLECTIONS == 0:
            gc.collect(0)
    return draft.checksums, entries


def _for_programs(thing: Described, kind: str, plan: Plan) -> dict[str, object]:
    """What the head of a thing's page tells search engines and reference managers."""
    tags = []
    if isinstance(thing, DescribedWork):
        node = schema_org.work_node(thing, plan.kinds)
        tags = citation_tags(thing) if kind == "work" else []
    else:
        node = schema_org.person_node(thing) if kind == "person" else schema_org.organisation_node(thing)
    return {"is_indexed": True, "json_ld": schema_org.json_ld(node), "tags": tags}
