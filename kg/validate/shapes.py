"""The shapes as SPARQL. Only the parts of SHACL Core that our shapes use are known, and any other is an error."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from pyoxigraph import NamedNode, RdfFormat, parse

from kg import resources
from kg.model.namespaces import PREFIXES
from kg.query.display import shorten

SH = "http://www.w3.org/ns/shacl#"
_RDF = PREFIXES["rdf"]

_Node = dict[str, list[Any]]  # a node's objects, by the local name of the property


class Check(NamedTuple):
    shape: str  # IRI
    path: str  # IRI
    component: str  # SHACL's name for the kind of constraint
    message: str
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
                    message, pattern = self._violations(name, constraints[name][0], path, targets)
                    query = f"SELECT DISTINCT ?focus ?value {{ {pattern} }}"
                    yield Check(iri.value, path.value, name[0].upper() + name[1:], message, query)

    def _violations(self, name: str, argument: Any, path: NamedNode, targets: list[str]) -> tuple[str, str]:
        # Faults are rare, so each pattern scans one property and asks only then whether the subject is a target.
        is_target = " || ".join(f"EXISTS {target}" for target in targets)
        if name == "minCount":
            enough = _counted(path, f">= {argument.value}") if int(argument.value) > 1 else f"{{ ?focus {path} [] }}"
            return f"needs at least {argument.value}", f"{{ {' UNION '.join(targets)} }} MINUS {enough}"
        if name == "maxCount":
            return f"may have at most {argument.value}", f"{_counted(path, f'> {argument.value}')} FILTER ({is_target})"
        expected, test = self._test(name, argument)
        if "EXISTS" not in test:
            return (
                f"must be {expected}",
                f"?focus {path} ?value FILTER (IF(COALESCE({test}, false), false, {is_target}))",
            )
        # Looking up a class is costly, and many subjects share a value.
        faulty = f"SELECT ?value {{ {{ SELECT DISTINCT ?value {{ [] {path} ?value }} }} FILTER (!({test})) }}"
        return f"must be {expected}", f"{{ {faulty} }} LATERAL {{ ?focus {path} ?value }} FILTER ({is_target})"

    def _test(self, name: str, argument: Any) -> tuple[str, str]:
        """What a value should be, in words and as an expression."""
        match name:
            case "class":
                return f"a {shorten(argument.value)}", f"EXISTS {{ ?value a {argument} }}"
            case "datatype":
                test = f"DATATYPE(?value) = {argument}"
                # A cast fails for an ill-formed value, such as the 30th of February.
                is_well_formed = (
                    "" if argument.value.endswith(("string", "anyURI")) else f" && isLiteral({argument}(?value))"
                )
                return f"an {shorten(argument.value)}", test + is_well_formed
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
            case "or":
                options = [
                    self._test(key, value)
                    for each in self._items(argument)
                    for key, (value,) in self._nodes[each].items()
                ]
                return " or ".join(words for words, _ in options), " || ".join(f"({test})" for _, test in options)
        raise NotImplementedError(f"sh:{name}")

    def _items(self, head: Any) -> Iterator[Any]:
        while head != NamedNode(f"{_RDF}nil"):
            yield self._nodes[head]["first"][0]
            (head,) = self._nodes[head]["rest"]


def _counted(path: NamedNode, condition: str) -> str:
    return f"{{ SELECT ?focus {{ ?focus {path} [] }} GROUP BY ?focus HAVING (COUNT(*) {condition}) }}"
