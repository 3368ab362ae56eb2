"""What a build saves of its reasons, and the commands that read it."""
