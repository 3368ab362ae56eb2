"""The pairs that are worth a look, and what is shown of each."""
