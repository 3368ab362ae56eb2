"""Keeps tokens, keys and passwords out of messages, whether they stand in an address or a server repeats them."""

import re
from collections.abc import Iterable
from html.entities import codepoint2name
from urllib.parse import unquote, unquote_plus, urlsplit

_SECRET_NAME = re.compile("key|token|pass|pwd|secret|auth|sig", re.I)
# Under any other name, a shorter value is a setting such as timeout=30, and hiding it would garble the message.
_SHORTEST_UNNAMED_SECRET = 8


def shown_address(url: str) -> str:
    """The address without its user, password and parameters."""
    return re.sub("(?<=//)[^/]*@", "", re.split("[?#;]", url, maxsplit=1)[0])


def secrets_in(url: str) -> list[str]:
    """The values of the address's parameters that may be secrets, as written and as a server would decode them."""
    secrets = []
    for parameter in urlsplit(url).query.split("&"):
        name, _, value = parameter.partition("=")
        if _SECRET_NAME.search(name) or len(value or name) >= _SHORTEST_UNNAMED_SECRET:
            secrets += [value, unquote(value), unquote_plus(value)] if "=" in parameter else [name]
    return secrets


def without_secrets(text: str, secrets: Iterable[str], mask: str = "***") -> str:
    """The longest goes first, so that nothing is left of one secret that holds another."""
    for secret in sorted(filter(None, secrets), key=len, reverse=True):
        text = re.sub("".join(map(_spellings, secret)), mask, text, flags=re.I)
    return text


def _spellings(character: str) -> str:
    """A pattern for the character as it is, and as an address, JSON or HTML would escape it."""
    code = ord(character)
    in_address = "".join(f"%{byte:02x}" for byte in character.encode(errors="surrogateescape"))
    in_json = re.sub("(....)", r"\\\\u\1", character.encode("utf-16-be", "surrogatepass").hex())
    forms = [in_address, in_json, rf"\\?{re.escape(character)}", f"&#0*{code};", f"&#x0*{code:x};"]
    if code in codepoint2name:
        forms.insert(0, f"&{codepoint2name[code]};")
    if character == " ":
        forms.append(r"\+")
    return f"(?:{'|'.join(forms)})"
