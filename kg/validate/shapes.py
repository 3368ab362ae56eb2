"""The shapes as SPARQL. Only the parts of SHACL Core that our shapes use are known, and any other is an error."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from pyoxigraph import NamedNode, RdfFormat, parse

from kg import resources
from kg.model.namespaces import PREFIXES
from kg.query.display import shorten

SH = "http://www.w3.org/ns/shacl#"
_RDF = PREFIXES["rdf"]

_YEAR, _MONTH, _ZONE = "-?[0-9]{4,}", "(0[1-9]|1[0-2])", "(Z|[+-][01][0-9]:[0-5][0-9])?"
_BY_FOUR = "(0[48]|[2468][048]|[13579][26])"
_DATE = (
    f"({_YEAR}-({_MONTH}-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)"
    f"|-?([0-9]{{2,}}{_BY_FOUR}|[0-9]*({_BY_FOUR}|00)00)-02-29)"
)
# A cast would tell an ill-formed value too, such as the 30th of February, but the engines do not know the same casts.
_LEXICAL_FORMS = {
    "boolean": "true|false|0|1",
    "date": _DATE + _ZONE,
    "dateTime": f"{_DATE}T(([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]([.][0-9]+)?|24:00:00){_ZONE}",
    "decimal": "[+-]?([0-9]+[.]?[0-9]*|[.][0-9]+)",
    "gYear": _YEAR + _ZONE,
    "gYearMonth": f"{_YEAR}-{_MONTH}{_ZONE}",
    "integer": "[+-]?[0-9]+",
}

_Node = dict[str, list[Any]]  # a node's objects, by the local name of the property


class Check(NamedTuple):
    shape: str  # IRI
    path: str  # IRI
    component: str  # SHACL's name for the kind of constraint
    message: str
    any_suspect: str  # a quicker query, which is false for most checks of a sound graph
    query: str  # gives ?focus, and ?value where one is at fault


class Shapes:
    def __init__(self) -> None:
        self._nodes: dict[Any, _Node] = {}
        for triple in parse(path=resources.folder("ontology") / "shapes.ttl", format=RdfFormat.TURTLE):
            name = triple.predicate.value.rpartition("#")[2]
            self._nodes.setdefault(triple.subject, {}).setdefault(name, []).append(triple.object)

    def checks(self) -> Iterator[Check]:
        for iri, shape in self._nodes.items():
            targets = [f"{{ ?focus a {each} }}" for each in shape.get("targetClass", ())]
            targets += [f"{{ [] {each} ?focus }}" for each in shape.get("targetObjectsOf", ())]
            for constraints in map(self._nodes.__getitem__, shape.get("property", ())):
                (path,) = constraints["path"]
                for name in sorted(constraints.keys() - {"path"}):
                    message, suspects, rest = self._violations(name, constraints[name][0], path, targets)
                    query = f"SELECT DISTINCT ?focus ?value {{ {suspects} {rest} }}"
                    component = name[0].upper() + name[1:]
                    yield Check(iri.value, path.value, component, message, f"ASK {{ {suspects} }}", query)

    def _violations(self, name: str, argument: Any, path: NamedNode, targets: list[str]) -> tuple[str, str, str]:
        """The message, a pattern that finds suspects, and the rest of the pattern that finds violations."""
        any_target = f"{{ {' UNION '.join(targets)} }}"
        if name == "minCount":
            enough = _counted(path, f">= {argument.value}") if int(argument.value) > 1 else f"{{ ?focus {path} [] }}"
            return f"needs at least {argument.value}", any_target, f"MINUS {enough}"
        if name == "maxCount":
            return f"may have at most {argument.value}", _counted(path, f"> {argument.value}"), any_target
        options = self._options(name, argument)
        # Many subjects share a value, so each value is tested once.
        faulty = f"{{ SELECT DISTINCT ?value {{ [] {path} ?value }} }} " + " ".join(test for _, test in options)
        message = f"must be {' or '.join(words for words, _ in options)}"
        return message, f"{{ {faulty} }}", f"?focus {path} ?value {any_target}"

    def _options(self, name: str, argument: Any) -> list[tuple[str, str]]:
        """What a value may be: in words, and as the SPARQL that removes such values."""
        if name == "or":
            alternatives = (self._nodes[each].items() for each in self._items(argument))
            return [option for some in alternatives for key, (value,) in some for option in self._options(key, value)]
        if name == "class":
            return [(f"a {shorten(argument.value)}", f"MINUS {{ ?value a {argument} }}")]
        words, test = self._test(name, argument)
        # A value for which the test cannot be worked out is at fault too.
        return [(words, f"FILTER (COALESCE({test}, false) = false)")]

    def _test(self, name: str, argument: Any) -> tuple[str, str]:
        """What a value should be, in words and as an expression."""
        match name:
            case "datatype":
                form = _LEXICAL_FORMS.get(argument.value.removeprefix(PREFIXES["xsd"]))
                is_well_formed = f' && REGEX(STR(?value), "^({form})$")' if form else ""
                return f"an {shorten(argument.value)}", f"DATATYPE(?value) = {argument}{is_well_formed}"
            case "nodeKind" if argument.value == f"{SH}IRI":
                return "an IRI", "isIRI(?value)"
            case "pattern":
                return f"like {argument.value}", f"REGEX(STR(?value), {argument})"
            case "minInclusive":
                return f"at least {argument.value}", f"?value >= {argument}"
            case "in":
                allowed = list(self._items(argument))
                names = (
                    " or ".join(shorten(each.value) for each in allowed) if len(allowed) < 5 else "one of the model's"
                )
                return names, f"?value IN ({', '.join(map(str, allowed))})"
        raise NotImplementedError(f"sh:{name}")

    def _items(self, head: Any) -> Iterator[Any]:
        while head != NamedNode(f"{_RDF}nil"):
            yield self._nodes[head]["first"][0]
            (head,) = self._nodes[head]["rest"]


def _counted(path: NamedNode, condition: str) -> str:
    return f"{{ SELECT ?focus {{ ?focus {path} [] }} GROUP BY ?focus HAVING (COUNT(*) {condition}) }}"
