"""Reads ROR's records, from its own dump or from the reference tables."""

import gzip
import zipfile
from pathlib import Path
from typing import Any

from msgspec import Struct, convert, json


class Entry(Struct):
    """One organisation, in the fields of ror.jsonl.gz."""

    id: str
    name: str
    labels: list[tuple[str, str | None]] = []
    aliases: list[str] = []
    acronyms: list[str] = []
    country: str = ""
    city: str = ""
    region: str = ""
    types: list[str] = []
    status: str = ""
    wikidata: str = ""
    parents: list[str] = []
    related: list[str] = []
    successors: list[str] = []
    funder_ids: list[str] = []
    funder_names: list[str] = []


def read_entries(path: Path) -> list[Entry]:
    if path.name.endswith(".jsonl.gz"):
        return [json.decode(line, type=Entry) for line in gzip.decompress(path.read_bytes()).splitlines()]
    if path.suffix != ".zip":
        return list(map(from_dump, json.decode(path.read_bytes())))
    with zipfile.ZipFile(path) as dump:
        # While ROR gave both schemas, the second had the longer name. A Mac adds files that start with "._".
        name = max((name for name in dump.namelist() if name.endswith(".json") and "/._" not in name), key=len)
        return list(map(from_dump, json.decode(dump.read(name))))


def from_dump(record: dict[str, Any]) -> Entry:
    if "names" not in record:
        raise SystemExit("This dump is in ROR's first schema. Take release 1.58 or a later one, which has regions.")

    def names(kind: str) -> list[str]:
        return [name["value"] for name in record["names"] if kind in name["types"]]

    def related(kind: str) -> list[str]:
        return [each["id"].rpartition("/")[2] for each in record["relationships"] if each["type"] == kind]

    ids = {each["type"]: [each["preferred"] or each["all"][0], *each["all"]] for each in record["external_ids"]}
    place = record["locations"][0]["geonames_details"]
    fields = {
        "id": record["id"].rpartition("/")[2],
        "name": names("ror_display")[0],
        "labels": [(label, None) for label in names("label")],
        "aliases": names("alias"),
        "acronyms": names("acronym"),
        "country": place.get("country_code"),
        "city": place.get("name"),
        "region": place.get("country_subdivision_name"),
        "types": record["types"],
        "status": record["status"],
        "wikidata": ids.get("wikidata", [""])[0],
        "parents": related("parent"),
        "related": related("related"),
        "successors": related("successor"),
        "funder_ids": sorted(set(ids.get("fundref", []))),
    }
    return convert({name: value for name, value in fields.items() if value}, Entry)
