"""Rules for single values. Each returns the normal form, or "" for what is not valid."""
