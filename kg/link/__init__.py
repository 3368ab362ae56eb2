"""Decides which records are one thing, and what each thing's IRI is."""
