"""One search, for the explorer, `kg query search` and every name that is typed as a parameter."""
