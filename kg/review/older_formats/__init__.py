"""All that knows how the files of earlier releases differ from today's. Its tests have a build of each."""
