import gzip
import json


def test_all_works_convert_and_join_their_bibtex_entries(corpus, build):
    built = build(corpus / "openalex/works.jsonl.gz", corpus / "bibtex/fmuro_bibtex.bib")
    assert (built.report.records.read, built.report.records.rejected) == (2501 + 42, 0)
    both = '{ SELECT DISTINCT ?w { ?w prov:wasDerivedFrom/kg:format "bibtex", "openalex" } }'
    assert len(built.values(f"{both} ?w prism:doi ?x")) == 35
    names = built.rows("?w ?name", f"{both} ?w pro:isDocumentContextFor/pro:isHeldBy/foaf:name ?name")
    assert len({(work, name.split()[-1]) for work, name in names}) == len(names)


def count_records(path):
    text = (gzip.decompress if path.suffix == ".gz" else bytes)(path.read_bytes()).decode()
    try:
        value = json.loads(text)
    except ValueError:
        return len(text.strip().split("\n"))
    return len(value) if isinstance(value, list) else len(value.get("results", [value]))


def test_every_container_and_entity_file_converts_whole(corpus, build):
    folders = [corpus / "openalex" / name for name in ("containers", "entities", "projected")]
    files = [path for folder in folders for path in folder.rglob("*.*") if ".csv" not in path.suffixes]
    records = build(*folders, full=True).report.records
    assert (records.read, records.rejected) == (sum(map(count_records, files)), 0)
