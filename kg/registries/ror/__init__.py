"""The Research Organization Registry, as an index that is read in place."""
