"""Files to chunks, and chunks to records and located problems."""
