"""Which records are one work, and the merged record of each work."""
