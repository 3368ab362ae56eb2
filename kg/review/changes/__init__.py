"""What has changed from one graph to the next.

`kg diff` reads both graphs and names each field. A rebuild only counts, from checksums of the same fields that the last
build left, which costs far less. A test holds the two to the same totals.
"""
