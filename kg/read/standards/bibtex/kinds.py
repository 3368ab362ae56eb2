"""What kind of publication an entry is."""

from kg.model.records import Kind
from kg.read.fields.kinds import with_degree
from kg.read.syntax.bibtex.entry import Entry
from kg.read.syntax.bibtex.entry_types import KINDS
from kg.values.text import clean, fold


def classify(entry: Entry) -> tuple[Kind, tuple[str, ...]]:
    """The kind, and the types as the entry gives them."""
    kind = KINDS.get(entry.type, Kind.OTHER)
    subtypes = [entry.text(name) for name in ("type", "entrysubtype", "document_type") if name in entry.fields]
    if not subtypes:
        return kind, (clean(entry.type),)
    described = fold(" ".join(subtypes))
    # Zotero files every thesis as @phdthesis, and names the degree in `type`.
    kind = with_degree(kind, described)
    if described == "book chapter" and kind in (Kind.BOOK, Kind.JOURNAL_ARTICLE):
        kind = Kind.CHAPTER
    return kind, tuple(dict.fromkeys(filter(None, [clean(entry.type), *subtypes])))
