"""Whether two mentions are one person."""
