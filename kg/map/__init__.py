"""The only code that knows the vocabulary: one mapper for each kind of thing."""
