"""A decision changes its own row of the user's file, and nothing else."""

import pytest

from kg.errors import InputError
from kg.review.sheets.decisions_file import read_sheet
from kg.review.sheets.editing import edit_rows, undo
from kg.review.sheets.sheet_rows import SheetRow

TEXT = (
    'Checked by Zoë\n\nVerdict;Left;Right;Wer\nsame;"a";b;"Jörg,\nspäter";über die Spalten hinaus\n;;;\ndifferent;c;d'
)


def row(verdict, left, right, **more):
    return SheetRow.of(("verdict", "left", "right", *more), (verdict, left, right, *more.values()))


def verdicts(file):
    return [(each["verdict"], each["left"], each["right"]) for each in read_sheet(file).decisions()]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "corrections.csv"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_other_lines_keep_their_bytes_and_undo_restores_them_all(file, encoding, newline):
    file.write_bytes(before := TEXT.replace("\n", newline).encode(encoding))
    edit = edit_rows(file, [row("same", "venue:Müll; Abfall", "f", note="why")])
    expected = TEXT.replace("Wer", "Wer;;note") + '\nsame;"venue:Müll; Abfall";f;;;why\n'
    assert file.read_bytes() == expected.replace("\n", newline).encode(encoding)
    assert edit.written[0].line == 8
    undo(edit)
    assert file.read_bytes() == before


def test_a_file_becomes_utf_8_only_for_a_letter_that_it_cannot_hold(file):
    file.write_bytes(before := TEXT.encode("cp1252"))
    edit = edit_rows(file, [row("same", "venue:Łódź", "f")])
    assert "Jörg" in file.read_text("utf-8-sig") and verdicts(file)[-1] == ("same", "venue:Łódź", "f")
    undo(edit)
    assert file.read_bytes() == before


def test_a_new_verdict_on_a_pair_takes_the_place_of_the_old_one(file):
    file.write_text(TEXT)
    edit_rows(file, [row("different", "b", "a")])
    assert verdicts(file) == [("different", "b", "a"), ("different", "c", "d")]
    assert "später" in file.read_text()


def test_undo_keeps_what_the_user_has_written_since(file):
    file.write_text("verdict,left,right,note\nsame,a,b,mine\nsame,c,d,\n")
    edits = [
        edit_rows(file, [row("different", "a", "b", note="ours")]),
        edit_rows(file, [row("same", "e", "f")]),
        edit_rows(file, removed=[row("same", "c", "d")]),
    ]
    file.write_text(file.read_text() + "omit,x\n")
    for edit in reversed(edits):
        undo(edit)
    assert file.read_text() == "verdict,left,right,note\nsame,a,b,mine\nomit,x\nsame,c,d,\n"


def test_undo_leaves_a_row_that_the_user_has_changed(file):
    edit = edit_rows(file, [row("same", "a", "b")])
    file.write_bytes(changed := file.read_bytes().replace(b"same", b"different"))
    assert not undo(edit)
    assert file.read_bytes() == changed


@pytest.mark.parametrize("lock", [".~lock.corrections.csv#", "~$corrections.csv"])
def test_a_file_that_a_spreadsheet_has_open_is_not_written(file, lock):
    file.write_text(TEXT)
    file.with_name(lock).touch()
    with pytest.raises(InputError, match="open in a spreadsheet"):
        edit_rows(file, [row("same", "e", "f")])
    assert file.read_text() == TEXT


@pytest.mark.parametrize("below", ["omit,e,,\n", 'omit,e,,\nsame,f,g,"x"\n', '"omit",e,,\nsame,f,g,\n'])
def test_rows_below_a_quotation_that_is_never_closed_are_not_passed_over(file, below):
    file.write_text(f'Mine\nverdict,left,right,note\nsame,a,b,"two\nlines"\nsame,c,d,"oops\n{below}')
    with pytest.raises(InputError, match=":5: a quotation mark is never closed"):
        read_sheet(file)


@pytest.mark.parametrize("note", ['"Big" data', '5" disk', '"two\nlines" ', '"a,""b""\n""c"""', '"Big" data,"x\n"'])
def test_quotation_marks_that_hide_no_row_are_read(file, note):
    file.write_text(f'verdict,left,right,note\nsame,a,b,{note}\nsame,c,d,"the\nend"')
    assert verdicts(file) == [("same", "a", "b"), ("same", "c", "d")]


def test_no_row_is_lost_in_a_quotation_that_is_never_closed(file):
    file.write_text(before := 'verdict,left,right,note\nsame,a,b,"oops\n')
    with pytest.raises(InputError, match="never closed"):
        edit_rows(file, [row("same", "e", "f")])
    assert file.read_text() == before


def test_of_two_rows_on_one_field_the_one_that_was_chosen_is_removed(file):
    file.write_text("verdict,left,right,field,value\nset,a,,year,2019\nset,a,,year,2020\n")
    edit_rows(file, removed=read_sheet(file).rows[:1])
    assert file.read_text() == "verdict,left,right,field,value\nset,a,,year,2020\n"
