"""What databases add to an abstract, or put in the place of a missing one."""

import re

_PLACEHOLDER = re.compile(
    r"\[?(?:n/?a|null|(?:no abstract(?: is)?|abstract not|not|none)(?: available)?)\.?\]?\.?", re.I
)
_LONGEST_PLACEHOLDER = 30
# These pass from one database to the next, and on into reference managers.
_NOTICE = re.compile(
    r"\[(?:ABSTRACT FROM [A-Z]++|PUBLICATION ABSTRACT|Copyright &y& Elsevier)\]"
    r"|Copyright of .{1,300}? is the property of .{1,300}? and its content may not be copied.*"
    r"|\(PsycI(?:NFO|nfo) Database Record[^()]*+(?:\(c\)[^()]*+)?\)"
)
_RIGHTS = re.compile(r"(?<=[.?!)\]]) ?(Copyright ?(?:©|\(c\)|\d{4}).{0,300})$")


def without_notices(abstract: str) -> str:
    if len(abstract) <= _LONGEST_PLACEHOLDER and _PLACEHOLDER.fullmatch(abstract):
        return ""
    # Looking for fixed text first is many times as fast as the pattern.
    if "[" in abstract or "Copyright of" in abstract or "(PsycI" in abstract:
        return " ".join(filter(None, map(str.strip, _NOTICE.split(abstract))))
    return abstract


def split_rights(abstract: str) -> tuple[str, str]:
    """The abstract, and the publisher's copyright line that ends it."""
    rights = _RIGHTS.search(abstract)
    return (abstract[: rights.start()], rights[1]) if rights else (abstract, "")
