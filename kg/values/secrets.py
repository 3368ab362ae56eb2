"""The passwords, keys and session ids that an address may carry."""

import re
from urllib.parse import unquote

# A password may hold any character, so this runs to the last "@". A port with a path after it is no password.
_SIGN_IN = re.compile(r"(?<=://)(?:[^\s/?#]*|[^\s/?#:@\[]+:(?!\d*[/?#])\S{0,200})@")
_PARAMETER = re.compile(r"(?P<lead>[?&;#])(?P<name>[\w.%\[\]-]{1,60})=(?P<value>[^\s&;#?'\"]*)")
_SECRET_NAME = re.compile(
    r".*(?:token|secret|passw(?:or)?d|signature|credentials?|sess(?:ion)?_?(?:id|key)?|e_?mail)"
    r"|.*(?:api|access|auth|private|subscription|app|user|license|share|resource|rl)_?key(?:_?id)?"
    r"|x_(?:amz|goog)_.*|aspsessionid.*|key_pair_id|googleaccessid|auth(?:orization|type|code)?|pwd?|pass|jwt|hmac|sig"
    r"|_?user_?(?:id|name)|_user|login|mailto|_acct|accountid|custid|cfid"
)
# Sites also use these names for the number of a page, so only a value that looks like a secret counts.
_DOUBTFUL_NAMES = frozenset({"key", "sid", "ticket", "expires", "policy"})
_PLAIN_VALUE = re.compile(r"\d{0,9}|[a-zA-Z]{1,6}|10\.\d{4,9}/.*|[a-z]+/[\w/-]+")
_SESSION_IN_PATH = re.compile(r"/\((?:[A-Z]\(\w+\))+\)(?=/)")  # ASP.NET
_MAILBOX = re.compile(r"[\w.+-]@[\w-]+\.[a-zA-Z]")


def without_secrets(address: str) -> str:
    """The address less its user name, password and secret parameters."""
    address = _SESSION_IN_PATH.sub("", _SIGN_IN.sub("", address))
    # The loop runs backwards, so that a parameter can hand its "?" on to the next one.
    for found in reversed(list(_PARAMETER.finditer(address))):
        if _is_secret(found):
            rest = address[found.end() :]
            if found["lead"] in "?#" and rest.startswith(("&", ";")):
                rest = found["lead"] + rest[1:]
            address = address[: found.start()] + rest
    return address


def masked(message: str) -> str:
    """The message with stars for the secrets of each address in it."""
    if "@" in message:
        message = _SIGN_IN.sub("***@", message)
    if "=" in message:
        message = _PARAMETER.sub(_starred, message)
    return message


def _starred(parameter: re.Match[str]) -> str:
    return f"{parameter['lead']}{parameter['name']}=***" if _is_secret(parameter) else parameter[0]


def _is_secret(parameter: re.Match[str]) -> bool:
    name, value = unquote(parameter["name"]).lower().replace("-", "_"), unquote(parameter["value"])
    if name in _DOUBTFUL_NAMES:
        return not _PLAIN_VALUE.fullmatch(value)
    if name == "user":  # Google Scholar names a public profile in this way.
        return "//scholar.google." not in parameter.string
    if _SECRET_NAME.fullmatch(name) or (_MAILBOX.search(value) and not value.startswith("10.")):
        return True
    # The value may be another address, encoded.
    return value != parameter["value"] and len(value) < 2000 and masked(value) != value
