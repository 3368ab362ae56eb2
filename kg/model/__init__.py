"""Records, problems, namespaces, and how an IRI is minted."""
