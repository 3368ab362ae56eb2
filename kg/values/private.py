"""Text, web addresses and DOIs without what their owner would not publish."""

import re
from enum import Enum, StrEnum, auto
from functools import cache
from typing import NamedTuple

from kg.values import hosts, paths
from kg.values.identifiers import DOI_PREFIX
from kg.values.proxies import without_proxy
from kg.values.secrets import SECRET_IN_TEXT, may_hold_secret, without_secrets


class Removal(StrEnum):
    """The kinds of private thing, as the report names them."""

    DOI_PARAMETERS = auto()
    EMAIL = auto()
    INTRANET = auto()
    PATH = auto()
    PROXY = auto()
    SECRET = auto()
    SHARED_FILE = auto()


class Emails(Enum):
    """Which e-mail addresses go from a text. Names of workshops and of compounds have their form: Models@run.time."""

    NONE = "the text tells what a work is about, or where it appeared"
    CERTAIN = "the text may hold anything, so only addresses with a usual ending go"
    ALL = "the text tells who or where somebody is"


class Public(NamedTuple):
    text: str
    removals: tuple[Removal, ...] = ()


# Extracted text may run on after the address without a space, as in "example.orgNext sentence".
_ANY_DOMAIN = r"(?:[\w-]{1,63}\.){1,8}(?:[a-z]{2,24}|(?:[A-Z]{2,4}|[A-Z][a-z]{1,2})(?![A-Za-z]))"
_USUAL_DOMAIN = r"(?:[\w-]{1,63}\.){1,8}(?:(?i:com|org|net|edu|gov|mil|int|info)|[a-z]{2}|[A-Z]{2}(?![A-Z]))(?![a-z])"
_MAILBOX_GROUP = r"[{\[(][\w\s.,;|+-]{1,300}[}\])] ?"
_MAILBOXES = r"(?<![\w.+-])(?:[a-z][a-z\d._-]{0,63}[,|]){0,20}\w[\w.%+'-]{0,63}"
_EMAIL_LEAD = r"(?i:\b(?:(?:e[- ]?mails?|electronic (?:mail|address))(?: address(?:es)?)?|mailto))"
_ADDRESS_REST = r"[^\s<>\"]*[^\s<>\".,;)]"
_WEB_ADDRESS = re.compile(rf"(?P<address>(?:[Hh](?i:ttps?)://|w(?<![\w.@/-]w)ww\.){_ADDRESS_REST})")
# Any other scheme counts if a password may follow, and a host without a scheme if a path does.
_OTHER_ADDRESS = (
    r"(?:(?i:s?ftps?)://|[a-z][a-z\d+]{1,15}://(?=[^\s/]*@)"
    rf"|(?<![\w.@/:-])(?:[\w-]{{1,63}}\.){{1,12}}[a-z]{{2,4}}(?::\d+)?(?=/)){_ADDRESS_REST}"
)
# Zotero gives a site's host as the catalogue or the site's title, and that may be a proxy's.
_LONG_HOST = r"(?<![\w.@/-])(?:[\w-]{1,63}+\.){3,12}[A-Za-z][a-z]{1,2}(?![\w@/:-]|\.\w)"
_DOI = rf"{DOI_PREFIX}/\S+"
# Chinese and Japanese leave no space before an address. These two tests spare most words the other patterns.
_WORD_START, _WORD_HAS_PARTS = r"(?<![A-Za-z\d])", rf"(?=[^\s/\\]{{0,300}}+[/\\]|{paths.START_WITH_COLONS})"
_SENTENCE_END = re.compile(r"\. (?<=[a-z\d)]{3}\. )(?=[A-Z])")
_GAP = "\0"
_GAPS = re.compile(r"\0(?:[\s,;./]|and\b|or\b)*(?=\0)")
_BRACKETED_GAP = re.compile(r"[(\[<]\s?\0[\s.,;]*[)\]>]")
_GAP_WITH_MARKS = re.compile(r"(?:\s[-–—])?[\s,;:]{0,5}\0([\s,;.]*)")
# The parameters of the page from which a DOI was copied. In an IRI, their "?" and "#" are encoded.
_DOI_PARAMETERS = re.compile(rf"(\b{DOI_PREFIX}/\S{{1,200}}?)(?:[?#;&]|%3[Ff]|%23)[\w.-]{{1,60}}=(?:\S*[^\s.,;)\]])?")
# Each of these starts with a fixed character, which Python finds many times faster than one of several.
_SIGN_AT_SLASH = re.compile(
    r"""/(?:
      /(?!(?:dx\.)?doi\.org/)                                                          # an address, but not a DOI's
    | (?<![\w/ ]/)\w | (?<![\w/]/)[\w.-]++/ | (?<=HOME/) | (?<=Users/) | (?<=home/)    # the start of a path
    | (?:(?<=\.[a-z]{2}/) | (?<=\.[a-z]{3}/) | (?<=\.[a-z]{4}/)) (?<![/.]doi\.org/)    # the end of a host
    | [^\s/=]*+=                                                                       # a parameter
    )""",
    re.X,
)
_SIGN_AT_BACKSLASH = re.compile(r"\\(?:(?<=[:%]\\)|[\\:]|Users\\)")  # the start of a path, but not a TeX command
_SIGN_AT_DOT = re.compile(r"\.[A-Za-z][\w-]++\.[\w-]++\.[A-Za-z]")


