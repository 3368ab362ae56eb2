"""Which names are one institution, funder or publisher."""
