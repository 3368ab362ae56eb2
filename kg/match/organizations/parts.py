"""One part of an address, between two commas, with the names and places in it. Parts repeat, so each is read once."""

from functools import cache, lru_cache
from itertools import accumulate, combinations

from msgspec import Struct

from kg.match.organizations import clues
from kg.registries.ror.index import Institution, NameKind, Place, registry
from kg.registries.ror.words import Word, marks_of, name_code, words_in
from kg.values.addresses import BODY_WORDS, STREET_WORDS, UNIT_WORDS

MOST_WORDS_IN_A_NAME = 14
_SHORT_NAME = 4  # words
_MOST_WORDS_IN_A_PART = 120
# Authors leave these out of a name, and the rest is still known by everybody.
_OMITTED = "national state federal university institute research center medical general hospital science technology"
_OFTEN_LEFT_OUT = list(map(name_code, _OMITTED.split()))
_UNIVERSITY = name_code("university")
_PROFESSIONS = frozenset(["business", "econ", "educ", "engn", "grad", "graduate", "hlth", "law", "management", "med"])
_NO_SUBJECTS = BODY_WORDS | UNIT_WORDS | STREET_WORDS
_KINDS = clues.USUAL_NAME, clues.OTHER_NAME, clues.ACRONYM, clues.SHORTENED
_COMMONNESS = clues.RARE_WORD, 0, clues.COMMON_WORDS, clues.COMMONEST_WORDS
_TYPES = {
    "education": clues.EDUCATION,
    "company": clues.COMPANY,
    "facility": clues.FACILITY,
    "government": clues.GOVERNMENT,
}
_LENGTHS = {1: clues.ONE_WORD, 2: clues.TWO_WORDS, 3: 0}
_ALTERED = clues.WORD_MISSING | clues.WITH_PLACE | clues.ITS_SCHOOL

Bearer = tuple[int, Institution, int]  # an organisation's row and description, and the clues that its name gives


class Span(Struct, gc=False):
    """Words of a part that are a name of the registry."""

    start: int  # counted in the words that have a code
    end: int
    code: int
    clues: int  # from the words around it
    bearers: list[Bearer]


class Part(Struct, gc=False):
    text: str
    words: list[Word]
    coded: list[Word]
    code: int
    names_a_body: bool  # It has a word such as "University", "Institute" or "Ltd".
    spans: list[Span]
    places: list[tuple[int, int, int, Place]]  # every place's name in it, with its start, end and code
    last_places: list[Place]  # those that it ends with, and that are no part of a name
    is_place: bool  # It holds nothing but those and numbers.

    def written(self, start: int, end: int) -> str:
        if end - start == len(self.coded):
            return self.text
        positions = [position for position, word in enumerate(self.words) if word.code]
        return " ".join([word.written for word in self.words[positions[start] : positions[end - 1] + 1]])


@lru_cache(1 << 16)
def read_part(text: str) -> Part:
    known, places = registry().codes(), registry().places.by_code
    words = words_in(text)[:_MOST_WORDS_IN_A_PART]
    coded = [word for word in words if word.code]
    sums = [0, *accumulate([word.code for word in coded])]
    names_a_body = not BODY_WORDS.isdisjoint([word.key for word in coded])
    if coded and words[-1].is_legal_form and words[-1].written not in registry().places.by_letters:
        names_a_body = True
    part = Part(text, words, coded, sums[-1], names_a_body, [], [], [], False)
    for start, end in [pair for pair in _stretches(len(coded)) if sums[pair[1]] - sums[pair[0]] in known]:
        if place := places.get(code := sums[end] - sums[start]):
            part.places.append((start, end, code, place))
            # A place's name means the place, unless it is written as an acronym.
            if place.country or not (names_a_body or coded[start].written.isupper()):
                continue
        if not _is_cut_short(part, start, end) and (bearers := bearers_of(code, tuple(coded[start:end]))):
            part.spans.append(Span(start, end, code, _surroundings(part, start, end), bearers))
    if names_a_body and part.code not in [span.code for span in part.spans]:
        _add_near_names(part)
    _add_last_places(part)
    if part.is_place and part.spans:
        # "UT" is Utah there, and no university.
        part.spans = [span for span in part.spans if coded[span.start].written not in registry().places.by_letters]
    if not names_a_body and not part.places and coded and all(word.is_number for word in coded[1:]):
        # It may be a town that the registry has under another name, as "Bombay 400076" is.
        part.places.append((0, 1, coded[0].code, Place()))
    return part


