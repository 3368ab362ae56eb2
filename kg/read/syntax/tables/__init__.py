"""CSV and tab-delimited text, also after a spreadsheet has saved it."""
