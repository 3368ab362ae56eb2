import json
import runpy
import zipfile
from pathlib import Path

from kg.registries.ror.index import Registry
from kg.registries.ror.words import name_code

PACKER = Path(__file__).parents[2] / "benchmarks" / "organizations" / "pack.py"


def dumped(id_, name, **fields):
    return {
        "id": f"https://ror.org/{id_}",
        "names": [{"value": name, "types": ["ror_display", "label"], "lang": "en"}],
        "locations": [{"geonames_id": 1, "geonames_details": {"name": "Oslo", "country_code": "NO"}}],
        "types": ["education"],
        "status": "active",
        "external_ids": [],
        "relationships": [],
    } | fields


def test_rors_own_dump_can_be_packed(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(PACKER.parent)
    ids = [
        {"type": "wikidata", "all": ["Q5"], "preferred": None},
        {"type": "fundref", "all": ["100"], "preferred": "100"},
    ]
    parent = [{"type": "parent", "id": "https://ror.org/000000002", "label": "Bay University"}]
    records = [
        dumped("000000001", "Tide Institute", external_ids=ids, relationships=parent),
        dumped("000000002", "Bay University"),
    ]
    with zipfile.ZipFile(tmp_path / "dump.zip", "w") as dump:
        dump.writestr("v9-ror-data.json", json.dumps(records))
    packer = runpy.run_path(str(PACKER))
    (tmp_path / "index").write_bytes(packer["pack"](packer["read_entries"](tmp_path / "dump.zip"), "v9"))

    registry = Registry(tmp_path / "index")
    (name,) = registry.names(name_code("Tide Inst"))
    assert (registry.release, registry.iri(name.row)) == ("v9", "https://ror.org/000000001")
    assert (registry.institution(name.row).wikidata, registry.funder_row(100)) == (5, name.row)
    assert [registry.institution(row).name for row in registry.ancestors(name.row)] == ["Bay University"]
