"""The passwords, keys and session ids that an address or a text may carry."""

import re
from urllib.parse import unquote

from kg.values.paths import holds_own_path

# A password may hold any character, so this runs to the last "@". A port with a path after it is no password.
_SIGN_IN = re.compile(r"(?<=://)(?:[^\s/?#]*|[^\s/?#:@\[]+:(?!\d*[/?#])\S{0,200})@")
_PARAMETER = re.compile(r"(?P<lead>[?&;#])(?P<name>[\w.%\[\]-]{1,60})=(?P<value>[^\s&;#?'\"]*)")
_PASSWORD_NAME = r"[\w.\[]{0,40}passw(?:or)?d\]?|pwd?|passcode"
_SECRET_NAME = re.compile(
    rf"{_PASSWORD_NAME}|.*(?:token|secret|credentials?|e_?mail)|jwt|hmac|mailto|login_hint|saml.*"
    r"|.*(?:api|access|auth|private|subscription|app|user|license|share|resource|rl|sess|ws)_?key(?:_?id)?"
    r"|.*(?:access|auth|unlock\w*|invite)_?code|view_only|private_link"
    # Sessions, as web frameworks name them
    r"|jsessionid|phpsessid|aspsessionid.*|cfid|oscsid|zenid"
    # Signed links to a download
    r"|x_(?:amz|goog)_.*|key_pair_id|googleaccessid|__acm__"
    # The account of the user's library with a publisher
    r"|_user(?:id)?|_acct|accountid|custid|usergroupname"
    # What advertisers and newsletters know one visitor by
    r"|(?:fb|g|ms|d)clid|mc_eid|mkt_tok|_hsenc|_ga|_gl"
)
_ACCOUNT_NAME = re.compile(r"user_?(?:id|name)?|login|pass|auth(?:orization)?")
# Sites also use these for a sitting of parliament, a citation key or a shelf mark, so the value decides.
_DOUBTFUL_NAME = re.compile(
    rf"{_ACCOUNT_NAME.pattern}|key|sid|ticket|expires|policy|share|sig|.*signature|.*sess(?:ion)?_?(?:id|key)?"
)
# Google Scholar names a public profile with "user", and a link to a library names its source database with "sid".
_PUBLIC_IN = {"user": re.compile(r"//scholar\.google\."), "sid": re.compile(r"[?&](?:is[sb]n|genre|atitle)=")}
# These mostly hold the number of a thing, but a sign-in leaves long random values in them.
_SELDOM_SECRET_NAME = re.compile(r"code|state|nonce")
_SHORTEST_CODE = 20
# One part of a value that is not random: something short, a number, words, a citation key or a shelf mark.
_READABLE_PART = re.compile(
    r"\w{0,5}|\d{1,9}|[a-z]{0,14}+(?:[A-Z][a-z]{2,14}+){0,6}"
    r"|[^\W\d]{1,30}(?:(?:1[5-9]|20)\d\d[^\W\d]{0,30}|\d\d[a-z]?)|(?:19|20)\d\d[^\W\d]{1,12}\d?"
    r"|[A-Z]{1,6}\d{1,9}"
)
_MARKS = re.compile(r"[\W_]+")
# A JSON web token, and the keys of Amazon, Google and GitHub, which are known by their first letters.
_TOKEN = re.compile(r"eyJ[\w-]{8,999}+\.[\w-]{8,}\.[\w-]*|(?:AKIA[A-Z\d]{16}|AIza[\w-]{35}|gh[pousr]_\w{36})\b")
_GITHUB_PREFIX = re.compile(r"_(?<=gh[pousr]_)")
_SESSION_IN_PATH = re.compile(rf"/(?:\((?:[A-Z]\(\w+\))+\)(?=/)|{_TOKEN.pattern})")  # The first form is ASP.NET's.
_MAILBOX = re.compile(r"([\w.+$-]{1,64})@[\w-]+\.[a-zA-Z]")
_MESSAGE_ID = re.compile(r"(?=.*\d{6}).*\D.*|.*\$.*")
_IP_ADDRESS = re.compile(r"\d{1,3}(?:\.\d{1,3}){3}")
_HAS_PASSWORD = re.compile(rf"[?&;](?:{_PASSWORD_NAME}|pass)=[^&\s]{{3}}", re.I)

