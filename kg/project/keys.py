"""The keys of a project file. Each is the keyword of `kg.build` of that name, but for `strict`."""

from enum import Enum
from typing import NamedTuple

FILE_NAME = "kg.toml"
DEFAULT_GRAPH = "output/graph.ttl"
DEFAULT_CORRECTIONS = "corrections.csv"


class ValueType(Enum):
    """What a key takes, in the words of the error for anything else."""

    TEXT = "text in quotes"
    FLAG = "true or false, without quotes"
    COUNT = "a whole number from 1, without quotes"
    PATH = "a path in quotes"
    INPUTS = 'a list of paths, such as ["refs.bib", "exports"]'
    LABELS = 'a table with a path, or a list of paths, for each label, such as Scopus = "scopus.csv"'
    COLUMNS = 'a table with a heading, or a list of headings, for each field, such as title = "Study"'


class Key(NamedTuple):
    value_type: ValueType
    comment: str = ""  # A new file always shows a key that has one.
    example: object = None  # It is shown, switched off, while the key has no value.


# In the order of a new file. Tables come last, since every key below a table's heading belongs to that table.
KEYS = {
    "inputs": Key(ValueType.INPUTS, "The files, folders and URLs to read, besides those under [labels]."),
    "output": Key(ValueType.PATH, "The graph, which the other commands then use."),
    "corrections": Key(ValueType.PATH, "Your corrections, which outrank every source."),
    "thesaurus": Key(ValueType.PATH),
    "decisions": Key(ValueType.PATH),
    "base": Key(ValueType.TEXT, "The start of minted IRIs. Choose it before you publish.", "https://example.org/id/"),
    "title": Key(ValueType.TEXT, "The dataset's title.", "Our publications"),
    "license": Key(ValueType.TEXT, "Its licence: CC0, a name such as CC-BY-4.0, or a web address.", "CC-BY-4.0"),
    "publisher": Key(ValueType.TEXT),
    "full": Key(ValueType.FLAG),
    "abstracts": Key(ValueType.FLAG),
    "link": Key(ValueType.TEXT),
    "strict": Key(ValueType.FLAG),
    "parts": Key(ValueType.COUNT),
    "jobs": Key(ValueType.COUNT),
    "memory": Key(ValueType.TEXT),
    "temp_dir": Key(ValueType.PATH),
    "work_dir": Key(ValueType.PATH),
    "cache": Key(ValueType.FLAG),
    "scheduler": Key(ValueType.TEXT),
    "columns": Key(ValueType.COLUMNS),
    "labels": Key(
        ValueType.LABELS,
        "Inputs with a name, for `kg sources`, `source=` and the exports.",
        {"Scopus": ["scopus-1.csv", "scopus-2.csv"]},
    ),
}
