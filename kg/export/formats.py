"""A network as text, a piece at a time. networkx's writers would hold every link in memory, several times over."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

import orjson

from kg.export.networks import Link, Network
from kg.model.checksum import CHECKSUM

_VOSVIEWER_LEAST_ITEMS, _VOSVIEWER_MAX_CLUSTER = 3, 1000
_XML_CHECKSUM = "<!-- ", CHECKSUM, " -->\n"
_DECLARATION = "<?xml version='1.0' encoding='utf-8'?>\n"
_SCHEMA = 'xmlns="{0}" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="{0} {0}/{1}"'
_XML_ESCAPES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\n": "&#10;", "\r": "&#13;", "\t": "&#09;"}
)


def graphml(network: Network, links: Iterable[Link]) -> Iterator[str]:
    keys, ids = _attributes(network), list(map(_escaped, network.nodes))
    yield f"{_DECLARATION}<graphml {_SCHEMA.format('http://graphml.graphdrawing.org/xmlns', '1.0/graphml.xsd')}>\n"
    weight_type = "long" if network.shares is None else "double"
    yield f'  <key id="d{len(keys)}" for="edge" attr.name="weight" attr.type="{weight_type}" />\n'
    for name, key in reversed(keys.items()):
        yield f'  <key id="d{key}" for="node" attr.name="{name}" attr.type="{_type(name)}" />\n'
    yield f'  <graph edgedefault="{_direction(network)}">\n'
    for id_, facts in zip(ids, network.nodes.values(), strict=True):
        yield f'    <node id="{id_}">\n'
        yield from (f'      <data key="d{keys[name]}">{_escaped(value)}</data>\n' for name, value in facts.items())
        yield "    </node>\n"
    data = f'      <data key="d{len(keys)}">'
    for one, other, weight in links:
        yield f'    <edge source="{ids[one]}" target="{ids[other]}">\n{data}{weight}</data>\n    </edge>\n'
    yield from ("  </graph>\n</graphml>\n", *_XML_CHECKSUM)


def gexf(network: Network, links: Iterable[Link]) -> Iterator[str]:
    keys, ids = _attributes(network, but="label"), list(map(_escaped, network.nodes))
    yield f'{_DECLARATION}<gexf {_SCHEMA.format("http://www.gexf.net/1.2draft", "gexf.xsd")} version="1.2">\n'
    yield f'  <graph defaultedgetype="{_direction(network)}" mode="static">\n'
    yield '    <attributes mode="static" class="node">\n'
    yield from (f'      <attribute id="{key}" title="{name}" type="{_type(name)}" />\n' for name, key in keys.items())
    yield "    </attributes>\n    <nodes>\n"
    for id_, facts in zip(ids, network.nodes.values(), strict=True):
        yield f'      <node id="{id_}" label="{_escaped(facts["label"])}">\n        <attvalues>\n'
        yield from (
            f'          <attvalue for="{keys[name]}" value="{facts[name]}" />\n' for name in keys if name in facts
        )
        yield "        </attvalues>\n      </node>\n"
    yield "    </nodes>\n    <edges>\n"
    for number, (one, other, weight) in enumerate(links):
        yield f'      <edge source="{ids[one]}" target="{ids[other]}" id="{number}" weight="{weight}" />\n'
    yield from ("    </edges>\n  </graph>\n</gexf>\n", *_XML_CHECKSUM)


def vosviewer(network: Network, links: Iterable[Link]) -> Iterator[str]:
    items = [_vosviewer_item(number, *node) for number, node in enumerate(network.nodes.items(), 1)]
    yield f'{{"network":{{"items":{orjson.dumps(items).decode()},"links":['
    if network.directed:
        # Its links have no direction, so two works that cite each other are one link.
        strengths = Counter((min(one, other), max(one, other)) for one, other, _ in links)
        links = ((*ends, strength) for ends, strength in strengths.items())
    comma = ""
    for one, other, weight in links:
        yield f'{comma}{{"source_id":{one + 1},"target_id":{other + 1},"strength":{weight}}}'
        comma = ","
    yield from (']},"file":"', CHECKSUM, '"}')


def _vosviewer_item(number: int, node: str, facts: dict[str, Any]) -> dict[str, Any]:
    weights = {name.title(): facts[name] for name in ("works", "citations", "references") if name in facts}
    # VOSviewer shows a description as HTML.
    item = {"id": number, "label": facts["label"], "description": html.escape(node), "weights": weights}
    if facts["cluster"] <= _VOSVIEWER_MAX_CLUSTER:
        item["cluster"] = facts["cluster"]
    if "mean_year" in facts:
        item["scores"] = {"Avg. pub. year": facts["mean_year"]}
    return item | ({"url": node} if re.match("https?://", node) else {})


def vosviewer_notes(network: Network) -> list[str]:
    """Why VOSviewer would not open this network, or would not show all of it."""
    if len(network.nodes) < _VOSVIEWER_LEAST_ITEMS:
        return [f"VOSviewer will refuse this file: it needs at least {_VOSVIEWER_LEAST_ITEMS} nodes."]
    if next(network.links(), None) is None:
        return ["VOSviewer will refuse this file: it has no links."]
    if unnumbered := sum(facts["cluster"] > _VOSVIEWER_MAX_CLUSTER for facts in network.nodes.values()):
        return [
            f"VOSviewer takes {_VOSVIEWER_MAX_CLUSTER:,} clusters. Nodes of smaller ones have none: {unnumbered:,}."
        ]
    return []


def _type(attribute: str) -> str:
    return {"label": "string", "mean_year": "double"}.get(attribute, "long")


def _attributes(network: Network, but: str = "") -> dict[str, int]:
    names = dict.fromkeys(name for facts in network.nodes.values() for name in facts if name != but)
    return {name: key for key, name in enumerate(names)}


def _direction(network: Network) -> str:
    return "directed" if network.directed else "undirected"


def _escaped(value: object) -> str:
    return str(value).translate(_XML_ESCAPES)
