"""Answers a query on any engine: its parameters become RDF terms, and an empty answer gets its reason."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace

from kg.errors import QueryError, ServiceError
from kg.model.namespaces import PREFIXES
from kg.query import lookup, wikidata_endpoints
from kg.query.display import did_you_mean, printable, shorten
from kg.query.earlier_models import notes_on_earlier_model
from kg.query.filter_pattern import FILTER_TYPES, with_counts_at_source
from kg.query.filters import absent_values, filter_term
from kg.query.keywords import find_keyword
from kg.query.results import Engine, Result
from kg.query.saved import Parameter, Query
from kg.query.search.entries import IndexFor, asking
from kg.query.search.identified import iris_for
from kg.query.search.works import ranked
from kg.query.sparql import tree
from kg.query.sparql.datatypes import UNKNOWN, Kinds
from kg.query.sparql.hints import hints
from kg.query.sparql.parsing import parse
from kg.query.terms import is_iri, quoted
from kg.query.totals import rows_without_limit

_NUMBERS = {
    "integer": ("a whole number", re.compile(r"-?[0-9]{1,18}")),
    "number": ("a number", re.compile(r"-?[0-9]{1,18}(?:\.[0-9]{1,18})?")),
}
_CAPS = "maxAuthors", "maxInstitutions", "maxCountries"
# What makes each filter or cap leave nothing out: no value, or a huge one
_LIFTED = dict.fromkeys(FILTER_TYPES, "") | dict.fromkeys(_CAPS, "1000000")
_HAS_HIERARCHY = "ASK { { ?class wdt:P279 [] } UNION { ?concept skos:broader [] ; a skos:Concept } }"
_DELIMITERS = '"<>'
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


def answer(
    query: Query,
    given: Mapping[str, object],
    run: Engine,
    index_for: IndexFor | None = None,
    kinds_of: Callable[[str], Kinds] = lambda property: UNKNOWN,
) -> Result:
    """Fill in the parameters, looking names up through `run`, and run the query."""
    settings = {parameter.name: text for parameter, text in _settings(query, given) if parameter.type == "iri"}
    if settings.get("endpoint") != wikidata_endpoints.NAME:
        return _answer(query, given, run, index_for, kinds_of)
    preferred, fallback = ({**given, "endpoint": service.main} for service in wikidata_endpoints.services())
    try:
        return _answer(query, preferred, run, index_for, kinds_of)
    except ServiceError:
        return _answer(query, fallback, run, index_for, kinds_of)


def _answer(
    query: Query, given: Mapping[str, object], run: Engine, index_for: IndexFor | None, kinds_of: Callable[[str], Kinds]
) -> Result:
    terms, notes = {}, []
    index_for = index_for or asking(run)
    climbs_classes = "wdt:P279" in query.text
    kinds = lookup.KINDS_WITH_CLASSES if climbs_classes or "skos:broader" in query.text else lookup.KINDS
    filters = {}
    for parameter, text in _settings(query, given):
        if _is_type_or_source(parameter, query):
            filters[parameter.name], terms[parameter.name] = text, filter_term(parameter.name, text, run)
            continue
        terms[parameter.name], note = _term(parameter, text, run, kinds, index_for)
        notes += [note] if note else []
    if query.name == "search":
        query, notes = ranked(query, str(given["text"]), run, index_for)
    result = run(sparql := _filled(query, terms))
    notes += hints(parse(sparql), kinds_of)
    # A query that only counts gives one row even if no work passes.
    absent = absent_values(filters, run) if len(result) <= 1 else []
    notes += [*absent, *notes_on_earlier_model(query, run)]
    if climbs_classes and query.name and not run(_HAS_HIERARCHY):
        notes.append("This graph has no hierarchy of concepts. A new build adds one, and `kg link` adds Wikidata's.")
    if "limit" in terms and len(result) >= (limit := int(terms["limit"])):
        if (total := rows_without_limit(sparql, limit, run)) > len(result):
            result.total = total
            notes.append(f"These are {len(result):,} of {total:,} rows. Give limit={total} for all.")
    elif not len(result) and not absent:
        is_known = f"<{lookup.NO_NODE}>" not in terms.values()
        notes += [*_reasons(query, run)] or (_settings_to_blame(query, terms, run) if is_known else [])
    result.notes += notes if notes or len(result) else ["Nothing matches."]
    return result


def _settings(query: Query, given: Mapping[str, object]) -> Iterator[tuple[Parameter, str]]:
    parameters = query.parameters
    subject = query.name or "The query"
    usage = " ".join(parameter.usage for parameter in parameters.values()) or "no parameters"
    for name in given:
        if name not in parameters:
            suggestion = did_you_mean(name, parameters)
            raise QueryError(f"{subject} has no parameter '{printable(name)}'.{suggestion} It takes {usage}")
    for name, parameter in parameters.items():
        if (value := parameter.default if given.get(name) is None else given[name]) is not None:
            yield parameter, str(value)
        elif parameter.required:
            raise QueryError(f"{subject} needs {name}=... It takes {usage}")


def _is_type_or_source(parameter: Parameter, query: Query) -> bool:
    """In a query without filters, a `source` may be any text, which is then taken as it is."""
    if parameter.name == "source":
        return parameter.type == "literal" and FILTER_TYPES.keys() <= query.parameters.keys()
    return (parameter.name, parameter.type) == ("type", "iri")


def _filled(query: Query, terms: Mapping[str, str]) -> str:
    return (replace(query, text=with_counts_at_source(query.text)) if "source" in terms else query).filled(terms)


def _term(
    parameter: Parameter, text: str, run: Engine, kinds: dict[str, lookup.Kind], index_for: IndexFor
) -> tuple[str, str]:
    """The SPARQL for a parameter's value, and a note about it."""
    if parameter.type == "literal":
        return quoted(text), ""
    text = text.strip()
    if parameter.type == "iri":
        iris = iris_for(text)
        if parameter.name in kinds:
            iri, note = lookup.find(parameter.name, text, run, index_for, kinds)
            return f"<{iri or (iris[0] if iris else lookup.NO_NODE)}>", note
        if parameter.name == "keyword" and not (iris and text.startswith(("urn:", "http"))):
            return f"<{find_keyword(text, run)}>", ""
        if iris:
            return f"<{lookup.redirected(iris[0], run)}>", ""
        wanted = "an IRI or an identifier such as a DOI"
    elif parameter.name == "limit" and text.startswith("-"):
        wanted = "0 or more"
    else:
        wanted, pattern = _NUMBERS[parameter.type]
        if pattern.fullmatch(text):
            return text, ""
    raise QueryError(f"{parameter.name} must be {wanted}, not '{printable(text)}'.")


