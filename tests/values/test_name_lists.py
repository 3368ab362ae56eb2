import pytest

from kg.values.name_lists import names_in
from kg.values.names import family_and_initials, name_key


@pytest.mark.parametrize(
    ("printed", "name", "given", "family"),
    [
        ("Jr, PR dos Campos", "PR dos Campos Jr", "PR", "dos Campos"),
        ("Jr., Jan Roe", "Jan Roe Jr.", "Jan", "Roe"),
        ("dos Campos, Paulo Rener, Jnr", "Paulo Rener dos Campos Jnr", "Paulo Rener", "dos Campos"),
        ("Roe, II, T.", "T. Roe II", "T.", "Roe"),
        ("Roe Jr, Thomas L", "Thomas L Roe Jr", "Thomas L", "Roe"),
        ("Roe Snr", "Roe Snr", "", "Roe"),
        ("Júnior, PR dos Campos", "PR dos Campos Júnior", "PR", "dos Campos Júnior"),
        ("Filho, Ivo Rener", "Ivo Rener Filho", "Ivo", "Rener Filho"),
        ("Ivo Rener Neto", "Ivo Rener Neto", "Ivo", "Rener Neto"),
        ("Neto, Ivo de Paula", "Ivo de Paula Neto", "Ivo", "de Paula Neto"),
        ("Rener, Ivo, Filho", "Ivo Rener Filho", "Ivo", "Rener Filho"),
        ("Rener Junior, I.", "I. Rener Junior", "I.", "Rener Junior"),
        # Nothing else can be the family name in these.
        ("Neto, David", "David Neto", "David", "Neto"),
        ("Neto, Ana Isabel", "Ana Isabel Neto", "Ana Isabel", "Neto"),
        ("Ana Isabel Neto", "Ana Isabel Neto", "Ana Isabel", "Neto"),
        ("Filho, Carlos Antônio", "Carlos Antônio Filho", "Carlos Antônio", "Filho"),
        ("Neto, IDELR", "IDELR Neto", "IDELR", "Neto"),
        ("Ivo P. Neto", "Ivo P. Neto", "Ivo P.", "Neto"),
        ("Junior Roe", "Junior Roe", "Junior", "Roe"),
        ("Roe, JR", "JR Roe", "JR", "Roe"),
        ("Quillan, Odile, V", "Odile V Quillan", "Odile V", "Quillan"),
        ("Tarvo, E., I", "E. I Tarvo", "E. I", "Tarvo"),
        ("Wei Mock 0003", "Wei Mock 0003", "Wei", "Mock"),
        *(
            (f"Zeal, Tom{dates}", "Tom Zeal", "Tom", "Zeal")
            for dates in (", 1860-1943", ", 1860-", " (1860–1943)", ", b. 1860", ", ca. 1500-1560?.", " (64531)")
        ),
        ("Tom Zeal, NCT00000001", "Tom Zeal", "Tom", "Zeal"),
    ],
)
def test_the_parts_of_a_name(printed, name, given, family):
    assert names_in(printed) == (((name, given, family, False),), False)


@pytest.mark.parametrize("number", ["NCT00000001,", "EUCTR2010-000001-11-HU", "CTRI/2020/01/012345", "RBR-7b8dcpr"])
def test_a_trials_number_is_no_name(number):
    assert names_in(number) == ((), False)


@pytest.mark.parametrize("printed", ["Ivo Rener Jr.", "Ivo Rener Júnior", "Rener-Junior, Ivo", "Ivo Rener Jnr (1950-)"])
def test_spellings_of_one_suffix_have_one_key(printed):
    assert name_key(printed) == "ivo jr rener"


@pytest.mark.parametrize(
    ("printed", "parts"),
    [("van Roe AB", ("van Roe", "AB", "")), ("Roe É 3rd", ("Roe", "É", "3rd")), ("Wei Li", None), ("Roe Jr", None)],
)
def test_family_and_initials(printed, parts):
    assert family_and_initials(printed) == parts


@pytest.mark.parametrize("after", ["MD", "MD, PhD", "PhD, RN, FNP-BC", "M.Sc.", "editor", "1950- author."])
def test_degrees_and_roles_after_an_inverted_name_are_left_out(after):
    assert names_in(f"Zeal, Tom, {after}") == ((("Tom Zeal", "Tom", "Zeal", False),), False)


@pytest.mark.parametrize("printed", ["ada1985", "GBD2019"])
def test_a_users_name_is_no_trials_number(printed):
    assert [name[0] for name in names_in(printed)[0]] == [printed]
