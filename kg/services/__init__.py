"""Other people's servers: OpenAlex, Wikidata and triple stores."""
