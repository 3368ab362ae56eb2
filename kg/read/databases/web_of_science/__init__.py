"""Web of Science. Each of its forms is turned into two-letter tags, and `record.to_record` maps those."""
