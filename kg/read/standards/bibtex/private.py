"""Private text that decoding TeX would disguise, by dropping the backslashes, tildes and braces that mark it."""

import re

from kg.values.private import public_text

_LEFT_ALONE = re.compile(r".*title|titleaddon|abstract|doi|ee|eprint|file|.*url.*")
_NAME_FIELDS = frozenset({"author", "authors", "editor", "translator"})
_SIGN = re.compile(r":\\|\\\\|~/|\}@")
_MAILBOX_GROUP = re.compile(r"(?<![\\\w])\{([\w\s.,;|+-]{1,300})\}(?=@)")
_PATH = re.compile(
    r"(?<![\w/\\])(?:(?:[A-Za-z]:|\\\\[\w.$-]+)\\{1,2}(?:[\w .$()-]{1,80}\\{1,2})+|~/)"
    r"(?:[\w ./-]{0,200}?\.(?:pdf|docx?)\b|[\w./-]+)"
)
_ADDRESS_AFTER_NAME = re.compile(r"(?<=\s)[<(]?[\w.+-]+@[\w.-]+[>)]?")


def remove_disguisable(fields: dict[str, str]) -> None:
    """What is left to find is found in the finished record, by `kg.read.privacy`."""
    for name, source in fields.items():
        if ("\\" in source or "~" in source or "@" in source) and not _LEFT_ALONE.fullmatch(name):
            if _SIGN.search(source):
                source = _PATH.sub("", _MAILBOX_GROUP.sub(r"(\1)", source))
            if name in _NAME_FIELDS and "@" in source:  # The address would be taken for the family name.
                source = _ADDRESS_AFTER_NAME.sub(lambda found: public_text(found[0]), source)
            fields[name] = source
