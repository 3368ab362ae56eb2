"""The formats that many producers write. Each reader joins a syntax to those producers."""
