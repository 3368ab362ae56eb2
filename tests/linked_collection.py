"""A few invented works from Web of Science, Scopus, OpenAlex and BibTeX, which share people and cite each other."""

import json

from samples import ORCID_1, ORCID_2, authorship, work

import kg

OLD_DOI = "10.1002/(sici)1097-4571(1999)50:12<1043::aid-asi1>3.0.co;2-x"
_WEB_OF_SCIENCE = f"""FN Clarivate Analytics Web of Science
VR 1.0
PT J
AU Muller, A
   Wang, Y
AF Muller, Ada
   Wang, Yan
TI Tides of the Baltic Sea
SO COMMUNICATIONS OF THE ACM
DT Article
DE Tide gauges; salt
C1 [Muller, Ada] Univ Oxford, Dept Phys, Oxford, England.
   [Wang, Yan] Peking Univ, Beijing, Peoples R China.
RP Wang, Y (corresponding author), Peking Univ, Beijing, Peoples R China.
OI Muller, Ada/{ORCID_1}; Wang, Yan/{ORCID_2}
FU Sea Fund [A1]
CR Reed IS, 1960, J AM CHEM SOC, V8, P300
TC 3
J9 COMMUN ACM
PY 1999
VL 7
BP 11
DI {OLD_DOI}
UT WOS:000000000000101
ER

PT J
AU Wang, Y
AF Wang, Yi
TI Slate roofs, and how they last
SO SEA NOTES
DT Review
CR Muller A, 1999, COMMUN ACM, V7, P11, DOI {OLD_DOI}
   Reed IS, 1960, J AM CHEM SOC, V8, P300
PY 2005
VL 2
BP 31
UT WOS:000000000000102
ER

EF
"""
_SCOPUS = """Authors,Author full names,Title,Year,Source title,Volume,Page start,Authors with affiliations,\
Author Keywords,References,Document Type,EID
Quay B.,"Quay, Bo (5700001)",Harbours in winter,2021,"Ports, Docks; and Quays",4,9,\
"Quay B., Washington University in St. Louis, St. Louis, United States",tide gauge,\
"Wang Y., Slate roofs, and how they last, Sea Notes, 2, pp. 31-40, (2005); \
Reed I.S., Codes over fields, Journal of the American Chemical Society, 9, pp. 17-20, (1961); \
Dock A., Ropes of hemp and their care, (1980); Dock A., Chains for anchors in deep water, (1980)",Article,2-s2.0-851
"""
_OPENALEX = [
    work(
        1,
        title='Salt "marshes" \\ dunes',
        publication_date="2020-03-04",
        authorships=[authorship("Ada Müller", 1, ORCID_1), authorship("Yan Wang", 2, "0000-0002-1694-233X")],
        referenced_works=["https://openalex.org/W2", "https://openalex.org/W99"],
    ),
    work(
        2, title="Dunes of the north", publication_date="2020-01-02", authorships=[authorship("Ada Müller", 1, ORCID_1)]
    ),
]
_BIBTEX = """@book{coasts, title={Coasts}, author={{Tide and Wave Group}}, year=2001}
@incollection{piers, title={Piers}, booktitle={Timber}, editor={Li, Bo}, year=2002}
"""


def build(folder, name="graph.ttl", **options):
    files = {
        "wos.txt": _WEB_OF_SCIENCE,
        "scopus.csv": _SCOPUS,
        "openalex.jsonl": "\n".join(map(json.dumps, _OPENALEX)),
        "books.bib": _BIBTEX,
    }
    for file, text in files.items():
        (folder / file).write_text(text)
    kg.build([folder / file for file in files], folder / name, **options)
    return kg.open(folder / name)
