"""A query's text with its grlc header and parameters, and where such texts come from."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from kg import resources
from kg.errors import InputError, QueryError
from kg.paths import user_path
from kg.query.display import printable
from kg.query.filter_pattern import FILTER_TYPES, filter_pattern

# Comments, strings and IRIs come first, so that nothing inside them is taken for one of the named tokens.
TOKEN = re.compile(
    r"""\#[^\r\n]* | <(?!=?[?$])[^\s<>"{}|^`]*>
    | \"\"\"(?:\\.|[^\\])*?\"\"\" | '''(?:\\.|[^\\])*?''' | "(?:\\.|[^\\"\n])*" | '(?:\\.|[^\\'\n])*'
    | [?$]_(?P<optional>_)?(?P<parameter>[^\W_]+)(?:_(?P<type>iri|integer|number|literal))?\b | [?$]\w+
    | (?P<prefix>\w[\w-]*):(?P<local>(?:[\w:%-]|\\.|\.(?=\w))*)
    | (?i:LIMIT)\s+(?P<limit>\d+) | \w+""",
    re.VERBOSE | re.DOTALL,
)
# This comment marks where the filters go. A filter that is not given adds nothing to the query, so it costs nothing.
_FILTERS = re.compile(r"#\+ filters: *(\?\w+)\s*")
_BOUND = re.compile(r"BOUND\s*\(\s*[?$]__?([^\W_]+)(?:_[a-z]+)?\s*\)", re.I)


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
        found = {}
        for token in TOKEN.finditer(self.text):
            if name := token["parameter"]:
                required = not token["optional"] and name not in defaults
                found[name] = Parameter(name, token["type"] or "literal", defaults.get(name), required)
            elif _FILTERS.fullmatch(token[0]):
                found |= {key: Parameter(key, type_, defaults.get(key), False) for key, type_ in FILTER_TYPES.items()}
        if "limit" in defaults:
            found["limit"] = Parameter("limit", "integer", defaults["limit"], required=False)
        return dict(sorted(found.items(), key=lambda item: not item[1].required))

    def filled(self, terms: Mapping[str, str]) -> str:
        """The text with these RDF terms in place of its parameters."""
        # SPARQL allows no variable after LIMIT, so there the default number stands for the parameter.
        limit = self.parameters.get("limit")

        def replace(token: re.Match[str]) -> str:
            if marked := _FILTERS.fullmatch(token[0]):
                return filter_pattern(marked[1], terms)
            if limit and token["limit"] and token["limit"] == limit.default:
                return f"LIMIT {terms.get('limit', limit.default)}"
            return f" {terms[token['parameter']]} " if token["parameter"] in terms else token[0]

        filled, end = [], 0
        for token in TOKEN.finditer(self.text):
            if token.start() < end:
                continue
            filled.append(self.text[end : token.start()])
            # BOUND takes only a variable, so a term cannot stand in it.
            asked = _BOUND.match(self.text, token.start())
            is_given = asked is not None and asked[1] in terms
            filled.append("(true)" if is_given else replace(token))
            end = asked.end() if asked and is_given else token.end()
        return "".join([*filled, self.text[end:]])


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


def did_you_mean(word: str, known: Iterable[str]) -> str:
    from difflib import get_close_matches

    spellings = {name.lower(): name for name in known}
    return "".join(f" Did you mean '{spellings[near]}'?" for near in get_close_matches(word.lower(), spellings, n=1))
