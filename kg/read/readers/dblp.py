"""The reader of dblp's XML. Its DTD only gives letters the names that HTML has for them, so it is not needed."""

from html.entities import html5

from kg.read.databases import dblp
from kg.read.readers.xml import XmlReader

READER = XmlReader(
    {**dict.fromkeys(dblp.KINDS, dblp.to_record), "www": dblp.pass_over, "person": dblp.pass_over},
    lists="dblp|dblpperson",
    # A person's page wraps each record, and lists namesakes and co-authors.
    other_markup=r"</?(?:r|homonyms|h|coauthors|co)\b[^<>]*+>|<na\b[^<>]*+>[^<>]*+</na>",
    entities=html5,
)
