"""Numbers and lists within a sentence."""

from collections.abc import Sequence


def counted(number: int, noun: str, plural: str = "") -> str:
    """Gives "1 work" or "2,000 works". Only an irregular plural needs to be given."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def percent(part: int, whole: int) -> str:
    """Only all is 100%, and only none is 0%."""
    rounded = round(100 * part / whole)
    return "under 1%" if rounded == 0 < part else "over 99%" if rounded == 100 and part < whole else f"{rounded}%"


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))
