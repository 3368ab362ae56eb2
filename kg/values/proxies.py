"""Addresses that lead through a library's proxy. They tell where the user works, and open for nobody else."""

import re
from urllib.parse import unquote

from kg.values import identifiers

_PARTS = re.compile(r"(\w+://)([^/?#:]*)(?::\d+)?(.*)", re.S)
_PROXY_HOST = re.compile(
    r"(?:^|\.)(?:[\w-]*(?:proxy|webvpn|sslvpn|libaccess|ezaccess)[\w-]*|(?:lib)?ezp(?:rod)?[\d-]*(?:prod\d*)?|vpn\d*)"
    r"\.[\w-]+\.|\.(?:idm\.oclc\.org|openathens\.net|remotexs\.\w+|remotlog\.com)$"
)
# A host that starts with one of these and goes on is a proxy, whatever the library calls it.
_PUBLISHERS = """doi.org sciencedirect.com springer.com wiley.com tandfonline.com sagepub.com jstor.org ieee.org acm.org
nature.com oup.com cambridge.org ebscohost.com ebsco.com proquest.com ovid.com scopus.com webofscience.com embase.com
webofknowledge.com cochranelibrary.com nih.gov acs.org aps.org rsc.org iop.org bmj.com lww.com emerald.com cnki.net"""
_PUBLISHER = "|".join(domain.replace(".", "[.-]") for domain in _PUBLISHERS.split())
_BEHIND_PROXY = re.compile(rf"(?:0-)?((?:[a-z\d]+[.-])*?(?:{_PUBLISHER}))(?:-s|-443)?\.[\w-]+\.[\w.-]+")
# A hyphen may stand for a dot or for itself, so only the plainest hyphenated hosts are certain.
_HYPHENATED = re.compile(r"((?:www-)?[a-z\d]+-(?:com|org|net|gov|edu))(?:-s|-443)?\.")
_DOTTED = re.compile(r"(?:0-)?((?:[\w-]+\.)+?(?:com|org|net|gov|edu|info))\.[\w-]+\.[\w-]+\.")
_REWRITTEN_HOST = re.compile(r"(?:0-[\w.-]+[.-]|www-[\w-]+-)(?:com|org|net|gov|edu)\.[\w-]+\.")
_LOGIN = re.compile(r"/(?:login|redirector/[\w.-]+)/?\?(?:.*?&)??q?url=(http.*)", re.I)
_GATEWAY_PATH = re.compile(r"/https?(?:-\d+)?/[\da-f]{32}|/\+CSCO\+|.*,DanaInfo=")
_DOI_IN_PATH = re.compile(r"/doi/(?:[a-z]+/)?(10\.\d{4,9}/[^/?#,;]+)(?:[?#].*)?")


def without_proxy(address: str) -> str:
    """The address itself if it has no proxy. Else the publisher's or the DOI's where that is certain, or nothing."""
    while (parts := _PARTS.fullmatch(address)) and (login := _LOGIN.match(parts[3])):
        address = login[1] if login[1].lower().startswith(("http://", "https://")) else unquote(login[1])
    if not parts:
        return ""
    scheme, host, rest = parts[1], parts[2].lower(), parts[3]
    if len(host) > 253:  # No host has so long a name.
        return ""
    if own := _BEHIND_PROXY.fullmatch(host):
        return scheme + _with_dots(own[1]) + rest
    if not (_PROXY_HOST.search(host) or _REWRITTEN_HOST.match(host) or _GATEWAY_PATH.match(rest)):
        return address
    if (own := _HYPHENATED.match(host) or _DOTTED.match(host)) and not _PROXY_HOST.search(own[1] + "."):
        return scheme + _with_dots(own[1]) + rest
    found = _DOI_IN_PATH.fullmatch(rest)
    return identifiers.DOI_BASE + found[1] if found else ""


def _with_dots(host: str) -> str:
    return host if "." in host else host.replace("-", ".")
