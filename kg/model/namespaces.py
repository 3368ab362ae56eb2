"""The prefixes that graphs are written with and that queries may use undeclared."""

# Subjects that have no Wikidata item have the same IRI in every graph.
PHRASES = "https://w3id.org/bibkg/phrase/"

PREFIXES = {
    "cito": "http://purl.org/spar/cito/",
    "co": "http://purl.org/co/",
    "dc": "http://purl.org/dc/elements/1.1/",
    "dcterms": "http://purl.org/dc/terms/",
    "fabio": "http://purl.org/spar/fabio/",
    "foaf": "http://xmlns.com/foaf/0.1/",
    "frapo": "http://purl.org/cerif/frapo/",
    "frbr": "http://purl.org/vocab/frbr/core#",
    "kg": "https://w3id.org/bibkg/ontology#",
    "org": "http://www.w3.org/ns/org#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "prism": "http://prismstandard.org/namespaces/basic/2.0/",
    "pro": "http://purl.org/spar/pro/",
    "prov": "http://www.w3.org/ns/prov#",
    "pso": "http://purl.org/spar/pso/",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "schema": "http://schema.org/",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "void": "http://rdfs.org/ns/void#",
    "wd": "http://www.wikidata.org/entity/",
    "wdt": "http://www.wikidata.org/prop/direct/",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}
# Tables show these too, and a query may use them. A graph's file does not declare them.
QUERY_PREFIXES = PREFIXES | {
    "dblp": "https://dblp.org/rec/",
    "doi": "https://doi.org/",
    "openalex": "https://openalex.org/",
    "orcid": "https://orcid.org/",
    "ror": "https://ror.org/",
}

# The path from a work to its authors' organisations, whether or not the record says whose each is
AUTHORS_ORGANIZATION = "(pro:isDocumentContextFor/pro:relatesToOrganization)|kg:authorOrganization"
