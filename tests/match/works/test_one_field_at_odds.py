"""Strong agreement outweighs one field, a lone identifier or a likeness outweighs nothing, and the majority wins."""

from pathlib import Path

import pytest
from judged_pairs import joined_pairs
from samples import entry

from kg.values.text import fold

CASES = Path(__file__).with_name("cases")
TITLE = "Hearing loss after interferon {} in shipyard riveters"
PAPER = {"title": TITLE.format("beta"), "author": "Ketch, U and Vane, A", "year": 2008, "journal": "Yard Health"}
PAPER |= {"volume": 37, "number": 4, "pages": "969--976"}
NO_PLACE = {"volume": "", "number": "", "pages": ""}

# How the second record differs from PAPER. The weights are fitted to keep to these lists.
ONE_WORK = [
    {"pages": "e1754"},
    {"pages": "1--8"},
    {"year": 2009, "pages": ""},
    {"year": 2011},
    {"year": 2007} | NO_PLACE,
    {"volume": 73},
    {"volume": "37 (4) (no pagination)", "number": "", "pages": ""},
    {"pages": "976"},
    {"pages": "a1754"},
    {"year": "", "pages": "", "title": f"{PAPER['title'].upper()} 1"},
    {"year": "", "pages": "", "title": f"SPECIAL ISSUE: NOISE AT WORK {PAPER['title'].upper()} 1"},
    {"author": "Ulla, K and Ann, V"},
    {"volume": 2008, "pages": ""},
    {"number": "100234", "pages": ""},
    {"number": "3-4", "pages": ""},
    {"title": TITLE.format("β")} | NO_PLACE,
    {"title": TITLE.format("")},
    {"title": TITLE.format("b")},
    {"title": f"P0345 {PAPER['title']}", "pages": "969", "number": ""},
    {"title": "Hearing loss after interferon beta in …", "journal": ""} | NO_PLACE,
    {"title": f"Vane, A. {PAPER['title']}. In: Proc. 3rd", "journal": "", "year": ""} | NO_PLACE,
    {"title": "Deafness among riveters of a shipyard who were given interferon"},
    {"author": "KELPIE, Study Group", "pages": ""},
    {"author": "Кетч, У"},
    {"journal": "Werftgesundheit", "pages": ""},
    {"journal": "Yard Health: Official Organ of the Guild"} | NO_PLACE,
    {"pages": "969-76; discussion 976-7", "journal": "Werftgesundheit", "number": ""},
]
TWO_WORKS = [
    {"pages": "e1754", "number": "Suppl 4"},
    {"pages": "", "number": "Suppl 1"},
    {"pages": "1--20"},
    {"pages": "e1754", "year": 2009},
    {"year": 2009} | NO_PLACE,
    {"volume": 38, "year": 2009},
    {"title": TITLE.format("")} | NO_PLACE,
    {"title": TITLE.format("α")},
    {"title": "Deafness among riveters of a shipyard who were given interferon", "number": 5},
    {"title": f"Artifact: {PAPER['title']}"} | NO_PLACE,
    {"title": f"Ten years on: {PAPER['title']}"} | NO_PLACE,
    {"title": f"{PAPER['title']}: a follow-up"} | NO_PLACE,
    {"author": "Mock, W", "pages": "969"},
    {"author": "Mock, W", "pages": "976"},
    {"author": "Mock, W", "year": ""} | NO_PLACE,
    {"title": f"{PAPER['title']} and welders", "pages": ""},
    {"title": PAPER["title"].replace("riveters", "rivers"), "year": ""} | NO_PLACE,
    {"title": f"{PAPER['title']} - Reply to Vane", "pages": "976"},
    {"journal": "Clinical Yard Health"} | NO_PLACE,
    {"journal": "Hemasphere", "number": "", "pages": ""},
]


def paper(key, **changes):
    return entry(key, **{name: value for name, value in (PAPER | changes).items() if value})


@pytest.mark.parametrize("changes", ONE_WORK)
def test_a_difference_that_is_outweighed(build, changes):
    assert len(build(paper("a") + paper("b", **changes)).works) == 1


def test_differences_that_make_two_works(tmp_path):
    assert joined_pairs(tmp_path, paper, [({}, changes) for changes in TWO_WORKS]) == []


@pytest.mark.parametrize(
    ("name", "count", "has_conflict"),
    [
        ("journal-inside-another-name.bib", 2, False),
        ("marks-that-are-letters.bib", 2, False),
        ("title-inside-another.bib", 2, False),
        ("template-doi.bib", 2, True),
        ("supplement-doi-false-merge.ris", 2, True),
        ("identical-sparse-records.ris", 1, False),
        ("one-field-at-odds.bib", 4, False),
        ("two-chapters.ris", 2, False),
    ],
)
def test_cases(build, name, count, has_conflict):
    built = build(CASES / name)
    assert (len(built.works), "identifier-conflict" in built.codes) == (count, has_conflict)


@pytest.mark.parametrize(("one", "other"), [("バス", "パス"), ("काम", "कीम"), ("ปู", "ป่า"), ("мой", "мои")])
def test_folding_keeps_marks_that_make_another_letter(one, other):
    assert fold(one) != fold(other)
    assert " " not in fold(one) + fold(other)


def test_folding_drops_optional_marks():
    assert fold("Ёлка, café: كَتَبَ") == "елка cafe كتب"


@pytest.mark.parametrize(("keys", "year", "journal"), [("abc", "2008", "Yard Health"), ("aaa", "2007", "Bay Notes")])
def test_the_majority_of_independent_records_beats_the_better_format(build, keys, year, journal):
    odd = {"id": "x", "type": "article-journal", "title": PAPER["title"], "DOI": "10.1000/a"}
    odd |= {"issued": {"date-parts": [[2007]]}, "container-title": "Bay Notes"}
    built = build([odd], *(paper(key, doi="10.1000/a", note=f"Copy {at}") for at, key in enumerate(keys)))
    assert list(map(str, built.of_works("fabio:hasPublicationYear"))) == [year]
    assert built.values("?venue a fabio:Journal ; dcterms:title ?x") == [journal]


def test_one_record_does_not_rename_a_journal(build):
    odd = {"id": "x", "type": "article-journal", "title": "Naps", "container-title": "Zzz", "ISSN": "0378-5955"}
    usual = "".join(paper(key, title=key, issn="0378-5955") for key in "ab")
    for name in "Zzz", "Aaa", "Naps on tugboats":
        built = build(usual, [odd | {"container-title": name}])
        assert built.values("?venue a fabio:Journal ; dcterms:title ?x") == ["Yard Health"]
    built = build(CASES / "ovid-central-t2-renames-journal.ris")
    assert built.values("?venue a fabio:Journal ; dcterms:title ?x") == ["Harbour medicine"]


@pytest.mark.parametrize(("shared", "count"), [(3, 5), (20, 21)])
def test_similar_titles_join_only_when_left_over_between_two_catalogues(build, shared, count):
    def both(key, title, other_title):
        fields = NO_PLACE | {"author": f"{key}son, A"}
        return paper(key, title=title, **fields) + paper(f"{key}2", title=other_title, journal="Yard Hlth", **fields)

    names = [letter * 5 for letter in "abcdefghijklmnopqrst"[:shared]]
    common = "".join(both(name, f"Noise in the {name} yard", f"Noise in the {name} yard") for name in names)
    left_over = both("z", "Applying the golden rule of sampling", "Using the golden rule of sampling")
    assert len(build(common + left_over).works) == count
