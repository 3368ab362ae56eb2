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

PUBMED_XML = f"""<?xml version="1.0"?>
<!DOCTYPE PubmedArticleSet PUBLIC "-//NLM//DTD PubMedArticle//EN" "pubmed.dtd">
<PubmedArticleSet>
<PubmedArticle><MedlineCitation><PMID>101</PMID>
<DateRevised><Year>2021</Year><Month>01</Month><Day>09</Day></DateRevised>
<Article><Journal><JournalIssue><Volume>7</Volume><Issue>2</Issue>
<PubDate><Year>2020</Year><Month>03</Month><Day>04</Day></PubDate></JournalIssue><Title>Sea Notes</Title></Journal>
<ArticleTitle>{TITLE}.</ArticleTitle><Pagination><MedlinePgn>11-9</MedlinePgn></Pagination>
<ELocationID EIdType="doi">{DOI}</ELocationID>
<AuthorList><Author><LastName>Müller</LastName><ForeName>Ada</ForeName>
<Identifier Source="ORCID">{ORCID_1}</Identifier>
<AffiliationInfo><Affiliation>Kiel University.</Affiliation></AffiliationInfo></Author>
<Author><LastName>van der Berg</LastName><ForeName>Jan</ForeName><Suffix>Jr</Suffix></Author></AuthorList>
<GrantList><Grant><GrantID>R01 AB1</GrantID><Acronym>HL</Acronym><Agency>NHLBI NIH HHS</Agency></Grant></GrantList>
<PublicationTypeList><PublicationType>Journal Article</PublicationType></PublicationTypeList></Article>
<MedlineJournalInfo><ISSNLinking>0378-5955</ISSNLinking></MedlineJournalInfo>
<MeshHeadingList><MeshHeading><DescriptorName>Tides</DescriptorName></MeshHeading></MeshHeadingList>
<CoiStatement>The authors have no competing interests. The first of them is paid by the harbour office, which had no
part in the design of the study, in gathering or analysing its data, or in the decision to publish. The second has
lent gauges to that office free of charge.</CoiStatement></MedlineCitation></PubmedArticle>
<PubmedBookArticle><BookDocument><PMID>102</PMID>
<Book><BookTitle>Coasts</BookTitle><PubDate><Year>2019</Year></PubDate>
<AuthorList Type="editors"><Author><LastName>Li</LastName><ForeName>Bo</ForeName></Author></AuthorList></Book>
<ArticleTitle>Harbours</ArticleTitle></BookDocument></PubmedBookArticle>
</PubmedArticleSet>
"""

ENDNOTE_XML = f"""<?xml version="1.0" encoding="UTF-8" ?><xml><records>
<record><ref-type name="Journal Article">17</ref-type>
<contributors><authors><author>Müller, Ada</author><author>van der Berg, Jan</author></authors></contributors>
<titles><title><style face="normal">{TITLE}</style></title><secondary-title>Sea Notes</secondary-title></titles>
<pages>11-9</pages><volume>7</volume><number>2</number>
<dates><year>2020</year><pub-dates><date>Mar 4</date></pub-dates></dates>
<electronic-resource-num>{DOI}</electronic-resource-num></record>
<record><ref-type>5</ref-type><titles><title>Harbours</title><secondary-title>Coasts</secondary-title></titles></record>
</records></xml>
"""

WEB_OF_SCIENCE = f"""FN Clarivate Analytics Web of Science
VR 1.0
PT J
AU Müller, A
   van der Berg, J
AF Müller, Ada
   van der Berg, Jan
TI {TITLE[:12]}
   {TITLE[13:]}
SO Sea Notes
DT Article
C1 [Müller, Ada] Kiel University, Kiel, Germany.
RP Müller, A (corresponding author), Kiel University, Kiel, Germany.
OI Müller, Ada/{ORCID_1}
FU Sea Fund [A1]
CR Li B, 2001, WAVES, V1, P2, DOI 10.1000/wave.2
   Roe K., 1999, SLATE
TC 3
SN 0378-5955
PD MAR 4
PY 2020
VL 7
IS 2
BP 11
EP 19
DI {DOI}
UT WOS:000000000000101
ER

PT B
BE Li, B
TI Harbours
SO Coasts
DT Article; Book Chapter
PY 2019
UT WOS:000000000000102
ER

EF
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
TABLES = {
    "scopus-csv": f"""Authors,Author full names,Title,Year,Source title,Volume,Issue,Page start,Page end,DOI,\
Authors with affiliations,References,Document Type,EID
Müller A.; van der Berg J.,"Müller, Ada (5700001); van der Berg, Jan (5700002)",{TITLE},2020,Sea Notes,7,2,11,19,\
{DOI},"Müller A., Kiel University, Germany; van der Berg J.","Li B., Waves, (2001)",Article,2-s2.0-851
,,Harbours,2021,,,,,,,,,Book,2-s2.0-852
""",
    "pubmed-csv": f"""PMID,Title,Authors,Citation,Journal/Book,Publication Year,DOI
,{TITLE},"Müller A, van der Berg J.",Sea Notes. 2020 Mar 4;7(2):11-9. doi: {DOI}.,Sea Notes,2020,{DOI}
902,Harbours,,Kiel: Bay Press; 2021.,Harbours,2021,
""",
    "lens-csv": f"""Lens ID,Title,Date Published,Publication Type,Source Title,Author/s,Volume,Issue Number,\
Start Page,End Page,DOI
000-000-000-000-011,{TITLE},2020-03-04,journal article,Sea Notes,Ada Müller; Jan van der Berg,7,2,11,19,{DOI}
000-000-000-000-02X,Harbours,,book,,,,,,,
""",
    "ieee-csv": f"""Document Title,Authors,Publication Title,Volume,Issue,Start Page,End Page,DOI,Issue Date,\
Document Identifier
{TITLE},Ada Müller; Jan van der Berg,Sea Notes,7,2,11,19,{DOI},4 March 2020,IEEE Journals
Harbours,,,,,,,,,IEEE Standards
""",
    "zotero-csv": f"""Key,Item Type,Author,Title,Publication Title,DOI,Abstract Note,Date,Pages,Issue,Volume
AAAA1111,journalArticle,"Müller, Ada; van der Berg, Jan",{TITLE},Sea Notes,{DOI},,2020-03-04,11-19,2,7
BBBB2222,book,,Harbours,,,,,,,
""",
}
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
    "endnote-xml": ENDNOTE_XML,
    "medline": MEDLINE,
    "pubmed-xml": PUBMED_XML,
    "openalex": f"{json.dumps(_OPENALEX_WORK)}\n{json.dumps(work(2, title='Harbours'))}\n",
    "openalex-csv": table(CSV_ROW, {"id": "https://openalex.org/W2", "display_name": "Harbours"}),
    "ris": RIS,
    **TABLES,
    "web-of-science": WEB_OF_SCIENCE,
}
