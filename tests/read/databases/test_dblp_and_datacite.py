import json

import pytest
from exports import EXPORTS

from kg.model.records import Kind, unpack_organization

PAPER = """<inproceedings mdate="2020-01-02" key="conf/fen/Roe20">
<author orcid="0000-0002-1825-0097">J&ouml;rg Roe 0002</author>
<title>Slate &amp; CO<sub>2</sub>.</title><pages>1-9</pages><year>2020</year><booktitle>FEN</booktitle>
<ee>https://doi.org/10.5555/a</ee><ee>https://www.wikidata.org/entity/Q7</ee><crossref>conf/fen/2020</crossref>
</inproceedings>"""
DBLP = f"""<?xml version="1.0" encoding="ISO-8859-1"?>
<!DOCTYPE dblp SYSTEM "dblp.dtd">
<dblp>
{PAPER}<www key="homepages/1/2"><author>Bo Roe</author><title>Home Page</title></www>
<proceedings key="conf/fen/2020"><editor>Ada King</editor><title>Fens of 2020.</title><booktitle>FEN</booktitle>
<series href="x">Bay Series</series><volume>7</volume><year>2020</year></proceedings>
<article key="journals/corr/abs-2001-00001" publtype="informal"><title>Silt?</title><journal>CoRR</journal>
<volume>abs/2001.00001</volume><year>2020</year></article>
</dblp>
"""


@pytest.mark.parametrize("cut", [False, True])
def test_dblp(load, cut):
    loaded = load(DBLP, cut)
    paper, whole, preprint = loaded.records
    assert (paper.title, paper.doi, paper.wikidata[-2:], loaded.problems) == ("Slate & CO₂", "10.5555/a", "Q7", [])
    assert [(each.given, each.family, each.orcid) for each in paper.authors] == [("Jörg", "Roe", "0000-0002-1825-0097")]
    assert paper.container.dblp == whole.dblp == "https://dblp.org/rec/conf/fen/2020"
    assert (whole.kind, whole.container.title, len(whole.editors)) == (Kind.PROCEEDINGS, "Bay Series", 1)
    assert (preprint.kind, preprint.arxiv, preprint.volume) == (Kind.PREPRINT, "2001.00001", "")


def test_a_person_s_page_at_dblp(load):
    person = '<person key="homepages/1/2"><author pid="1/2">Bo Roe</author></person>'
    others = '<coauthors n="1"><co c="0"><na f="k/King:Ada">Ada King</na></co></coauthors>'
    loaded = load(f'<?xml version="1.0"?>\n<dblpperson name="Bo Roe">{person}<r>{PAPER}</r>{others}</dblpperson>')
    assert (loaded.record.doi, loaded.problems) == ("10.5555/a", [])


def test_dblp_cut_short_or_joined(load):
    assert load(DBLP.partition("<article")[0]).codes == ["cut-short"]
    other = EXPORTS["pubmed-xml"]
    assert len(load(DBLP + other + DBLP).records) == 6 + len(load(other).records)


WORK = {
    "doi": "10.5555/d1",
    "creators": [
        {
            "name": "Roe, Bo",
            "familyName": "Roe, Bo",
            "nameIdentifiers": [{"nameIdentifier": "0000-0002-1825-0097", "nameIdentifierScheme": "ORCID"}],
            "affiliation": [{"name": "Bay Lab", "affiliationIdentifier": "https://ror.org/04v76ef78"}],
        },
        {"name": "Tides, Ports", "nameType": "Organizational", "affiliation": []},
    ],
    "titles": [{"title": "Schiefer", "titleType": "TranslatedTitle"}, {"title": "Slate"}],
    "publisher": {"name": "Fen Archive"},
    "publicationYear": 2020,
    "container": {},
    "dates": [{"date": "2020-03-04", "dateType": "Issued"}],
    "types": {"resourceTypeGeneral": "Dataset"},
    "subjects": [{"subject": "silt"}, {"subject": "FOS: Earth sciences"}],
    "rightsList": [{"rightsUri": "info:eu-repo/semantics/openAccess"}, {"rightsUri": "https://example.org/licence"}],
    "fundingReferences": [{"funderName": "Bay Fund", "awardNumber": "7"}],
    "version": None,
}
ITEM = {"id": "10.5555/d1", "type": "dois", "attributes": WORK}


@pytest.mark.parametrize("value", [WORK, [WORK], ITEM, {"data": ITEM}, {"data": [ITEM], "meta": {"total": 1}}])
@pytest.mark.parametrize("indent", [None, 1])
def test_datacite(load, value, indent):
    loaded = load(json.dumps(value, indent=indent))
    record, (person, body) = loaded.record, loaded.record.authors
    assert (record.kind, record.title, record.other_titles) == (Kind.DATASET, "Slate", ("Schiefer",))
    assert (record.date, record.publisher.name, record.license) == (
        "2020-03-04",
        "Fen Archive",
        "https://example.org/licence",
    )
    assert (record.keywords, record.categories, record.funding[0].number) == (("silt",), ("Earth sciences",), "7")
    assert (person.family, person.orcid, body.corporate, loaded.problems) == ("Roe", "0000-0002-1825-0097", True, [])
    assert unpack_organization(person.organizations[0]).ror.endswith("04v76ef78")


def test_datacite_s_codes_for_what_is_unknown_are_no_values(load):
    work = {"doi": "10.5555/a", "titles": [{"title": "(:unas)"}], "publisher": "(:unav)"}
    record = load(json.dumps(work | {"creators": [{"name": "(:Unkn) unknown"}]})).record
    assert (record.title, record.authors, record.publisher) == ("", (), None)


def test_dblp_s_title_keeps_the_stop_of_an_abbreviation(load):
    record = load('<dblp>\n<article key="a/b"><title>Slate in the U.S.</title></article>\n</dblp>').record
    assert record.title == "Slate in the U.S."
