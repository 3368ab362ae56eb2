"""`kg export site`: the steps from a graph to a folder of static pages."""

from collections import Counter, deque
from dataclasses import dataclass
from functools import partial
from itertools import chain, groupby, islice
from pathlib import Path

from kg.errors import InputError, KgError
from kg.model.iris import DEFAULT_BASE
from kg.progress import Progress
from kg.query.cache import fingerprint
from kg.query.graph import LocalGraph
from kg.serve import rendering
from kg.serve.site import catalogue, schema_org
from kg.serve.site.bulk_queries import Answer
from kg.serve.site.folder import Draft, drafting_site
from kg.serve.site.lists import HEADINGS, Entry, list_pages
from kg.serve.site.paths import path_of
from kg.serve.site.public_url import checked_url, is_folder_on_the_web
from kg.serve.site.published import ABSTRACT, NOTE, privacy_of
from kg.serve.site.rendering import SiteTemplates
from kg.serve.site.sitemap import write_sitemap
from kg.serve.site.statements import DUMP, write_statements
from kg.serve.site.thing_pages import Plan, write_pages
from kg.tasks import Run
from kg.wording import counted
from kg.write.files import real_path

# A query costs a scan of the graph however few things it is about, and its answer has to fit in memory.
_WORKS_IN_A_BATCH, _OTHERS_IN_A_BATCH = 4500, 10_000
# With a large graph, a third process that makes pages would take the export past 2 GB.
MOST_JOBS = 2
_SHARED_STATIC = Path(rendering.__file__).with_name("static")


@dataclass(frozen=True)
class ExportedSite:
    pages: dict[str, int]
    """How many things of each kind have a page: "work", "person", "organisation" and "venue"."""
    redirects: int
    notes: list[str]


def export_site(
    graph: LocalGraph, folder: Path, url: str | None, all_abstracts: bool, force: bool, run: Run, progress: Progress
) -> ExportedSite:
    url = checked_url(url) if url else ""
    if not force and graph.path.parent.resolve().is_relative_to(real_path(folder)):
        raise InputError(
            f"{folder} holds the graph, and the files beside a graph are private."
            " Name a folder of its own for the site, or write it here with --force."
        )
    version = fingerprint(graph.path)
    with drafting_site(folder, force, progress) as draft:
        plan = _plan(graph, draft, url, all_abstracts)
        moved = _moved(plan)
        entries = _write_things(graph, plan, moved, draft, run, progress)
        templates = SiteTemplates(plan.about, plan.url, plan.kinds)
        for old, new in moved.items():
            draft.write(f"{path_of(old)}/index.html", templates.render("moved", id=new, path=path_of(new)))
        _write_frame(plan, entries, templates, draft)
        if fingerprint(graph.path) != version:
            raise KgError(f"{graph.path} changed during the export. Export it again.")
    counts = Counter(plan.kinds.values())
    return ExportedSite({kind: counts[kind] for kind in HEADINGS}, len(moved), _notes(plan, draft))


def _plan(graph: LocalGraph, draft: Draft, url: str, all_abstracts: bool) -> Plan:
    if not (kinds := catalogue.things_with_pages(graph.run)):
        raise InputError("The graph has no works.")
    about = catalogue.about_graph(graph.run)
    return Plan(
        graph.path,
        draft.folder,
        about._replace(title=about.title or "Publications"),
        url or (about.base if is_folder_on_the_web(about.base) else ""),
        kinds,
        containers=frozenset(catalogue.things_in(graph.run, "[] dcterms:isPartOf ?thing")),
        privacy=privacy_of(graph.run, all_abstracts),
    )


def _moved(plan: Plan) -> dict[str, str]:
    """One earlier IRI for each path that no page has taken. A change of the base alone leaves a path as it was."""
    taken = set(map(path_of, plan.kinds))
    moved = sorted(catalogue.moved_things(plan.graph, plan.kinds).items())
    return dict({path_of(old): (old, new) for old, new in moved if path_of(old) not in taken}.values())


