"""A query's text with its grlc header and parameters, and where such texts come from."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from kg import resources
from kg.errors import InputError, QueryError
from kg.paths import user_path
from kg.query.display import did_you_mean, printable
from kg.query.filter_pattern import FILTER_TYPES, filter_pattern

_PARAMETER = re.compile(r"[?$]_(?P<optional>_)?(?P<name>[^\W_]+)(?:_(?P<type>iri|integer|number|literal))?")
# This comment marks where the filters go. A filter that is not given adds nothing to the query, so it costs nothing.
_FILTERS = re.compile(r"#\+ filters: *(\?\w+)\s*")
_COMMENT = re.compile(r"#[^\r\n]*")


@dataclass(frozen=True)
class Parameter:
    name: str
    type: str
    default: str | None
    required: bool

    @property
    def usage(self) -> str:
        setting = f"{self.name}={self.default or '...'}"
        return setting if self.required else f"[{setting}]"


@dataclass(frozen=True)
class Query:
    text: str
    name: str = ""

    def header(self, key: str) -> str:
        found = re.search(rf"^#\+ {key}:(.*)", self.text, re.M)
        return found[1].strip() if found else ""

    @property
    def parameters(self) -> dict[str, Parameter]:
        """`?_name` is required unless the header has its default, and `?__name` stays unbound unless given."""
        block = re.search(r"^#\+ defaults:.*\n((?:#\+\s+- .*\n)*)", self.text, re.M)
        lines = re.findall(r"- (\w+):(.*)", block[1] if block else "")
        defaults = {name: re.sub(r"""^(["'])(.*)\1$""", r"\2", value.strip()) for name, value in lines}
        found: dict[str, Parameter] = {}
        for between, token in _pieces(self.text):
            if any(map(_FILTERS.fullmatch, _COMMENT.findall(between))):
                found |= {key: Parameter(key, type_, defaults.get(key), False) for key, type_ in FILTER_TYPES.items()}
            if marked := _PARAMETER.fullmatch(token):
                name = marked["name"]
                required = not marked["optional"] and name not in defaults
                found[name] = Parameter(name, marked["type"] or "literal", defaults.get(name), required)
        if "limit" in defaults:
            found["limit"] = Parameter("limit", "integer", defaults["limit"], required=False)
        return dict(sorted(found.items(), key=lambda item: not item[1].required))

    def filled(self, terms: Mapping[str, str]) -> str:
        """The text with these RDF terms in place of its parameters."""
        # SPARQL allows no variable after LIMIT, so there the default number stands for the parameter.
        limit = self.parameters.get("limit")

        def with_filters(comment: re.Match[str]) -> str:
            return filter_pattern(marked[1], terms) if (marked := _FILTERS.fullmatch(comment[0])) else comment[0]

        gaps, words = [], list[str]()
        for between, token in _pieces(self.text):
            gaps.append(_COMMENT.sub(with_filters, between))
            before = [word.upper() for word in words[-2:]]
            if (marked := _PARAMETER.fullmatch(token)) and marked["name"] in terms:
                token = f" {terms[marked['name']]} "
                # BOUND takes only a variable, so a term cannot stand in it.
                if before == ["BOUND", "("]:
                    words[-2], token = "", "true"
            elif limit and token == limit.default and before[-1:] == ["LIMIT"]:
                token = terms.get("limit", token)
            words.append(token)
        return "".join(gap + word for gap, word in zip(gaps, words, strict=True))


@lru_cache(maxsize=256)
def _pieces(sparql: str) -> list[tuple[str, str]]:
    """Each token, after the comments and white space before it. The last token is empty."""
    # Lark is imported late, so that an engine's process can start meanwhile.
    from kg.query.sparql.parsing import tokens

    pieces, end = [], 0
    for token in tokens(sparql):
        pieces.append((sparql[end : token.start_pos], str(token)))
        end = token.end_pos or 0
    return [*pieces, (sparql[end:], "")]


def saved_names() -> list[str]:
    return sorted(_saved_files())


def saved_query(name: str) -> Query:
    if name not in (files := _saved_files()):
        suggestion = did_you_mean(name, files)
        raise QueryError(f"No saved query is named '{printable(name)}'.{suggestion} `kg queries` lists them.")
    return Query(_read(files[name]), name)


def _saved_files() -> dict[str, Path]:
    """Ours, and those in the folders that KG_QUERIES names. The explorer relies on ours, so they keep their names."""
    files = {path.stem: path for path in resources.folder("queries").glob("*.rq")}
    for folder in map(user_path, filter(None, os.environ.get("KG_QUERIES", "").split(os.pathsep))):
        if not folder.is_dir():
            raise InputError(f"KG_QUERIES names {folder}, which is no folder.")
        for path in folder.glob("[!.]*.rq"):
            if not files.setdefault(path.stem, path).samefile(path):
                raise InputError(f"There is a saved query named '{path.stem}' already. Rename {path}.")
    return files


def find_query(source: str | os.PathLike[str]) -> Query:
    """The query that a saved query's name, a file's path or SPARQL text stands for, tried in that order."""
    if isinstance(source, str):
        source = os.path.expanduser(source)
        if source in saved_names():
            return saved_query(source)
        if not os.path.exists(source) or os.path.isdir(source):
            if re.search("[{<]", source):
                return Query(source)
            if not source.endswith((".rq", ".sparql")):
                return Query(source) if re.search(r"\s", source) else saved_query(source)
    return Query(_read(source))


def _read(source: str | os.PathLike[str]) -> str:
    try:
        return user_path(source).read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InputError(f"Cannot read {source}: {error.strerror}.") from error
    except UnicodeError as error:
        raise InputError(f"{source} is not UTF-8 text.") from error
