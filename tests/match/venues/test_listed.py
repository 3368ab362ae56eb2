import pytest

from kg.match.venues.abbreviations import abbreviates
from kg.match.venues.listed import find_journal
from kg.match.venues.titles import main_title
from kg.registries.journals import FOLDER


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("PHYS REV LETT", "Physical Review Letters"),
        ("Phys.Rev.Lett.", "Physical Review Letters"),
        ("Physical review letters", "Physical Review Letters"),
        ("J NATL CANCER I", "Journal of the National Cancer Institute"),
        ("NEW ENGL J MED", "The New England Journal of Medicine"),
        ("Nat Rev Genet", "Nature Reviews Genetics"),
        ("J. Phys. D", "Journal of Physics D: Applied Physics"),
        ("Science", "Science"),
        ("Science (New York, N.Y.)", "Science"),
        ("Sustainability (Switzerland)", "Sustainability"),
        ("Science and Education", "Science & Education"),
        ("Science Education", "Science Education"),
        ("Commun. ACM", "Communications of the ACM"),
    ],
)
def test_a_name_or_abbreviation_finds_its_journal(written, name):
    assert find_journal(written).name == name


@pytest.mark.parametrize(
    "written", ["Ann. Phys.", "Medicine", "Sci. Educ.", "Nature: Ferry Studies", "Nanotechn", "", "?"]
)
def test_a_name_that_fits_several_journals_or_none_takes_none(written):
    assert find_journal(written) is None


def test_either_issn_finds_the_journal_and_settles_a_name():
    assert find_journal("", "0031-9007") == find_journal("", "1079-7114") == find_journal("Phys Rev Lett")
    assert find_journal("Ann. Phys.", "0003-4916").name == "Annals of Physics"


@pytest.mark.parametrize(
    ("one", "other", "fits"),
    [
        ("J. Natl. Cancer Inst.", "Journal of the National Cancer Institute", True),
        ("Mol Cell Biol", "Molecular and Cellular Biology", True),
        ("Int J Numer Meth Engng", "International Journal for Numerical Methods in Engineering", True),
        ("Adv Engng Softw", "Advances in Engineering Software", True),
        ("Ann Inst Fourier", "Annales de l'Institut Fourier", True),
        ("J Womens Health", "Journal of Women's Health", True),
        ("Animal Behavior", "Animal Behaviour", True),
        ("Neurology", "Neurobiology", False),
        ("Journal of Economics", "Journal of Econometrics", False),
        ("Brain Research", "Brainstem Research", False),
        ("Physical Review A", "Physical Review Applied", False),
        ("Studies 1", "Studies 12", False),
    ],
)
def test_a_whole_word_is_no_abbreviation(one, other, fits):
    assert abbreviates(one, other) == abbreviates(other, one) == fits


@pytest.mark.parametrize(
    ("title", "main"),
    [
        ("Lancet (London, England)", "Lancet"),
        ("Regulatory toxicology and pharmacology : RTP", "Regulatory toxicology and pharmacology"),
        ("Scientometrics: An International Journal", "Scientometrics"),
        ("Journal of Physics: Energy", "Journal of Physics: Energy"),
        ("Angewandte Chemie (International ed.)", "Angewandte Chemie (International ed.)"),
    ],
)
def test_a_subtitle_is_cut_but_a_section_stays(title, main):
    assert main_title(title) == main


def test_the_list_stays_small():
    assert sum(file.stat().st_size for file in FOLDER.iterdir()) < 2_000_000
