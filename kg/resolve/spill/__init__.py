"""What waits on disk between the stages: whole records in files, and narrow rows in DuckDB."""
