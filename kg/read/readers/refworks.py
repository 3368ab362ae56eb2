"""The reader of RefWorks' tagged format."""

from kg.read.databases import refworks
from kg.read.readers.renamed import RenamedReader

# Nothing marks a tag here, so a line that starts with any other two capitals is text. "AB  - " is RIS.
# CNKI leaves out the space before an author's name at times.
_GAP = r"[ \t\xa0](?! -)|$|(?<=A1)(?=[\u3400-\u9fff][\u3400-\u9fff;]{1,200}\r?$)"
READER = RenamedReader(rf"({'|'.join(refworks.TAGS)})({_GAP})", "RT", refworks.from_tags)
