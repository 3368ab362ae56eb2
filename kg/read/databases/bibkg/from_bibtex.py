"""The BibTeX that `kg export works` writes."""

import re

from kg.model.listing import Listing
from kg.model.problems import Log
from kg.model.records import Contributor
from kg.read.databases.bibkg.record import PLAIN_TEXTS, Stated, apply, keywords_in, person
from kg.read.fields.draft import Draft
from kg.read.standards.bibtex.names import contributors
from kg.read.standards.bibtex.record import read_entry
from kg.read.syntax.bibtex.entry import Entry
from kg.values import tex
from kg.values.tex_escapes import unescaped
from kg.values.text import clean

_FIELDS = {
    **{name: (name,) for name in ("title", "series", "volume", "edition", "isbn", "issn", "pmid", "pmcid")},
    **{name: (name,) for name in ("keywords", "sources")},
    **{name: declared.bibtex[:1] for name, declared in PLAIN_TEXTS.items()},
    "venue": ("journal", "booktitle"),
    "issue": ("number",),
    "publisher": ("publisher", "institution", "school"),
    "place": ("address",),
    "accessions": ("identifiers",),
}
_ROLES = {"authors": "author", "editors": "editor", "translators": "translator"}
_BRACE_OR_SEPARATOR = re.compile(r"[{}]| and |, ")
_MORE = " and others"
_ENCODED_IN_DOI = {"%7B": "{", "%7D": "}", "%5C": "\\"}


def is_own(entry: Entry) -> bool:
    return "bibkg" in entry.fields


def read(entry: Entry, log: Log) -> Draft:
    fields = entry.fields
    texts = {name: _text(source) for name, names in _FIELDS.items() if (source := entry.take(*names))}
    texts["doi"] = re.sub("|".join(_ENCODED_IN_DOI), lambda code: _ENCODED_IN_DOI[code[0]], entry.take("doi"))
    first, _, last = entry.take("pages").partition("--")
    texts["first_page"], texts["last_page"] = _text(first), _text(last)
    if fields.get("archiveprefix") == "arXiv":
        texts["arxiv"] = _text(entry.take("eprint"))
    if fields.get("note") == "Retracted":
        texts["retracted"] = entry.take("note")
    if f" and {fields.get('author', '')}".endswith(_MORE):
        texts["more_authors"] = _MORE
    people = {role: _people(entry.take(name)) for role, name in _ROLES.items()}
    entry.take("bibkgid")  # The listing has it too.
    listing, urls = Listing.of(_text(entry.take("bibkg"))), entry.take("url").split()
    stated = Stated(listing, texts, people, keywords_in(texts.get("keywords", "")), urls)
    return apply(stated, read_entry(entry, log), "bibkg-bibtex", log)


def _text(source: str) -> str:
    """TeX that bibkg did not write is the user's, and is decoded like any other."""
    source = clean(source)
    is_braced = source.startswith("{") and source.endswith("}")
    text = unescaped(source)
    if text is None and is_braced:
        text = unescaped(source[1:-1])
    return tex.to_text(source) if text is None else text


def _people(source: str) -> list[Contributor]:
    found: list[Contributor] = []
    for name in filter(None, _outside_braces(clean(source), " and ")):
        parts = _outside_braces(name, ", ")
        if len(parts) == 1 and name.startswith("{"):
            found.append(Contributor(_text(name), corporate=True))
        elif len(parts) in (2, 3):
            found.append(person(_text(parts[0]), _text(parts[-1]), _text("".join(parts[1:-1]))))
        else:
            found += contributors(name)[0]
    return found


def _outside_braces(source: str, separator: str) -> list[str]:
    """Splits at the separators that no brace encloses."""
    if "{" not in source:
        return source.split(separator)
    parts, depth, start = [], 0, 0
    for token in _BRACE_OR_SEPARATOR.finditer(source):
        depth += (token[0] == "{") - (token[0] == "}")
        if not depth and token[0] == separator:
            parts.append(source[start : token.start()])
            start = token.end()
    return [*parts, source[start:]]
