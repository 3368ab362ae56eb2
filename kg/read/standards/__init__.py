"""What the fields of BibTeX, RIS, CSL and a plain table mean, whoever wrote the file."""
