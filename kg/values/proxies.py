"""Addresses that lead through a library's proxy. They tell where the user works, and open for nobody else.

A proxy writes the publisher's host in front of its own, with dots or with hyphens, so it is known by that shape.
"""

import re
from functools import lru_cache
from urllib.parse import unquote

from kg.values import identifiers
from kg.values.identifiers import DOI_PREFIX

_PARTS = re.compile(r"(\w+://)([^/?#:]*)(:\d+)?(.*)", re.S)
_UNDER_A_COUNTRY = r"(?:ac|edu|co|com|org|gov)\.[a-z]{2}"
# A proxy's name stands below the library's domain. In "proxyinsight.co.uk" the word is the domain itself.
_PROXY_HOST = re.compile(
    r"(?:^|\.)(?:[\w-]*(?:proxy|webvpn|sslvpn|libaccess|ezaccess)[\w-]*|(?:lib)?ezp(?:rod)?[\d-]*(?:prod\d*)?|vpn\d*"
    rf"|ez\d+)\.(?!{_UNDER_A_COUNTRY}$)[\w-]+\."
    r"|\.(?:idm\.oclc\.org|openathens\.net|remotexs\.\w+|(?:remotlog|elogim)\.com)$"
)
# A host that starts with one of these and goes on is a proxy, however short the library's part is.
_PUBLISHERS = """doi.org sciencedirect.com springer.com wiley.com tandfonline.com sagepub.com jstor.org ieee.org acm.org
nature.com oup.com cambridge.org ebscohost.com ebsco.com proquest.com ovid.com scopus.com webofscience.com embase.com
webofknowledge.com cochranelibrary.com nih.gov acs.org aps.org rsc.org iop.org bmj.com lww.com emerald.com cnki.net"""
_PUBLISHER = "|".join(domain.replace(".", "[.-]") for domain in _PUBLISHERS.split())
_SECURE = r"(?:-s|-443)?"
_BEHIND_PROXY = re.compile(rf"(?:0-)?((?:[a-z\d]+[.-])*?(?:{_PUBLISHER})){_SECURE}\.[\w-]+\.[\w.-]+")
# The library's own part: a name under its domain. Hosting companies, which have hosts of that shape, end otherwise.
_LIBRARY = (
    rf"(?:[\w-]+\.)+[\w-]+\.(?:{_UNDER_A_COUNTRY}|edu|org|gov|(?<!\.ac\.)(?<!\.edu\.)(?<!\.gov\.)(?!io)[a-z]{{2}})"
)
# Departments are called "net", "info" or "de" too, so those endings count only after "www" and a name.
_ENDING = r"(?:com|org|edu|gov|(?:ac|co|com|org|edu|gov)[.-][a-z]{2})"
_ANY_ENDING = rf"(?:{_ENDING}|net|info|int|[a-z]{{2}})"
_WRITTEN_IN_FRONT = re.compile(
    rf"(?:(?:[a-z\d]+-+){{2,}}(?:{_ENDING}|net|info)|[a-z\d]{{2,}}-(?:com|org)(?<!www-com)(?<!www-org)"
    rf"|(?:www|0)-(?:[a-z\d]+-+)+{_ANY_ENDING}){_SECURE}\.{_LIBRARY}"
    rf"|(?:(?:[\w-]+\.)*(?!www\.)[\w-]+\.{_ENDING}|(?:www\.|0-)[\w-]+\.(?:net|info))\.{_LIBRARY}"
    rf"|(?:0-[\w.-]+[.-]|www-[\w-]+-)(?:com|org|net|gov|edu)\.[\w-]+\.[\w.-]+"
)
_LIBRARY_WORD = r"[\w.-]*?(?:(?<![a-z])(?:lib|bib)|acces|remote)[\w-]*\.[\w-]+\.[\w.-]+"
_IN_FRONT_OF_A_LIBRARY = re.compile(
    rf"(?:\w*+[.-])*(?!www[.-])[a-z\d]{{3,}}[.-](?:{_ENDING}|net|info)\.{_LIBRARY_WORD}"
)
# EZproxy can give each publisher a port of the library's own host instead, counting up from 2048.
_PORT_OF_A_LIBRARY = re.compile(rf"{_LIBRARY_WORD}:2\d{{3}}")
# A hyphen may stand for a dot or for itself, so only the plainest hyphenated hosts are certain.
_SERVICE = r"www\d?|journals?|pubs?|link|search|online|academic|dl|e?books|library"
_HYPHENATED = re.compile(rf"(?:0-)?((?:(?:{_SERVICE})-)?[a-z\d]+-{_ANY_ENDING}){_SECURE}\.")
_DOTTED = re.compile(
    r"(?:0-)?((?:[\w-]+\.)+?(?:(?:ac|co|com|org|edu|gov)\.(?:uk|au|nz|za|jp|kr|cn|br|in)|com|org|net|gov|edu|info))"
    r"\.[\w-]+\.[\w-]+\."
)
# A sign-in page, or the link that a mail filter puts in place of another, with the real address inside it.
_LOGIN = re.compile(r"/(?:login|redirector/[\w.-]+)/?\?(?:.*?&)??q?url=(http.*)", re.I)
_OUTLOOK = re.compile(r"\w+://[\w.]*safelinks\.protection\.outlook\.com/[^?]*\?url=(http[^&]*)")
_PROOFPOINT = re.compile(r"\w+://urldefense\.[\w.]+/(?:v3/__(https?:)//?([^*]*?)__;|v2/url\?u=(http[^&]*))")
_GATEWAY_PATH = re.compile(r"/https?(?:-\d+)?/[\da-f]{32}|/\+CSCO\+|.*,DanaInfo=")
_DOI_IN_PATH = re.compile(rf"/doi/(?:[a-z]+/)?({DOI_PREFIX}/[^/?#,;]+)(?:[?#].*)?")
_LONGEST_HOST = 253


