"""Version 2 gave a table with only plain headings, such as "Title,Authors,Year", the format of a database's table.

Its records now have the format "table", and a verdict that names one by its former format still holds.
"""

_FORMER_FORMATS = ("scopus-csv", "pubmed-csv", "lens-csv", "ieee-csv", "zotero-csv", "web-of-science")

# An SQL expression for the formats under which a record may have been named
FORMER_FORMATS = f"if(format = 'table' AND key = '', {list(_FORMER_FORMATS)}, [])"


def is_renamed(old_format: str, old_key: str, new_format: str) -> bool:
    return new_format == "table" and old_format in _FORMER_FORMATS and not old_key
