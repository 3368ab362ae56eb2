"""Invented records with long lists, merges and every kind of thing, for the explorer's pages."""

from samples import as_bytes, authorship, entry, work

import kg

PEOPLE = 130
NORTH, SOUTH = (
    {"id": f"https://openalex.org/I{number}", "display_name": name, "country_code": "SE"}
    for number, name in enumerate(["North", "South"], 1)
)
SCOPUS = """Authors,Title,Year,Source title,DOI,Cited by,References,Author Keywords,EID
Roe R.,Shared study of lattices,2020,Tests,10.5555/shared,12345,"Poe P., An old idea about posets, Order, 3, pp. 1-9, (1990)",Lattices; posets,2-s2.0-1
Roe R.,Another study,2021,Tests,10.5555/other,0,,lattice,2-s2.0-2
"""  # noqa: E501


def build_into(folder):
    # Ids and names sort differently, which shows if a list's order depends on how much of it is asked for.
    team = [authorship(f"Ann Name{900 - n}", n, institutions=[NORTH, SOUTH]) for n in range(1, PEOPLE + 1)]
    only_text = authorship("Tex Only", 500, raw_affiliation_strings=["The shed behind the house"])
    grant = {"funder": NORTH["id"].replace("I1", "F1"), "funder_display_name": "Lattice Fund", "award_id": "LF-7"}
    works = [
        work(1, authorships=team),
        work(2, authorships=team[:60]),
        work(3, authorships=[only_text], grants=[grant]),
    ]
    (folder / "works.jsonl").write_bytes(as_bytes(works))
    (folder / "scopus.csv").write_text(SCOPUS)
    entries = [entry(f"n{n}", title=f"Note {n}", journal="Busy", year=1900 + n) for n in range(110)]
    entries += [
        "@article{undated, title={Undated}, journal={Busy}}",
        "@article{shared, title={Shared study of lattices}, year=2020, doi={10.5555/shared}}",
        "@proceedings{volume, title={Proceedings of Trials}, series={Lecture Notes}, volume=7, year=2001}",
        "@inproceedings{paper, title={A paper in a volume}, crossref={volume}}",
        "@inproceedings{talk, title={A talk}, booktitle={Talks on Order}, editor={Eda Itor}, year=2002}",
        "@article{broken, title={Never closed",
    ]
    (folder / "notes.bib").write_text("\n".join(entries))
    kg.build([folder / name for name in ("works.jsonl", "scopus.csv", "notes.bib")], folder / "graph.ttl")
    with (folder / "graph.ttl").open("a") as graph:
        graph.write("""
            <https://openalex.org/W2> pro:isDocumentContextFor <urn:editing> .
            <urn:editing> pro:withRole pro:editor ; co:index 1 ; pro:isHeldBy <https://openalex.org/A1> ;
                pro:relatesToOrganization <https://openalex.org/I1> .
        """)