def without_proxy(address: str) -> str:
    """The address itself if it has no proxy. Else the publisher's or the DOI's where that is certain, or nothing."""
    while (parts := _PARTS.fullmatch(address)) and (inner := _inner_address(address, parts[4])):
        address = inner
    if not parts or len(parts[2]) > _LONGEST_HOST:
        return ""
    scheme, host, port, rest = parts[1], parts[2].lower(), parts[3], parts[4]
    if not (_is_proxy(host) or _GATEWAY_PATH.match(rest) or (port and _PORT_OF_A_LIBRARY.fullmatch(host + port))):
        return address
    if own := _BEHIND_PROXY.fullmatch(host):
        return scheme + _with_dots(own[1]) + rest
    if (own := _HYPHENATED.match(host) or _DOTTED.match(host)) and not _PROXY_HOST.search(own[1] + "."):
        return scheme + _with_dots(own[1]) + rest
    found = _DOI_IN_PATH.fullmatch(rest)
    return identifiers.DOI_BASE + found[1] if found else ""


def _inner_address(address: str, after_host: str) -> str:
    if found := _LOGIN.match(after_host) or _OUTLOOK.match(address):
        return found[1] if found[1].lower().startswith(("http://", "https://")) else unquote(found[1])
    if found := _PROOFPOINT.match(address):
        return unquote(found[3].replace("-", "%").replace("_", "/")) if found[3] else f"{found[1]}//{found[2]}"
    return ""


@lru_cache(1 << 12)
def _is_proxy(host: str) -> bool:
    shapes = _BEHIND_PROXY, _WRITTEN_IN_FRONT, _IN_FRONT_OF_A_LIBRARY
    return host.count(".") > 1 and bool(_PROXY_HOST.search(host) or any(shape.fullmatch(host) for shape in shapes))


def _with_dots(host: str) -> str:
    return host if "." in host else host.replace("-", ".")
