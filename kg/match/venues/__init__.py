"""Whether two names are one venue."""
