"""From a row of a sheet to a correction that linking can apply, and from `kg correct` to a row."""
