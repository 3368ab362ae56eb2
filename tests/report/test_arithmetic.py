from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.report.cited_names import cited_authors, cited_sources
from kg.report.collection import cut_length
from kg.report.drawing.lettering import text_width, wrapped
from kg.report.drawing.placing import without_overlap
from kg.report.laws import above_median, bradford_zones, lotka_fit, quartile_years
from kg.wording import percent


@pytest.mark.parametrize(
    ("works", "zones"),
    [([4, 2, 2, 1, 1, 1, 1], [1, 2, 2, 3, 3, 3, 3]), ([3, 3, 2, 1, 1, 1, 1], [1, 1, 2, 3, 3, 3, 3]), ([9, 1], [1, 3])],
)
def test_a_zone_starts_once_a_third_of_the_works_is_reached(works, zones):
    assert bradford_zones(works) == zones


def test_lotka_s_own_distribution_gives_his_exponent():
    assert lotka_fit({1: 3600, 2: 900, 3: 400, 4: 225, 6: 100}) == pytest.approx((3600, 2, 1))
    assert lotka_fit({1: 9, 2: 1}) is lotka_fit({1: 1, 2: 1, 3: 1}) is None


def test_quartiles_and_medians_of_years():
    assert quartile_years({2020: 5, 2001: 1, 2010: 2}) == (2010, 2020, 2020)
    assert above_median({2000: 4, 2001: 9, 2002: 3, 2003: 1}, 2001) == 6


def test_only_all_is_a_hundred_percent():
    assert [percent(part, 1000) for part in (0, 1, 500, 999, 1000)] == ["0%", "under 1%", "50%", "over 99%", "100%"]


@pytest.mark.parametrize(
    ("lists", "length"),
    [
        ({9: 5, 10: 44, **dict.fromkeys(range(11, 90), 2)}, 10),
        ({10: 600, **dict.fromkeys(range(11, 60), 90)}, 10),
        ({1: 40, 2: 20, 3: 12, 4: 9, 5: 4}, None),
        ({10: 9}, None),
    ],
)
def test_lists_that_were_cut_show_among_whole_ones(lists, length):
    assert cut_length(Counter(lists)) == length


def rows(*names, author=None, have_volumes=True):
    return [{"name": name, "citationsHere": n, "withVolume": n * have_volumes, "author": author} for name, n in names]


def test_initials_join_a_full_name_only_if_no_other_fits():
    cited = rows(("Lee VR", 4), ("Lee V.R.", 3), ("Wang Y", 5), ("Wang, Yan", 2), ("Wang, Yi", 1), ("Lee VA", 1))
    joined = cited_authors(cited + rows(("Victor R. Lee", 1), author="urn:lee"))
    assert joined == [("Lee VR", 8), ("Wang Y", 5), ("Wang, Yan", 2), ("Lee VA", 1), ("Wang, Yi", 1)]


@pytest.mark.parametrize(
    ("names", "people"),
    [
        (["Tosti A", "Tosti, Antonella Abbas"], 1),
        (["Higgins JP", "Higgins JPT"], 1),
        (["Zhong BT", "Zhong, Botao"], 1),
        (["Tosti A", "Tosti AB", "Tosti AC"], 3),
        (["Tosti AB", "Tosti AC", "Tosti, Anna"], 3),
        (["Smith J", "Smith JA"], 2),
        (["Ding L", "Ding LY"], 2),
        (["Zhang J", "Zhang JH", "Zhang, Jiansong"], 3),
    ],
)
def test_further_initials_part_authors_only_if_namesakes_are_likely(names, people):
    assert len(cited_authors(rows(*((name, 1) for name in names)))) == people


