"""Where each IRI leads that an earlier build published and this one does not."""
