"""How alike two titles are."""

import re
from enum import IntEnum
from itertools import accumulate, groupby, pairwise, takewhile

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA, Levenshtein

from kg.match.works.designations import designate_differently, without_a_sign
from kg.match.works.titles import ELLIPSIS, Title, numbered_words
from kg.values.stems import singular
from kg.values.text import fold
from kg.values.words import SMALL_WORDS

# A title with one of these words more is another work's.
_OPPOSITES = "against no non not positive without"
_SEQUELS = "again follow followup hoc part replication revisited secondary subgroup update updated vol volume"
_COMPANIONS = "appendices appendix artefact artifact companion plan protocol rationale summary supplementary"
_DISCUSSIONS = "editorial letter respond"
NEW_WORK = frozenset(f"{_OPPOSITES} {_SEQUELS} {_COMPANIONS} {_DISCUSSIONS}".split())
# British spellings, the ligatures that text from a PDF file loses, and the letters that scanning confuses
_VARIANTS = {"ae": "e", "oe": "e", "our": "or", "z": "s", "ffi": "", "fi": "", "fl": "", "ff": "", "rn": "m", "l": "i"}
_VARIANT = re.compile("|".join(_VARIANTS))
_LETTERS_FOR_VARIANTS = 30  # In a shorter title, such a letter may well be all that tells two apart.
_BREAK = re.compile(r"[:;,.?!(\[|–—]|- | -|--")
_PREFIX = re.compile("micro|macro|hyper|hypo|inter|intra|endo|ecto|exo|ab|ad|af|de|ef|em|en|im|in|un|pre|pro|")
_OFTEN_DROPPED = SMALL_WORDS | {"s"}  # that of a possessive
_ENGLISH = frozenset(["and", "for", "of", "the", "to", "with"])
_FOREIGN_WORDS = "(^| )(da|das|de|del|della|der|des|die|du|el|et|für|la|las|le|les|los|und|une|y|zum|zur) "
NOT_ENGLISH = f"{_FOREIGN_WORDS}(.* )?{_FOREIGN_WORDS[5:]}|[Ͱ-ỿ⺀-힣]{{4}}"  # for Python and DuckDB alike
_WORTH_A_LOOK, _SIMILAR = 60, 75  # percent, whatever the order of the words


class TitleMatch(IntEnum):
    UNLIKE = 0
    OTHER_DESIGNATION = 1  # "Hepatitis A" and "Hepatitis", "Part I" and "Part II"
    SIMILAR = 2  # Most words are the same.
    WORDS_IN_FRONT = 3  # They often make another work: "Parallel sorting" is not "Sorting".
    LOST_SIGN = 4  # One lacks a Greek letter, a plus or a superscript, which may be a slip or another subject.
    WORDS_ADDED = 5  # They often narrow the subject: "Heart failure in children" is not "Heart failure".
    EXTENDED = 6  # One has a subtitle, or a name in front.
    CUT = 7  # One is plainly cut short, or was scraped with pieces of its citation.
    MISSPELLED = 8
    SAME = 9


def match_titles(one: Title, other: Title) -> TitleMatch:
    if not one.letters or not other.letters or one.response != other.response:
        return TitleMatch.UNLIKE
    if one.letters == other.letters:
        # One database adds a remark that another lacks, but "(Germany)" is not "(France)".
        return TitleMatch.SIMILAR if one.aside - other.aside and other.aside - one.aside else TitleMatch.SAME
    if one.all_letters == other.all_letters:
        return TitleMatch.SAME
    if len(one.letters) >= _LETTERS_FOR_VARIANTS <= len(other.letters) and _plain(one) == _plain(other):
        return TitleMatch.MISSPELLED
    # Most pairs end here, which spares them the slower steps.
    is_one_in_the_other = one.letters in other.letters or other.letters in one.letters
    if not is_one_in_the_other and fuzz.token_set_ratio(one.spaced, other.spaced) < _WORTH_A_LOOK:
        return TitleMatch.UNLIKE
    found = _match_with_marks(one, other)
    if found < TitleMatch.LOST_SIGN:
        for rich, poor in (one, other), (other, one):
            for damaged in without_a_sign(rich):
                found = max(found, _match_after_loss(damaged, poor))
    return found


def _plain(title: Title) -> str:
    """The letters with one spelling for all variants. Short words keep theirs, as "IL" and "II" must."""
    return "".join(
        _VARIANT.sub(lambda variant: _VARIANTS[variant[0]], word) if len(word) > 4 else word for word in title.words
    )


def _match_after_loss(damaged: Title, poor: Title) -> TitleMatch:
    """Only a title that lacks the sign altogether may have lost it: "part 1" is not "part 2"."""
    found = TitleMatch.SAME if damaged.letters == poor.letters else _match_with_marks(damaged, poor)
    is_explained = found >= TitleMatch.WORDS_IN_FRONT and poor.numbers <= damaged.numbers
    return min(found, TitleMatch.LOST_SIGN) if is_explained else TitleMatch.UNLIKE


def _match_with_marks(one: Title, other: Title) -> TitleMatch:
    found = _match_words(*sorted((one, other), key=lambda title: (len(title.letters), title.letters)))
    is_alike = found or fuzz.token_set_ratio(one.spaced, other.spaced) >= _SIMILAR
    return TitleMatch.OTHER_DESIGNATION if is_alike and designate_differently(one, other) else found


