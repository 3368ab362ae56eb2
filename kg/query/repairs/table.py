"""Every repair, and the walk that applies them."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from kg.query.repairs import aggregates, comparisons, dates, exists, negation, numbers, patterns, regexes
from kg.query.repairs.context import Context
from kg.query.sparql import tree
from kg.query.sparql.tree import Node

SPARQ, OXIGRAPH = ("sparq",), ("oxigraph",)
BOTH = SPARQ + OXIGRAPH


class Repair(NamedTuple):
    name: str
    engines: tuple[str, ...]
    kind: type[Node]
    apply: Callable[[Any, Context], Node | None]
    """Gives what is to stand in a node's place, or nothing. It raises QueryError where no answer can be right."""


# A node meets its repairs in this order, before its children meet theirs.
REPAIRS = (
    Repair("a column's name stands for its value", BOTH, tree.Query, aggregates.spell_out_columns),
    Repair("distinct rows differ in a variable", BOTH, tree.Query, aggregates.count_visible_rows),
    Repair("EXISTS has no LIMIT", BOTH, tree.Query, exists.refuse_limits),
    Repair("EXISTS is a join", SPARQ, tree.Query, exists.as_joins),
    Repair("EXISTS with a SERVICE is a join", OXIGRAPH, tree.Query, negation.join_services),
    Repair("a SERVICE never fails unseen", OXIGRAPH, Node, negation.refuse_hidden_failures),
    Repair("an EXISTS has its own variables", OXIGRAPH, tree.Query, negation.keep_variables_apart),
    Repair("MINUS holds no rows", OXIGRAPH, tree.Query, negation.minus_as_not_exists),
    Repair("a list is in the order of its values", BOTH, tree.Query, aggregates.in_order),
    Repair("a join starts from a given text", SPARQ, tree.Group, patterns.start_from_text),
    Repair("each way along a path is a row", OXIGRAPH, tree.Triple, patterns.spell_out_path),
    Repair("a path of no steps reaches its start", OXIGRAPH, tree.Triple, patterns.reach_its_own_start),
    Repair("unlike types are unequal", BOTH, tree.Operation, comparisons.unequal_types),
    Repair("nothing is in an empty list", OXIGRAPH, tree.Membership, comparisons.empty_list),
    Repair("unlike types are not in a list", BOTH, tree.Membership, comparisons.unlike_members),
    Repair("durations have no order", BOTH, Node, dates.refuse_durations),
    Repair("dates sort by time", BOTH, tree.Order, dates.sort_by_time),
    Repair("types sort in one order", OXIGRAPH, tree.Query, comparisons.sort_by_type_first),
    Repair("the first and last date", BOTH, tree.Aggregate, dates.first_and_last),
    Repair("the parts of a date", BOTH, tree.Call, dates.parts),
    Repair("arithmetic on dates", BOTH, tree.Operation, dates.arithmetic),
    Repair("casts to dates", BOTH, tree.Function, dates.casts),
    Repair("casts to numbers", BOTH, tree.Function, numbers.casts),
    Repair("a computed decimal has one spelling", SPARQ, Node, numbers.one_spelling),
    Repair("a quotient is rounded last", BOTH, tree.Operation, numbers.divide_last),
    Repair("arithmetic goes from the left", SPARQ, tree.Operation, numbers.from_the_left),
    Repair("products and quotients have a value", OXIGRAPH, tree.Operation, numbers.by_sparq),
    Repair("a sum skips what has no value", SPARQ, tree.Aggregate, aggregates.skip_errors),
    Repair("aggregates skip what has no value", OXIGRAPH, tree.Aggregate, aggregates.by_sparq),
    Repair("a regular expression is valid", BOTH, tree.Call, regexes.refuse_invalid),
    Repair("$1 ends at its digit", BOTH, tree.Call, regexes.delimit_groups),
    Repair("a large regular expression matches", OXIGRAPH, tree.Call, regexes.by_sparq),
)


def repaired(query: tree.Query, engine: str, context: Context) -> tree.Query:
    """What a repair gives meets the later repairs. It may hold the node that it replaces, which then does so too."""
    repairs = [repair for repair in REPAIRS if engine in repair.engines]
    still_to_meet: dict[Node, Iterator[Repair]] = {}
    finished: dict[Node, Node] = {}

    def visit(node: Node) -> Node:
        # Another server answers a SERVICE clause, and has its own faults.
        if isinstance(node, tree.Variable | tree.Iri | tree.Literal | tree.Values | tree.Service):
            return node
        if node not in finished:
            finished[node] = repair_node(node)
        return finished[node]

    def repair_node(node: Node) -> Node:
        remaining = still_to_meet.setdefault(node, iter(repairs))
        for repair in remaining:
            if isinstance(node, repair.kind) and (replacement := repair.apply(node, context)):
                if type(replacement) is type(node):
                    still_to_meet[replacement] = remaining
                return visit(replacement)
        return node.mapped(visit)

    result = visit(query)
    assert isinstance(result, tree.Query)
    return result
