"""The id of each exported work, by which a screening decision finds it again after any number of rebuilds."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from kg.export.works.properties import Properties
from kg.model.listing import export_id
from kg.query.results import Engine


def lasting_ids(run: Engine, works: list[str], first_iris: Mapping[str, str]) -> list[str]:
    """An id is made from the IRI that the work had first. One that came in with an export of another graph stays."""

    def own_id(iri: str) -> str:
        return export_id(first_iris.get(iri, iri))

    graph, brought = Properties(run, None), defaultdict(set)
    for iri, id in graph.rows("?thing ?id", "?thing prov:wasDerivedFrom/kg:exportId ?id"):
        brought[iri].add(id)
    foreign = {iri: min(ids) for iri, ids in brought.items() if iri not in first_iris and own_id(iri) not in ids}
    if foreign:
        # An entry that was copied and rewritten brings the id of another work.
        claims = Counter(foreign.values())
        claims.update(own_id(iri) for (iri,) in graph.rows("?thing", "?thing a kg:Publication"))
        foreign = {iri: id for iri, id in foreign.items() if claims[id] == 1}
    return [foreign.get(iri) or own_id(iri) for iri in works]