def may_be_private(text: str, emails: Emails) -> bool:
    """A quick test that spares nearly all text the full patterns."""
    return bool(
        ("\\" in text and ("~" in text or _SIGN_AT_BACKSLASH.search(text)))
        or ("/" in text and ("~" in text or _SIGN_AT_SLASH.search(text)))
        or ("." in text and _SIGN_AT_DOT.search(text))
        or (":" in text and "U" in text and "Users:" in text)
        or ("=" in text and "?" in text)
        or may_hold_secret(text)
        or (emails is not Emails.NONE and ("@" in text or "mail" in text))
    )


def public_text(text: str, emails: Emails) -> Public:
    """The text less its secrets and local paths, and with each web address and DOI in its public form."""
    if not may_be_private(text, emails):
        return Public(text)
    removals: list[Removal] = []

    def replace(piece: re.Match[str]) -> str:
        public = _public_piece(piece)
        removals.extend(public.removals)
        return public.text or _GAP

    def with_gaps(sentence: str) -> str:
        if not may_be_private(sentence, emails):
            return sentence
        # The only sign is mostly a web address, and then the patterns for all else need not be compiled or tried.
        has_more = may_be_private(_WEB_ADDRESS.sub(" ", sentence), emails)
        return (_pieces(emails) if has_more else _WEB_ADDRESS).sub(replace, sentence)

    # An abstract's address stands in one sentence of many, and looking at them all would slow a build by a tenth.
    marked = ". ".join(map(with_gaps, _SENTENCE_END.split(text) if emails is Emails.NONE else [text]))
    if _GAP in marked:
        marked = _BRACKETED_GAP.sub(_GAP, _GAPS.sub("", marked))
        marked = _GAP_WITH_MARKS.sub(_closed_gap, marked).strip()
    return Public(marked, tuple(removals))


def public_address(address: str) -> Public:
    """The web address less its secrets and its proxy. It is empty if nothing can be published."""
    if not address:
        return Public("")
    direct = without_proxy(address)
    removals: tuple[Removal, ...] = (Removal.PROXY,) if direct != address else ()
    if (bare := without_secrets(direct)) != direct:
        # A password in front of the host may have hidden a proxy.
        direct, removals = without_proxy(bare), (*removals, Removal.SECRET)
    if hosts.is_on_intranet(direct):
        return Public("", (Removal.INTRANET,))
    if hosts.is_shared_file(direct):
        return Public("", (Removal.SHARED_FILE,))
    return Public(direct, removals)


def public_dois(text: str) -> Public:
    """The text without the parameters after each DOI in it. None belongs to a DOI, and many are tokens."""
    if "=" not in text:
        return Public(text)
    public, count = _DOI_PARAMETERS.subn(r"\1", text)
    return Public(public, (Removal.DOI_PARAMETERS,) * count)


@cache
def _pieces(emails: Emails) -> re.Pattern[str]:
    """What `public_text` looks at. Addresses and DOIs come first, so that nothing inside them is taken for more."""
    in_parts = rf"(?P<other_address>{_OTHER_ADDRESS})|(?P<doi>(?<!=){_DOI})|(?P<path>{paths.LOCAL_PATH})"
    words = rf"{_WORD_HAS_PARTS}(?:{in_parts})|(?P<secret>{SECRET_IN_TEXT})|(?P<host>{_LONG_HOST})"
    pieces = rf"{_WEB_ADDRESS.pattern}|{_WORD_START}(?:{words})"
    if emails is Emails.NONE:
        return re.compile(pieces)
    domain = _ANY_DOMAIN if emails is Emails.ALL else _USUAL_DOMAIN
    # Pages that hide their addresses from robots leave the second form behind.
    email = rf"(?:(?:{_MAILBOX_GROUP}|{_MAILBOXES})@ ?{domain}|\[email\sprotected\])"
    lone_lead = rf"(?<=\s){_EMAIL_LEAD}:$|(?<=[.,;]\s){_EMAIL_LEAD}\.$"
    return re.compile(rf"{pieces}|(?P<email>(?:{_EMAIL_LEAD}\s?[:.]?\s?)?<?{email}>?)|(?P<lead>{lone_lead})")


def _public_piece(piece: re.Match[str]) -> Public:
    text = piece[0]
    match piece.lastgroup:
        case "address" | "other_address" | "host":
            return _public_address_in_text(text)
        case "doi":
            return public_dois(text)
        case "path":
            return Public(text) if paths.is_formula(text) else Public("", (Removal.PATH,))
        case "secret":
            return Public("", (Removal.SECRET,))
        case _:
            return Public("", (Removal.EMAIL,))


def _public_address_in_text(text: str) -> Public:
    if hosts.is_loopback(text):  # "Open http://localhost:8080" is an instruction to the reader.
        public = without_secrets(text)
        return Public(public, (Removal.SECRET,) * (public != text))
    scheme = "" if re.match(r"[\w+]+://", text) else "http://"
    address, removals = public_address(scheme + text)
    return Public(address.removeprefix(scheme), removals)


def _closed_gap(gap: re.Match[str]) -> str:
    """What stands between the words on either side of something that was taken out."""
    if gap.start() == 0 or gap.end() == len(gap.string):
        return ""
    return ("" if gap.string[gap.start() - 1] == "." else gap[1].strip()[:1]) + " "
