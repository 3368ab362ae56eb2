import json
from operator import attrgetter

import pytest
from exports import CROSSREF_WORK, CSL_ITEM, DOI
from samples import ORCID_1

from kg.model.records import Funding, Kind, Organization, unpack_organization

ROR = "https://ror.org/04v76ef78"
OTHER = {"DOI": "10.1000/B2", "type": "retraction"}
OTHER_IRI = "https://doi.org/10.1000/b2"
ENVELOPE = {"status": "ok", "message-type": "work", "message": CROSSREF_WORK}


@pytest.mark.parametrize(
    "content",
    [
        [ENVELOPE],
        json.dumps([ENVELOPE], indent=1),
        json.dumps({"items": [CROSSREF_WORK]}),
        [
            {
                "status": "ok",
                "message-type": "work-list",
                "message": {"facets": {}, "items": [CROSSREF_WORK], "query": {}},
            }
        ],
    ],
)
def test_crossref_wrappers(load, content):
    assert load(content) == load(CROSSREF_WORK)


@pytest.mark.parametrize(
    ("fields", "attribute", "expected"),
    [
        ({"title": ["A <i>b</i> &amp; c"]}, "title", "A b & c"),
        ({"title": []}, "doi", DOI),
        ({"original-title": ["Gezeiten"]}, "other_titles", ("Gezeiten",)),
        ({"abstract": "<jats:title>Abstract</jats:title><jats:p>High.</jats:p>"}, "abstract", "High."),
        ({"issued": {"date-parts": [[None]]}, "approved": {"date-parts": [[2019, 5]]}}, "date", "2019-05"),
        ({"indexed": {"date-time": "2021-02-03T04:05:06Z"}}, "modified", "2021-02-03T04:05:06Z"),
        ({"reference": [OTHER, {"unstructured": "Li 2001"}, OTHER]}, "references", OTHER_IRI),
        ({}, "versions", "https://doi.org/10.1000/pre.1"),
        ({"relation": {"is-preprint-of": [{"id": "10.1000/b2"}], "cites": []}}, "related", OTHER_IRI),
        ({"update-to": [OTHER]}, "kind", Kind.RETRACTION),
        ({"update-to": [OTHER]}, "retracted", False),
        ({"update-to": [OTHER | {"DOI": DOI}]}, "retracted", True),
        ({"updated-by": [OTHER]}, "retracted", True),
        ({"updated-by": [OTHER | {"type": "Retraction"}]}, "retracted", True),
        ({"updated-by": [OTHER | {"type": "correction"}]}, "retracted", False),
        ({}, "license", "https://licence.example/1"),
        ({"license": [{"URL": "https://mining.example/", "content-version": "tdm"}]}, "license", ""),
        ({}, "funding", (Funding(Organization("Sea Fund"), "A1"),)),
        ({"funder": [{"id": [{"id": ROR, "id-type": "ROR"}]}]}, "funding", (Funding(Organization(ror=ROR)),)),
        ({"type": "book-chapter", "container-title": ["Studies", "Coasts"]}, "container.container.title", "Studies"),
        (
            {"type": "proceedings-article", "container-title": [], "event": {"name": "Sea 20"}},
            "container.title",
            "Sea 20",
        ),
        ({"type": "posted-content", "container-title": [], "institution": [{"name": "X"}]}, "container.title", "X"),
        ({"type": "dissertation", "degree": ["PhD"]}, "kind", Kind.DOCTORAL_THESIS),
    ],
)
def test_crossref_fields(load, fields, attribute, expected):
    loaded = load(CROSSREF_WORK | fields)
    assert (attrgetter(attribute)(loaded.record), loaded.problems) == (expected, [])


def test_crossref_authors(load):
    places = [{"name": "Dept. 1, Kiel"}, {"name": "Kiel University", "id": [{"id": ROR, "id-type": "ROR"}]}]
    ada = {"given": "Ada", "family": "King", "ORCID": f"http://orcid.org/{ORCID_1}", "affiliation": places}
    loaded = load(CROSSREF_WORK | {"author": [ada, {"family": "Li", "ORCID": "0000-0000"}, {"name": "Tide Watch"}]})
    first, second, third = loaded.record.authors
    assert (first.orcid, first.affiliations) == (ORCID_1, ("Dept. 1, Kiel",))
    assert unpack_organization(*first.organizations) == Organization("Kiel University", ROR)
    assert (second.name, second.orcid, third.corporate, loaded.codes) == ("Li", "", True, ["invalid-orcid"])


