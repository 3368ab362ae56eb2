"""A verdict follows only the record that it was given for."""

import re
import shutil
from pathlib import Path

import pytest
from samples import entry

import kg

CASES = Path(__file__).with_name("cases")
CANDIDATES = Path("output/graph.candidates.csv")
PAPER = {"title": "Tidal mixing in shallow estuaries", "author": "Smith, John", "year": 2020, "journal": "Ocean Notes"}
OTHER = entry("other", title="Something else entirely")


@pytest.fixture
def rebuild(command):
    """Gives the keywords in the graph, by which the tests tell records apart, and whether each verdict was applied."""

    def run(text, *options):
        Path("refs.txt").write_text(text)
        built = command("build", "refs.txt", *options)
        assert built.exit_code == 0, built.output
        run.said = built.stderr
        keywords = sorted(row["k"] for row in kg.open().query("SELECT ?k { [] prism:keyword ?k }"))
        return " ".join(keywords), "unused-decision" not in built.stderr

    return run


@pytest.fixture
def omit(command):
    """Omits the record on a line of the input, by the name that `kg explain` gives it."""

    def write(work, line=1, path=CANDIDATES):
        name = re.search(rf"(\S+)  refs.txt:{line} ", command("explain", work).stdout)[1]
        Path(path).write_text(f"verdict,left,right\nomit,{name},\n")

    return write


def bib(key, keyword, kind="article", **changes):
    return entry(key, kind, **PAPER | changes, keywords=keyword)


def ris(keyword, title=PAPER["title"], more=""):
    return (
        f"TY  - JOUR\nTI  - {title}\nAU  - Smith, John\nPY  - 2020\nJO  - Ocean Notes\nKW  - {keyword}\n{more}ER  - \n"
    )


PUBLISHED = "omit-moves-to-published-version.bib", "arx", 1, "pub"
COPY = "omit-moves-to-the-kept-copy.bib", "smith20dup", 2, "smith20"


@pytest.mark.parametrize(
    ("file", "key", "line", "stays", "history"),
    [
        (*PUBLISHED, "whole"),
        *((*COPY, history) for history in ("whole", "never applied", "no identities", "only the verdicts", "own file")),
    ],
)
def test_omit_does_not_move_to_the_record_beside_it(rebuild, omit, command, file, key, line, stays, history):
    text = (CASES / file).read_text()
    options = ["--decisions", "mine.csv"] * (history == "own file")
    rebuild(text)
    omit(key, line, "mine.csv" if options else CANDIDATES)
    if history != "never applied":
        assert rebuild(text, *options)[1]
    if history == "no identities":
        Path("output/graph.identities.parquet").unlink()
    if history == "only the verdicts":
        verdicts = CANDIDATES.read_bytes()
        shutil.rmtree("output")
        CANDIDATES.parent.mkdir()
        CANDIDATES.write_bytes(verdicts)
    Path("refs.txt").write_text(re.sub(rf"@\w+{{{key},.*\n", "", text))
    for _ in range(2):
        built = command("build", "refs.txt", "--strict", *options)
        assert (built.exit_code, "[unused-decision]" in built.stderr) == (1, True)
        assert kg.open().query(f'ASK {{ [] dcterms:identifier "{stays}" }}')


PREPRINT = {"journal": "", "eprint": "2101.00001", "archiveprefix": "arXiv"}
TYPO = PAPER["title"].replace("shallow", "shalow")
# The input in which the record "bad" is omitted, and the inputs that follow, from which it is gone
NOT_FOLLOWED = {
    "a twin without a key": [ris("bad") + ris("good"), ris("good")],
    "a twin that is edited": [ris("bad") + ris("good"), ris("good", more="AB  - We measured.\n")],
    "a twin that is mended to look like it": [ris("bad") + ris("good", TYPO), ris("good")],
    "a twin that was away": [ris("bad") + ris("good", TYPO), ris("x", "Gulls"), ris("good", TYPO)],
    "a twin that takes its key": [bib("s20", "bad") + bib("s20a", "good"), bib("s20", "good")],
    "its published form": [bib("a", "bad", "misc", **PREPRINT), bib("b", "good", doi="10.5555/b")],
    "its published form under its key": [bib("a", "bad", "misc", **PREPRINT), bib("a", "good", doi="10.5555/b")],
    "another DOI": [bib("a", "bad", doi="10.5555/a"), bib("a", "good", doi="10.5555/b")],
    "another PubMed id": [bib("a", "bad", pmid="11"), OTHER, bib("a", "good", pmid="22")],
    "another paper under its key": [bib("s20", "bad"), bib("s20", "good", title="Counting gulls from a ferry")],
    "the next editorial": [ris("bad", "Editorial", "SP  - 1\n"), ris("good", "Editorial", "SP  - 99\n")],
}


