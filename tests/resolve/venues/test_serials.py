import random

import pytest
from samples import entry

PRL, PRL_ONLINE, NATURE, LNCS = "0031-9007", "1079-7114", "0028-0836", "0302-9743"


def articles(*journals):
    """Each journal is a name, or a name with an ISSN."""
    fields = [
        {"journal": each} if isinstance(each, str) else {"journal": each[0], "issn": each[1]} for each in journals
    ]
    return [
        entry(f"k{n}", title=f"Study {n}", author=f"A{n}, B", year=2000 + n, **each) for n, each in enumerate(fields)
    ]


def counts(built):
    venues = built.values("?x a fabio:Journal")
    return sorted(
        (*built.values(f"<{iri}> dcterms:title ?x"), len(built.values(f"?x dcterms:isPartOf <{iri}>")))
        for iri in venues
    )


CASES = {
    "names and ISSNs": (
        ["Phys.Rev.Lett.", ("Physical review letters", PRL), ("PHYSICAL REVIEW LETTERS", PRL_ONLINE), "Nat Rev Genet"],
        [("Nature Reviews Genetics", 1), ("Physical Review Letters", 3)],
    ),
    "places and subtitles": (
        ["Lancet (London, England)", "Sensors (Switzerland)", "SENSORS", "Journal of high energy physics : JHEP"],
        [("Journal of High Energy Physics", 1), ("Lancet", 1), ("Sensors", 2)],
    ),
    "whole words": (
        ["Neurology", "Neurobiology", "Cell Ferry Research", "Cellular Ferry Research"],
        [("Cell Ferry Research", 1), ("Cellular Ferry Research", 1), ("Neurobiology", 1), ("Neurology", 1)],
    ),
    "renamed": (
        ["Arch Intern Med", "JAMA Intern Med", ("British Medical Journal", "0007-1447"), ("BMJ", "0959-8138")],
        [
            ("Archives of Internal Medicine", 1),
            ("BMJ", 1),
            ("British Medical Journal", 1),
            ("JAMA Internal Medicine", 1),
        ],
    ),
    "ambiguous": (
        ["Ann. Phys.", "Annals of Physics", "Science Education", "Science and Education"],
        [("Ann. Phys.", 1), ("Annals of Physics", 1), ("Science Education", 1), ("Science and Education", 1)],
    ),
    "settled by an ISSN, and not by frequent mention": (
        [("Ann. Phys.", "0003-3804"), "Psychol Med", *["Psychological Medicine"] * 3],
        [("Annalen der Physik", 1), ("Psychol Med", 1), ("Psychological Medicine", 3)],
    ),
    "an acronym and its words": (
        [
            ("JAMA", "1538-3598"),
            ("JAMA-JOURNAL OF THE AMERICAN MEDICAL ASSOCIATION", "0098-7484"),
            ("Journal of the American Medical Association", "0098-7484"),
            ("Global Change Biology Bioenergy", "1757-1693"),
            ("GCB Bioenergy", "1757-1693"),
        ],
        [("GCB Bioenergy", 2), ("Journal of the American Medical Association", 3)],
    ),
    "an acronym and its words, with no ISSN": (
        ["JAMA", "JAMA", "JAMA - Journal of the American Medical Association"],
        [("JAMA", 3)],
    ),
    "a small word that is an abbreviation": (
        ["Can. J. For. Res.", "Can. J. Res.", "Ann. For. Sci.", "Ann For Sci", "Annals of Forest Science"],
        [
            ("Annals of Forest Science", 3),
            ("Can. J. For. Res.", 1),
            ("Canadian Journal of Research", 1),
        ],
    ),
    "a letter that is no abbreviation": (
        ["International Journal of E-Business"],
        [("International Journal of E-Business", 1)],
    ),
    "namesakes in two countries": (
        [
            "Surgery (United States)",
            "Surgery (United Kingdom)",
            "Sensors (Switzerland)",
            "Sensors (Basel, Switzerland)",
        ],
        [("Sensors", 2), ("Surgery (United Kingdom)", 1), ("Surgery (United States)", 1)],
    ),
    "an inverted title": (
        ["Magnetics, IEEE Transactions on", "IEEE TRANSACTIONS ON MAGNETICS", "IEEE Trans. Magn."],
        [("IEEE Transactions on Magnetics", 3)],
    ),
    "a title with its society last": (["Software, IEEE", "IEEE Softw."], [("IEEE Software", 2)]),
    "an umlaut written out": (["Archiv fuer Moorkunde", "Archiv für Moorkunde"], [("Archiv fuer Moorkunde", 2)]),
    "a section that the list has twice": (
        [
            *["Proc. R. Soc. B", "Physica A", "Physica A"],
            ("Proceedings of the Royal Society B: Biological Sciences", "0962-8452"),
            ("Proceedings. Biological sciences", "1471-2954"),
            ("Physica A: Statistical Mechanics and its Applications", "0378-4371"),
        ],
        [("Physica A", 3), ("Proceedings of the Royal Society B: Biological Sciences", 3)],
    ),
    "a section that was renamed": (
        [
            "J. Polym. Sci. B",
            ("Journal of Polymer Science Part B: Polymer Physics", "0887-6266"),
            ("Journal of Polymer Science Part B: Polymer Letters", "0449-2986"),
        ],
        [
            ("Journal of Polymer Science B", 1),
            ("Journal of Polymer Science Part B: Polymer Letters", 1),
            ("Journal of Polymer Science Part B: Polymer Physics", 1),
        ],
    ),
    "not in the list": (
        [
            "J. Ferry Stud.",
            "J FERRY STUD",
            "Journal of Ferry Studies",
            "J. Pun. St.",
            "J Punt Studies",
            "J Punch Studies",
        ],
        [("J Punch Studies", 1), ("J Punt Studies", 1), ("J. Pun. St.", 1), ("Journal of Ferry Studies", 3)],
    ),
    "a section under its subtitles": (
        [
            "Phys. Rev. B",
            ("Physical Review B - Condensed Matter and Materials Physics", "1098-0121"),
            "Physical Review B",
        ],
        [("Physical Review B", 3)],
    ),
    "a wrong ISSN": (
        [
            ("Nature", NATURE),
            ("Nature Physics", NATURE),
            ("Journal of Ferry Studies", NATURE),
            ("Tides", PRL),
            "Phys Rev Lett",
        ],
        [
            ("Journal of Ferry Studies", 1),
            ("Nature", 1),
            ("Nature Physics", 1),
            ("Physical Review Letters", 1),
            ("Tides", 1),
        ],
    ),
    "the ISSN of a parent": (
        [("Nature", NATURE), *[("Nature Reviews Physics", NATURE)] * 2],
        [("Nature", 1), ("Nature Reviews Physics", 2)],
    ),
    "a full name that the list lacks": (
        ["Journal of Cell Physiology", "Journal of Cellular Plastics", "Journal of Cell Plastics"],
        [("Journal of Cell Physiology", 1), ("Journal of Cell Plastics", 1), ("Journal of Cellular Plastics", 1)],
    ),
    "the ISSN of a series": (
        [(title, LNCS) for title in ["Graph Drawing", "Fun with Algorithms", "Hybrid Systems", "Static Analysis"] * 2],
        [("Fun with Algorithms", 2), ("Graph Drawing", 2), ("Hybrid Systems", 2), ("Static Analysis", 2)],
    ),
    "a translated title": (
        [("Producao", "0103-6513")] * 3 + [("Production", "0103-6513")] * 2,
        [("Producao", 5)],
    ),
}