@pytest.mark.parametrize(
    ("fields", "attribute", "expected", "codes"),
    [
        ({"issued": {"date-parts": [["2011", "5"], [2012]]}}, "date", "2011-05", []),
        ({"issued": {"date-parts": [2011.0, 5, 6]}}, "date", "2011-05-06", []),
        ({"issued": {"date-parts": [[2011, 21]]}}, "date", "2011", []),
        ({"issued": {"raw": "3 March 2016"}}, "date", "2016-03-03", []),
        ({"issued": "2016-03"}, "date", "2016-03", []),
        ({"issued": {"date-parts": [[2021, 2, 30]]}}, "date", "2021-02", ["invalid-date"]),
        ({"issued": {"date-parts": [[-334]]}}, "date", "", ["invalid-date"]),
        ({"issued": {"literal": "in press"}}, "date", "", ["invalid-date"]),
        ({"volume": 7.0}, "volume", "7", []),
        ({"volume": {"a": 1}}, "volume", "", ["invalid-value"]),
        ({"title": 'A <span class="nocase">pH</span> b'}, "title", "A pH b", []),
        ({"title": r"T\'ecnicas f{\"u}r C:\new"}, "title", r"Técnicas für C:\new", []),
        ({"DOI": "10/abc", "URL": "https://doi.org/10.1000/b2"}, "doi", "10.1000/b2", ["invalid-doi"]),
        ({"note": "Private\nPMCID: PMC7"}, "notes", (), []),
        ({}, "pmid", "101", []),
        ({"keyword": "18G20,55P57, 1,3-diene"}, "keywords", ("18G20", "55P57", "1,3-diene"), []),
        ({"language": "en_US"}, "language", "en", []),
        (
            {"type": "article", "container-title": "", "DOI": "", "number": "arXiv:1706.03762"},
            "kind",
            Kind.PREPRINT,
            [],
        ),
        ({"type": "thesis", "genre": "Master's thesis"}, "kind", Kind.MASTERS_THESIS, []),
        ({"type": "chapter", "editor": [{"family": "Li"}]}, "editors", (), []),
        ({"type": "paper-conference", "collection-title": "Studies"}, "container.container.title", "Studies", []),
    ],
)
def test_csl_fields(load, fields, attribute, expected, codes):
    loaded = load(json.dumps([CSL_ITEM | fields]))
    assert (attrgetter(attribute)(loaded.record), loaded.codes) == (expected, codes)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ({"given": "Jan", "non-dropping-particle": "van", "family": "Berg", "suffix": "Jr."}, ["Jan van Berg Jr."]),
        ({"given": "Jean", "dropping-particle": "d'", "family": "Arc"}, ["Jean d'Arc"]),
        ({"literal": "King, Ada"}, ["Ada King"]),
        ({"literal": "Tide Watch"}, ["Tide Watch*"]),
        ({"family": "The Tide Consortium"}, ["The Tide Consortium*"]),
        ({"given": "for the", "family": "Tide Group"}, ["for the Tide Group*"]),
        ({"literal": "others"}, []),
        ("Ada King", ["Ada King"]),
        ({}, []),
    ],
)
def test_csl_names(load, name, expected):
    authors = load(json.dumps([CSL_ITEM | {"author": [name]}])).record.authors
    assert [author.name + "*" * author.corporate for author in authors] == expected


@pytest.mark.parametrize("indent", [None, 2])
def test_a_broken_csl_item_costs_only_itself(load, indent):
    items = [{"id": key, "type": "article-journal", "title": key, "author": [{"family": "Li"}]} for key in "abc"]
    loaded = load(json.dumps(items, indent=indent).replace('"id": "a",', '"id": "a"'))
    assert ([record.key for record in loaded.records], loaded.codes) == (["b", "c"], ["syntax"])
