"""BibTeX and biblatex: text to blocks, and blocks to entries with their macros and parents filled in."""
