"""A row as the JSON work that it was flattened from, so that one reader gives meaning to both."""

import ast
import warnings
from functools import lru_cache
from typing import Any

import msgspec
import orjson

from kg.model.records import Organization
from kg.read.databases.openalex import things
from kg.read.databases.openalex.schema import Institution
from kg.read.syntax.tables.cells import Cells
from kg.values import dates

Json = dict[str, Any]

_SOURCE_FIELDS = ("id", "display_name", "issn_l", "host_organization", "host_organization_name")
_LOCATION_FIELDS = ("landing_page_url", "pdf_url", "license", "license_id")
_LEVELS = ("subfield", "field", "domain")
_TOPIC_FIELDS = ("id", "display_name", *(f"{level}_{field}" for level in _LEVELS for field in ("id", "display_name")))
_NAMES = "authorships_author_display_name", "authorships_raw_author_name"


def as_json(cells: Cells) -> tuple[Json, tuple[Organization, ...]]:
    """The work, and those of its institutions that cannot be tied to an author."""
    work = _texts(cells, "", ("id", "doi", "title", "display_name", "language"))
    work["type"], work["type_crossref"] = cells.term("type"), cells.term("type_crossref")
    work["ids"] = _texts(cells, "ids_", ("openalex", "doi")) | {
        name: cells.number(f"ids_{name}") for name in ("mag", "pmid", "pmcid")
    }
    work["publication_date"] = cells.date("publication_date")
    work["publication_year"] = cells.count("publication_year")
    is_stamp = dates.timestamp(cells.unread.get("updated_date"))
    work["updated_date"] = cells.text("updated_date") if is_stamp else cells.date("updated_date")
    work["biblio"] = {name: cells.label(f"biblio_{name}") for name in ("volume", "issue", "first_page", "last_page")}
    work["cited_by_count"], work["fwci"] = cells.count("cited_by_count"), cells.decimal("fwci", cells.text("fwci"))
    work["is_retracted"] = cells.truth("is_retracted", cells.text("is_retracted"))
    for name in "referenced_works", "related_works", "datasets", "versions":
        work[name] = list(filter(None, cells.items(name)))
    _add_locations(cells, work)
    _add_subjects(cells, work)
    work["funders"] = _table(cells, "funders_", ("id", "display_name", "ror"))
    work["grants"] = _table(cells, "grants_", ("funder", "funder_display_name", "award_id"))
    work["awards"] = _table(cells, "awards_", ("funder_id", "funder_display_name", "funder_award_id"))
    work["authorships"] = _authorships(cells)
    work["is_authors_truncated"] = not cells.is_cut.isdisjoint(_NAMES)
    return work, _place_institutions(cells, work["authorships"])


def _texts(cells: Cells, prefix: str, fields: tuple[str, ...]) -> Json:
    return {field: cells.text(prefix + field) for field in fields if prefix + field in cells.unread}


def _table(cells: Cells, prefix: str, fields: tuple[str, ...]) -> list[Json]:
    """Parallel lists as one list of objects. A list of another length than the first cannot be matched with it."""
    lists = {field: items for field in fields if (items := cells.items(prefix + field))}
    if not lists:
        return []
    first = next(iter(lists))
    for field, items in list(lists.items()):
        if len(items) != len(lists[first]):
            counts = f"{prefix}{field} has {len(items)} values and {prefix}{first} has {len(lists[first])}"
            cells.log.warn("misaligned-columns", f"{counts}, so the former was left out")
            del lists[field]
    return [dict(zip(lists, values, strict=True)) for values in zip(*lists.values(), strict=True)]


def _add_locations(cells: Cells, work: Json) -> None:
    source = _texts(cells, "primary_location_source_", _SOURCE_FIELDS)
    source |= {"issn": cells.text("primary_location_source_issn"), "type": cells.term("primary_location_source_type")}
    work["primary_location"] = _texts(cells, "primary_location_", (*_LOCATION_FIELDS, "raw_type", "raw_source_name"))
    # With neither a type nor an ISSN, the kind of the work says more of its venue.
    if any(map(source.get, ("id", "type", "issn", "issn_l"))):
        work["primary_location"]["source"] = source
    elif name := source.get("display_name"):
        work["primary_location"]["raw_source_name"] = name
    work["best_oa_location"] = _texts(cells, "best_oa_location_", _LOCATION_FIELDS)
    work["open_access"] = {"oa_status": cells.term("open_access_oa_status"), "oa_url": cells.text("open_access_oa_url")}
    work["open_access"]["is_oa"] = cells.truth("open_access_is_oa", cells.text("open_access_is_oa"))


