"""What a person checks and corrects: evidence, close calls, decisions and redirects."""
