"""Runs a download, by DOIs or by filter."""

import hashlib
import math
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from kg.errors import InputError, ServiceError
from kg.paths import PathName, user_path
from kg.progress import Progress, no_progress
from kg.project.finding import find_project, graph_path
from kg.query.graph import LocalGraph
from kg.services.openalex.api import (
    API_URL,
    KEY_VARIABLE,
    MOST_BY_PAGE_NUMBER,
    MOST_URL_BYTES,
    PER_PAGE,
    WITH_PULLED,
    Api,
    Position,
    Work,
)
from kg.services.openalex.download import Download
from kg.services.openalex.selection import checked, doi_batches, works_filter
from kg.services.remote.retry import Notify
from kg.values import identifiers
from kg.wording import counted
from kg.write.inputs import refuse_input

DEFAULT_OUTPUT = "output/openalex.jsonl"
DEFAULT_MAX_WORKS = 10_000
_AUTHORS_IN_A_LIST = 100
# A work that is asked for by its DOI is wanted even if OpenAlex keeps it outside its core.
_BY_DOI = {"corpus": "all"}


@dataclass
class FetchReport:
    works: int
    expected: int
    """How many works OpenAlex counted for a filter, less those that it has merged into others."""
    missing: list[str]
    """The DOIs that OpenAlex does not know."""
    incomplete: list[str]
    """The works whose list of authors is still cut."""


def download_path(output: PathName | None) -> Path:
    """In a project, the usual place is the same from every subfolder."""
    if output is not None:
        return user_path(output)
    return project.folder / DEFAULT_OUTPUT if (project := find_project()) else Path(DEFAULT_OUTPUT)


def fetch(
    output: PathName | None = None,
    *,
    dois: Iterable[str] = (),
    graph: PathName | None = None,
    orcids: Iterable[str] = (),
    rors: Iterable[str] = (),
    filter: str | None = None,
    max_works: int = DEFAULT_MAX_WORKS,
    api_url: str = API_URL,
    force: bool = False,
    progress: Progress = no_progress,
    notify: Notify = lambda message: None,
) -> FetchReport:
    """Download works from OpenAlex into JSON Lines. The same call resumes a download that was cut short."""
    if (output := download_path(output)).suffix != ".jsonl" or output.is_dir():
        raise InputError(f"{output}: the output must be a file whose name ends in .jsonl")
    if not force:
        refuse_input(output, graph_path(graph))
    wanted = sorted({*checked(dois, identifiers.doi, "a DOI"), *(_dois_of(graph) if graph is not None else ())})
    selection = works_filter(orcids, rors, filter)
    if bool(wanted) == bool(selection):
        raise InputError("Say what to fetch: either DOIs or a graph, or else ORCIDs, RORs or a filter.")
    api = Api(api_url, notify)
    request = selection or "dois:" + hashlib.sha256(" ".join(wanted).encode()).hexdigest()
    with api.client:
        download = Download(output, f"{api.url} {request}")
        if download.ids:
            notify(f"Resuming after {counted(len(download.ids), 'work')}.")
        fetcher = _Fetcher(api, download, progress, notify)
        fetcher.rewind_if_pulled_were_hidden()
        try:
            fetcher.by_dois(wanted) if wanted else fetcher.by_filter(selection, max_works)
        except ServiceError as error:
            works = counted(len(download.ids), "work is", "works are")
            kept = f" {works} kept in {download.part}: run the same command to go on."
            raise ServiceError(f"{error}{kept if download.ids else ''}") from error
    download.finish()
    state = download.state
    return FetchReport(len(download.ids), max(0, state.expected - state.merged), state.missing, state.incomplete)


def _dois_of(graph: PathName) -> set[str]:
    rows = LocalGraph(graph).query("SELECT ?doi { ?work prism:doi ?doi ; a kg:Publication }")
    if not (dois := {identifiers.doi(str(row["doi"])) for row in rows} - {""}):
        raise InputError(f"No publication in {graph} has a DOI.")
    return dois


