"""The filters that every ranking, network and export takes: by year, type and source database."""

from dataclasses import dataclass

from kg.errors import QueryError
from kg.model.namespaces import PREFIXES
from kg.model.records import Kind
from kg.query.display import printable
from kg.query.saved import did_you_mean
from kg.query.terms import quoted


@dataclass(frozen=True)
class Filters:
    min_year: int | None = None
    max_year: int | None = None
    type: str | None = None
    source: str | None = None  # a database, as a record's `dc:source` names it, in any case

    def __bool__(self) -> bool:
        return self != Filters()

    def pattern(self) -> str:
        """SPARQL that keeps each `?work` that passes, once. It is empty if no filter is set."""
        parts = []
        if self.min_year is not None or self.max_year is not None:
            bounds = (">=", self.min_year), ("<=", self.max_year)
            tests = (f"?year {sign} {int(year)}" for sign, year in bounds if year is not None)
            parts.append(f"?work kg:year ?year FILTER ({' && '.join(tests)})")
        if self.type is not None:
            parts.append(f"?work a <{class_iri(self.type)}> .")
        if self.source is not None:
            is_named = f"LCASE(?source) = LCASE({quoted(self.source)})"
            parts.append(f"?work prov:wasDerivedFrom ?record . ?record dc:source ?source FILTER ({is_named})")
        return f"{{ SELECT DISTINCT ?work {{ {' '.join(parts)} }} }}" if parts else ""


def class_iri(text: str) -> str:
    """The FaBiO class that a person means by "JournalArticle", "journal article" or "fabio:JournalArticle"."""
    classes = {kind.value.removeprefix("fabio:").lower(): kind.value.removeprefix("fabio:") for kind in Kind}
    name = "".join(filter(str.isalpha, text.removeprefix(PREFIXES["fabio"]).removeprefix("fabio:")))
    if name.lower() not in classes:
        suggestion = did_you_mean(name, classes.values())
        raise QueryError(
            f"There is no type '{printable(text)}'.{suggestion} Choose from {', '.join(sorted(classes.values()))}."
        )
    return PREFIXES["fabio"] + classes[name.lower()]
