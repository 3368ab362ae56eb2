"""The spreadsheets in which verdicts stand: reading and checking their rows, and listing pairs for review."""
