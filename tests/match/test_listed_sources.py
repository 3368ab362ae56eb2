import pytest

from kg.match.cited.listed_sources import mend_source_cut_at_a_comma
from kg.values.citations import parse_citation


@pytest.mark.parametrize(
    ("title", "source"),
    [
        ("Worms in clay, loam and peat", "Agriculture, Ecosystems and Environment"),
        ("Worms in clay", "Agric, Ecosyst Environ"),
        ("", "Plant, Cell and Environment"),
        ("Worms in clay", "Water, Air, and Soil Pollution"),
        ("Hair in winter", "Indian Journal of Dermatology, Venereology and Leprology"),
        ("Worms in Hubei, China", "Computers and Electronics in Agriculture"),
        ("Worms in Hubei, China", "Journal of Hydrology"),
        ("Worms in Hubei, China", "Environ. Sci"),
        ("The causes of, and cures for, Cancer", "Cell"),
    ],
)
def test_a_comma_in_a_listed_journal_s_name_does_not_end_the_title(title, source):
    cited = parse_citation(", ".join(filter(None, ["Reed I.S.", title, source, "8, pp. 300-304, (1960)"])))
    mend_source_cut_at_a_comma(cited)
    assert (cited.title, cited.source) == (title, source)
