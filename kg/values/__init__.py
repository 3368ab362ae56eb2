"""Rules for single values: text, TeX, names, dates and identifiers. A parser gives "" for what is not valid."""