@pytest.mark.parametrize(
    ("short", "full"),
    [
        ("J COSMET DERMATOL-US", "Journal of Cosmetic Dermatology"),
        ("J EUR ACAD DERMATOL", "Journal of the European Academy of Dermatology and Venereology"),
        ("LASER MED SCI", "Lasers in Medical Science"),
        ("CELLS-BASEL", "Cells"),
        ("CLIN DERMATOL", "Clinics in Dermatology"),
    ],
)
def test_web_of_science_s_abbreviations_join_the_names_in_other_databases(short, full):
    assert cited_sources(rows((short, 2), (full, 1))) == [(full, 3)]


def test_a_book_a_section_and_a_doubtful_abbreviation_join_no_journal():
    book = rows(("SOCIAL NETWORK ANAL", 1), have_volumes=False)
    journals = "Social Network Analysis and Mining", "Dermatologic Therapy", "Dermatology and Therapy", "Brain"
    others = rows(*((name, 1) for name in (*journals, "DERMATOL THER", "BRAIN-X")))
    assert len(cited_sources(book + others)) == 7
    assert len(cited_sources(rows(("Environ Pollut", 80), ("Environment and Pollution", 1)))) == 2


def test_a_few_references_do_not_settle_a_much_cited_abbreviation():
    cited = cited_sources(rows(("J COMP PHYS", 100), ("Journal of Comparative Physiology", 3)))
    assert cited == [("J COMP PHYS", 100), ("Journal of Comparative Physiology", 3)]
    assert len(cited_sources(rows(("DERMATOL THER", 80), ("DERMATOLOGY THER", 3)))) == 2


def test_the_last_letters_of_a_cut_name_count():
    cited = cited_sources(rows(("EXPERT OPIN DRUG DEL", 2), ("Expert Opinion on Drug Safety", 1)))
    assert cited == [("Expert Opinion on Drug Delivery", 2), ("Expert Opinion on Drug Safety", 1)]


def test_a_section_is_one_source_under_all_its_subtitles():
    cited = rows(("PHYS REV B", 60), ("Physical Review B: Condensed Matter", 1), ("Phys Rev E", 2))
    assert cited_sources(cited) == [("Physical Review B", 61), ("Physical Review E", 2)]


def test_a_kind_of_document_is_no_source():
    kinds = "THESIS", "THESIS CARNEGIE MELL", "Ph.D. Thesis", "Master's thesis", "Tech. Rep", "IN PRESS", "URL"
    cited = rows(*((name, 1) for name in (*kinds, "Thesis Writing")), have_volumes=False)
    assert cited_sources(cited + rows(("THESIS ELEVEN", 2))) == [("THESIS ELEVEN", 2), ("Thesis Writing", 1)]


def test_abbreviations_join_their_journal_whether_or_not_it_is_listed():
    names = ("J APPL PHYS", 5), ("Journal of Applied Physics", 1), ("J SALT MARSH RES", 3)
    joined = cited_sources(rows(*names, ("Journal of Salt Marsh Research", 1), ("Salt", 1)))
    assert joined == [("Journal of Applied Physics", 6), ("Journal of Salt Marsh Research", 4), ("Salt", 1)]


@settings(max_examples=40)
@given(st.text("aW -/潮ع", min_size=1, max_size=60))
def test_a_wrapped_label_is_whole_and_fits(text):
    lines = wrapped(text, 50, 8, most_lines=60)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert max(text_width(line, 8) for line in lines) <= 50


@settings(max_examples=20)
@given(st.lists(st.tuples(st.floats(0, 1), st.floats(0, 1), st.floats(5, 100), st.floats(5, 60)), max_size=20))
def test_boxes_never_overlap_or_leave_the_sheet(items):
    boxes = [item[2:] for item in items]
    placed = list(zip(without_overlap([item[:2] for item in items], boxes, 200, 100), boxes, strict=True))
    assert all(width / 2 <= x <= 200 - width / 2 and y >= height / 2 for (x, y), (width, height) in placed)
    for (one, size), (other, other_size) in combinations(placed, 2):
        assert any(abs(one[axis] - other[axis]) >= (size[axis] + other_size[axis]) / 2 for axis in (0, 1))
