"""The list of all pages for search engines, by the protocol of sitemaps.org."""

from collections.abc import Iterable, Sequence
from xml.sax.saxutils import escape

from kg.serve.site.folder import Draft

# The protocol's limit. Its other limit, of 50 MB, is not reached with addresses of under 1,000 characters.
_MOST_ADDRESSES = 50_000


def write_sitemap(draft: Draft, url: str, paths: Sequence[str]) -> None:
    """If the pages do not fit in one file, sitemap.xml lists the files that hold them."""
    if len(paths) <= _MOST_ADDRESSES:
        return draft.write("sitemap.xml", _xml("urlset", "url", url, paths))
    starts = range(0, len(paths), _MOST_ADDRESSES)
    parts = {f"sitemap-{number}.xml": paths[start : start + _MOST_ADDRESSES] for number, start in enumerate(starts, 1)}
    for name, part in parts.items():
        draft.write(name, _xml("urlset", "url", url, part))
    draft.write("sitemap.xml", _xml("sitemapindex", "sitemap", url, parts))


def _xml(root: str, item: str, url: str, paths: Iterable[str]) -> bytes:
    items = "".join(f"<{item}><loc>{escape(url + path)}</loc></{item}>\n" for path in paths)
    start = f'<?xml version="1.0" encoding="UTF-8"?>\n<{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">'
    return f"{start}\n{items}</{root}>\n".encode()
