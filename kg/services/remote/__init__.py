"""What every command that talks to a server shares: manners, retries and a SPARQL client."""
