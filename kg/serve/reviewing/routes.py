"""The addresses of a review, and the check that only its own pages can write."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import parse_qsl

import orjson
from starlette.requests import Request
from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles

from kg.errors import InputError, KgError
from kg.model.corrections import Verdict
from kg.serve.app import route
from kg.serve.replies import Reply, plain
from kg.serve.reviewing.desk import Desk, OutdatedError
from kg.serve.reviewing.pages import Fields, Pages
from kg.serve.reviewing.rebuilding import Rebuilder
from kg.serve.reviewing.things.corrections import Correctable

_LARGEST_FORM = 1 << 20


class Review:
    def __init__(self, desk: Desk, project: Path) -> None:
        self._desk, self._token = desk, secrets.token_urlsafe()
        self._thread = ThreadPoolExecutor(1)  # the only one that uses the desk
        self._rebuilder = Rebuilder(project, lambda: self._thread.submit(desk.verdicts).result())

    def routes(self) -> list[BaseRoute]:
        pages = Pages(self._desk, self._token)
        return [
            route("/review", self._showing(pages.next_pair)),
            route("/review/thing", self._showing(pages.thing)),
            route("/review/decisions", self._showing(pages.decisions)),
            route("/review/progress", self._progress),
            route("/review/write", self._write, "POST"),
            Mount("/review/static", StaticFiles(directory=Path(__file__).with_name("static"))),
        ]

    def stop(self) -> None:
        self._rebuilder.stop()
        self._thread.shutdown(cancel_futures=True)

    def _showing(self, page: Callable[[Fields], Reply]) -> Callable[[Request], Awaitable[Reply]]:
        return lambda request: asyncio.wrap_future(self._thread.submit(page, dict(request.query_params)))

    async def _progress(self, request: Request) -> Reply:
        stage = self._rebuilder.stage
        state = {"stage": stage._asdict()} if stage else self._rebuilder.outcome._asdict()
        return Reply(orjson.dumps(state), "application/json")

    async def _write(self, request: Request) -> Reply:
        """Answers in plain words. After a status other than 400, the page has to be shown anew."""
        if not self._is_from_our_page(request):
            return plain("Nothing was saved: that page was not from this run of `kg review`. Try again.", 403)
        if int(request.headers.get("content-length", _LARGEST_FORM + 1)) > _LARGEST_FORM:
            return plain("Nothing was saved: a form must state its length, and have at most 1 MB.", 400)
        form = dict(parse_qsl((await request.body()).decode(errors="replace"), keep_blank_values=True))
        if form.get("do") == "rebuild":
            self._rebuilder.start()
            return plain("", 200)
        try:
            return plain(await asyncio.wrap_future(self._thread.submit(_carry_out, self._desk, form)), 200)
        except OutdatedError as error:
            return plain(str(error), 409)
        except KgError as error:
            return plain(f"Nothing was saved: {error}", 400)

    def _is_from_our_page(self, request: Request) -> bool:
        """Another site can neither read the token nor send it, since a form has no headers and CORS is never allowed.

        One that points its own name at this machine is stopped earlier, by the explorer's check of the Host header.
        """
        token = request.headers.get("x-review-token", "")
        is_same_origin = request.headers.get("sec-fetch-site", "same-origin") == "same-origin"
        return (
            request.method == "POST" and is_same_origin and secrets.compare_digest(token.encode(), self._token.encode())
        )


def _carry_out(desk: Desk, form: Fields) -> str:
    match form:
        case {"do": "same" | "different" as verdict, "pair": pair}:
            return desk.decide(pair, Verdict(verdict))
        case {"do": "skip", "pair": pair}:
            return desk.skip(pair)
        case {"do": "undo", "step": step}:
            return desk.undo(step)
        case {"do": "take-back", "decision": decision}:
            return desk.take_back(decision)
        case {"do": "same" | "different" as verdict, "thing": thing, "other": other}:
            return desk.write(_correctable(desk, thing).rows_on_pair(Verdict(verdict), other))
        case {"do": "split", "thing": thing, "part": part}:
            return desk.write(_correctable(desk, thing).rows_to_split(part))
        case {"do": "set", "thing": thing, "field": field, "value": value}:
            return desk.write(_correctable(desk, thing).rows_to_set(field, value))
    raise InputError("the form is incomplete.")


def _correctable(desk: Desk, iri: str) -> Correctable:
    if not (found := Correctable.find(desk.listing().built, iri)):
        raise OutdatedError("Nothing was saved: the graph has been built again, and no longer has that thing.")
    return found
