"""Whether two works, people or venues are one. Nothing here knows SQL, files or workers."""
