"""BibTeX, tagged lines, tables, JSON and XML to raw fields. Nothing here knows a database."""
