"""The clusters of a network, by the Louvain method."""

from collections.abc import Iterable, Mapping

SEED = 1
# networkx takes about a second for 20,000 links, and a network may have millions.
_LINKS_WEIGHED = 50_000
_LEAST_LINKS_OF_A_NODE = 3


def clusters(size: int, neighbours: Iterable[Mapping[int, float]]) -> list[int]:
    """The cluster of each of so many nodes, numbered from 1 with the largest first.

    In a large network only the strongest links of each node count.
    """
    import networkx

    links_of_a_node = max(_LEAST_LINKS_OF_A_NODE, _LINKS_WEIGHED // size)
    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_nodes_from(range(size))
    for one, weights in enumerate(neighbours):
        others = sorted(weights)
        if one in weights:
            others.remove(one)
        strongest = sorted(others, key=weights.__getitem__, reverse=True)[:links_of_a_node]
        graph.add_weighted_edges_from((one, other, weights[other]) for other in strongest)
    groups = networkx.community.louvain_communities(graph, seed=SEED)
    ordered = sorted(groups, key=lambda group: (-len(group), min(group)))
    numbers = {node: number for number, group in enumerate(ordered, 1) for node in group}
    return [numbers[node] for node in range(size)]
