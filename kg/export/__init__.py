"""The graph for other tools: networks for VOSviewer and Gephi, and other RDF syntaxes."""
