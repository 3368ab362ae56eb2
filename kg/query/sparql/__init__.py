"""SPARQL as a language: its grammar, its syntax tree, and what can be known of a query without running it."""
