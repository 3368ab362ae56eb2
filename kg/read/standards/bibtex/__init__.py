"""What the fields of BibTeX and biblatex mean."""
