"""`kg serve`: a read-only SPARQL endpoint, and an explorer whose pages are saved queries plus templates."""
