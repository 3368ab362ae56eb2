"""Titles as MEDLINE writes them, which the databases that copy MEDLINE pass on in other formats."""

import re

_FINAL_STOP = re.compile(r"(?<!\.\w)(?<!\.)\.$")
# Unlike "[3H]thymidine in [...]"
_BRACKETED = re.compile(r"\[(?:[^\[\]]++|\[[^\[\]]*+\])*+\]")


def without_final_stop(text: str) -> str:
    """The full stop of "U.S." or of an ellipsis stays."""
    return _FINAL_STOP.sub("", text)


def without_medline_marks(text: str) -> str:
    """PubMed ends every title with a stop, and puts brackets around one that it has translated."""
    text = without_final_stop(text)
    return text[1:-1].strip() if _BRACKETED.fullmatch(text) else text.strip()
