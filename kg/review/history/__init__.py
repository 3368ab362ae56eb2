"""What one build remembers of the last, and which of its records are those that the last one read."""
