"""Packs the list of journals that ships in `kg/registries/journal_list/`.

    python benchmarks/venues/pack_journals.py journals.jsonl.gz "NLM Catalog 2021-11, with JabRef's abbreviations"

Each line of the input has a `title`, and may have `other_titles`, `abbreviations`, `issns` and the NLM's id as `nlm`.
The first abbreviation of a row with that id is the NLM's own.
"""

import gzip
import json
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from kg.match.venues.abbreviations import is_cut_from, name_words, words_fit
from kg.match.venues.titles import in_title_case, initials, lettered_title, main_title
from kg.registries import journals
from kg.registries.journals import FOLDER, LOOSE, issn_key
from kg.values.identifiers import issns
from kg.values.words import SMALL_WORDS

Words = tuple[str, ...]
_KNOWN_REPEATS = Path(__file__).with_name("repeats.tsv")  # rows that no rule can tell to be a repeat
_LONGEST_NAME = 8  # in words; a longer name is a catalogue's description, which no record repeats
_LONGEST_SHOWN = 100  # letters
_GENERIC_WORDS = "annual bulletin conference journal newsletter papers proceedings report research series transactions"
_GENERIC = frozenset(_GENERIC_WORDS.split())
_LEAST_WHOLE = 4  # letters; nearly every shorter word is somebody's abbreviation
_ENGLISH = frozenset(["and", "for", "in", "journal", "of", "on", "the"])
_FOREIGN_WORDS = "da de dei del della der des di die du e et fur i la le les og och und voor y"
_FOREIGN = frozenset(_FOREIGN_WORDS.split())


@dataclass
class Row:
    title: str
    other_titles: list[str]
    abbreviations: list[str]
    issns: list[str]
    is_catalogued: bool  # by the NLM, whose rows are all different titles
    exact_names: set[Words] = field(default_factory=set)
    loose_names: set[Words] = field(default_factory=set)


def read_rows(path: Path) -> list[Row]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        rows = [json.loads(line) for line in file]
    return [
        Row(
            title := without_publisher(row),
            row.get("other_titles", []) + ([] if "nlm" in row or title == row["title"] else [row["title"]]),
            [each.rpartition("|")[2] for each in row.get("abbreviations", [])],
            sorted(issns(" ".join(row.get("issns", [])))),
            "nlm" in row,
        )
        for row in rows
    ]


def without_publisher(row: dict[str, Any]) -> str:
    """The catalogue adds the body that issues a journal after a stop, and leaves it out of the abbreviation."""
    title = " ".join(row["title"].split())
    short = name_words(main_title("".join(row.get("abbreviations", [])[:1])))
    starts = (title[: stop.start()] for stop in re.finditer(r"\. ", title))
    return next((start for start in starts if len(short) > 1 and fits(short, name_words(start))), title)


def fits(short: Words, full: Words) -> bool:
    return len(short) == len(full) and all(a == b or is_cut_from(a, b) for a, b in zip(short, full, strict=True))


def is_drawn_from(name: Words, title: Words) -> bool:
    """Whether each word of the name starts as a word of the title does, or is an acronym of some of them."""
    return all(
        any(word[:4] == each[:4] or is_cut_from(word, each) for each in title) or (word[1:] and word in initials(title))
        for word in name
    )


def note_names(row: Row, plain_titles: set[Words]) -> None:
    """A name is exact if the catalogue gives it, or if it is the title or an abbreviation of that.

    JabRef's names were matched to the catalogue by their abbreviations, and now and then belong to another title.
    """
    whole, main = name_words(row.title), name_words(main_title(row.title))
    catalogued = row.abbreviations[:1] if row.is_catalogued else []
    others = {name_words(each) for each in row.other_titles + row.abbreviations}
    bare = {main, *(name_words(main_title(each)) for each in catalogued)}
    if lettered := name_words(lettered_title(main_title(row.title))):
        starts = {(*name[: len(lettered) - 1], lettered[-1]) for name in others}
        bare |= {lettered, *(name for name in starts if fits(name, lettered))}
        others = {name for name in others if not fits(name, lettered[:-1])}
    bare |= {name for name in others if fits(name, main) or fits(name, lettered)}
    row.exact_names = {*map(name_words, catalogued), *(name for name in {whole, *others} - bare if fits(name, whole))}
    # The catalogue calls the better known of two namesakes "Science", and the other "Science (1979)".
    is_lesser_namesake = is_qualified(row) and main in plain_titles
    bare -= {main} if is_generic(row) else set()
    row.exact_names |= set() if is_lesser_namesake else bare
    is_own = (lambda name: len(name) == 1 or is_drawn_from(name, whole)) if row.is_catalogued else bool
    row.loose_names = (bare | set(filter(is_own, others))) - row.exact_names


