"""What an entry inherits through `crossref` and `xdata`."""

from collections.abc import Mapping

from kg.model.problems import quoted
from kg.read.syntax.bibtex.entry import Entry
from kg.read.syntax.bibtex.syntax import Notice, Refusal
from kg.values import tex

# By key in lower case: the parent, or why there is none.
Parents = Mapping[str, Entry | Notice]

CYCLE = "crossref-cycle"
# Identifiers, pages, abstracts and the like describe the parent alone.
_SHARED_NAMES = """
    address author bookauthor booksubtitle booktitle city date day edition editor eissn howpublished institution isbn
    issn issue journal journaltitle langid language location mainsubtitle maintitle month number organization publisher
    school series shortjournal translator volume year
"""
_SHARED = frozenset(_SHARED_NAMES.split())
_NOT_IN_XDATA = {"arxiv", "arxivid", "biburl", "crossref", "doi", "ee", "eprint", "ids", "pmcid", "pmid", "xdata"}
_DATE_FIELDS = ("date", "year", "month", "day")
_SYNONYMS = {"address": "location", "location": "address", "journal": "journaltitle", "journaltitle": "journal"}
_WHOLES = ("book", "collection", "proceedings", "reference")


def references(entry: Entry) -> list[tuple[str, str]]:
    """The field and the key of each parent, the one that counts most first."""
    found = [("xdata", key) for key in reversed(entry.fields.get("xdata", "").split(","))]
    found.append(("crossref", entry.fields.get("crossref", "")))
    return [(field, key.strip("{} \t\n")) for field, key in found if key.strip("{} \t\n")]


def as_parent(entry: Entry) -> Entry:
    """The entry without the fields that no child can get."""
    kept = _SHARED | {"title", "subtitle", "crossref", "xdata"}
    fields = {
        name: " ".join(text.split()) for name, text in entry.fields.items() if name in kept or entry.type == "xdata"
    }
    return Entry(
        entry.type,
        entry.key,
        fields,
        {name: found for name, found in entry.notices.items() if found and name in fields},
    )


def inherit(entry: Entry, parents: Parents) -> None:
    for field, key in references(entry):
        missing = "unknown-crossref", f"no entry has the key {quoted(key)}, so nothing is inherited from it"
        parent = parents.get(key.lower(), missing)
        if isinstance(parent, Entry):
            _fill(entry, parent, is_xdata=field == "xdata")
            if field == "crossref":
                entry.fields[field] = parent.key
        elif parent[0] == CYCLE:
            raise Refusal(*parent)
        else:
            entry.notices.setdefault(field, []).append(parent)
    entry.take("xdata")


def _fill(child: Entry, parent: Entry, is_xdata: bool) -> None:
    if is_xdata:
        offered = {name: text for name, text in parent.fields.items() if name not in _NOT_IN_XDATA}
        if "doi.org/" in offered.get("url", ""):
            del offered["url"]
    else:
        offered = _titles(child, parent) | {name: text for name, text in parent.fields.items() if name in _SHARED}
    # A month that belongs to another year would make a date that nobody gave.
    own_year = tex.to_text(child.fields.get("date") or child.fields.get("year", ""))
    if own_year and ("date" in child.fields or own_year != tex.to_text(offered.get("year", ""))):
        offered = {name: text for name, text in offered.items() if name not in _DATE_FIELDS}
    for name, text in offered.items():
        if name not in child.fields and _SYNONYMS.get(name) not in child.fields:
            child.fields[name] = text
            if name in parent.notices:
                child.notices[name] = list(parent.notices[name])


def _titles(child: Entry, parent: Entry) -> dict[str, str]:
    """The parent's title, under the name that it has for the child."""
    titles: dict[str, str] = {name: parent.fields[name] for name in ("title", "subtitle") if name in parent.fields}
    if parent.type == "periodical":
        return {"journal": titles["title"]} if "title" in titles else {}
    if parent.type.startswith("mv"):
        return {f"main{name}": text for name, text in titles.items()}
    # BibTeX's own @inbook has no title but its book's.
    own = titles if "title" not in child.fields and child.type in (parent.type, "inbook") else {}
    if parent.type not in _WHOLES and child.type == parent.type:
        return own
    return own | {f"book{name}": text for name, text in titles.items()}
