"""Figures as SVG. Nothing here knows the graph."""
