"""Whether two works, people, organisations, venues or references are one. Nothing here runs SQL or workers."""
