"""One line for each cited work: "Berman F, 2018, COMMUN ACM, V61, P67, DOI 10.1145/3188721".

bibliometrix finds a work of the set by the first three parts and the DOI, which must equal the first AU, PY, J9 and DI
of its record. So the line of such a work is made from just those fields.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from kg.export.works.web_of_science.census import Outline
from kg.export.works.web_of_science.spellings import ANONYMOUS, Spellings, bare, distinct, initials, source
from kg.export.works.whole import Reference, Venue
from kg.match.venues.listed import find_journal
from kg.values import identifiers
from kg.values.citations import parse_citation
from kg.values.name_lists import ORGANIZATION
from kg.values.names import is_given_name, split_name
from kg.values.text import fold

# As in a real export. bibliometrix drops brackets from references only, so a record's AU must do without them.
NO_AUTHOR = f"[{ANONYMOUS}]"
_LONGEST_INITIALS = 4


class _Parts(NamedTuple):
    author: str
    year: str
    source: str
    volume: str
    page: str

    def line(self, *more: str) -> str:
        place = self.volume and f"V{bare(self.volume)}", self.page and f"P{bare(self.page)}"
        return ", ".join(filter(None, (self.author or NO_AUTHOR, self.year, self.source, *place, *more)))


def short_source(venue: Venue | None, title: str, spellings: Spellings) -> str:
    """A work that is in no venue is cited by its own title."""
    return (venue and spellings.short_sources.get(venue.iri)) or source(title)


def written_doi(doi: str) -> str:
    """Some old DOIs have a semicolon, at which every reader would end the reference. It is written as in an address."""
    return doi.replace(";", "%3B")


def reference_lines(works: Sequence[Outline], cited: Iterable[Reference], spellings: Spellings) -> dict[str, str]:
    """By the IRI of each of these works, and of each other work that is cited."""
    parts = {work.iri: _parts_of_work(work, spellings) for work in works}
    dois = {work.iri: work.doi for work in works}
    titles = {work.iri: work.title for work in works}
    others = [each for each in cited if each.iri not in parts]
    described = [_in_parts(each) for each in others if not is_only_an_id(each)]
    parts |= _parts_of_references(described, works, spellings)
    dois |= {each.iri: each.doi for each in described}
    titles |= {each.iri: each.title for each in described}

    lines = {each.iri: _line_of_id(each, number) for number, each in enumerate(filter(is_only_an_id, others), 1)}
    lines |= {iri: parts[iri].line(f"DOI {written_doi(doi)}") for iri, doi in dois.items() if doi}
    # Two works of one author, year and source may have no page to tell them apart.
    choices = {iri: _lines_without_doi(parts[iri], titles[iri]) for iri in sorted(parts) if not dois[iri]}
    return lines | distinct(choices, "{}, No {}".format)


def count_confusable(works: Iterable[str], cited: Collection[str], lines: Mapping[str, str]) -> int:
    """How many of these works bibliometrix would credit with the citations of another. It ignores volume and page."""
    keys = {iri: tuple(line.upper().split(", ", 3)[:3]) for iri, line in lines.items() if ", DOI " not in line}
    uses = Counter(keys[iri] for iri in cited if iri in keys)
    return sum(uses[keys[iri]] > (iri in cited) for iri in works if iri in keys)


def is_only_an_id(reference: Reference) -> bool:
    return not (reference.label or reference.title or reference.first_author or reference.source)


def _in_parts(reference: Reference) -> Reference:
    """A graph of an earlier release has only the text of a reference."""
    if reference.first_author or reference.year or reference.title or reference.source:
        return reference
    cited = parse_citation(reference.label)
    year = int(cited.year) if cited.year.isdecimal() else None
    parts = {"title": cited.title, "source": cited.source, "volume": cited.volume, "page": cited.page}
    return replace(reference, first_author=cited.author, year=year, **parts)


def _line_of_id(reference: Reference, number: int) -> str:
    if reference.doi:
        # bibliometrix's networks cut a line at its DOI. Without the number, all such lines would be one work.
        return f"{NO_AUTHOR}, No {number}, DOI {written_doi(reference.doi)}"
    if iri := identifiers.openalex(reference.iri):
        return f"{NO_AUTHOR}, OpenAlex {iri.rpartition('/')[2]}"
    return f"{NO_AUTHOR}, {reference.iri}"


def _lines_without_doi(parts: _Parts, title: str) -> list[str]:
    return [parts.line(), parts.line(bare(title) if source(title) != parts.source else "")]


def _parts_of_work(work: Outline, spellings: Spellings) -> _Parts:
    author = work.first_author and spellings.short_names[work.first_author].replace(",", "")
    return _Parts(author, work.year, short_source(work.venue, work.title, spellings), work.volume, work.page)


def _parts_of_references(
    references: list[Reference], works: Sequence[Outline], spellings: Spellings
) -> dict[str, _Parts]:
    authors = _cited_authors(Counter(each.first_author for each in references), spellings)
    sources = _cited_sources(Counter(each.source for each in references), works, spellings)
    return {
        each.iri: _Parts(
            authors[each.first_author],
            str(each.year or ""),
            sources[each.source] or source(each.title or each.label * (not each.first_author)),
            each.volume,
            each.page,
        )
        for each in references
    }


def _cited_authors(printed: Counter[str], spellings: Spellings) -> dict[str, str]:
    """Names that differ only in accents, capitals or punctuation get one spelling, which is the set's if it has one."""
    usual = {fold(name): name.replace(",", "") for name in spellings.short_names.values()}
    shortened = {name: _with_initials(name) for name, _ in printed.most_common()}
    return {name: usual.setdefault(fold(short), short) for name, short in shortened.items()}


def _with_initials(printed: str) -> str:
    """Makes "Reed IS" of "Reed, Irving S.", "Reed Irving S" and "Reed I.S.". A body's name stays whole."""
    first_word, *others = printed.split() or [""]
    if "," not in printed and others and is_given_name(others[0]) and not ORGANIZATION.search(printed):
        return bare(f"{first_word} {initials(' '.join(others))}")
    given, family = split_name(printed)
    if "," in printed:
        return bare(f"{family} {initials(given)}")
    letters = bare(given).replace(" ", "").replace("-", "")
    has_initials = letters.isupper() and len(letters) <= _LONGEST_INITIALS
    return bare(f"{family} {letters}" if has_initials else printed)


def _cited_sources(printed: Counter[str], works: Sequence[Outline], spellings: Spellings) -> dict[str, str]:
    """A journal's title and its abbreviations get one spelling: that of the set's venue, or else the most frequent."""
    claims: defaultdict[object, set[str]] = defaultdict(set)
    for venue, work in {work.venue: work for work in works}.items() if any(printed) else ():
        if venue and (short := spellings.short_sources.get(venue.iri)):
            journal = None if work.is_in_volume else find_journal(venue.title, work.issn)
            for key in filter(None, (fold(venue.title), fold(venue.short_title), journal)):
                claims[key].add(short)
    usual = {key: min(shorts) for key, shorts in claims.items() if len(shorts) == 1}
    spelled = {"": ""}
    for name, _ in printed.most_common():
        if name:
            spelled[name] = usual.get(fold(name)) or usual.setdefault(find_journal(name) or fold(name), source(name))
    return spelled
