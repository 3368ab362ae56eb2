"""Checks a graph against the SHACL shapes in `ontology/`, by turning each constraint into a query on the store."""