@pytest.mark.parametrize("case", NOT_FOLLOWED)
def test_it_is_not_taken_for(rebuild, omit, case):
    first, *later = NOT_FOLLOWED[case]
    filler = OTHER if first.startswith("@") else ris("", "Something else entirely")
    rebuild(first + filler)
    omit("Editorial" if "Editorial" in first else "Tidal mixing")
    keywords, is_applied = rebuild(first + filler)
    assert "bad" not in keywords and is_applied
    for text in later:
        rebuild(text + filler)
    assert rebuild(later[-1] + filler) == ("good", False)


@pytest.mark.parametrize(
    "edits",
    [
        [bib("b", "bad"), bib("b", "bad", title=TYPO), bib("b", "bad", title=TYPO, year=2021, doi="10.5555/a")],
        ["", "", bib("a", "bad", title=TYPO)],
    ],
    ids=["edited step by step", "away for two builds"],
)
def test_it_is_followed_beside_its_twin(rebuild, omit, edits):
    twin = bib("twin", "good")
    rebuild(bib("a", "bad") + twin)
    omit("a")
    for text in edits:
        assert rebuild(text + twin) == ("good", bool(text))


def test_twins_without_keys_are_told_apart_by_their_files(rebuild, omit):
    Path("more.txt").write_text(ris("good"))
    rebuild(ris("bad"), "more.txt")
    omit("Tidal mixing")
    Path("more.txt").write_text(ris("good", more="AB  - We measured.\n"))
    assert rebuild(ris("bad", more="AB  - We guessed.\n"), "more.txt") == ("good", True)


@pytest.mark.parametrize("was_there_before", [True, False])
def test_it_does_not_move_to_the_same_paper_in_another_file(rebuild, omit, was_there_before):
    filler, doi = ris("", "Something else entirely"), "DO  - 10.5555/a\n"
    if was_there_before:
        Path("more.txt").write_text(ris("good", more=doi))
        rebuild(ris("bad", more=doi) + filler, "more.txt")
    rebuild(ris("bad", more=doi) + filler)
    omit("Tidal mixing")
    assert rebuild(ris("bad", more=doi) + filler) == ("", True)
    if not was_there_before:
        rebuild(filler)
    Path("more.txt").write_text(ris("good", more=f"{doi}AB  - We measured.\n"))
    assert rebuild(filler, "more.txt") == ("good", False)


def test_it_is_followed_through_a_build_without_decisions(rebuild, omit):
    rebuild(bib("a", "bad") + OTHER)
    omit("a")
    rebuild(bib("b", "bad") + OTHER)
    assert rebuild(bib("c", "bad") + OTHER, "--no-decisions") == ("bad", True)
    assert rebuild(bib("c", "bad") + OTHER) == ("", True)


def test_the_warning_says_how_to_aim_it_at_the_new_record(rebuild, omit):
    rebuild(bib("a", "bad", doi="10.5555/a") + OTHER)
    omit("a")
    rebuild(corrected := bib("a", "bad", doi="10.5555/b") + OTHER)
    name = re.search(r"write (\S+)", rebuild.said)[1]
    CANDIDATES.write_text(f"verdict,left,right\nomit,{name},\n")
    assert rebuild(corrected) == ("", True)


def test_a_position_is_the_one_that_the_user_saw(rebuild, command):
    second = bib("b", "", title="Counting gulls from a ferry", author="Halyard, Lena")
    rebuild(bib("a", "") + second)
    one, other = (re.search(r"bibtex:\S+", command("explain", key).stdout)[0] for key in "ab")
    CANDIDATES.write_text(f"verdict,left,left_author,right,right_author\nsame,{one},1,{other},1\n")
    rebuild(bib("a", "", author="Newcomer, Nils and Smith, John") + second)
    counts = kg.open().query("SELECT ?name (COUNT(*) AS ?n) { [] dcterms:creator/foaf:name ?name } GROUP BY ?name")
    assert {row["name"]: row["n"] for row in counts} == {"Nils Newcomer": 1, "Lena Halyard": 2}


def test_a_close_call_on_the_authors_of_editorials_is_applied(rebuild, command):
    rebuild(text := ris("a", "Editorial") + ris("b", "Preface").replace("Smith", "Halyard"))
    one, other = (re.search(r"ris:\S+", command("explain", title).stdout)[0] for title in ("Editorial", "Preface"))
    header = "verdict,left,left_author,right,right_author,left_description,right_description"
    described = "John Smith | Editorial | 2020,John Halyard | Preface | 2020"
    CANDIDATES.write_text(f"{header}\nsame,{one},1,{other},1,{described}\n")
    assert rebuild(text) == ("a b", True)


def test_without_pins_omit_does_not_move_to_a_later_twin_of_that_name(rebuild, omit):
    filler = ris("", "Something else entirely")
    rebuild(ris("bad") + filler)
    omit("Tidal mixing")
    rebuild(ris("bad") + filler)
    assert rebuild(ris("bad") + ris("good") + filler) == ("good", True)
    Path("output/graph.identities.parquet").unlink()
    for _ in range(2):
        assert rebuild(ris("good") + filler) == ("good", False)
