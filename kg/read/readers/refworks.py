"""The reader of RefWorks' tagged format."""

from kg.read.databases import refworks
from kg.read.readers.renamed import RenamedReader

# Nothing marks a tag here, so a line that starts with any other two capitals is text. "AB  - " is RIS.
READER = RenamedReader(rf"({'|'.join(refworks.TAGS)})([ \t\xa0](?! -)|$)", "RT", refworks.from_tags)
