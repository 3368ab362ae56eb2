"""Tables of works: how a producer declares its columns, and what each field of a row means."""
