"""Turtle, one block a subject. Properties and classes are given as prefixed names."""

from collections.abc import Collection

from kg.namespaces import PREFIXES

HEADER = "".join(f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in PREFIXES.items())

_WIKIDATA = PREFIXES["wd"]


class Turtle:
    """An empty value writes nothing. IRIs must be valid already; text may be anything."""

    __slots__ = ("_add", "_further_objects", "_lines")

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._add = self._lines.append
        self._further_objects = 0

    def subject(self, iri: str, class_name: str) -> None:
        self._add(f" .\n\n<{iri}> a {class_name}")

    def term(self, predicate: str, name: str) -> None:
        self._add(f" ;\n    {predicate} {name}")

    def link(self, predicate: str, iri: str) -> None:
        if iri:
            self._add(f" ;\n    {predicate} <{iri}>")

    def links(self, predicate: str, iris: Collection[str]) -> None:
        if len(iris) > 1:
            iris = dict.fromkeys(iris)
            self._further_objects += len(iris) - 1
        if iris:
            objects = ">,\n        <".join(iris)
            self._add(f" ;\n    {predicate} <{objects}>")

    def entities(self, predicate: str, iris: Collection[str]) -> None:
        """Like `links`, with Wikidata's entities by their short names."""
        if iris:
            objects = dict.fromkeys(
                [f"wd:{iri[len(_WIKIDATA) :]}" if iri.startswith(_WIKIDATA) else f"<{iri}>" for iri in iris]
            )
            self._further_objects += len(objects) - 1
            self.term(predicate, ",\n        ".join(objects))

    def text(self, predicate: str, text: str) -> None:
        if text:
            if '"' in text or "\\" in text or "\n" in text or "\r" in text:
                text = _escaped(text)
            self._add(f' ;\n    {predicate} "{text}"')

    def texts(self, predicate: str, texts: Collection[str], datatype: str = "") -> None:
        if not texts or not (distinct := dict.fromkeys(filter(None, texts))):
            return
        end = f'"^^{datatype}' if datatype else '"'
        together = "".join(distinct)
        needs_escapes = '"' in together or "\\" in together or "\n" in together or "\r" in together
        objects = f'{end},\n        "'.join(map(_escaped, distinct) if needs_escapes else distinct)
        self._further_objects += len(distinct) - 1
        self._add(f' ;\n    {predicate} "{objects}{end}')

    def typed(self, predicate: str, lexical_form: str, datatype: str) -> None:
        """For dates and other forms that need no escapes."""
        if lexical_form:
            self._add(f' ;\n    {predicate} "{lexical_form}"^^{datatype}')

    def integer(self, predicate: str, number: int | None) -> None:
        if number is not None:
            self._add(f" ;\n    {predicate} {number}")

    def decimal(self, predicate: str, number: float | None) -> None:
        if number is not None:
            digits = f"{number:.8f}".rstrip("0")
            self._add(f" ;\n    {predicate} {digits}{'0' if digits[-1] == '.' else ''}")

    def true(self, predicate: str) -> None:
        self._add(f" ;\n    {predicate} true")

    def triples(self) -> int:
        return len(self._lines) + self._further_objects

    def encode(self) -> bytes:
        """What was written, without the prefixes."""
        if not self._lines:
            return b""
        # Encoded piece by piece, since one Greek letter would make Python widen the whole joined text.
        return b"".join(map(str.encode, [self._lines[0].removeprefix(" .\n"), *self._lines[1:], " .\n"]))


def _escaped(text: str) -> str:
    return text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n").replace("\r", "\\r")
