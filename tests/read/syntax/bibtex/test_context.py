from itertools import permutations

import pytest

PAPER = "@inproceedings{paper,\n title = {Paper},\n crossref = {CONF}\n}\n"
PROCEEDINGS = """@proceedings{conf,
 title = {Proceedings}, editor = {Ed Itor}, year = 2020, month = may, publisher = {Press}, series = {Notes},
 volume = 7, doi = {10.1000/conf}, url = {https://doi.org/10.1000/conf}, pages = {1--900}
}
"""


def uses(macro, key="a"):
    return f"@misc{{{key},\n title = {macro}\n}}\n"


@pytest.mark.parametrize(
    ("files", "titles", "codes"),
    [
        (['@STRING{J = "x "}\n' + uses('j # "y"')], ["x y"], []),
        (["@string(pub-A:adr = {x})\n" + uses("pub-a:adr")], ["x"], []),
        ([uses("j") + '@string{j = "x"}'], ["x"], []),
        (['@string{j = "x"}\n' + uses("j") + '@string{j = j # "y"}\n' + uses("j") * 2], ["x", "xy", "xy"], []),
        (['@string{i = "x"} @string{j = i # "y"} @string{i = "z"}\n' + uses("i") + uses("j")], ["z", "xy"], []),
        (['@string{i = "x"}', '@string{j = i # "y"}', uses("j")], ["xy"], []),
        (['@string{j = "x"}', '@string{j = "own"}\n' + uses("j")], ["own"], []),
        (['@string{j = "x"}', "@string{j = {x}}", uses("j")], ["x"], []),
        (['@string{j = "x"}', '@string{j = "y"}', uses("j")], ["j"], ["ambiguous-macro"]),
        (['% @string{j = "x"}\n' + uses("j")], ["j"], ["unknown-macro"]),
        ([uses("jacm") + uses("sep")], ["Journal of the ACM", "September"], []),
        (["@misc{a, title = {x}, acknowledgement = nobody}"], ["x"], []),
        ([r'@preamble{"\newcommand{\swap}[2]{#2 #1}"}', uses(r"{\swap{a}{b}}")], ["b a"], []),
        ([r'@preamble{"\def\tool{Kit}"}' + "\n" + uses(r"{\tool{} \toolbox}")], ["Kit toolbox"], []),
    ],
)
@pytest.mark.parametrize("cut", [False, True])
def test_macros(read, files, titles, codes, cut):
    for order in permutations(files):
        reading = read(*order, cut=cut)
        assert ([record.title for record in reading.records], reading.codes) == (titles, codes)


@pytest.mark.parametrize(
    ("definitions", "value", "code"),
    [
        ("@string{a = b} @string{b = a}", "a", "too-deep"),
        ('@string{m0 = "x"}' + "".join(f"@string{{m{n + 1} = m{n} # m{n}}}" for n in range(60)), "m60", "too-large"),
        (r'@preamble{"\def\loop{\loop\loop}"}', r"{\loop}", "too-deep"),
    ],
)
def test_macros_without_end(read, definitions, value, code):
    reading = read(f"{definitions}\n{uses(value)}{uses('{Fine}')}")
    assert (reading.record.title, reading.rejected, reading.codes) == ("Fine", 1, [code])


@pytest.mark.parametrize(
    "files", [[PAPER + PROCEEDINGS], [PROCEEDINGS + PAPER], [PAPER, PROCEEDINGS], [PROCEEDINGS, PAPER, PROCEEDINGS]]
)
@pytest.mark.parametrize("cut", [False, True])
def test_crossref(read, files, cut):
    reading = read(*files, cut=cut)
    paper = reading["paper"]
    assert (paper.title, paper.date, paper.publisher.name) == ("Paper", "2020-05", "Press")
    assert not (paper.doi or paper.urls or paper.first_page or paper.editors or paper.volume or reading.problems)
    whole = paper.container
    assert (whole.key, whole.title, whole.date, whole.volume) == ("conf", "Proceedings", "2020", "7")
    assert (whole.editors[0].name, whole.container.title) == ("Ed Itor", "Notes")


def test_a_month_is_not_inherited_from_another_year(read):
    assert read(PAPER.replace("title", "year = 2021, title"), PROCEEDINGS)["paper"].date == "2021"


def test_the_parent_in_the_same_file_wins(read):
    other = PROCEEDINGS.replace("2020", "1999")
    assert read(other, PAPER + PROCEEDINGS)["paper"].date == "2020-05"
    reading = read(other, PAPER, PROCEEDINGS)
    assert (reading["paper"].date, reading.codes) == ("", ["ambiguous-crossref"])


def test_a_parent_has_the_macros_of_its_own_file(read):
    parent = '@string{p = "Right"}\n@book{conf, title = p}'
    assert read('@string{p = "Wrong"}\n' + PAPER, parent)["paper"].container.title == "Right"


def test_a_missing_parent(entry):
    reading = entry("title = {x}, crossref = {DBLP:conf/x/2020}", "inproceedings")
    assert reading.record.container.dblp == "https://dblp.org/rec/conf/x/2020"
    assert reading.codes == ["unknown-crossref"]


def test_xdata_and_grandparents(read):
    reading = read(
        "@inbook{part, title = {Part}, crossref = {volume}, xdata = {rights,\n ids}}",
        "@book{volume, title = {Volume}, crossref = {set}} @mvbook{set, title = {Works}, author = {A B}, xdata = {p}}",
        "@xdata{p, publisher = {Press}} @xdata{rights, copyright = {Free}} @xdata{ids, doi = {10.1000/x}}",
    )
    part = reading["part"]
    assert (part.publisher.name, part.rights, part.authors[0].name, part.doi) == ("Press", "Free", "A B", "")
    assert (part.container.title, part.container.container.title) == ("Volume", "Works")
    assert (len(reading.records), reading.problems) == (3, [])


def test_a_cycle_is_refused(read):
    reading = read("@book{a, crossref = {b}} @book{b, crossref = {a}} @book{c, crossref = {c}} @book{d, title = {x}}")
    assert (reading.record.key, reading.codes) == ("d", ["crossref-cycle"] * 3)