def _is_cut_short(part: Part, start: int, end: int) -> bool:
    """Whether these words are surely only a piece of what the part names."""
    coded = part.coded
    if end - start == len(coded):
        return False
    common = registry().places.common_words
    if end - start == 1:
        return coded[start].code in common
    if _goes_on_after_university(part, start, end):
        return True
    # Neither the Technical University of Paris nor the University of Paris 11 is the University of Paris.
    is_qualified = start == 1 and coded[0].code in common and len(coded[0].key) > 1
    is_numbered = end == len(coded) - 1 and coded[end].is_number and len(coded[end].key) <= 2
    return coded[start].key == "univ" and (is_qualified or is_numbered)


def _goes_on_after_university(part: Part, start: int, end: int) -> bool:
    """Neither "Helsinki Univ Technol" nor "Univ Zurich Hosp" is the university of that town."""
    name, rest = part.coded[start:end], part.coded[end:]
    if not rest or all(word.key != "univ" for word in name):
        return False
    if [word.key for word in rest] == ["hosp"]:
        return bool(registry().names(part.code))
    # Web of Science leaves out "of", and puts a comma before a university's units.
    has_of = name[-1].written == "Univ" or part.words[part.words.index(name[-1]) + 1].key == "of"
    places = registry().places
    is_subject = (
        sum([word.code for word in rest]) not in places.by_code
        and not rest[0].written.isupper()
        and any(word.code in places.common_words for word in rest[:3])
        and _NO_SUBJECTS.isdisjoint([word.key for word in rest[:3]])
    )
    return name[-1].key == "univ" and has_of and is_subject


@cache
def _stretches(count: int) -> list[tuple[int, int]]:
    return [(start, end) for start, end in combinations(range(count + 1), 2) if end - start <= MOST_WORDS_IN_A_NAME]


@lru_cache(1 << 16)
def bearers_of(code: int, words: tuple[Word, ...], how: int = 0) -> list[Bearer]:
    """The organisations that have a name with this code. `how` says in what way the code was made from the words."""
    if not (names := registry().names(code)):
        return []
    opening, order, spelling = marks_of(words)
    is_altered = how & _ALTERED
    shared = how | clues.ALWAYS | _wording(code, words)
    best: dict[int, tuple[tuple[bool, bool, int], int]] = {}
    for name in names:
        is_reordered = name.opening != opening if is_altered else name.order != order
        is_respelled = name.spelling != spelling and not is_altered
        found = shared | _KINDS[name.kind] | _COMMONNESS[name.commonness]
        found |= clues.IN_OTHER_NAMES * name.is_in_other_names
        found |= clues.REORDERED * is_reordered | clues.RESPELLED * is_respelled
        if name.kind == NameKind.SHORTENED and how & (clues.WORD_MISSING | clues.WORD_TOO_MANY | clues.ITS_SCHOOL):
            continue
        if name.kind == NameKind.ACRONYM:
            written = "".join([word.written for word in words])
            if is_respelled or is_altered or (len(written) <= 3 and not written.isupper()):
                continue
            found &= ~(clues.ONE_WORD | clues.TWO_WORDS)
            found |= clues.SHORT_ACRONYM * (len(written) <= 3) | clues.NOT_IN_CAPITALS * written[1:].islower()
        elif len(words) == 1 and words[0].written.isupper():
            found |= clues.IN_CAPITALS
        ranked = (is_reordered, is_respelled, name.kind), found
        best[name.row] = min(ranked, best.get(name.row, ranked))
    return [(row, body := registry().institution(row), found | _standing(body)) for row, (_, found) in best.items()]


def _wording(code: int, words: tuple[Word, ...]) -> int:
    places = registry().places
    is_a_place = code in places.by_code or (len(words) == 1 and words[0].written in places.by_letters)
    found = _LENGTHS.get(len(words), clues.MANY_WORDS) | clues.IS_A_PLACE * is_a_place
    if len(words) <= _SHORT_NAME and places.common_words.issuperset([word.code for word in words]):
        found |= clues.VAGUE
    if words[0].key in UNIT_WORDS or words[0].key in ("minist", "govt"):
        return found | clues.NAMES_A_UNIT
    keys = [word.key for word in words]
    if "hosp" in keys or ("ctr" in keys and "med" in keys):
        return found | clues.NAMES_A_HOSPITAL
    if "lab" in keys or "ctr" in keys:
        return found | clues.NAMES_A_LABORATORY
    return found | clues.NAMES_A_UNIVERSITY * ("univ" in keys)


def _standing(body: Institution) -> int:
    found = (
        _TYPES.get(body.type, 0)
        | clues.HAS_ITEM * bool(body.wikidata)
        | clues.CLOSED * body.is_closed
        | clues.HAS_PARENT * bool(body.parents)
    )
    return (
        found
        | clues.OBSCURE * (body.prominence < 1)
        | clues.KNOWN * (body.prominence >= 3)
        | clues.PROMINENT * (body.prominence >= 5)
    )


