"""The text within XML elements."""

from xml.etree.ElementTree import Element


def content(element: Element) -> str:
    """The text without the tags that style it. MathML's annotations only repeat their formula."""
    text = element.text or ""
    for child in element:
        text += ("" if child.tag.endswith("annotation") else content(child)) + (child.tail or "")
    return text


def texts(element: Element, path: str) -> list[str]:
    return [text for found in element.iterfind(path) if (text := content(found).strip())]


def text(element: Element, *paths: str) -> str:
    """The first text at the first of these paths that has any."""
    return next((found for path in paths for found in texts(element, path)), "")
