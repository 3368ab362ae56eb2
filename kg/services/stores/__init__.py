"""Other people's triple stores: putting a graph into one, and querying it there."""
