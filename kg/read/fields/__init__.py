"""Text to the fields of a record, by rules that all formats share."""
