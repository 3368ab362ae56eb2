"""What every task of one build is told."""

from msgspec import Struct

from kg.model.description import Description
from kg.read.files.chunk import Columns
from kg.write.files import Syntax


class Settings(Struct, frozen=True):
    folder: str  # for the spill
    base: str
    syntax: Syntax
    full: bool
    abstracts: bool
    cache: str = ""  # the folder that keeps what is read for later builds, if one does
    build: str = ""  # tells this build from others, for workers that outlive it
    description: Description = Description()
    columns: Columns = ()
    labels: tuple[str, ...] = ()  # those that go into the graph, sorted
