"""The parts of a cited reference."""

from msgspec import Struct

YEAR = r"(?:1[5-9]|20)\d\d"


class Citation(Struct, gc=False):
    """Each part is as it was printed, and is empty where the reference lacks it."""

    label: str = ""
    author: str = ""  # the first, with the family name in front
    author_key: str = ""  # the same, as a name key
    coauthor_key: str = ""  # the second author's name key
    year: str = ""
    title: str = ""  # Where a style does not mark the end of the title, this may go on into the source.
    source: str = ""  # Web of Science and Scopus put a book's title here.
    volume: str = ""
    issue: str = ""
    page: str = ""  # the first, or an article's number
    dois: tuple[str, ...] = ()  # Web of Science may list several, and not all need be right.
    pmid: str = ""
    has_address: bool = False  # on the web
    accession: str = ""  # as in "lens:000-123"