def _reasons(query: Query, run: Engine) -> Iterator[str]:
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


def _settings_to_blame(query: Query, terms: dict[str, str], run: Engine) -> list[str]:
    """The filters and caps without which there would be rows, or else the reason that the query's header gives."""
    lifted = {name: _LIFTED[name] for name in terms if name in _LIFTED and not query.parameters[name].required}

    def has_rows_without(names: Iterable[str]) -> bool:
        changed = terms | {name: lifted[name] for name in names}
        return len(run(_filled(query, {name: term for name, term in changed.items() if term}))) > 0

    if not query.name or not (lifted and has_rows_without(lifted)):
        return [query.header("empty")] if query.header("empty") else []
    blamed = [name for name in lifted if len(lifted) == 1 or has_rows_without([name])][:1] or list(lifted)
    settings = " and ".join(f"{name}={shorten(terms[name].strip(_DELIMITERS))}" for name in blamed)
    return [printable(f"There are rows, but {settings} {'leave' if blamed[1:] else 'leaves'} them all out.")]


def _vocabulary_terms(sparql: str) -> list[str]:
    names = (shorten(iri.value) for iri in tree.find(parse(sparql), tree.Iri))
    return [name for name in dict.fromkeys(names) if not name.startswith("xsd:") and not name.endswith(":")]
