"""Which references mean one work."""
