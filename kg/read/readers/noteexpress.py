"""The reader of NoteExpress's format, which CNKI saves as .net."""

from kg.read.databases import noteexpress
from kg.read.readers.renamed import RenamedReader

READER = RenamedReader(r"(\{[^{}\n]{1,40}+\})([:：])", "{Reference Type}", noteexpress.from_tags)
