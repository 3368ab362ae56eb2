"""Which Wikidata concepts a work is really about: senses to leave out, and mentions to add."""
