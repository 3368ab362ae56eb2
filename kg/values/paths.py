"""Paths to the user's own files, as they stand in running text."""

import re
from collections.abc import Callable

from kg.values.tex_symbols import ACCENTS, symbol

_APPLICATIONS = """zotero papers papers2 papers3 mendeley bookends sente readcube citavi endnote internal-pdf obsidian
evernote onenote smb afp chrome-extension moz-extension"""
_HOMES = r"(?:Users|home\d?)"
# Folders such as /usr, /proc and C:\Windows are the same on every machine, and papers are written about them.
_OWN_FOLDERS = (
    rf"(?:{_HOMES}|Volumes|cygdrive|scratch|afs|nfs|gpfs|sdcard)/(?=\w)"
    r"|(?:mnt|media|root|storage|private/var|var/(?:folders|mobile)|run/media)/\w[\w.-]*/(?=\w)"
    rf"|(?:\w{{3,}}/){{1,3}}{_HOMES}/[\w.-]+/(?=\w)"
)
_NOT_IN_A_WORD = r"(?<![A-Za-z\d_/.~\\-])"
START_WITH_COLONS = r"(?:[A-Z]\w+ HD:)?Users:(?=[\w.-]+:\w)"  # as Word for the Mac writes a path
_START_ON_A_DESKTOP = (
    r"(?i:file:(?=[/\\]|[a-z]:)"
    rf"|(?:{'|'.join(_APPLICATIONS.split())}|x-[a-z-]+)://)"
    r"|[A-Za-z]\\?:(?:\\(?!\\?(?i:Windows|Program Files))|//?(?=\w[^/\s]{0,60}(?: [A-Z\d][^/\s]{0,60}){0,3}/\w))"
    rf"|\\\\[\w.$-]+\\|\\Users\\|%[A-Z]+%\\|{START_WITH_COLONS}"
)
# Symbols and sounds are shorter than the names of users and folders: "~kT/e" is an estimate, and "/u/-/o/" two vowels.
_USER_AND_FOLDER = r"[a-z][a-z\d]{2,}[/\\](?=[\w.-]{4})"
_START_ON_UNIX = (
    rf"~[/\\](?=[^\W\d]|\d+[_A-Za-z/-])|(?:~|/u/){_USER_AND_FOLDER}|\$HOME/"
    # Mendeley writes a colon for the first slash. After a word, that is the heading in "Setting:home/school".
    rf"|(?<!\w)(?:/|(?<=:)(?<!\w:))(?:{_OWN_FOLDERS})"
)
_START = f"{_NOT_IN_A_WORD}(?:{_START_ON_A_DESKTOP}|{_START_ON_UNIX})"
_START_OF_ANY_DOCUMENT = (
    rf"(?<![\w/.~\\=-])(?:(?:\.\.?|/|~[a-z]+)?/|(?={_HOMES}/))(?=(?:[\w.-]+/)+[\w.-]+\.(?:pdf|docx?|epub|djvu)\b)"
)
_EXTENSION = r"\.(?i:pdf|docx?|odt|rtf|epub|djvu|html?|txt|tex|dvi|bib|ps|xlsx?|pptx?|wpd|indd|qxd)\b"
_WORD = r"[^\s/\\;]"
# Names may hold spaces. A path ends with a document's extension, unless a sentence ends first. Without an extension,
# it goes on past a space only into a word that looks like the rest of a folder's name.
_REST = (
    rf"(?:(?:{_WORD}*+(?: {_WORD}++){{0,5}}[/\\]){{0,30}}(?:(?![a-z]{{3}}\. [A-Z])[^/\\;]){{0,250}}?{_EXTENSION}"
    r"(?::[\w/]+)?"  # JabRef and Mendeley add the file's type.
    rf"|\S*(?:(?:(?: {_WORD}+){{0,2}} [^\s/\\:]+\\|(?: [A-Z\d-]{_WORD}*){{1,3}}/(?<!:/))\S*)*(?<![.,;)]))"
)
LOCAL_PATH = f"(?:{_START}|{_START_OF_ANY_DOCUMENT}){_REST}"

# These two are seldom needed and slow to compile, so that is left to their first use.
_OWN_PATH = _START + _REST
# Web servers have folders such as /media and ~/files too, and their addresses name them.
_PATH_OFF_THE_SITE = rf"{_NOT_IN_A_WORD}(?:{_START_ON_A_DESKTOP}|/{_HOMES}/[\w.-]+/){_REST}"
_SURELY_A_PATH = re.compile(
    rf"^[^\\]*/|^(?:file|%)|\\(?:Users|Documents|Desktop)\b|\\[A-Z][a-z]+ [A-Z][a-z]+\\|^[^{{}}$^]*{_EXTENSION}"
)
_COMMAND = re.compile(r"\\([A-Za-z]*)")


def is_formula(path: str) -> bool:
    r"""True for TeX that only looks like a Windows path, such as the map "F:\Omega\to\R"."""
    if "\\" not in path or _SURELY_A_PATH.search(path):
        return False
    words = _COMMAND.findall(path.replace("\\\\", "\\"))
    is_tex = any(word in ACCENTS or symbol(word) is not None for word in words if len(word) > 1)
    return is_tex or len(words) < 2 or len(words[0]) < 3 or any(sign in path for sign in "{}^") or path.endswith("$")


def with_paths(text: str, change: Callable[[str], str]) -> str:
    """The text with each path replaced by what `change` makes of it."""
    return re.sub(_OWN_PATH, lambda path: path[0] if is_formula(path[0]) else change(path[0]), text)


def holds_own_path(parameter: str) -> bool:
    """Whether the value of a web address's parameter names a file of the user's."""
    return any(not is_formula(path[0]) for path in re.finditer(_PATH_OFF_THE_SITE, parameter))
