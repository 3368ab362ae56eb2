"""All that knows how the files of earlier releases differ from today's. tests/released has a build of each."""
