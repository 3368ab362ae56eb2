"""The two SPARQL engines, and the choice between them."""
