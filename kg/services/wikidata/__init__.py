"""`kg link`: finds the graph's things in Wikidata, and writes the links to a file beside the graph."""
