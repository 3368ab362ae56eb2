"""Text and web addresses without what their owner would not publish."""

import re
from urllib.parse import unquote

from kg.values.proxies import without_proxy
from kg.values.secrets import without_secrets

# Extracted text may run on after the address without a space, as in "example.orgNext sentence".
_DOMAIN = r"(?:[\w-]{1,63}\.){1,8}(?:[a-z]{2,24}|(?:[A-Z]{2,4}|[A-Z][a-z]{1,2})(?![A-Za-z]))"
_MAILBOX_GROUP = r"[{\[(][\w\s.,;|+-]{1,300}[}\])] ?"
_MAILBOXES = r"(?<![\w.+-])(?:[a-z][a-z\d._-]{0,63}[,|]){0,20}\w[\w.%+'-]{0,63}"
# Pages that hide their addresses from robots leave the second form behind.
_EMAIL = rf"(?:(?:{_MAILBOX_GROUP}|{_MAILBOXES})@ ?{_DOMAIN}|\[email\sprotected\])"
_EMAIL_LEAD = r"(?i:\b(?:(?:e[- ]?mails?|electronic (?:mail|address))(?: address(?:es)?)?|mailto))"
_LOCAL_START = (
    r"(?<![\w/.~-])(?:(?i:file:(?=\S)|(?:zotero|papers\d?|mendeley|bookends|sente|readcube|citavi|endnote|internal-pdf"
    r"|x-[a-z-]+|obsidian|evernote|smb|afp|chrome-extension)://)"
    r"|[A-Za-z]\\?:(?:\\|/(?=\w[^/]{0,60}/))|\\\\[\w.$-]+\\|~\w*[/\\](?=[\w.])|\.\./|\$HOME/|%[A-Z]+%\\"
    r"|/(?:Users|home|Volumes|mnt|media|tmp|var|private|root|opt|srv|usr|data|scratch|storage|nfs|afs|cygdrive)/"
    r"|/(?=(?:[\w.-]+/)+[\w.-]+\.(?:pdf|docx?|epub|djvu|html?|txt|bib)\b))"
)
# The name of a file may hold spaces. It ends with its extension, or else with the last word that holds a slash.
_LOCAL_REST = (
    r"(?:[^;\n]{0,300}?\.(?i:pdf|docx?|epub|djvu|html?|txt|bib|ps)\b\S*|\S*(?:(?: [^\s/\\]+){0,2} [^\s/\\:]+[/\\]\S*)*)"
)
_PIECE = re.compile(
    r"(?P<address>(?:\b(?i:https?|s?ftps?)://|(?<![\w.@-])www\.)[^\s<>\"]*[^\s<>\".,;)])"
    r"|(?P<doi>\b10\.\d{4,9}/\S+)"
    rf"|(?:{_EMAIL_LEAD}\s?[:.]?\s?)?<?{_EMAIL}>?|(?<=\s){_EMAIL_LEAD}:$|(?<=[.,;]\s){_EMAIL_LEAD}\.$"
    rf"|{_LOCAL_START}{_LOCAL_REST}"
)
_GAP = "\0"
_GAPS = re.compile(r"\0(?:[\s,;./]|and\b|or\b)*(?=\0)")
_BRACKETED_GAP = re.compile(r"[(\[]\s?\0[\s.,;]*[)\]]")
_GAP_WITH_MARKS = re.compile(r"[\s,;:]{0,5}\0([\s,;.]*)")
_EMAIL_IN_ADDRESS = re.compile(rf"[\w.+-]@{_DOMAIN}")
_DOI_IN_ADDRESS = re.compile(r"\b10\.\d{4,9}/[^?#&]*")
_OWN_MACHINE = re.compile(
    r"\w+://(?:localhost|(?:127|10|192\.168|172\.(?:1[6-9]|2\d|3[01]))[\d.]+|[\w.-]+\.local)(?:[:/?#]|$)", re.I
)


def may_be_private(text: str) -> bool:
    """A quick test that spares nearly all text the patterns."""
    return "@" in text or "/" in text or "\\" in text or "file:" in text or "mail" in text


def public_text(text: str) -> str:
    """The text less e-mail addresses and local paths, and with each web address in its public form."""
    if not may_be_private(text):
        return text
    marked = _PIECE.sub(_public_piece, text)
    if _GAP not in marked:
        return marked
    marked = _BRACKETED_GAP.sub(_GAP, _GAPS.sub("", marked))
    return _GAP_WITH_MARKS.sub(_closed_gap, marked).strip()


def public_address(address: str) -> str:
    """The web address less its secrets and its proxy. It is empty if nothing can be published."""
    if "@" in address or "=" in address or "(" in address:
        address = without_secrets(address)
    address = without_proxy(address)
    if _OWN_MACHINE.match(address):
        return ""
    if "@" in address or "%40" in address:
        return "" if _EMAIL_IN_ADDRESS.search(_DOI_IN_ADDRESS.sub("", unquote(address))) else address
    return address


def _public_piece(piece: re.Match[str]) -> str:
    if address := piece["address"]:
        scheme = "http://" if address.startswith("www.") else ""
        return public_address(scheme + address).removeprefix(scheme) or _GAP
    return piece["doi"] or _GAP


def _closed_gap(gap: re.Match[str]) -> str:
    """What stands between the words on either side of something that was taken out."""
    if gap.start() == 0 or gap.end() == len(gap.string):
        return ""
    return ("" if gap.string[gap.start() - 1] == "." else gap[1].strip()[:1]) + " "
