"""Each section asks saved queries, and gives tables and figures with their captions."""
