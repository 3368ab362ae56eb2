"""The known faults of the two engines, each repaired by rewriting the query's syntax tree. table.py lists them."""
