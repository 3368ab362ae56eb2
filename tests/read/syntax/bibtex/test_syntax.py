import pytest

from kg.read.syntax.bibtex import blocks

CLEAN = "@article{a,\n  title = {One},\n  year = {2020}\n}\n"
NEXT = "\n@article{z,\n  title = {Last}\n}\n"


@pytest.mark.parametrize(
    "text",
    [
        f"Search results | me@example (at work)\n@media (width: 5px) {{ a: b }}\n{CLEAN}Imprint",
        f"<pre>{CLEAN}</pre>",
        CLEAN.replace("  ", ""),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "\ufeff" + CLEAN,
        "@ARTICLE{a, TITLE = {One}, Year = {2020},}",
        "@article(a, title = {One}, year = 2020)",
        '@ article\n{ a ,\n title = "One", year = 2020 }',
        '@article{a, title = "O" # {n} # "e", year = 20 # 20}',
        "@article{a,, title = {One},, year = {{2020}}, note = {}, pages = ,}",
        "@article{a\n title = {One},\n year = 2020}",
        f"% @article{{b, title = {{Two}}}}\n{CLEAN}",
        f"%@article{{b,\n%  title = {{Two}}\n%}}\n{CLEAN}",
        f"%@article{{b,\n  title = {{Two}}\n}}\n{CLEAN}",
        "@article{a,\n% title = {Old},\n title = {One}, % or {not\n %% a, b\n year = {2020} % sure\n}",
        "@article{a, % first\n title = {One},\n year = 2020\n% note = {x}\n}",
        f"@comment{{\n{NEXT}{NEXT}}}\n{CLEAN}",
        f"@Comment{{never closed\n{CLEAN}",
        f'@preamble{{"\\relax"}}\n@set{{s, entryset = {{a}}}}\n@xdata{{x, year = 1}}\n{CLEAN}',
    ],
)
@pytest.mark.parametrize("cut", [False, True])
def test_reads_as_the_clean_file(read, text, cut):
    reading = read(text, cut=cut)
    assert reading.records == read(CLEAN).records
    assert not reading.problems
    assert not reading.unmapped


@pytest.mark.parametrize(
    ("value", "title"),
    [
        ("{50% of all}", "50% of all"),
        ("{a\n% b}", "a % b"),
        ("{see\n@misc{x} and\n@book{y, z}}", "see @miscx and @booky, z"),
        ("{cite as\n@misc{x,\n note = {y}\n} please}", "cite as @miscx, note = y please"),
        ("{LeQua @ {CLEF}}", "LeQua @ CLEF"),
        ("{ends in a break\\\\}", "ends in a break"),
        ('"a {"}b{"} M\\"uller, = #"', 'a "b" Müller, = #'),
        ("{{a} # {b}}", "a # b"),
        ("{left \\{ alone}", "left { alone"),
        ("two words", "two words"),
    ],
)
def test_values(read, value, title):
    reading = read(f"@article{{a,\n title = {value},\n year = 2020\n}}\n{NEXT}", cut=True)
    assert [(record.title, record.date) for record in reading.records] == [(title, "2020"), ("Last", "")]
    assert not reading.problems


def test_a_value_may_end_in_a_backslash(entry):
    reading = entry("file = {C:\\papers\\},\ntitle = {One}")
    assert (reading.record.title, reading.problems) == ("One", [])


@pytest.mark.parametrize(
    ("fields", "title"),
    [
        ("title = {One}\n year = {2020}", "One"),
        ('title = "One" year = 2020', "One"),
        ("volume = 3\n title = {One},\n year = {2020}", "One"),
        ("title = {One {{\\&} Two},\n year = {2020}", "One & Two"),
        ("title = {One} Two},\n year = {2020}", "One Two"),
        ("title = {One}},\n year = {2020}", "One"),
        ('title = "The "best" one",\n year = "2020"', 'The "best" one'),
    ],
)
def test_a_slip_is_mended_and_reported(read, fields, title):
    reading = read(f"\n@article{{a,\n {fields}\n}}\n{NEXT}")
    assert [(record.title, record.date) for record in reading.records] == [(title, "2020"), ("Last", "")]
    assert reading.problems == [(2, "warning", "syntax")]


@pytest.mark.parametrize(
    ("broken", "code"),
    [
        ("@article{a,\n title = {Open,\n year = {2020}\n}", "syntax"),
        ('@article{a,\n title = "Open,\n year = 2020\n}', "syntax"),
        ("@article{a,\n title = {One},", "syntax"),
        ("@article{a,\n title {One}\n}", "syntax"),
        ("@article{a}", "syntax"),
        ("@article{a, title = {}}", "empty-record"),
        ("@article{a, title = " + "{" * 300 + "x" + "}" * 301, "too-deep"),
    ],
)
def test_a_broken_entry_costs_only_itself(read, broken, code):
    reading = read(f"{CLEAN}{broken}\n{NEXT}")
    assert [record.title for record in reading.records] == ["One", "Last"]
    assert (reading.rejected, reading.problems) == (1, [(5, "error", code)])


def test_a_file_cut_short(read):
    reading = read(CLEAN + CLEAN[:25])
    assert (len(reading.records), reading.rejected) == (1, 1)


def test_an_entry_over_the_size_limit(read, monkeypatch):
    monkeypatch.setattr(blocks, "MAX_RECORD_BYTES", 1000)
    reading = read(f"@article{{a, abstract = {{{'x' * 2000}}}}}{NEXT}")
    assert (reading.record.title, reading.codes) == ("Last", ["too-large"])


@pytest.mark.parametrize(
    ("head", "key"), [(",", ""), ("", ""), ("a b,", "a b"), ("Smith,J.2010,", "Smith,J.2010"), ('M{"u}2,', 'M{"u}2')]
)
def test_keys(read, head, key):
    reading = read(f"@article{{{head}\n title = {{One}}}}\n" * 2)
    assert [(record.key, record.title) for record in reading.records] == [(key, "One")] * 2


def test_a_repeated_field(entry):
    reading = entry("title = {One}, TITLE = {Two}, keywords = {a}, keywords = {b, c}, year = 2020, year = 2020")
    assert (reading.record.title, reading.record.keywords) == ("One", ("a", "b", "c"))
    assert reading.codes == ["repeated-field"]


def test_lines(read):
    assert read("\n@misc{a, note = {x\\\ny}} @misc{b, note = {z}}\n\n" + CLEAN).lines == [2, 3, 5]


def test_brackets_in_a_fields_name(read):
    reading = read("@article{k,\nUsage-Count-(Last-180-days) = {{16}},\nTitle = {{Eelgrass}},\n}\n")
    assert ([record.title for record in reading.records], reading.codes) == (["Eelgrass"], [])