def is_generic(row: Row) -> bool:
    """Only what follows "Research report" says whose it is, and so its abbreviation goes on."""
    main, short = name_words(main_title(row.title)), name_words("".join(row.abbreviations[:1]))
    return row.is_catalogued and _GENERIC.issuperset(main) and len(short) > len(main)


def is_qualified(row: Row) -> bool:
    return "(" in "".join(row.abbreviations[:1] if row.is_catalogued else row.title)


def without_repeats(rows: list[Row]) -> list[Row]:
    """A row without an ISSN that repeats others hands them its names."""
    kept: list[Row] = []
    by_name: dict[Words, list[Row]] = defaultdict(list)
    known = dict(line.split("\t") for line in _KNOWN_REPEATS.read_text(encoding="utf-8").splitlines()[1:])
    by_issn = {issn: row for row in rows for issn in row.issns}
    for row in sorted(rows, key=lambda row: (not row.issns, not row.is_catalogued, is_qualified(row), row.title)):
        originals = [by_issn[known[row.title]]] if row.title in known else repeated_by(row, by_name)
        for original in originals:
            # What tells "Nature (London)" from a namesake is not known here, so it is looked up as "Nature".
            if not is_qualified(row):
                original.exact_names |= row.exact_names
                original.loose_names |= row.loose_names
                original.other_titles.append(row.title)
        if not originals:
            kept.append(row)
            for name in row.exact_names | row.loose_names:
                by_name[name].append(row)
    return kept


def repeated_by(row: Row, by_name: dict[Words, list[Row]]) -> list[Row]:
    """The earlier rows that have its title as a name, or that share a name and have nearly its title."""
    if row.issns or (row.is_catalogued and is_qualified(row)):
        return []
    title = name_words(main_title(row.title))
    if namesakes := by_name[title]:
        return [each for each in namesakes if title in each.exact_names] or namesakes
    sharing = {id(each): each for name in sorted(row.exact_names | row.loose_names) for each in by_name[name]}
    return [each for each in sharing.values() if not row.is_catalogued and is_variant(row.title, each.title)]


def is_variant(one: str, other: str) -> bool:
    """Whether two titles differ only in a word's spelling, or in what follows the shorter."""
    short, long = sorted((name_words(main_title(one)), name_words(main_title(other))), key=len)
    return all(a == b or (abs(len(a) - len(b)) == 1 and words_fit(a, b)) for a, b in zip(short, long, strict=False))


def drop_needless_names(rows: list[Row]) -> None:
    """A look-up falls back on the main title, so a subtitle or place is needed only to tell namesakes apart."""
    bearers = Counter(name for row in rows for name in row.exact_names | row.loose_names)
    for row in rows:
        for title in [row.title, *row.other_titles]:
            whole, main = name_words(title), name_words(main_title(title))
            if whole != main and main in row.exact_names and bearers[main] == bearers[whole] == 1:
                row.exact_names.discard(whole)
                row.loose_names.discard(whole)


def whole_words(rows: list[Row]) -> set[str]:
    """The words that titles hold far more often than abbreviations use them for a longer word."""
    whole: Counter[str] = Counter()
    cut: Counter[str] = Counter()
    for row in rows:
        title = name_words(main_title(row.title))
        abbreviations = [name_words(main_title(each)) for each in row.abbreviations]
        # Some of JabRef's titles are themselves abbreviated.
        if row.is_catalogued or "." not in row.title:
            whole.update(set(title))
        cut.update(
            {a for short in abbreviations if fits(short, title) for a, b in zip(short, title, strict=True) if a != b}
        )
    # A long word that only one title has is hardly ever the start of another, and would only take room.
    usual = (word for word, count in whole.items() if len(word) >= _LEAST_WHOLE and (count > 1 or len(word) < 7))
    return {word for word in usual if whole[word] > 30 * cut[word]}


def english_words(rows: list[Row]) -> set[str]:
    english: Counter[str] = Counter()
    for row in rows:
        words = set(re.findall(r"\w+", row.title.lower()))
        english.update(dict.fromkeys(words, bool(words & _ENGLISH - {"in", "journal"}) - bool(words & _FOREIGN)))
    return {word for word, balance in english.items() if balance > 0}