_PASSWORD_LABEL = r"(?i:passw(?:or)?d|pwd|passcode)"
_ASSIGNED = r" ?[:=] ?"
# A word after "Password:" may begin a subtitle. It is a password if it follows a user's name, has a digit or a sign,
# or is one word in lower case with nothing after it. Other labels are everyday words, so their value must be long.
SECRET_IN_TEXT = (
    rf"(?i:user(?: ?(?:name|id))?|login){_ASSIGNED}\S{{1,60}} (?:and |/ )?{_PASSWORD_LABEL}{_ASSIGNED}\S*[^\s.,;)]"
    rf"|(?:{_PASSWORD_LABEL}|(?i:api[ _-]?key|access[ _-]?(?:token|code))){_ASSIGNED}"
    r"(?!\d+(?:st|nd|rd|th|s)\b)(?=\S{0,60}[\d_@#$%*])[^\s)]{3,}[^\s.,;)]"
    rf"|(?<![a-z] )(?i:password){_ASSIGNED}[a-z]\w{{3,}}(?=[.)]|$)"
    rf"|(?i:\w{{0,12}}(?:token|secret|sess(?:ion)?id)){_ASSIGNED}(?=[A-Za-z_]{{0,60}}\d)\w{{16}}(?:\S*[^\s.,;)])?"
    rf"|{_TOKEN.pattern}"
)
# A pattern that starts with a fixed character is found many times faster, so these look back for a label's end.
_LABEL_ENDS = "word", "wd", "code", "key", "token", "secret", "sessid", "sessionid"
_AFTER_LABEL = "|".join(f"(?<={end}{space}.)" for end in _LABEL_ENDS for space in ("", " "))
_COLON_AFTER_LABEL, _EQUALS_AFTER_LABEL = (
    re.compile(f"{mark}(?i:(?<=[{''.join(end[-1] for end in _LABEL_ENDS)} ].)(?:{_AFTER_LABEL}))") for mark in ":="
)


def may_hold_secret(text: str) -> bool:
    """A quick test that is true of all text in which `SECRET_IN_TEXT` finds something."""
    return bool(
        (":" in text and _COLON_AFTER_LABEL.search(text))
        or ("=" in text and _EQUALS_AFTER_LABEL.search(text))
        or ("J" in text and "eyJ" in text)
        or ("K" in text and "AKIA" in text)
        or ("I" in text and "AIza" in text)
        or ("_" in text and _GITHUB_PREFIX.search(text))
    )


def without_secrets(address: str) -> str:
    """The address less its user name, password and secret parameters."""
    address = _SESSION_IN_PATH.sub("", _SIGN_IN.sub("", address) if "@" in address else address)
    if "=" not in address:
        return address
    signs_in = bool(_HAS_PASSWORD.search(address))
    # The loop runs backwards, so that a parameter can hand its "?" on to the next one.
    for found in reversed(list(_PARAMETER.finditer(address))):
        if _is_secret(found, signs_in):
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
    return f"{parameter['lead']}{parameter['name']}=***" if _is_secret(parameter, signs_in=True) else parameter[0]


def _is_secret(parameter: re.Match[str], signs_in: bool) -> bool:
    """In an address that signs somebody in, even a plain name of an account is private."""
    name, value = unquote(parameter["name"]).lower().replace("-", "_"), unquote(parameter["value"])
    if not value:
        return False
    if _SECRET_NAME.fullmatch(name) or _TOKEN.search(value) or (name == "ip" and _IP_ADDRESS.fullmatch(value)):
        return True
    if name in _PUBLIC_IN and _PUBLIC_IN[name].search(parameter.string):
        return False
    if (signs_in and _ACCOUNT_NAME.fullmatch(name)) or _holds_mailbox(name, value) or holds_own_path(value):
        return True
    if _DOUBTFUL_NAME.fullmatch(name) or (_SELDOM_SECRET_NAME.fullmatch(name) and len(value) >= _SHORTEST_CODE):
        return not _is_readable(value)
    # The value may be another address, encoded.
    return value != parameter["value"] and len(value) < 2000 and without_secrets(value) != value


def _is_readable(value: str) -> bool:
    return value.startswith("10.") or all(map(_READABLE_PART.fullmatch, _MARKS.split(value)))


def _holds_mailbox(name: str, value: str) -> bool:
    """A DOI, the name of a mailing list and the id of a message may look like somebody's e-mail address."""
    if "@" not in value or value.startswith("10.") or name in ("l", "list", "group"):
        return False
    return any(not _MESSAGE_ID.fullmatch(mailbox) for mailbox in _MAILBOX.findall(value))
