"""The reader of EndNote's tagged format, which is saved as .enw."""

from kg.read.databases import endnote
from kg.read.readers.renamed import RenamedReader

READER = RenamedReader(r"(%[!-~])([ \t\xa0]|$)", "%0", endnote.from_tags)
