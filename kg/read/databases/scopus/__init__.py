"""Scopus."""