def _match_words(short: Title, long: Title) -> TitleMatch:
    if short.numbers == long.numbers and _differ_by_slips(short.words, long.words):
        return TitleMatch.MISSPELLED
    ours, theirs = ({singular(word) for word in title.words if word not in SMALL_WORDS} for title in (short, long))
    extra = theirs - ours
    # A title may be cut short within a word, but "Linear" is not in "Nonlinear".
    starts = accumulate(map(len, long.words), initial=0)
    is_contained = any(long.letters.startswith(short.letters, start) for start in starts)
    # One source writes "data base" where another has "database".
    compounds = {singular(first + second) for first, second in pairwise(long.words)}
    has_all_words = ours <= theirs | compounds and len(ours) >= 4 and len(extra) < len(ours)
    # "Part II" and "revisited" name another work.
    names_a_part = len(extra) < 3 and any(len(word) < 3 for word in long.numbers - short.numbers)
    if (is_contained or has_all_words) and not (extra & NEW_WORK or names_a_part):
        if _has_words_in_front(short, long) and not ELLIPSIS.match(short.text):
            return TitleMatch.WORDS_IN_FRONT
        if not is_contained:
            return TitleMatch.WORDS_ADDED
        if _is_cut(short):
            return TitleMatch.CUT
        return TitleMatch.EXTENDED if _ends_at_a_break(short, long) else TitleMatch.WORDS_ADDED
    is_similar = not have_other_numbers(short, long) and fuzz.token_sort_ratio(short.spaced, long.spaced) >= _SIMILAR
    return TitleMatch.SIMILAR if is_similar else TitleMatch.UNLIKE


def _is_cut(title: Title) -> bool:
    """No whole title ends in a word such as "of" or "and"."""
    return bool(ELLIPSIS.search(title.text)) or (title.words[-1] in SMALL_WORDS and len(title.words[-1]) > 1)


def _ends_at_a_break(short: Title, long: Title) -> bool:
    """Whether the longer title has punctuation, or its own end, where the shorter one ends."""
    lengths = (len("".join(numbered_words(fold(part)))) for part in _BREAK.split(long.text))
    return long.letters.find(short.letters) + len(short.letters) in accumulate(lengths)


def _has_words_in_front(short: Title, long: Title) -> bool:
    """A name before a colon does not count."""
    ours, theirs = ([word for word in title.words if word not in SMALL_WORDS] for title in (short, long))
    if not ours or "".join(theirs).startswith(singular(ours[0])):
        return False
    front = list(takewhile(lambda word: word not in ours, theirs))
    return len(front) > long.label_words


def _differ_by_slips(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    """Typing errors and small words may differ, but no word may be another: "adult" is not "adolescent"."""
    slips = 0
    for is_equal, run in groupby(Levenshtein.opcodes(one, other), key=lambda step: step.tag == "equal"):
        steps = list(run)
        sides = one[steps[0].src_start : steps[-1].src_end], other[steps[0].dest_start : steps[-1].dest_end]
        # Where the spaces fall is no slip at all: "non-immune" is "nonimmune".
        if is_equal or "".join(sides[0]) == "".join(sides[1]):
            continue
        telling = ("".join(word for word in side if word not in _OFTEN_DROPPED) for side in sides)
        if not _is_slip(*sorted(telling, key=len)):
            return False
        slips += 1
    return slips <= 1 + len(one) // 6


def _is_slip(short: str, long: str) -> bool:
    if long in (short, f"{short}s", f"{short}es") and (len(short) > 2 or short == long):
        return True
    # In Chinese, Japanese and Korean one character is a word.
    if max(long) >= "⺀":
        return False
    # One other letter makes "Ireland" into "Iceland", BRCA1 into BRCA2, and "micro" into its opposite.
    is_replaced = len(short) == len(long) and sorted(short) != sorted(long)
    if len(short) < (8 if is_replaced else 4) or not (short + long).isalpha() or long.endswith(short):
        return False
    prefixes = {_PREFIX.findall(word)[0] for word in (short, long)} - {""}
    return len(prefixes) < 2 and OSA.distance(short, long) <= 1 + (len(short) > 9)


def have_other_numbers(one: Title, other: Title) -> bool:
    return bool(one.numbers - other.numbers and other.numbers - one.numbers)


def could_be_translations(one: str, other: str) -> bool:
    """Whether one title is in English and the other plainly is not."""
    titles = one.lower(), other.lower()
    english = [title for title in titles if not re.search(NOT_ENGLISH, title)]
    foreign = [title for title in titles if title not in english and _ENGLISH.isdisjoint(title.split())]
    return len(english) == len(foreign) == 1


def are_in_two_scripts(one: str, other: str) -> bool:
    """A Greek letter in an English title does not make it Greek."""
    letters = one.replace(" ", ""), other.replace(" ", "")
    return len({2 * sum(map(str.isascii, each)) > len(each) for each in letters}) > 1


def share_subject(one: str, other: str) -> bool:
    """Whether a quarter of the words, and two at least, start alike, as they do in two translations of one title."""
    ours, theirs = ({word[:5] for word in fold(title).split() if len(word) > 4} for title in (one, other))
    return len(ours & theirs) >= max(2, min(len(ours), len(theirs)) / 4)
