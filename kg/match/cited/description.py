"""What matching knows of a reference. A record is described in the same way, so that one comparer serves for both."""

from msgspec import Struct

SHORTEST_TITLE = 12  # letters


class Description(Struct, array_like=True, gc=False, eq=False, kw_only=True):
    """Each field becomes a column in DuckDB. Text is empty where it is not known."""

    key: int = 0  # of the reference or record
    thing: int = 0  # Descriptions that an identifier or equal parts show to be one work have the same number here.
    mentions: int = 1  # how many lists have it
    repeats: int = 1  # the most that one list has it
    is_record: bool = False
    is_held: bool = False  # It is a record, or has the identifier of one.
    identifies: bool = True  # It says enough to mean one work.
    doi: str = ""
    identifier: str = ""  # a PubMed id or an accession number, with its type in front
    author_key: str = ""
    coauthor_key: str = ""
    year: str = ""
    title: str = ""
    source: str = ""
    volume: str = ""
    issue: str = ""
    page: str = ""
    number: str = ""  # a record's article number, which a reference gives as its page
    text: str = ""

    @property
    def name(self) -> str:
        """The title, or what may be one. The name that stands alone in a reference is a book's or a journal's."""
        return self.title or self.source


def plain_number(text: str) -> str:
    """Gives the same for "E012" and "e12"."""
    return text.lower().lstrip("e").lstrip("0")


def plain_number_in_sql(column: str) -> str:
    return f"ltrim(ltrim(lower({column}), 'e'), '0')"
