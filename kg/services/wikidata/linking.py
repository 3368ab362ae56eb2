"""Runs the linking, and makes its report."""

from pathlib import Path

import msgspec

from kg.errors import ServiceError
from kg.paths import PathName
from kg.progress import Progress, no_progress
from kg.project.finding import graph_path
from kg.query.graph import LocalGraph
from kg.query.links import LINKSET, links_file
from kg.query.wikidata_endpoints import Service, services
from kg.services.remote.retry import Notify, Policy
from kg.services.remote.sparql import DEFAULT_TIMEOUT, Endpoint
from kg.services.wikidata import questions, things, writing
from kg.services.wikidata.asking import Asker
from kg.services.wikidata.cache import Cache
from kg.services.wikidata.matching import Matches, describe, match
from kg.write.files import replacing
from kg.write.ownership import bears, refuse_foreign
from kg.write.side_files import beside
from kg.write.turtle import HEADER, Blocks

_SECONDS_BETWEEN_QUERIES = 0.25


class Ambiguity(msgspec.Struct):
    kind: str
    thing: str
    items: list[str]


class LinkReport(msgspec.Struct):
    asked: dict[str, int] = {}
    """For each kind of thing, how many had something to be found by."""
    linked: dict[str, int] = {}
    ambiguous: list[Ambiguity] = []
    unanswered: list[str] = []
    """What the server failed on. The next run asks again."""

    def add(self, kind: str, asked: int, matches: Matches) -> None:
        self.asked[kind] = self.asked.get(kind, 0) + asked
        self.linked[kind] = self.linked.get(kind, 0) + len(matches.linked)
        self.ambiguous += [Ambiguity(kind, thing, items) for thing, items in matches.ambiguous.items()]


def report_file(graph: Path) -> Path:
    return beside(graph, "wikidata.report.json")


def link_wikidata(
    path: PathName | None = None,
    *,
    endpoint: str = "",
    scholarly_endpoint: str = "",
    contact: str = "",
    timeout: float = DEFAULT_TIMEOUT,
    refresh: bool = False,
    force: bool = False,
    progress: Progress = no_progress,
    notify: Notify = lambda message: None,
) -> LinkReport:
    """Link a built graph to Wikidata. The links go to a file beside it, which `kg.open` then reads too."""
    graph = LocalGraph(path := graph_path(path))
    if not force:
        refuse_foreign(links_file(path), LINKSET.encode())
    elif links_file(path).is_file() and not bears(links_file(path), LINKSET.encode()):
        # The graph is read with its links, and this file would be taken for them.
        links_file(path).unlink()
    cache = Cache(beside(path, "wikidata.cache.jsonl"), refresh=refresh)

    def link_at(service: Service) -> tuple[LinkReport, list[Blocks]]:
        endpoints = (
            Endpoint(url, contact=contact, timeout=timeout, policy=Policy(_SECONDS_BETWEEN_QUERIES, notify))
            for url in dict.fromkeys(service)
        )
        return _link(graph, [Asker(each, cache, progress) for each in endpoints])

    preferred, fallback = services()
    if bool(endpoint) != bool(scholarly_endpoint):
        option, default = ("--scholarly-endpoint", preferred.scholarly) if endpoint else ("--endpoint", preferred.main)
        notify(f"Without {option}, identifiers also go to {default}.")
    try:
        try:
            report, out = link_at(Service(endpoint or preferred.main, scholarly_endpoint or preferred.scholarly))
        except ServiceError as error:
            # Whoever names an endpoint wants the graph's identifiers to go nowhere else.
            if endpoint or scholarly_endpoint:
                raise
            notify(f"{error} Trying {fallback.main} instead.")
            report, out = link_at(fallback)
    except ServiceError as error:
        kept = " The answers so far are kept: run the command again to go on." if cache.has_grown else ""
        raise ServiceError(f"{error}{kept}") from error
    turtle = b"".join([HEADER.encode(), *map(Blocks.encode, out)])
    # Even a rewrite with the same bytes would make the next query load the whole graph again.
    if not links_file(path).exists() or links_file(path).read_bytes() != turtle:
        with replacing(links_file(path)) as file:
            file.write(turtle)
    with replacing(report_file(path)) as file:
        file.write(msgspec.json.format(msgspec.json.encode(report)) + b"\n")
    return report


def _link(graph: LocalGraph, askers: list[Asker]) -> tuple[LinkReport, list[Blocks]]:
    report, main, out = LinkReport(), askers[0], [writing.describe_linkset()]

    def link(kind: things.Linkable, found: dict[str, things.Identifiers]) -> Matches:
        # Articles are in the scholarly graph. Books and proceedings are in the main one, with everything else.
        matches = match(found, kind.question, askers if kind is things.WORKS else [main])
        out.append(writing.describe_links(kind, found, matches.linked))
        report.add(kind.name, 0 if kind is things.TOPICS_BY_LABEL else len(found), matches)
        return matches

    for kind in things.WORKS, things.PEOPLE, things.ORGANIZATIONS, things.JOURNALS:
        link(kind, things.things(graph, kind))
    by_id = link(things.TOPICS, things.things(graph, things.TOPICS))
    labelled = things.things(graph, things.TOPICS_BY_LABEL)
    by_label = link(things.TOPICS_BY_LABEL, {iri: labelled[iri] for iri in by_id.unmatched & labelled.keys()})
    by_phrase = link(things.PHRASES, things.phrases(graph))
    keywords = things.keywords(graph)
    by_keyword = match(keywords, questions.LABEL, [main])
    report.add("keywords", len(keywords), by_keyword)

    concepts = things.concepts(graph)
    subjects = {item for matches in (by_id, by_label, by_phrase, by_keyword) for item in matches.linked.values()}
    described = describe(concepts | subjects, main)
    out.append(writing.describe_items(described, by_keyword.linked))
    report.add("concepts", len(concepts), Matches({iri: iri for iri in concepts if described.get(iri)}))
    report.unanswered = sorted({key for asker in askers for key in asker.unanswered})
    return report, out
