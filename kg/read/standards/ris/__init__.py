"""What the tags of RIS mean."""
