"""The web application: its routes, and the checks that every request passes."""

import asyncio
import ipaddress
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from kg.errors import KgError, QueryError
from kg.query.cache import fingerprint
from kg.serve import endpoint, pages, query_page, search_page
from kg.serve.limits import Limits
from kg.serve.overview import overview
from kg.serve.rendering import not_found, offer_review, render
from kg.serve.replies import Reply, plain
from kg.serve.site import resolving
from kg.serve.workers import Job, StoppedError, Workers

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
    "Vary": "Accept",
}
_LARGEST_BODY = 1 << 20
_PAGES_KEPT = 64
_SECONDS_BETWEEN_LOOKS = 1  # at whether the graph has been built again


class Site:
    def __init__(self, path: str, limits: Limits) -> None:
        self._path = Path(path)
        self.workers = Workers(path, limits)
        self._kept: dict[tuple[str, ...], asyncio.Task[Reply]] = {}

    async def overview(self, request: Request) -> Reply:
        return await self._once(overview)

    async def prepare(self) -> None:
        """Starts a worker and makes the overview before anyone waits for it. A failure shows when it is asked for."""
        with suppress(Exception):
            await self._once(overview)

    async def follow_builds(self) -> None:
        """Prepares again after each build, which a reviewer makes often."""
        prepared = None
        while True:
            with suppress(KgError):
                if (current := await asyncio.to_thread(fingerprint, self._path)) != prepared:
                    prepared = current
                    await self.prepare()
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)

    async def search(self, request: Request) -> Reply:
        return await self.workers.run(partial(search_page.respond, fields=dict(request.query_params)))

    async def thing(self, request: Request) -> Reply:
        fields, accept = dict(request.query_params), request.headers.get("accept", "")
        job = partial(pages.thing, fields=fields, accept=accept)
        return await (self._once(job, request.url.query, accept) if "whole" in fields else self.workers.run(job))

    async def at_iri(self, request: Request) -> Reply:
        accept = request.headers.get("accept", "")
        return await self.workers.run(partial(resolving.respond, path=request.scope["path"], accept=accept))

    async def query(self, request: Request) -> Reply:
        if len(request.scope["query_string"]) > _LARGEST_BODY:
            raise QueryError("The query's address is longer than 1 MB. Run it with `kg query`.")
        if len(request.query_params.multi_items()) > len(request.query_params):
            raise QueryError("The address gives a parameter twice. Each takes one value.")
        job = partial(query_page.respond, fields=dict(request.query_params))
        try:
            return await self._while_wanted(job, request)
        except StoppedError as error:
            return await self.workers.run(partial(job, stopped=str(error)))

    async def sparql(self, request: Request) -> Reply:
        body = b""
        async for chunk in request.stream():
            if len(body := body + chunk) > _LARGEST_BODY:
                return plain("The query is longer than 1 MB.", 413)
        job = partial(
            endpoint.respond,
            address_fields=request.scope["query_string"],
            content_type=request.headers.get("content-type", ""),
            body=body if request.method == "POST" else None,
            accept=",".join(request.headers.getlist("accept")),
        )
        reply = await self._while_wanted(job, request)
        if rows := reply.headers.get("X-Truncated-At"):
            # Few clients show headers.
            print(f"An answer was cut at {rows} rows (--row-limit).", file=sys.stderr)
        return reply

    async def _while_wanted(self, job: Job, request: Request) -> Reply:
        """Runs a user's query, and stops it if the client hangs up, so that it keeps no other query waiting."""

        async def hang_up() -> None:
            while (await request.receive())["type"] != "http.disconnect":
                pass

        running, gone = asyncio.create_task(self.workers.run(job, may_run_away=True)), asyncio.create_task(hang_up())
        try:
            await asyncio.wait([running, gone], return_when=asyncio.FIRST_COMPLETED)
            if not running.done():
                raise ClientDisconnect
            return running.result()
        finally:
            running.cancel()
            gone.cancel()

    async def _once(self, job: Job, *address: str) -> Reply:
        """A page that reads much of the graph is made once for each build, however many ask for it."""
        key = (fingerprint(self._path), *address)
        task = self._kept.pop(key) if key in self._kept else asyncio.create_task(self.workers.run(job))
        self._kept[key] = task
        if len(self._kept) > _PAGES_KEPT:
            del self._kept[next(iter(self._kept))]
        try:
            return await task
        except Exception:
            self._kept.pop(key, None)
            raise


def application(
    path: str,
    limits: Limits,
    host: str,
    more_routes: Sequence[BaseRoute] = (),
    when_ready: Callable[[], None] | None = None,
) -> ASGIApp:
    """With `when_ready`, the overview is made before the first request is answered, and then that is called."""
    offer_review(limits.may_write)
    site = Site(path, limits)

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        if when_ready:
            await site.prepare()
            when_ready()
        following = asyncio.create_task(site.follow_builds())
        yield
        following.cancel()
        site.workers.stop()

    routes = [
        *more_routes,
        route("/", site.overview),
        route("/search", site.search),
        route("/page", site.thing),
        route("/query", site.query),
        route("/sparql", site.sparql, "POST"),
        Mount("/static", StaticFiles(directory=Path(__file__).with_name("static"))),
        route("/{folder}/{name}{rest:path}", site.at_iri),
        route("/dataset", site.at_iri),
    ]
    app = Starlette(routes=routes, lifespan=lifespan, exception_handlers={404: _not_found})

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and not _is_ours(Request(scope).headers.get("host", ""), host):
            await _response(plain("The Host header does not name this server.", 403))(scope, receive, send)
        else:
            await app(scope, receive, send)

    return guarded


def route(path: str, handler: Callable[[Request], Awaitable[Reply]], *methods: str) -> Route:
    async def respond(request: Request) -> Response:
        try:
            return _response(await handler(request))
        except ClientDisconnect:
            return Response(status_code=400)
        except asyncio.CancelledError:
            return _response(plain("The server is stopping.", 503))
        except KgError as error:
            status = 400 if isinstance(error, QueryError) else 503
            if path == "/sparql":
                return _response(plain(str(error), status))
            return _response(render("problem", status, heading="This page cannot be shown", message=str(error)))

    return Route(path, respond, methods=["GET", *methods])


def _not_found(request: Request, error: Exception) -> Response:
    return _response(not_found())


def _response(reply: Reply) -> Response:
    return Response(reply.body, reply.status, _HEADERS | reply.headers, reply.media_type)


def _is_ours(header: str, host: str) -> bool:
    """Another site can point its own name at this machine and read the answers. It cannot do so with an address."""
    try:
        name = urlsplit(f"//{header}").hostname or ""
        return name in ("localhost", host.lower()) or bool(ipaddress.ip_address(name))
    except ValueError:
        return False
