"""The things that an identifier names, in any of its usual forms."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from kg.query.display import expand
from kg.query.results import Engine
from kg.query.terms import is_iri, sparql_string
from kg.values import identifiers

_DOI_WITHIN = re.compile(rf"{identifiers.DOI_PREFIX}/[^\s?#]+")
_MOST_PARTS_AFTER_A_DOI = 3  # as in ".../10.1002/asi.1234/abstract"


def iris_for(text: str) -> list[str]:
    """The IRIs that the text may stand for, the likeliest first."""
    text = text[1:-1] if text.startswith("<") and text.endswith(">") else text
    iris = []
    for form in (text, expand(text)):
        doi, orcid = identifiers.doi(form), identifiers.orcid(form.removesuffix("."))
        iris += [doi and identifiers.doi_iri(name) for name in (doi, identifiers.tidy_doi(doi))]
        iris += [orcid and identifiers.ORCID_BASE + orcid, identifiers.ror(form), identifiers.openalex(form)]
        iris += [identifiers.wikidata(form), identifiers.dblp(form)]
    other_scheme = re.sub("^http(s?):", lambda scheme: "http:" if scheme[1] else "https:", text)
    within = map(identifiers.doi_iri, _dois_within(text))
    return list(filter(is_iri, dict.fromkeys([*iris, expand(text), other_scheme, *within])))


def identified(text: str, run: Engine) -> Iterator[list[str]]:
    """The things that each reading of the text names, the likeliest reading first."""

    def nodes(pattern: str) -> list[str]:
        return sorted(str(row["node"]) for row in run(f"SELECT DISTINCT ?node {{ {pattern} FILTER isIRI(?node) }}"))

    for iri in iris_for(text):
        is_linked = f"[] ?property <{iri}> FILTER (?property NOT IN (owl:sameAs, skos:exactMatch))"
        yield [iri] * bool(run(f"ASK {{ {{ <{iri}> a [] }} UNION {{ {is_linked} }} }}"))
        yield nodes(f"<{iri}> owl:sameAs ?node")
        yield nodes(f"{{ ?node owl:sameAs <{iri}> }} UNION {{ ?node skos:exactMatch <{iri}> }}")
    for paths, codes in _codes(text):
        if wanted := [f"{{ ?node {path} {sparql_string(code)} }}" for path in paths.split() for code in codes if code]:
            yield nodes(" UNION ".join(wanted))


def _dois_within(text: str) -> Iterator[str]:
    """A publisher's address may go on after the DOI, and a sentence may end after it."""
    if found := _DOI_WITHIN.search(unquote(text)):
        name = re.sub(r"(?:\.pdf|\.html?|\.full|\.abstract)?[.,;\"'”’>\]]*$", "", found[0])
        for _ in range(_MOST_PARTS_AFTER_A_DOI + 1):
            yield from filter(None, map(identifiers.doi, (name, name.removesuffix(")"))))
            name = name.rpartition("/")[0]


def _codes(text: str) -> Iterator[tuple[str, list[str]]]:
    bare = text.removesuffix(".")
    yield "prism:doi", [text, *_dois_within(text)]
    yield "fabio:hasPubMedId", [identifiers.pmid(bare)]
    yield (
        "fabio:hasPubMedCentralId",
        [identifiers.pmcid(re.sub(r"(?i)^PMCID:?\s*", "", bare)) * ("pmc" in text.lower())],
    )
    yield "fabio:hasArXivId", [identifiers.arxiv(bare)]
    yield "prov:wasDerivedFrom/dcterms:identifier dcterms:identifier", list({text, text.lower()})
    # Eight digits may be a PubMed id, so an ISSN comes last, and never after "PMID".
    if not re.match("pmid|http", text, re.I):
        issns, isbns = identifiers.issns(text), identifiers.isbns(text)
        yield "prism:issn fabio:hasIssnL prism:isbn", [*issns, *isbns]
        yield "dcterms:identifier", [*(f"issn:{each}" for each in issns), *(f"isbn:{each}" for each in isbns)]
