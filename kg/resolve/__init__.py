"""The machinery that applies the rules of `kg.match` to a whole collection."""