@dataclass
class _Fetcher:
    api: Api
    download: Download
    progress: Progress
    notify: Notify

    def rewind_if_pulled_were_hidden(self) -> None:
        """A saved position says whether its lists held pulled works. If not, they are read again for what they hid."""
        state = self.download.state
        if not WITH_PULLED.items() <= (state.position or {}).items():
            state.position, state.batches, state.merged, state.missing = {}, 0, 0, []

    def by_filter(self, selection: str, max_works: int) -> None:
        state = self.download.state
        if state.position and "cursor" in state.position and not self.api.has_key:
            raise InputError(f"This download was begun with a key, and needs {KEY_VARIABLE} to go on.")
        while state.position is not None:
            # Only a key can follow a cursor. Page numbers need none, and end at 10,000 works.
            first = {"cursor": "*"} if self.api.has_key else {"page": "1"}
            page = self.api.page({"filter": selection}, state.position or first)
            if not state.position:
                self._announce(page.total, max_works)
            state.position = None if page.following is None else {**page.following, **WITH_PULLED}
            state.expected = page.total
            self._save(page.works)
            self.progress("Fetching", len(self.download.ids), page.total)

    def by_dois(self, dois: list[str]) -> None:
        state = self.download.state
        state.position = dict(WITH_PULLED)
        batches = doi_batches(
            dois, MOST_URL_BYTES - len(self.api.list_url(_BY_DOI | {"filter": "doi:", "page": "100"}))
        )
        self.notify(f"Looking up {counted(len(dois), 'DOI')} in about {counted(len(batches), 'request')}.")
        for batch in batches[state.batches :]:
            if len(batch) == 1:
                works = list(filter(None, [self.api.work(f"doi:{batch[0]}")]))
                state.missing += [] if works else batch
            else:
                works = self._listed(batch)
                state.missing += sorted(set(batch).difference(*map(_dois_in, works)))
            state.batches += 1
            self._save(works, from_list=len(batch) > 1)
            self.progress("Fetching", state.batches, len(batches))

    def _announce(self, total: int, max_works: int) -> None:
        requests = counted(max(1, math.ceil(total / PER_PAGE)), "request")
        size = f"{counted(total, 'work matches', 'works match')}, which takes about {requests}."
        if total > MOST_BY_PAGE_NUMBER and not self.api.has_key:
            raise InputError(f"{size} More than {MOST_BY_PAGE_NUMBER:,} works need a free key in {KEY_VARIABLE}.")
        if total > max_works:
            raise InputError(f"{size} To fetch more than {max_works:,} works, raise --max-works.")
        self.notify(size)

    def _listed(self, dois: list[str]) -> list[Work]:
        """Several works may share a DOI, so even one batch can run over a page."""
        works: list[Work] = []
        position: Position | None = {"page": "1"}
        while position:
            page = self.api.page(_BY_DOI | {"filter": "doi:" + "|".join(dois)}, position)
            works += page.works
            position = page.following
        return works

    def _save(self, works: list[Work], *, from_list: bool = True) -> None:
        new = [work for work in works if work["id"] not in self.download.ids]
        self.download.add([self._with_all_authors(work) for work in new] if from_list else new)

    def _with_all_authors(self, work: Work) -> Work:
        if not work.get("is_authors_truncated") and len(work.get("authorships") or ()) != _AUTHORS_IN_A_LIST:
            return work
        if whole := self.api.work(work["id"].rpartition("/")[2]):
            self.download.state.merged += whole["id"] != work["id"]
            return whole
        self.download.state.incomplete.append(work["id"])
        return work


def _dois_in(work: Work) -> set[str]:
    """A work may be found by any of its DOIs. The others are on its locations."""
    places = [place for place in work.get("locations") or () if isinstance(place, dict)]
    return {identifiers.doi(str(place.get(key))) for place in (work, *places) for key in ("doi", "landing_page_url")}
