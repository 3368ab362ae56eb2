"""The filters that every ranking, network and export takes: by year, type and source database."""

from dataclasses import dataclass

from kg.errors import QueryError
from kg.model.namespaces import PREFIXES
from kg.model.records import Kind
from kg.query.display import printable
from kg.query.filter_pattern import filter_pattern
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

    def pattern(self, variable: str = "?work") -> str:
        """SPARQL that keeps each work that passes, once. It is empty if no filter is set."""
        years = {"minYear": self.min_year, "maxYear": self.max_year}
        terms = {name: str(int(year)) for name, year in years.items() if year is not None}
        if self.type is not None:
            terms["type"] = f"<{class_iri(self.type)}>"
        if self.source is not None:
            terms["source"] = quoted(self.source)
        return filter_pattern(variable, terms)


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
