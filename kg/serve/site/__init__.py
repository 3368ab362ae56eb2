"""A graph as a web site: static pages for any host, and the same paths in `kg serve`."""
