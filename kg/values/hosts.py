"""Addresses that are private as a whole: those inside an organisation, and links that open somebody's files."""

import re
from functools import lru_cache
from ipaddress import ip_address

_HOST = re.compile(r"\w+://(?:\[(?P<six>[\da-f:]+)\]|(?P<name>[\w.-]*+))(?P<rest>[:/?#].*|)", re.I | re.S)
# Endings that are reserved for private networks or widely used on them, and the names that staff sites go by
_INNER_NAME = re.compile(
    r".*\.(?:local|localdomain|localhost|lan|internal|intranet|intra|intern|corp|home|home\.arpa|private|ts\.net)"
    r"|(?:.*\.)?intranet[\w-]*\.[\w-]+\..+"
    # Departments of internal medicine and companies' public sites have these names too, but no machines below them.
    r"|(?!www\.)[\w.-]+\.(?:internal|corp)\.[\w-]+\..+|internal\.[\w-]+\.(?:\w{2,3}\.)?\w{2}|internal\.[\w-]+\.\w+"
)
# Scopus drops the dots of some cited addresses, and people type "http://doi/" or the scheme twice.
_MISTYPED_NAME = re.compile(r"www.*|https?|doi|dx|.{3,}(?:com|org|edu|gov)")
_LOOPBACK = re.compile(r"\w+://(?:localhost|127\.0\.0\.1|0\.0\.0\.0)(?:[:/?#]|$)", re.I)
# Whoever has such a link can open the file, so the link is itself the key.
_SHARED_FILE = re.compile(
    r"""\w+://(?:[\w-]+\.)*?(?:
      sharepoint\.com/. | zoom\.us/rec/
    | 1drv\.ms/ | onedrive\.live\.com/.
    | (?:drive|docs)(?:\.usercontent)?\.google\.com/(?!.*/d/e/|forms/)
      (?:(?:[\w.]+/)*(?:d|folders)/|.*[?&](?:id|key|docid|srcid)=)
    | dropbox(?:usercontent)?\.com/(?:s|sh|scl|t|home)/ | box\.com/(?:s|v|shared|file|folder)/
    | icloud\.com/\w+/\w | mega\.(?:nz|io|co\.nz)/. | we\.tl/ | wetransfer\.com/downloads/ | pan\.baidu\.com/s
    | overleaf\.com/(?:read/|project/|\d{6}) | figshare\.com/s/ | datadryad\.org/(?:stash/)?share/
    # Nextcloud and ownCloud run under any name. Their keys are fifteen random letters of both cases and digits.
    | [\w-]+(?::\d+)?/(?:(?:\w+/)?index\.php/)?s/(?-i:(?=\w*[a-z])(?=\w+[A-Z]))[a-z\d]{15}(?![\w.-]))""",
    re.I | re.X,
)


def is_on_intranet(address: str) -> bool:
    parts = _HOST.fullmatch(address)
    return bool(parts and _is_inner_host((parts["six"] or parts["name"]).lower().rstrip("."), bool(parts["rest"])))


@lru_cache(1 << 12)
def _is_inner_host(host: str, has_path: bool) -> bool:
    if ":" in host or host[-1:].isdecimal():
        try:
            return not ip_address(host).is_global
        except ValueError:
            pass  # It is a name that ends with a digit.
    if "." not in host:
        # With nothing after it, a bare name is the start of an address that a line break has cut.
        return host == "localhost" or (has_path and not _MISTYPED_NAME.fullmatch(host))
    return bool(_INNER_NAME.fullmatch(host))


def is_loopback(address: str) -> bool:
    """Whether the address means the machine of whoever reads it."""
    return bool(_LOOPBACK.match(address))


def is_shared_file(address: str) -> bool:
    return bool(_SHARED_FILE.match(address))