def _add_subjects(cells: Cells, work: Json) -> None:
    work["keywords"] = list(filter(None, cells.items("keywords_display_name")))
    work["concepts"] = _table(cells, "concepts_", ("wikidata", "id", "display_name", "score"))
    work["topics"] = list(map(_nested, _table(cells, "topics_", (*_TOPIC_FIELDS, "score"))))
    for tag in work["concepts"] + work["topics"]:
        tag["score"] = cells.decimal("a score", tag.get("score"))
    if "primary_topic_id" in cells.unread:
        work["primary_topic"] = _nested(_texts(cells, "primary_topic_", _TOPIC_FIELDS))
    work["mesh"] = _table(cells, "mesh_", ("descriptor_ui", "descriptor_name"))
    work["sustainable_development_goals"] = _table(cells, "sustainable_development_goals_", ("id", "display_name"))


def _nested(topic: Json) -> Json:
    for level in _LEVELS:
        if f"{level}_id" in topic:
            topic[level] = {"id": topic[f"{level}_id"], "display_name": topic.get(f"{level}_display_name")}
    return topic


def _authorships(cells: Cells) -> list[Json]:
    fields = ("author_display_name", "raw_author_name", "author_id", "author_orcid", "raw_orcid", "is_corresponding")
    places = {cells.unread[name].count("|") for name in (*_NAMES, "authorships_author_id") if name in cells.unread}
    people = _table(cells, "authorships_", fields)
    corresponding = set(filter(None, cells.items("corresponding_author_ids")))
    authorships = []
    for person in people:
        # If names and ids differ in number, a list of ORCIDs that is as long as the names may be so by chance.
        known = person if len(places) == 1 else {}
        author = {"id": known.get("author_id"), "orcid": known.get("author_orcid")}
        authorships.append(
            {
                "author": author | {"display_name": person.get("author_display_name")},
                "raw_author_name": person.get("raw_author_name"),
                "raw_orcid": known.get("raw_orcid"),
                "is_corresponding": author["id"] in corresponding
                or cells.truth("authorships_is_corresponding", known.get("is_corresponding")),
            }
        )
    return authorships


def _place_institutions(cells: Cells, authorships: list[Json]) -> tuple[Organization, ...]:
    """All authors' institutions stand in one list, in which an author with none has an empty place.

    So whose they are is known only if there is one author, or one place for each. The oldest export left no places.
    """
    listed = list(map(_literal, cells.items("authorships_institutions")))
    listed = listed or _table(cells, "authorships_institutions_", ("id", "display_name", "ror", "country_code", "type"))
    oldest = _table(cells, "author_institution_", ("ids", "names"))
    listed = listed or [{"id": each.get("ids"), "display_name": each.get("names")} for each in oldest]
    addresses = "authorships_raw_affiliation_strings"
    if len(authorships) == 1:
        authorships[0]["raw_affiliation_strings"] = list(filter(None, cells.items(addresses)))
        authorships[0]["institutions"] = listed
        return ()
    if cells.unread.get(addresses, "").count("|") + 1 == len(authorships):
        for authorship, address in zip(authorships, cells.items(addresses), strict=False):
            authorship["raw_affiliation_strings"] = [address] if address else []
    if len(listed) == len(authorships) and not oldest:
        for authorship, institution in zip(authorships, listed, strict=True):
            authorship["institutions"] = [institution]
        return ()
    return tuple(dict.fromkeys(filter(None, (things.organization(Institution(**each)) for each in listed))))


@lru_cache(1 << 12)
def _literal(text: str | None) -> Json:
    """An institution as Python prints a dictionary."""
    try:
        with warnings.catch_warnings(action="ignore"):
            value = ast.literal_eval(text) if text and len(text) < 5000 else {}
        return msgspec.structs.asdict(msgspec.json.decode(orjson.dumps(value), type=Institution))
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return {}
