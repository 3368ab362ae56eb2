"""A VOSviewer thesaurus, with labels in the forms that VOSviewer gives them."""

from pathlib import Path

from samples import entry
from things_to_correct import BRASK, FENLAND, HOLM, employers, scopus


def build(collection, content, *lines):
    Path("thesaurus.txt").write_text("\n".join(["label\treplace by", *lines]))
    return collection.build(content, thesaurus="thesaurus.txt")


def test_a_line_for_keywords_joins_no_journals_of_those_names(collection):
    journals = ["Cancers", "Cancer", "Marsh Letters", "Fen Notes"]
    refs = "".join(
        entry(f"k{at}", title=f"On {name}", journal=name, keywords="cancer") for at, name in enumerate(journals)
    )
    assert list(build(collection, refs, '"stray\tmark', "cancers\tcancer", "fen notes\tmarsh letters")) == [2, 3]
    assert len(collection.values("?x a fabio:Journal")) == 3


def test_an_organisation_is_named_without_its_country_or_by_a_whole_address(collection):
    addresses = FENLAND, "Dept. of Peat, Reedmark Institute, Riga, Latvia", "Bogside Institute, Oslo, Norway"
    lines = "fenland salt institute\tsalt works", f"{addresses[1].lower()}\tsalt works"
    assert not build(collection, scopus(*[(address, "A", "") for address in addresses]), *lines)
    assert len(set(employers(collection))) == 2


def test_a_reference_is_named_in_lower_case(collection):
    assert not build(collection, scopus((FENLAND, "A", BRASK), (FENLAND, "A", HOLM)), f"{BRASK}\t{HOLM}".lower())
    assert len(set(collection.values("[] cito:cites ?x"))) == 1


def test_a_person_is_named_with_initials_in_any_form(collection):
    names = "van Marsh, Ida", "Marsch, I.J.", "Mars, I.-K.", "Morsh, I.", "Holm, T."
    refs = "".join(entry(f"k{at}", title=f"On {name}", author=name) for at, name in enumerate(names))
    assert not build(
        collection, refs, *[f"{label}\tvan marsh, ida" for label in ("marsch, ij", "mars i.-k.", "morsh, i")]
    )
    assert len(collection.values("?x a foaf:Person")) == 2
