"""`kg fetch`: downloads works from OpenAlex's API into JSON Lines. `kg.read.databases.openalex` reads them."""
