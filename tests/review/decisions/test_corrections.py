"""The user's file of corrections, on works, people, keywords and concepts."""

from pathlib import Path

import pytest
from samples import ORCID_1, ORCID_2, authorship, entry, redirects, work
from things_to_correct import JOURNAL, PEAT, SALT, WORK

import kg


def test_set_outranks_what_all_records_say_and_outlives_the_iri(collection):
    copies = entry("a", **SALT, **JOURNAL) + entry("b", **SALT, **JOURNAL, note="Read")
    collection.build(copies)
    iri = collection.only("?x a kg:Publication")
    values = {"title": "Salt: a history", "year": "2019", "class": "Review article", "volume": "4", "first_page": "11"}
    assert not collection.build(rows=[f"set,{iri},,{field},{value}" for field, value in values.items()])
    collection.assert_same_from_nothing()
    collection.assert_valid()
    explained = kg.open().explain(iri)
    assert "year: '2019' in place of '2020'  corrections.csv:3" in explained
    assert all(text in collection.exported() for text in ("Salt: a history", "{2019}", "11--19"))

    for edited in copies, copies.replace("marshes", "marches"), copies.replace("year =", "doi = {10.5555/a}, year ="):
        assert not collection.build(edited)
        assert collection.only(f"{WORK} a fabio:ReviewArticle ; kg:year 2019 ; dcterms:title ?x") == values["title"]
    assert collection.only("?x a kg:Publication") != iri


def test_an_empty_value_removes_the_field(collection):
    assert not collection.build(entry("a", **SALT, doi="10.5555/a"), ["set,a,,year,", "set,doi:10.5555/a,,doi,"])
    assert not collection.values(f"{WORK} kg:year|prism:doi|owl:sameAs ?x")
    assert "doi: '10.5555/a' removed" in kg.open().explain("a")
    collection.assert_valid()


def test_a_corrected_doi_names_the_work_and_the_wrong_one_leads_nowhere(collection):
    collection.build(entry("a", **SALT, doi="10.5555/wrong"))
    assert not collection.build(rows=["set,doi:10.5555/right,,year,1999", "set,10.5555/wrong,,doi,10.5555/Right"])
    assert collection.only("?x kg:year 1999 ; prism:doi '10.5555/right'") == "https://doi.org/10.5555/right"
    assert "wrong" not in Path("output/graph.ttl").read_text() and not redirects()
    collection.assert_same_from_nothing()


def test_a_work_that_is_given_another_works_doi_is_that_work(collection):
    collection.build(entry("a", **SALT) + entry("b", **PEAT, doi="10.5555/b"))
    minted = collection.only("?x kg:year 2020")
    assert not collection.build(rows=["set,a,,doi,10.5555/b"])
    assert collection.only("?x a kg:Publication") == redirects()[minted] == "https://doi.org/10.5555/b"
    assert "keeps the two apart" in collection.build(rows=["set,a,,doi,10.5555/b", "different,a,b"])[2]
    assert collection.report.works == 2
    collection.assert_valid()


def test_works_are_named_by_any_identifier(collection):
    collection.build(entry("a", **SALT, pmid="123456") + entry("b", **PEAT))
    assert not collection.build(rows=[f"same,pmid:123456,{collection.only('?x kg:year 2021')}"])
    assert collection.report.works == 1
    collection.assert_same_from_nothing()


def test_the_later_of_two_rows_holds(collection):
    unused = collection.build(entry("a", **SALT, doi="10.5555/a"), ["set,a,,year,1998", "set,10.5555/a,,year,1999"])
    assert unused == {2: "the row at corrections.csv:3 sets this field too"}
    assert collection.only(f"{WORK} kg:year ?x") == "1999"


def test_a_row_that_is_edited_or_deleted_no_longer_holds(collection):
    collection.build(entry("a", **SALT), ["set,a,,year,1998"])
    for rows, year in (["set,a,,year,1999"], "1999"), ([], "2020"):
        assert not collection.build(rows=rows)
        assert collection.only(f"{WORK} kg:year ?x") == year


def test_one_row_joins_two_whole_people_and_others_name_them(collection):
    refs = entry("a", **SALT) + entry("b", **PEAT)
    collection.build(refs)
    ida, stray = (collection.only(f"?x foaf:familyName '{name}'") for name in ("Marsh", "Marsch"))
    rows = [f"same,{ida},{stray}", f"set,{stray},,orcid,{ORCID_1}", f'set,orcid:{ORCID_1},,name,"van Marsh, Ida"']
    assert not collection.build(rows=rows)
    collection.assert_same_from_nothing()
    collection.assert_valid()
    assert redirects() == dict.fromkeys((ida, stray), f"https://orcid.org/{ORCID_1}")
    assert collection.exported().count("van Marsh, Ida") == 2
    assert "name: 'van Marsh, Ida' in place of 'I. Marsch; Ida Marsh'" in kg.open().explain(ORCID_1)

    assert not collection.build(refs.replace("Peat", "Peet").replace("marshes", "marches"))
    assert collection.values(f"?w dcterms:creator orcid:{ORCID_1} ; kg:year ?x") == ["2020", "2021"]


@pytest.mark.parametrize("value", [ORCID_2, ""])
def test_a_wrong_orcid_leaves_no_trace(collection, value):
    collection.build(work(authorships=[authorship("Ida Marsh", 1, ORCID_1)]))
    assert not collection.build(rows=[f"set,{ORCID_1},,orcid,{value}"])
    expected = f"https://orcid.org/{value}" if value else "https://openalex.org/A1"
    assert collection.only(f"{WORK} dcterms:creator ?x") == expected
    assert ORCID_1 not in Path("output/graph.ttl").read_text() and not redirects()
    collection.assert_valid()


