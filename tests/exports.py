"""One invented article in every format, with a second record after it."""

import csv
import io
import json

from samples import ORCID_1, authorship, entry, work

TITLE, DOI = "Tides of the Baltic Sea in Gdańsk", "10.1000/tide.1"

RIS = f"""TY  - JOUR
AU  - Müller, Ada
AD  - Kiel University
AU  - van der Berg, Jan, Jr.
TI  - {TITLE}
T2  - Sea Notes
J2  - Sea N.
PY  - 2020
DA  - 2020/03/04/
VL  - 7
IS  - 2
SP  - 11
EP  - 19
SN  - 0378-5955
DO  - {DOI}
KW  - tides
UR  - https://sea.example/1
N1  - References: Li, B., (2001) Waves, https://doi.org/10.1000/wave.2;
ER  -

TY  - CHAP
TI  - Harbours
T2  - Coasts
T3  - Studies
A2  - Li, Bo
SN  - 0-306-40615-2
PY  - 2019
ER  -
"""

MEDLINE = f"""PMID- 101
LR  - 20210109
IS  - 0378-5955 (Linking)
VI  - 7
IP  - 2
DP  - 2020 Mar 4
TI  - {TITLE[:12]}
      {TITLE[13:]}.
PG  - 11-9
LID - {DOI} [doi]
FAU - Müller, Ada
AU  - Müller A
AUID- ORCID: {ORCID_1}
AD  - Kiel University.
FAU - van der Berg, Jan Jr
AU  - van der Berg J Jr
GR  - R01 AB1/HL/NHLBI NIH HHS/United States
PT  - Journal Article
JT  - Sea Notes
MH  - *Tides/physiology
SO  - Sea N. 2020 Mar 4;7(2):11-9.

PMID- 102
DP  - 2019
TI  - Harbours.
BTI - Coasts
FED - Li, Bo
ED  - Li B
"""

_NAMES = [{"given": "Ada", "family": "Müller", "ORCID": ORCID_1}, {"given": "Jan", "family": "van der Berg"}]
_SHARED = {"DOI": DOI, "author": _NAMES, "issued": {"date-parts": [[2020, 3, 4]]}, "volume": "7", "issue": "2"}
CSL_ITEM = _SHARED | {
    "id": "muller2020",
    "type": "article-journal",
    "title": TITLE,
    "container-title": "Sea Notes",
    "page": "11-19",
    "note": "PMID: 101",
}
CROSSREF_WORK = _SHARED | {
    "type": "journal-article",
    "title": [TITLE],
    "container-title": ["Sea Notes"],
    "page": "11-19",
    "is-referenced-by-count": 3,
    "funder": [{"name": "Sea Fund", "award": ["A1"]}],
    "reference": [{"DOI": "10.1000/wave.2"}],
    "relation": {"has-preprint": [{"id-type": "doi", "id": "10.1000/pre.1"}]},
    "license": [{"URL": "https://licence.example/1", "content-version": "vor"}],
}
CSV_ROW = {
    "id": "https://openalex.org/W1",
    "doi": f"https://doi.org/{DOI}",
    "display_name": TITLE,
    "publication_year": "2020",
    "publication_date": "2020-03-04",
    "type": "article",
    "cited_by_count": "1234",
    "fwci": "1.5",
    "is_retracted": "False",
    "authorships.author.display_name": "Ada Müller|Jan van der Berg",
    "authorships.author.id": "https://openalex.org/A1|https://openalex.org/A2",
    "authorships.author.orcid": f"https://orcid.org/{ORCID_1}|None",
    "authorships.institutions": "{'id': 'https://openalex.org/I1', 'display_name': 'Kiel University'}|",
    "primary_location.source.display_name": "Sea Notes",
    "primary_location.source.type": "journal",
    "biblio.volume": "7",
    "biblio.issue": "2",
    "biblio.first_page": "11",
    "biblio.last_page": "19",
    "abstract": 'High, "low"\nand slack.',
}


def table(*rows, delimiter=","):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), delimiter=delimiter, lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


_OPENALEX_WORK = work(
    doi=f"https://doi.org/{DOI}",
    title=TITLE,
    publication_date="2020-03-04",
    authorships=[authorship("Ada Müller", 1, ORCID_1), authorship("Jan van der Berg", 2)],
    primary_location={"source": {"display_name": "Sea Notes", "type": "journal"}},
    biblio={"volume": "7", "issue": "2", "first_page": "11", "last_page": "19"},
    abstract_inverted_index={"DOI": [0], "issued": [1], "indexed": [2], "title": [3]},
)
_BIBTEX_FIELDS = {"journal": "Sea Notes", "date": "2020-03-04", "volume": 7, "number": 2, "pages": "11--19"}
EXPORTS = {
    "bibtex": entry(title=TITLE, author=r"M{\"u}ller, Ada and van der Berg, Jan", doi=DOI, **_BIBTEX_FIELDS)
    + entry("h", "incollection", title="Harbours", booktitle="Coasts"),
    "crossref": json.dumps(
        {
            "status": "ok",
            "message-type": "work-list",
            "message": {"items": [CROSSREF_WORK, {"DOI": "10.1000/h.2", "title": ["Harbours"]}]},
        }
    ),
    "csl": json.dumps([CSL_ITEM, {"id": 2, "type": "chapter", "title": "Harbours"}], indent=1, ensure_ascii=False),
    "medline": MEDLINE,
    "openalex": f"{json.dumps(_OPENALEX_WORK)}\n{json.dumps(work(2, title='Harbours'))}\n",
    "openalex-csv": table(CSV_ROW, {"id": "https://openalex.org/W2", "display_name": "Harbours"}),
    "ris": RIS,
}
