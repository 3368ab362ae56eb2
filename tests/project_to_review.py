"""An invented project that has close calls and doubtful merges of each kind, and `kg review` as a process on it."""

import re
import signal

from explorer import Server, running
from samples import entry
from things_to_correct import scopus

import kg

SALT = {"title": "Salt in the marshes of the northern coast", "author": "Tarvo, Enn and Brask, Kaia"}
PEAT = {"author": "Hõlm, Tuuli", "year": 2009, "journal": "Peat Letters", "volume": 5, "pages": 556}
ENTRIES = [
    entry("salt1", **SALT, year=2018, journal="Marsh Letters", keywords="salt marsh, tide gauges"),
    entry("salt2", **SALT, year=2020, journal="Marsh Letters", keywords="coastal salt marsh, tide gauge"),
    entry("peat1", **PEAT, title="Wetland science: can old peat beds be dried <b>twice</b>?"),
    entry("peat2", **PEAT, title="Can old peat beds be dried <b>twice</b>?"),
    entry("reed1", title="Reeds for roofs", author="Ghosh, K.", year=2011, journal="Reed Review"),
    entry("reed2", title="Cutting in winter", author="Ghosh, K.", year=2012, journal="Thatch"),
    *(
        entry(f"moss{n}", title=f"Mosses of {place}", author="Vetemaa, Ilse", year=2000 + n, journal="Moss Notes")
        for n, place in enumerate(["Hiiumaa", "Saaremaa", "Muhu", "Vormsi"])
    ),
    *(
        entry(
            f"bog{year}", "inproceedings", title=f"Bogs in {year}", year=year, booktitle=f"Bog Science Meeting {year}"
        )
        for year in (2015, 2016)
    ),
    entry("stray", title="Lichens on stone walls", author="Vetemma, I.", year=2006, journal="Notes on Moss"),
]
PAPERS = scopus(
    ("Cynosure Consulting, Apex, United States", "Dune Studies", ""),
    ("Cynosure Consulting, Apex, United States", "Dune Studies", ""),
    ("University of Maryland, United States", "Dune Studies", ""),
    # This acronym is beyond doubt, and so makes no pair.
    ("NYU, New York, United States", "Dune Studies", ""),
)


def make_project(folder):
    (folder / "group.bib").write_text("".join(ENTRIES))
    (folder / "scopus.csv").write_text(PAPERS)
    (folder / "kg.toml").write_text('inputs = ["group.bib", "scopus.csv"]\ntitle = "Marshes"\n')
    kg.build(folder / "kg.toml")
    return folder


class ReviewServer(Server):
    def __init__(self, process):
        super().__init__(process)
        self.base_url = self.url = self.url.removesuffix("/review")

    def field(self, name, address="/review"):
        return re.search(rf'(?:name="{name}" value|data-{name})="([^"]*)"', self.get(address).text)[1]


def reviewing(folder):
    """A test may kill it."""
    return running(["review"], folder, ReviewServer, exit_codes=(0, -signal.SIGKILL))
