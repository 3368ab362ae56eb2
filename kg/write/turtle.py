"""Turtle, one block a subject. Properties and classes are given as prefixed names."""

from collections.abc import Collection, Iterable, Sequence

from kg.namespaces import PREFIXES

HEADER = "".join(f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in PREFIXES.items())

_BETWEEN_IRIS = ">,\n        <"
_WIKIDATA = PREFIXES["wd"]


class Shape:
    """The start of a block that recurs. Each property's object is an IRI (`LINK`), or a name or number (`TERM`)."""

    LINK, TERM = "<%s>", "%s"

    def __init__(self, class_name: str, properties: dict[str, str]) -> None:
        self.properties = len(properties)
        self.text = f" .\n\n<%s> a {class_name}" + "".join(
            f" ;\n    {name} {sort}" for name, sort in properties.items()
        )


class Turtle:
    """An empty value writes nothing. IRIs must be valid already; text may be anything."""

    __slots__ = ("_add", "_encoded", "_lines", "_uncounted")

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._add = self._lines.append
        self._encoded: list[bytes] = []
        self._uncounted = 0  # triples beyond one for each waiting line

    def subject(self, iri: str, class_name: str) -> None:
        self._add(f" .\n\n<{iri}> a {class_name}")

    def fill(self, shape: Shape, *values: object) -> None:
        """A new subject and its first properties at once: the subject's IRI, then each object."""
        self._add(shape.text % values)
        self._uncounted += shape.properties

    def term(self, predicate: str, name: str) -> None:
        self._add(f" ;\n    {predicate} {name}")

    def link(self, predicate: str, iri: str) -> None:
        if iri:
            self._add(f" ;\n    {predicate} <{iri}>")

    def links(self, predicate: str, iris: Collection[str]) -> None:
        if len(iris) > 1:
            if len(set(iris)) < len(iris):
                iris = dict.fromkeys(iris)
            self._uncounted += len(iris) - 1
        if iris:
            self._add(f" ;\n    {predicate} <{_BETWEEN_IRIS.join(iris)}>")

    def terms(self, predicate: str, names: Iterable[str]) -> None:
        if distinct := dict.fromkeys(names):
            self._uncounted += len(distinct) - 1
            self.term(predicate, ",\n        ".join(distinct))

    def text(self, predicate: str, text: str) -> None:
        if text:
            if '"' in text or "\\" in text or "\n" in text or "\r" in text:
                text = _escaped(text)
            self._add(f' ;\n    {predicate} "{text}"')

    def texts(self, predicate: str, texts: Sequence[str], datatype: str = "") -> None:
        if len(texts) == 1 and not datatype:
            return self.text(predicate, texts[0])
        if not texts or not (distinct := dict.fromkeys(filter(None, texts))):
            return
        end = f'"^^{datatype}' if datatype else '"'
        together = "".join(distinct)
        needs_escapes = '"' in together or "\\" in together or "\n" in together or "\r" in together
        objects = f'{end},\n        "'.join(map(_escaped, distinct) if needs_escapes else distinct)
        self._uncounted += len(distinct) - 1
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

    def settle(self) -> None:
        """Encodes what was written so far. That is quickest in small amounts, while it is still in the cache."""
        self._uncounted += len(self._lines)
        self._encoded.append("".join(self._lines).encode())
        self._lines.clear()

    def triples(self) -> int:
        return len(self._lines) + self._uncounted

    def encode(self) -> list[bytes]:
        """What was written, without the prefixes."""
        self.settle()
        first, *rest = self._encoded
        return [first.removeprefix(b" .\n"), *rest, b" .\n"] if first else []


def short_name(iri: str) -> str:
    """The IRI as a term: `wd:Q42` for Wikidata's entities."""
    return f"wd:{iri.removeprefix(_WIKIDATA)}" if iri.startswith(_WIKIDATA) else f"<{iri}>"


def _escaped(text: str) -> str:
    return text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n").replace("\r", "\\r")