def _surroundings(part: Part, start: int, end: int) -> int:
    words, coded, gazetteer = part.words, part.coded, registry().places
    if end - start == len(coded):
        return clues.WHOLE_PART | clues.BEFORE_LEGAL_FORM * words[-1].is_legal_form
    positions = [position for position, word in enumerate(words) if word.code]
    found = 0
    if start and not coded[start - 1].is_number and len(coded[start - 1].written) > 1:
        if start > 1 and any(word.key in UNIT_WORDS for word in coded[:start]):
            found = clues.AFTER_UNIT
        elif not words[positions[start] - 1].code:
            found = clues.AFTER_SMALL_WORD
        else:
            is_common = coded[start - 1].code in gazetteer.common_words
            found = clues.AFTER_COMMON_WORD if is_common else clues.AFTER_RARE_WORD
    if end < len(coded):
        following = words[positions[end - 1] + 1]
        if following.is_legal_form:
            found |= clues.BEFORE_LEGAL_FORM
        elif following.key in ("of", "de", "di", "for"):
            found |= clues.BEFORE_SMALL_WORD
        elif coded[end].is_number or coded[end].code in gazetteer.by_code:
            found |= clues.BEFORE_PLACE
        elif any(word.key in UNIT_WORDS for word in coded[end : end + 3]) or _is_college_of(words[positions[end] :]):
            found |= clues.BEFORE_UNIT
        elif not following.code:
            found |= clues.BEFORE_AND
        else:
            found |= clues.BEFORE_COMMON_WORD if following.code in gazetteer.common_words else clues.BEFORE_RARE_WORD
    if any(word.key in STREET_WORDS for word in coded[end : end + 2]):
        found |= clues.IN_A_STREET
    if part.names_a_body and BODY_WORDS.isdisjoint([word.key for word in coded[start:end]]):
        found |= clues.CUT_FROM_ANOTHER_KIND
    return found


def _is_college_of(words: list[Word]) -> bool:
    """True after the university in "Bay University College of Medicine", and not in "Bay University College"."""
    return words[0].key == "coll" and len(words) > 1 and words[1].key in ("of", "med")


def _add_near_names(part: Part) -> None:
    """Adds the names that differ from the whole part by one word."""
    known, coded = registry().codes(), part.coded
    if not 2 <= len(coded) <= MOST_WORDS_IN_A_NAME:
        return
    for code in [part.code + missing for missing in _OFTEN_LEFT_OUT if part.code + missing in known]:
        if bearers := bearers_of(code, tuple(coded), clues.WORD_MISSING):
            part.spans.append(Span(0, len(coded), code, clues.WHOLE_PART, bearers))
    keys = [word.key for word in coded]
    if "sch" in keys[1:4] and not _PROFESSIONS.isdisjoint(keys):
        # "Yale Law School" is a part of Yale University.
        for opening in tuple(coded[:1]), tuple(coded[:2]):
            code = sum([word.code for word in opening]) + _UNIVERSITY
            how = clues.ITS_SCHOOL | clues.IS_A_PLACE * (code - _UNIVERSITY in registry().places.by_code)
            if code in known and (bearers := bearers_of(code, opening, how)):
                part.spans.append(Span(0, len(coded), code, clues.WHOLE_PART, bearers))
    # In a short name, every word tells.
    for position in range(1, len(coded) - 1) if len(coded) > _SHORT_NAME else ():
        if (
            (code := part.code - coded[position].code) in known
            and coded[position].key not in BODY_WORDS
            and (bearers := bearers_of(code, (*coded[:position], *coded[position + 1 :]), clues.WORD_TOO_MANY))
        ):
            part.spans.append(Span(0, len(coded), code, clues.WHOLE_PART, bearers))


def _add_last_places(part: Part) -> None:
    """Reads back from the end, over places and postcodes, to the first word that is neither."""
    by_letters = registry().places.by_letters
    if not part.places and part.words and len((last := part.words[-1]).written) > 3 and not last.is_number:
        return
    names_end = max([span.end for span in part.spans if span.end - span.start > 1 and part.names_a_body], default=0)
    end = len(part.coded)
    for word in reversed(part.words):
        if not word.code:
            # "IN" and "DE" are small words too.
            if place := by_letters.get(word.written):
                part.last_places.append(place)
            elif part.names_a_body:
                break
        elif end > names_end and word is part.coded[end - 1]:
            ending_here = (each for each in part.places if each[1] == end and each[0] >= names_end)
            start, _, _, place = next(ending_here, (end - 1, end, 0, None))
            # A word alone is first taken for the letters of a state or a country, as "MA" is.
            if start == end - 1:
                place = by_letters.get(word.written, place)
            if place:
                part.last_places.append(place)
            elif not word.is_number and len(word.written) > 2:
                break
            end = start
    part.is_place = end == 0
