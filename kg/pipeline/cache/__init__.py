"""What makes a rebuild cheap. Nothing here is needed: it may be deleted or damaged, and the build gives the same."""
