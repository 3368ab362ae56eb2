"""CSL-JSON, as Zotero, pandoc and doi.org write it."""
