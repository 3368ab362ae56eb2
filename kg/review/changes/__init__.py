"""What has changed from one graph to the next.

`pairing.py` says which work has become which, and counts them. It is given outlines of the works: by `kg diff`, which
reads both graphs and then names each field, or by a rebuild, which has checksums of the same fields from its mappers.
"""
