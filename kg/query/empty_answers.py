"""Why an answer is empty: the graph lacks something, or a filter leaves everything out."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from kg.model.namespaces import PREFIXES
from kg.query.display import shorten
from kg.query.filling import FilledQuery
from kg.query.lookup import NO_NODE
from kg.query.messages import Message, Setting, joined
from kg.query.results import Engine
from kg.query.saved import Query, Role
from kg.query.sparql import tree
from kg.query.sparql.parsing import parse
from kg.query.terms import is_iri

_HUGE_CAP = "1000000"
_IN_DATABASES = "OpenAlex records have them, and so do exports from Scopus and Web of Science if you tick that field."
_OFTEN_LACKING = {
    "cito:cites": ("citations", _IN_DATABASES),
    "dcterms:accessRights": ("open-access data", _IN_DATABASES),
    "dcterms:subject": ("tagged concepts", "OpenAlex records supply those."),
    "fabio:hasSubjectTerm": ("topics", "OpenAlex records supply those."),
    "frapo:isFundedBy": ("funders", _IN_DATABASES),
    "kg:Country": ("affiliations that name a country", _IN_DATABASES),
    "kg:Keyword": ("keywords to count", "If its works have some, an earlier version made it: build it again."),
    "kg:citedByCount": ("citation counts", _IN_DATABASES),
    "kg:isRetracted": ("work marked as retracted", "Not every export says which are."),
    "pro:relatesToOrganization": ("affiliations that name an organisation", _IN_DATABASES),
}


def reasons_for_no_rows(filled: FilledQuery, run: Engine) -> list[str]:
    if lacking := [*_lacking(filled.query, run)]:
        return lacking
    # A name that was not found has a note of its own.
    return [] if NO_NODE in filled.things().values() else _settings_to_blame(filled, run)


def _lacking(query: Query, run: Engine) -> Iterator[str]:
    """What the graph lacks: of a saved query's `needs`, or of the terms in any other query."""
    for name in query.header("needs").split() if query.name else _vocabulary_terms(query.text):
        prefix, _, local = name.partition(":")
        if prefix not in PREFIXES or not is_iri(iri := PREFIXES[prefix] + local):
            continue
        if run(f"ASK {{ {{ ?s <{iri}> ?o }} UNION {{ ?s ?p <{iri}> }} UNION {{ <{iri}> ?p ?o }} }}"):
            continue
        if name in _OFTEN_LACKING:
            yield f"This graph has no {_OFTEN_LACKING[name][0]}. {_OFTEN_LACKING[name][1]}"
        else:
            yield f"Nothing in this graph uses {name}."


def _settings_to_blame(filled: FilledQuery, run: Engine) -> list[str]:
    """The filters and caps without which there would be rows, or else the reason that the query's header gives."""
    query, terms = filled.query, filled.terms
    caps = [name for name in terms if query.parameters[name].role is Role.CAP]
    narrowing = [name for name in terms if name in caps or query.parameters[name].is_filter]

    def has_rows_without(names: Iterable[str]) -> bool:
        kept = {name: term for name, term in terms.items() if name not in names}
        lifted = {name: _HUGE_CAP for name in caps if name in names}
        return len(run(replace(filled, terms=kept | lifted).sparql)) > 0

    if not query.name or not (narrowing and has_rows_without(narrowing)):
        return [query.header("empty")] if query.header("empty") else []
    blamed = [name for name in narrowing if len(narrowing) == 1 or has_rows_without([name])][:1] or narrowing
    settings = joined((Setting(name, filled.typed[name].strip()) for name in blamed), " and ")
    return [Message("There are rows, but ", *settings, f" {'leave' if blamed[1:] else 'leaves'} them all out.")]


def _vocabulary_terms(sparql: str) -> list[str]:
    names = (shorten(iri.value) for iri in tree.find(parse(sparql), tree.Iri))
    return [name for name in dict.fromkeys(names) if not name.startswith("xsd:") and not name.endswith(":")]
