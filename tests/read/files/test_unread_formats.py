import pytest

from kg.read.files.other_files import UnknownFormat
from kg.read.formats import detect

SCOPUS = "\ufeffScopus\nEXPORT DATE: 17 October 2024\n\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SCOPUS + "Roe B.\nSlate\n(2024) Fen Letters\n", "Scopus's plain text.*export CSV"),
        ("1. Fen Lett. 2016;7:1-9.\n\nSlate.\n\nPMID: 123 [Indexed for MEDLINE]\n", 'abstracts.*format "PubMed"'),
        ("1: Roe B. Slate. Fen Lett. 2016;7:1-9. PMID:\n123; PMCID: PMC1.\n", "summaries"),
        ("#,Jurisdiction,Kind,Lens ID,Publication Year,Title,Abstract\n1,US,A1,000,2020,Slate,\n", "Lens's.*patents"),
        ('"About the data"\nGrant ID,Title,Abstract,Dimensions URL\ngrant.1,Slate,,\n', "Dimensions' grants"),
        ("Record #1 of 2\nID: CN-00000001\nTI: Slate\n", "Cochrane.*RIS"),
        ('```json\n[{"id": "a", "title": "Slate"}]\n```\n', "JSON with other text above"),
        ('<?xml version="1.0"?>\n<modsCollection xmlns="http://www.loc.gov/mods/v3">', "MODS"),
    ],
)
def test_the_message_names_the_format_and_what_to_export(text, message):
    with pytest.raises(UnknownFormat, match=message):
        detect(text)


def test_scopus_s_bibtex_starts_as_its_plain_text_does():
    assert detect(SCOPUS + "@ARTICLE{a,\ntitle={Slate}}\n") == "bibtex"
