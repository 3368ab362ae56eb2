import random

import pytest

SAMPLE = r"""@string{press = "The " # {Press}}
@preamble{"\newcommand{\tool}[1]{{#1}}"}
@comment{jabref-meta: databaseType:bibtex;}
@inproceedings{a,
  author = {van der Berg, Jr., Jan and {Food and Drug Administration} and Li B., King A. and others},
  title = "The {\'{\i}} of $\alpha_{1}$ \tool{x} \char92",
  crossref = {b},
  pages = {227--32},
  % note = {old},
  ORCID-Numbers = {Li, B/0000-0002-1825-0097},
  affiliation = {Li, B (Corresponding Author), Univ A.
    King, A.; Li, B., Univ B.}
}

@proceedings{b,
  title = {Proceedings}, publisher = press, year = 2020, month = may # "~3", xdata = {c},
  isbn = {0-306-40615-2}, series = {S}, issn = {0378-5955}
}
@xdata{c, location = {Here}}
@article(d,
  doi = {10.1000/a\_b}, url = {http://a.example/~b}, eprint = {1706.03762}, date = {2021-02-03},
  note = {PMID: 123}, keywords = {a; b}, timestamp = {2010.02.22}, numpages = 3, journal = {J}
)
"""
PIECES = [*'{}()"@%#,=\\$~^_;.-\n\r\0 ²٣', " and ", "\\\\", "@misc{", "@comment{", "@string{", "\n}\n", "9" * 5000]


def mutated(rng):
    text = SAMPLE
    for _ in range(rng.randint(1, 6)):
        start, source = rng.randrange(len(text)), rng.randrange(len(SAMPLE))
        inserted = rng.choice(["", rng.choice(PIECES), SAMPLE[source : source + rng.randint(1, 60)]])
        text = text[:start] + inserted + text[start + rng.choice([0, 0, 1, 8]) :]
    return text


@pytest.mark.parametrize("seed", range(5))
def test_a_damaged_file_reads_the_same_however_it_is_cut(read, seed):
    rng = random.Random(seed)
    for _ in range(100):
        text = mutated(rng)
        whole = read(text)
        assert read(text, cut=True) == whole, text
        assert whole.rejected == sum(severity == "error" for _, severity, _ in whole.problems), text
