"""The merges that a build made on little evidence, for each kind of thing."""

from collections import defaultdict
from collections.abc import Iterator

from kg.match.edits import follow_author
from kg.match.people import weights as people_weights
from kg.match.works import weights as work_weights
from kg.match.works.weights import in_tenths
from kg.model.corrections import BY_DECISION, SpelledKind
from kg.resolve.cited.counterparts import PERHAPS_A_COUNTERPART
from kg.review.name_forms import PERSON, WORK, kind_of, minted_hash
from kg.review.naming import BAR
from kg.review.schema import Sketch
from kg.serve.reviewing.built import Built, Mention, Spelling
from kg.serve.reviewing.pairs.pair import Pair, Side
from kg.serve.reviewing.words import has_all_words, shared_words
from kg.values.names import name_key

# A merge is in doubt if it is no further above the line than a close call is below it.
_WORKS = f"""
    SELECT about, one, other, facts[2], facts[3], facts[4], facts[5], facts[6] FROM evidence
    WHERE sort = 'likeness' AND facts[1]::INTEGER < {in_tenths(-work_weights.CLOSE_CALL)}
    ORDER BY facts[1]::INTEGER, about, one, other
"""
_JOINS_OF_PEOPLE = f"""
    SELECT about, one, other, facts[1],
        facts[2]::INTEGER < {in_tenths(-people_weights.CLOSE_CALL)} AND facts[1] != '{BY_DECISION}'
    FROM evidence WHERE sort = 'person' ORDER BY facts[2]::INTEGER, about, one, other
"""
_GUESSED = f"(facts[3] = 'true' AND facts[2] != '{BY_DECISION}' OR facts[2] = {PERHAPS_A_COUNTERPART})"
_FEW_WORDS = 0.5


def doubtful_merges(built: Built) -> list[Pair]:
    """Within each kind, the least certain come first."""
    return [*_of_works(built), *_of_people(built), *_of_spellings(built)]


def _of_works(built: Built) -> Iterator[Pair]:
    for work, one, other, evidence, ours, theirs, our_authors, their_authors in built.evidence.rows(_WORKS):
        left = Side(one, ours.partition(BAR)[0], work, authors=our_authors)
        right = Side(other, theirs.partition(BAR)[0], work, authors=their_authors)
        yield Pair(WORK, (left, right), evidence, True, 1)


def _of_people(built: Built) -> Iterator[Pair]:
    joins = built.evidence.rows(_JOINS_OF_PEOPLE)
    doubtful = [join for *join, is_doubtful in joins if is_doubtful]
    neighbours: dict[str, dict[str, set[str]]] = {person: defaultdict(set) for person, *_ in doubtful}
    for person, one, other, *_ in joins:
        if person in neighbours:
            neighbours[person][one].add(other)
            neighbours[person][other].add(one)
    works = {work for _, one, other, _ in doubtful for work in (one, other)}
    mentions, sketches = built.mentions(works), built.sketches(r for work in works for r in built.records_of[work])

    def side(person: str, work: str) -> Side | None:
        """An editor of proceedings that records only name has no record, by which a row could name the mention."""
        records = {record: sketches[record] for record in built.records_of[work] if record in sketches}
        mention = next((each for each in mentions[work] if each.person == person), None)
        return _named_by_a_record(mention, work, records) if mention and records else None

    for person, one, other, evidence in doubtful:
        if (left := side(person, one)) and (right := side(person, other)):
            moved = min(_reached(neighbours[person], one, other), _reached(neighbours[person], other, one))
            yield Pair(PERSON, (left, right), evidence, True, moved)


def _named_by_a_record(mention: Mention, work: str, records: dict[str, Sketch]) -> Side:
    """One of a work's records may have a list of authors that is cut short."""
    key, position = name_key(mention.name), mention.position - 1
    having = (
        name for name, each in records.items() if follow_author(key, position, each.authors.split("|")) is not None
    )
    return Side(next(having, min(records)), mention.name, mention.person, work, str(mention.position))


def _reached(neighbours: dict[str, set[str]], start: str, beyond: str) -> int:
    """How many of a person's works hang on this end of the join between the two."""
    reached, waiting = {start, beyond}, [start]
    while waiting:
        new = neighbours[waiting.pop()] - reached
        reached |= new
        waiting += new
    return len(reached) - 1


def _of_spellings(built: Built) -> Iterator[Pair]:
    for own in built.spellings_among(_GUESSED).values():
        # A row that names a spelling is about every place where it stands, so it must stand for this thing alone.
        spellings = [each for each in own if (each.kind, each.text.lower()) not in built.ambiguous_spellings]
        for spelling in (each for each in spellings if each.is_chosen):
            whole = _whole_thing(built, spellings[0])
            left = Side(f"{spelling.kind}:{spelling.text}", spelling.text, spelling.thing)
            if left.cell != whole.cell and _are_unlike(spelling, whole.label):
                yield Pair(spelling.kind, (left, whole), spelling.evidence, True, spelling.mentions)


def _are_unlike(spelling: Spelling, name: str) -> bool:
    """Most guesses are plainly right. A venue or a reference is often cut short, but one word may tell two campuses."""
    if spelling.kind == SpelledKind.ORGANIZATION:
        return not has_all_words(spelling.text, name)
    return shared_words(spelling.text, name).of_shorter <= _FEW_WORDS


def _whole_thing(built: Built, usual: Spelling) -> Side:
    """As in the candidates file, a thing that has no identifier is named by its most used spelling."""
    if minted_hash(usual.thing) and kind_of(usual.thing) == usual.kind:
        return Side(f"{usual.kind}:{usual.text}", usual.text, usual.thing)
    # A reference has more to compare than a title has.
    name = "" if usual.kind == SpelledKind.CITED else built.names(usual.kind).get(usual.thing)
    return Side(usual.thing, name or usual.text, usual.thing)
