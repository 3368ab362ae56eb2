"""Crossref, whose JSON grew out of CSL."""
