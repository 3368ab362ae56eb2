"""Which journals, books, proceedings and series are one."""
