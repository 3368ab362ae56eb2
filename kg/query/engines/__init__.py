"""The two SPARQL engines, each in a process of its own. sparq answers, and Oxigraph takes what sparq cannot hold."""