def _write_things(
    graph: LocalGraph, plan: Plan, moved: dict[str, str], draft: Draft, run: Run, progress: Progress
) -> list[Entry]:
    """While the pool makes the pages, this process writes the Turtle, and keeps pace with it."""
    batches = []
    for kind, of_one_kind in groupby(plan.kinds, plan.kinds.get):
        while batch := list(islice(of_one_kind, _WORKS_IN_A_BATCH if kind == "work" else _OTHERS_IN_A_BATCH)):
            batches.append(batch)
    statements = chain(graph.triples(), graph.links())
    turtle = write_statements(statements, draft, plan.kinds.keys() | moved, plan.privacy)
    entries: list[Entry] = []
    progress("Writing pages", 0, len(plan.kinds))
    for checksums, written in run(partial(write_pages, plan), batches):
        draft.checksums |= checksums
        entries += written
        deque(islice(turtle, len(written)), 0)
        progress("Writing pages", len(entries), len(plan.kinds))
    deque(turtle, 0)
    return sorted(entries)


def _write_frame(plan: Plan, entries: list[Entry], templates: SiteTemplates, draft: Draft) -> None:
    """What leads to the things' pages and dresses them."""
    by_kind = {kind: [entry for entry in entries if entry.kind == kind] for kind in HEADINGS}
    lists = {f"browse/{heading.lower()}": kind for kind, heading in HEADINGS.items()}
    pages = [list_pages(templates, "list", path, HEADINGS[kind], by_kind[kind]) for path, kind in lists.items()]
    pages.append(list_pages(templates, "embedded", "embed/works", plan.about.title, by_kind["work"]))
    for name, page in chain(*pages):
        draft.write(name, page)
    draft.write("index.html", _home_page(plan, by_kind, templates))
    for file in _SHARED_STATIC / "style.css", _SHARED_STATIC / "icon.svg", Path(__file__).parent / "static/site.css":
        draft.write(f"static/{file.name}", file.read_bytes())
    # Without this file, GitHub Pages passes every page through Jekyll, which takes too long for a large site.
    draft.write(".nojekyll", b"")
    if plan.url:
        write_sitemap(draft, plan.url, ["", *(f"{path}/" for path in chain(lists, map(path_of, plan.kinds)))])


def _home_page(plan: Plan, by_kind: dict[str, list[Entry]], templates: SiteTemplates) -> bytes:
    summary = f"Bibliographic records of {len(by_kind['work']):,} works, with their people, organisations and venues."
    return templates.render(
        "home",
        root="",
        path="",
        is_indexed=True,
        json_ld=schema_org.json_ld(schema_org.dataset_node(plan.about, summary, plan.url + DUMP)),
        counts={HEADINGS[kind]: len(entries) for kind, entries in by_kind.items()},
        years=Answer([{"year": int(each.group) if each.group.isdecimal() else None} for each in by_kind["work"]]),
        dump=DUMP,
    )


def _notes(plan: Plan, draft: Draft) -> list[str]:
    notes = []
    if closed := len(plan.privacy.withheld[ABSTRACT]):
        notes.append(
            f"Left out: the abstracts of {counted(closed, 'work')} with no Creative Commons licence."
            " If you may publish them, give --all-abstracts."
        )
    if plan.privacy.withheld[NOTE]:
        notes.append("Left out: the records' notes, which --full kept in the graph.")
    if draft.left_behind:
        notes.append(
            f"Still there: {counted(len(draft.left_behind), 'file')} that the site no longer has,"
            f" such as {draft.left_behind[0]}. An export removes no file that has been changed since it was written."
        )
    if not is_folder_on_the_web(base := plan.about.base or DEFAULT_BASE):
        notes.append(
            f"The pages work, but IRIs that begin with {base} cannot lead to them."
            " For that, build with the site's address as --base, ending in a slash."
        )
    if not plan.url:
        notes.append("There is no sitemap, since the site's address is not known. Give it with --url.")
    return notes
