"""The text within XML elements."""

from xml.etree.ElementTree import Element

from kg.values.scripts import MATHML_SCRIPTS, script_after

# Whether the text stands below the line, by PubMed's tags and by the faces of EndNote's styles
_SCRIPTS = {"sub": True, "sup": False, "subscript": True, "superscript": False}


def content(element: Element) -> str:
    """The text without the tags that style it. MathML's annotations only repeat their formula."""
    text = element.text or ""
    for place, child in enumerate(element):
        inner = "" if child.tag.endswith("annotation") else content(child)
        if (below := _is_below(element, place, child)) is not None:
            inner = script_after(text, inner, below)
        text += inner + (child.tail or "")
    return text


def _is_below(parent: Element, place: int, child: Element) -> bool | None:
    """None for a child that is no script."""
    if scripts := MATHML_SCRIPTS.get(parent.tag.rpartition(":")[2]):
        return scripts[place - 1] if 0 < place <= len(scripts) else None
    return next((_SCRIPTS[name] for name in (child.tag, *child.get("face", "").split()) if name in _SCRIPTS), None)


def texts(element: Element, path: str) -> list[str]:
    return [text for found in element.iterfind(path) if (text := content(found).strip())]


def text(element: Element, *paths: str) -> str:
    """The first text at the first of these paths that has any."""
    return next((found for path in paths for found in texts(element, path)), "")
