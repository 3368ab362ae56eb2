"""What every task of one build is told."""

from collections.abc import Callable

from msgspec import Struct

from kg.write.files import Syntax

Progress = Callable[[str, int, int], None]  # the stage, how much of it is done, and how much there is


class Settings(Struct, frozen=True):
    folder: str  # for the spill
    base: str
    syntax: Syntax
    full: bool
    abstracts: bool
    code: str = ""  # the code's stamp, when what is read is kept for later builds
    build: str = ""  # tells this build from others, for workers that outlive it
