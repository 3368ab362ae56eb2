import csv
import io

import pytest
from samples import entry

from kg.match.venues.conferences import conference_in


def papers(*titles, **fields):
    return "".join(
        entry(f"k{n}", "inproceedings", title=f"Study {n}", booktitle=title, year=2000 + n, **fields)
        for n, title in enumerate(titles)
    )


def series(built):
    return sorted(
        (*built.values(f"<{iri}> dcterms:title ?x"), len(built.values(f"?x dcterms:isPartOf <{iri}>")))
        for iri in built.values("?x a fabio:Series")
    )


@pytest.mark.parametrize(
    ("title", "spelling"),
    [
        ("Proceedings of the 8th Conference on Tides, Boats and Ports", "Conference on Tides, Boats and Ports"),
        (
            "Tidal Power (ICTP), 2012 Eighth International Conference on",
            "International Conference on Tidal Power (ICTP)",
        ),
        ("Ninth Symposium on Ferries, SOF 2011, 12-14 May 2011, Perth, WA", "Symposium on Ferries (SOF)"),
        ("2003 CONFERENCE ON FERRIES, VOLS 1-5, PROCEEDINGS", "CONFERENCE ON FERRIES"),
        ("GECCO'08: Proceedings of the 10th Conference on Genes", "Conference on Genes (GECCO)"),
        ("Proc. of EMNLP", "EMNLP"),
        ("Journal of Physics: Conference Series", "Journal of Physics: Conference Series"),
        ("Proceedings", ""),
    ],
)
def test_a_title_names_its_conference(title, spelling):
    assert conference_in(title).spelling == spelling


def test_one_conference_is_one_series_with_or_without_dblp(build):
    spellings = papers(
        "Proceedings of the 3rd International Conference on Tidal Power",
        "Tidal Power (ICTP), 2001 Fourth International Conference on",
        "2002 INTERNATIONAL CONFERENCE ON TIDAL POWER, VOLS 1-3",
        "Proc. of ICTP",
    )
    assert series(build(spellings)) == [("International Conference on Tidal Power", 4)]
    url = "https://dblp.org/rec/conf/ictp/Marsh19.bib"
    keyed = entry("DBLP:conf/ictp/Marsh19", "inproceedings", title="Ebb", booktitle="ICTP", year=2019, biburl=url)
    assert series(build(spellings + keyed)) == [("ICTP", 5)]


def test_workshops_and_numbered_acronyms_are_of_their_conference(build):
    titles = "Conference on Ports (8CPO)", "Conference on Ports (9CPO)", "Conference on Ports Workshops (CPOW)"
    assert series(build(papers(*titles))) == [("Conference on Ports", 3)]


def test_conferences_with_one_acronym_or_one_subject_stay_apart(build):
    titles = [
        "Congress on Evolutionary Computation (CEC)",
        "Conference on Commerce and Enterprise (CEC)",
        "ACM Conference on Ferries",
        "IEEE Conference on Ferries",
        "Workshop on Ferries",
    ]
    assert [count for _, count in series(build(papers(*titles * 2, "CEC", "Conference on Ferries")))] == [2] * 5


def test_volumes_with_the_name_of_their_series_are_told_apart_in_a_list(command, tmp_path):
    title = "Proceedings of SPIE"
    volumes = [entry(f"v{n}", "inproceedings", title=f"On {n}", booktitle=title, volume=n, year=2012) for n in (84, 85)]
    (tmp_path / "in.bib").write_text("".join(volumes) + papers("Conference on Tides"))
    command("build", "in.bib", "-o", "g.ttl")
    rows = csv.DictReader(io.StringIO(command("query", "venues", "-g", "g.ttl", "-f", "csv").stdout))
    assert sorted(row["name"] for row in rows) == ["Conference on Tides", f"{title} 84 (2012)", f"{title} 85 (2012)"]
