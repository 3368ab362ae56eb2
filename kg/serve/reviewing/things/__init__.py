"""What can be corrected on the page of one thing."""