@pytest.mark.parametrize(("journals", "expected"), CASES.values(), ids=CASES)
def test_each_journal_is_one_venue_under_its_name(build, journals, expected):
    assert counts(build("".join(articles(*journals)))) == expected


@pytest.mark.parametrize(
    ("year", "volume", "expected"),
    [(2011, 326, [("Annals of Physics", 2)]), (1905, 17, [("Ann. Phys.", 1), ("Annals of Physics", 1)])],
)
def test_the_volumes_show_which_journal_an_abbreviation_means(build, year, volume, expected):
    full = entry("a", title="Anyons afloat", author="Roe, Bo", journal="Annals of Physics", year=2008, volume=323)
    short = entry("b", title="Light in brine", author="Orm, Pia", journal="Ann. Phys.", year=year, volume=volume)
    assert counts(build(full + short)) == expected


def test_a_bare_section_takes_the_subtitle_whose_volumes_it_has(build):
    cited = [
        ("Phys. Rev. B", "", 2005, 72),
        ("Physical Review B - Condensed Matter and Materials Physics", "1098-0121", 2005, 71),
        ("Physical review. B, Solid state", "0556-2805", 1971, 3),
    ]
    entries = [
        entry(f"k{n}", title=f"Study {n}", author=f"A{n}, B", journal=journal, issn=issn, year=year, volume=volume)
        for n, (journal, issn, year, volume) in enumerate(cited)
    ]
    assert counts(build("".join(entries))) == [("Physical Review B", 2), ("Physical review. B, Solid state", 1)]


@pytest.mark.parametrize(("volume", "expected"), [(25, [2]), (70, [1, 1])])
def test_one_record_keeps_its_issn_under_a_translated_title_if_its_volume_fits(build, volume, expected):
    usual = entry("a", title="Ferries", author="Roe, Bo", journal="Nervenarzt", issn="0028-2804", year=2012, volume=22)
    odd = entry(
        "b", title="Punts", author="Orm, Pia", journal="Mind Doctor", issn="0028-2804", year=2015, volume=volume
    )
    assert [count for _, count in counts(build(usual + odd))] == expected


def test_a_wrong_issn_stays_with_its_own_journal(build):
    built = build("".join(articles(("Nature", NATURE), ("Nature Physics", NATURE))))
    assert built.values(f'?venue prism:issn "{NATURE}" ; dcterms:title ?x') == ["Nature"]


def test_a_whole_word_does_not_make_two_works_one(build):
    paper = {"title": "Sleep and memory in night ferry crews", "author": "Marsh, Ida", "year": 2020}
    built = build(entry("a", journal="Neurology", **paper) + entry("b", journal="Neurobiology", **paper))
    assert len(built.values("?x a kg:Publication")) == 2


def test_the_order_of_the_records_changes_nothing(command, tmp_path):
    entries = articles(*(journal for journals, _ in CASES.values() for journal in journals))
    for name in "ab":
        random.Random(name).shuffle(entries)
        (tmp_path / "in.bib").write_text("".join(entries))
        command("build", "in.bib", "-o", f"{name}.ttl")
    assert (tmp_path / "a.ttl").read_bytes() == (tmp_path / "b.ttl").read_bytes()
