"""Asking questions of a built graph: saved queries, their parameters, the store and the results."""
