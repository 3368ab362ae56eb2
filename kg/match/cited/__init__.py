"""Whether a reference means a work."""