KEYWORDS = [
    entry(key, title=f"Study {key}", keywords=words)
    for key, words in {"a": "ML; marshes; misc", "b": "machine learning; marsh", "c": "Machine Learning; AI"}.items()
]


def top_keywords():
    return {str(name): int(works) for name, works, *_ in map(dict.values, map(dict, kg.open().query("top-keywords")))}


def test_keywords_are_joined_parted_renamed_and_left_out(collection):
    rows = [
        "same,keyword:ml,keyword:machine learning",
        "different,keyword:marshes,keyword:marsh",
        "set,keyword:ML,,name,Learning by machines",
        "omit,keyword:misc",
        "same,keyword:AI,keyword:salt",
    ]
    assert collection.build("".join(KEYWORDS), rows) == {6: "'salt' names no keyword"}
    assert top_keywords() == {"Learning by machines": 3, "marshes": 1, "marsh": 1, "AI": 1}
    assert "'Learning by machines' in place of" in kg.open().explain("keyword:ML")
    collection.assert_valid()


def test_a_vosviewer_thesaurus_is_taken_as_it_is(collection):
    lines = ["label\treplace by", "ml\tmachine learning", "ai\tmachine learning", "misc\t", "marsch, i.\tmarsh, ida"]
    Path("thesaurus.txt").write_text("\r\n".join([*lines, "salt\tbrine"]))
    unused = collection.build("".join(KEYWORDS) + entry("s", **SALT) + entry("p", **PEAT), thesaurus="thesaurus.txt")
    assert list(unused) == [6] and collection.report.decisions.applied == 4
    assert top_keywords() == {"machine learning": 3, "marsh": 2}
    assert len(collection.values("?x a foaf:Person")) == 2


def test_not_takes_a_concept_from_a_work_or_from_all(collection):
    def concept(number, name):
        return {"wikidata": f"https://www.wikidata.org/wiki/Q{number}", "display_name": name, "score": 0.9}

    tagged = [work(number, concepts=[concept(900001, "Brinology"), concept(900002, "Fenlore")]) for number in (1, 2)]
    rows = ["not,openalex:W1,wd:Q900001", "not,all,fenlore", "not,openalex:W1,wd:Q900003"]
    assert list(collection.build(tagged, rows, full=True)) == [4]
    assert collection.values("?x dcterms:subject []") == ["https://openalex.org/W2"]
    assert "Q900002" not in Path("output/graph.ttl").read_text()
    assert "concept: 'Brinology' removed  corrections.csv:2" in kg.open().explain("openalex:W1")
    collection.assert_valid()


def test_not_knows_a_mentioned_concept_by_its_name(collection):
    assert not collection.build(entry("a", title="Malaria and tuberculosis", year=2020), ["not,all,malaria"])
    assert collection.only("[] kg:mentions/rdfs:label ?x") == "Tuberculosis"
    assert "concept: 'Malaria' removed" in kg.open().explain("a")


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("set,a,,year,last", "'last' is not a year"),
        ("set,a,,orcid,", "must be one of title, year"),
        ("set,a,,class,", "the class needs a value"),
        (f"same,orcid:{ORCID_1},venue:Nature", "different kinds of thing"),
        ("not,venue:Nature,wd:Q1", "not needs a record"),
    ],
)
def test_a_row_that_cannot_be_understood_is_refused_with_its_line(collection, row, message):
    with pytest.raises(kg.InputError, match=f"corrections.csv:2: .*{message}"):
        collection.build(entry("a", **SALT), [row])


def test_correct_adds_checked_rows_and_keeps_the_users_own(collection, command):
    collection.build(entry("a", **SALT, keywords="salt") + entry("b", **PEAT) + entry("c", **SALT | {"title": "Reeds"}))
    Path("corrections.csv").write_text("verdict;left;right;who\n;;;to do: ask Ida\n")
    for words in (
        ("set", "Peat under the old lake beds", "year", "1998"),
        ("set", "Peat under", "year", "1999"),
        ("set", "a", "title", "=1+1; salt"),
        ("same", "Ida Marsh", "I. Marsch"),
        ("not", "c", "Enn Tarvo"),
        ("omit", "keyword:Salt"),
    ):
        result = command("correct", *words)
        assert result.exit_code == 0, result.output
    assert result.stdout == "corrections.csv:7: omit 'Salt'\n"
    written = Path("corrections.csv").read_bytes()
    assert b";;;to do: ask Ida" in written and b"'=1+1" in written

    assert not collection.build() and Path("corrections.csv").read_bytes() == written
    assert collection.values(f"{WORK} kg:year ?x") == ["1999", "2020", "2020"]
    assert "=1+1; salt" in collection.values(f"{WORK} dcterms:title ?x")
    assert collection.values("?person foaf:familyName ?x") == ["Marsh", "Tarvo", "Tarvo"]

    for words, message in (
        (("set", "a", "year", "soon"), "is not a year"),
        (("same", "a", "Ida Marsh"), "different kinds"),
        (("omit", "no such thing"), "matches"),
        (("set", "a", "year"), "set takes"),
    ):
        result = command("correct", *words)
        assert result.exit_code == 2 and message in result.stderr
    assert Path("corrections.csv").read_bytes() == written
