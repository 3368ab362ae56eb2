"""A query's text with its grlc header and parameters, and where such texts come from."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, lru_cache
from pathlib import Path

from kg import resources
from kg.errors import InputError, QueryError
from kg.paths import user_path
from kg.query.display import did_you_mean, printable
from kg.query.filter_pattern import CHOICES, FILTER_TYPES, SUBJECTS, filter_pattern

_PARAMETER = re.compile(r"[?$]_(?P<optional>_)?(?P<name>[^\W_]+)(?:_(?P<type>iri|integer|number|literal))?")
# This comment marks where the filters go. A filter that is not given adds nothing to the query, so it costs nothing.
_FILTERS = re.compile(r"#\+ filters: *(\?\w+)\s*")
_COMMENT = re.compile(r"#[^\r\n]*")
_CAP = re.compile("max[A-Z][a-z]+")
ALL_ROWS = "all"  # as a limit


class Role(Enum):
    """What a parameter's value does in its query."""

    VALUE = auto()
    CHOICE = auto()  # It is one of the few types or sources that the graph has.
    CAP = auto()  # It leaves out the works that have more of something, as maxAuthors does.
    LIMIT = auto()
    SERVICE = auto()  # It is the address of another server.


@dataclass(frozen=True)
class Parameter:
    name: str
    type: str
    default: str | None
    required: bool
    role: Role = Role.VALUE
    is_filter: bool = False  # `#+ filters:` gives the query this parameter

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

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        """`?_name` is required unless the header has its default, and `?__name` stays unbound unless given."""
        defaults, found, previous = self._defaults(), dict[str, Parameter](), ""
        for between, token in _pieces(self.text):
            if any(map(_FILTERS.fullmatch, _COMMENT.findall(between))):
                found |= {name: _filter(name, defaults.get(name)) for name in FILTER_TYPES if name not in found}
            if marked := _PARAMETER.fullmatch(token):
                name, type_ = marked["name"], marked["type"] or "literal"
                required = not marked["optional"] and name not in defaults
                role = Role.SERVICE if previous in ("SERVICE", "SILENT") else _role(name, type_, name in defaults)
                found[name] = Parameter(name, type_, defaults.get(name), required, role)
            previous = token.upper()
        # A query may read the filter by year or source as well. But its own `concept` is its subject, and no filter.
        if any(parameter.is_filter for parameter in found.values()):
            found |= {name: _filter(name, defaults.get(name)) for name in FILTER_TYPES if name not in SUBJECTS}
        if "limit" in defaults:
            found["limit"] = Parameter("limit", "integer", defaults["limit"], False, Role.LIMIT)
        return dict(sorted(found.items(), key=lambda item: not item[1].required))

    @property
    def default_limit(self) -> str:
        """The number after each LIMIT that the parameter `limit` replaces. It is empty if there is none."""
        return self._defaults().get("limit", "")

    @property
    def usage(self) -> str:
        """The parameters as they are typed, with one word for all the filters."""
        return " ".join(
            dict.fromkeys("[FILTERS]" if each.is_filter else each.usage for each in self.parameters.values())
        )

    def filled(self, terms: Mapping[str, str]) -> str:
        """The text with these RDF terms in place of its parameters."""
        filters = {name: terms[name] for name, each in self.parameters.items() if each.is_filter and name in terms}
        # SPARQL allows no variable after LIMIT, so there the default number stands for the parameter.
        default_limit = self.default_limit

        def with_filters(comment: re.Match[str]) -> str:
            return filter_pattern(marked[1], filters) if (marked := _FILTERS.fullmatch(comment[0])) else comment[0]

        gaps, words = [], list[str]()
        for between, token in _pieces(self.text):
            gaps.append(_COMMENT.sub(with_filters, between))
            before = [word.upper() for word in words[-2:]]
            if (marked := _PARAMETER.fullmatch(token)) and marked["name"] in terms:
                token = f" {terms[marked['name']]} "
                # BOUND takes only a variable, so a term cannot stand in it.
                if before == ["BOUND", "("]:
                    words[-2], token = "", "true"
            elif token == default_limit and before[-1:] == ["LIMIT"]:
                token = terms.get("limit", token)
                if token == ALL_ROWS:
                    words[-1], token = "", ""
            words.append(token)
        return "".join(gap + word for gap, word in zip(gaps, words, strict=True))

    def _defaults(self) -> dict[str, str]:
        block = re.search(r"^#\+ defaults:.*\n((?:#\+\s+- .*\n)*)", self.text, re.M)
        lines = re.findall(r"- (\w+):(.*)", block[1] if block else "")
        return {name: re.sub(r"""^(["'])(.*)\1$""", r"\2", value.strip()) for name, value in lines}


def _filter(name: str, default: str | None) -> Parameter:
    role = Role.CHOICE if name in CHOICES else Role.VALUE
    return Parameter(name, FILTER_TYPES[name], default, False, role, is_filter=True)


def _role(name: str, type_: str, has_default: bool) -> Role:
    """An IRI is chosen by its name wherever it stands. Text is taken as it is, unless it is for a filter."""
    if name in CHOICES and type_ == FILTER_TYPES[name] == "iri":
        return Role.CHOICE
    return Role.CAP if type_ == "integer" and has_default and _CAP.fullmatch(name) else Role.VALUE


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