def shown_name(row: Row, english: set[str]) -> str:
    """The name as its publisher would write it. The catalogue has sentence case, and a stop before a section."""
    if is_generic(row):
        return in_title_case(row.title) if len(row.title) < _LONGEST_SHOWN else row.abbreviations[0]
    name = main_title(row.title)
    bare = name.partition(" (")[0]
    if row.abbreviations and name_words(bare) == name_words(row.abbreviations[0]):
        name = bare
    if not row.is_catalogued:
        name = in_title_case(name) if name[0].isupper() and is_english(name, english) else name
        return re.sub(r"(?<=[a-z] )[A-Z][a-z]+(?= )", lambda word: _lowered_if_small(word[0]), name)
    # JabRef's spelling has the accents that the catalogue lacks.
    spellings = [each for each in row.other_titles if name_words(each) == name_words(name) and not each.isascii()]
    name = main_title(min(spellings, default=name))
    capitals = {word.lower(): word for word in "".join(row.abbreviations[:1]).split() if not word[1:].islower()}
    name = " ".join(capitals.get(word.lower(), word) if len(word) > 3 else word for word in name.split())
    return in_title_case(with_section_joined(name)) if is_english(name, english) else name


def _lowered_if_small(word: str) -> str:
    return word.lower() if word.lower() in SMALL_WORDS else word


def is_english(name: str, english: set[str]) -> bool:
    words = re.findall(r"[^\W\d]+", name)
    return _FOREIGN.isdisjoint(words) and 2 * sum(word.lower() in english for word in words) >= len(words)


def with_section_joined(name: str) -> str:
    """Gives "Physical review B: Condensed matter", "Nature reviews Genetics" and "Journal of physics: Energy"."""
    name = re.sub(r"\. ((?:Part |Section |Series )?[A-H])(?:, (.)|$)", _lettered_section, name)
    if not (found := re.fullmatch(r"(.*?\w{4})\. (.+)", name)):
        return name
    is_brand = len(name_words(found[1])) < 3 and "journal" not in found[1].lower()
    return (" " if is_brand else ": ").join(found.groups())


def _lettered_section(found: re.Match[str]) -> str:
    return f" {found[1]}: {found[2]}" if found[2] else f" {found[1]}"


def name_lines(rows: list[Row]) -> Iterable[str]:
    numbers: dict[Words, list[str]] = defaultdict(list)
    for number, row in enumerate(rows):
        for name in row.exact_names | row.loose_names:
            if 0 < len(name) <= _LONGEST_NAME:
                numbers[name].append(f"{number}{'' if name in row.exact_names else LOOSE}")
    cells: dict[str, list[str]] = defaultdict(list)
    for name in sorted(numbers):
        cells[initials(name)] += [" ".join(name), " ".join(numbers[name])]
    return ("\t".join([key, *each]) for key, each in cells.items())


def issn_lines(rows: list[Row]) -> Iterable[str]:
    numbers: dict[str, list[str]] = defaultdict(list)
    for number, row in enumerate(rows):
        for issn in row.issns:
            numbers[issn_key(issn)].append(str(number))
    return ("\t".join([issn, *each]) for issn, each in numbers.items())


def save(name: str, lines: Iterable[str]) -> None:
    (FOLDER / f"{name}.tsv.gz").write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))


def main(source: str, release: str) -> None:
    rows = read_rows(Path(source))
    FOLDER.mkdir(exist_ok=True)
    save("words", sorted(whole_words(rows)))
    # The words of a name depend on which words are whole, so the names are made with the new file.
    journals.whole_words.cache_clear()
    name_words.cache_clear()
    english = english_words(rows)
    plain_titles = {name_words(main_title(row.title)) for row in rows if row.is_catalogued and not is_qualified(row)}
    for row in rows:
        note_names(row, plain_titles)
    # In the order of their initials, the numbers in the file of names are close together and take less room.
    rows = sorted(without_repeats(rows), key=lambda row: (initials(name_words(main_title(row.title))), row.title))
    rows = [row for row in rows if row.issns or min(map(len, row.exact_names), default=0) <= _LONGEST_NAME]
    drop_needless_names(rows)
    save("titles", ("\t".join([shown_name(row, english), *row.issns]) for row in rows))
    save("names", sorted(name_lines(rows), key=str.encode))
    save("issns", sorted(issn_lines(rows)))
    (FOLDER / "release.txt").write_text(release + "\n", encoding="utf-8")
    print(f"{len(rows)} journals in {sum(each.stat().st_size for each in FOLDER.iterdir())} bytes")


if __name__ == "__main__":
    main(*sys.argv[1:])
