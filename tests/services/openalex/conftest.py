"""A stand-in for OpenAlex's API that enforces its documented limits. Its clock moves only when the client waits."""

import json
import re
from urllib.parse import parse_qsl, unquote, urlsplit

import pytest
from servers import serving


def error(status, headers=None, **body):
    return status, headers or {}, json.dumps(body).encode()


class OpenAlex:
    key = "secret-key"

    def __init__(self):
        self.works, self.merged, self.requests, self.faults, self.waits = [], {}, [], [], []
        self.budget = 1000
        self.violations = []
        self._waited = 1000

    def wait(self, seconds):
        self.waits.append(seconds)
        self._waited += seconds

    def __call__(self, request):
        self.requests.append(request.path)
        url = urlsplit(request.path)
        parameters = dict(parse_qsl(url.query))
        has_key = "Authorization" in request.headers
        waited, self._waited = self._waited, 0
        if self.faults:
            return self.faults.pop(0)
        if has_key and request.headers["Authorization"] != f"Bearer {self.key}":
            return error(403, error="key_not_activated", message=request.headers["Authorization"])
        if violation := self._violation(request.path, parameters, has_key, waited):
            self.violations.append(violation)
            return error(400, error=violation)
        return self._list(parameters) if url.path == "/works" else self._one(unquote(url.path.removeprefix("/works/")))

    def _violation(self, path, parameters, has_key, waited):
        selection, per_page = parameters.get("filter", ""), int(parameters.get("per_page", 25))
        rate = 1 if len(re.findall(r"\b[TC]\d+", selection)) > 10 else 30 if has_key else 10
        limits = {
            "too fast": waited < 1 / rate and not self.merged,  # a redirect is followed at once
            "address too long": len(self.url + path) > 4094,
            "too many values": any(clause.count("|") >= 100 for clause in selection.split(",")),
            "page too large": per_page > 100,
            "page too deep": int(parameters.get("page", 1)) * per_page > 10_000,
            "cursor without a key": parameters.get("cursor", "*") != "*" and not has_key,
            "key in the address": self.key in path,
        }
        return next((name for name, is_broken in limits.items() if is_broken), None)

    def _one(self, name):
        if name in self.merged:
            return 301, {"Location": f"/works/{self.merged[name]}"}, b""
        found = [
            work for work in self.works if work["id"].endswith(f"/{name}") or name[4:] in self._values(work, "doi")
        ]
        return (200, {}, json.dumps(found[0]).encode()) if found else (404, {}, b"<html>Not found</html>")

    def _list(self, parameters):
        if not self.budget:
            return error(429, {"Retry-After": "54000"}, reason="daily_budget")
        self.budget -= 1
        found = [work for work in self.works if parameters.get("include_pulled") == "true" or not work.get("is_pulled")]
        for name, _, value in (clause.partition(":") for clause in parameters["filter"].split(",")):
            if name not in ("doi", "type", "topics.id", "authorships.author.orcid", "authorships.institutions.ror"):
                return error(400, error="Invalid query parameters error.", message=f"{name} is not a valid field")
            found = [work for work in found if "+" not in value and self._values(work, name) & {*value.split("|")}]
        size, cursor = int(parameters["per_page"]), parameters.get("cursor")
        start = int(cursor.replace("*", "0").rstrip("+=")) if cursor else (int(parameters["page"]) - 1) * size
        results = [self._cut(work) for work in found[start : start + size]]
        meta = {"count": len(found), "next_cursor": f"{start + size}+=" if cursor and results else None}
        return 200, {}, json.dumps({"meta": meta, "results": results}).encode()

    def _values(self, work, name):
        if name == "doi":
            return {
                each.get("doi", "none").removeprefix("https://doi.org/") for each in (work, *work.get("locations", []))
            }
        if name.startswith("authorships"):
            return set(re.findall(r"\.org/([\w-]+)", str(work.get("authorships"))))
        return {work.get(name)}

    def _cut(self, work):
        authors = work.get("authorships", [])
        return work | {"authorships": authors[:100]} if len(authors) > 100 else work


@pytest.fixture
def openalex(monkeypatch):
    server = OpenAlex()
    monkeypatch.setattr("kg.services.remote.retry.sleep", server.wait)
    monkeypatch.delenv("OPENALEX_API_KEY", raising=False)
    with serving(server) as server.url:
        yield server
    assert server.violations == []


@pytest.fixture
def fetch(command, openalex):
    def run(*arguments, key="", **options):
        openalex.wait(1)  # between one command and the next
        arguments = (
            "fetch",
            "--api-url",
            openalex.url,
            *(() if "-o" in arguments else ("-o", "works.jsonl")),
            *arguments,
        )
        return command(*arguments, env={"OPENALEX_API_KEY": key}, **options)

    return run
