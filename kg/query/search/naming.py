"""Whether a typed text is a thing's name, or only comes near it.

A search lists whatever comes near. A query answers for one thing, so it must not take "PLoS Computational Biology" for
"PLoS Biology", or Yongyi Hu for Yong Hu, just because the graph has nothing better.
"""

import re

from kg.query.search.fitting import Fit, Hit, plain_spellings
from kg.values.keyword_groups import keyword_key, singular_keys
from kg.values.names import split_name
from kg.values.words import venue_words

_IN_BRACKETS = re.compile(r"\s\([^()]*\)")
# People say "Stanford" and "AAAI Conference on Artificial Intelligence" without this word of the full name.
_UNSAID = {"organisation": "university", "venue": "proceedings"}


def is_named_by(text: str, hit: Hit) -> bool:
    if hit.fit >= Fit.OTHER_FORM:
        return True
    if hit.kind == "person":
        # A family name alone will do, with or without its "van" or "dos".
        families = plain_spellings(split_name(hit.spelling)[1])
        return any(f" {family}".endswith(f" {typed}") for family in families for typed in plain_spellings(text))
    # A subject is the same in the plural, but Cancer and Cancers are two journals.
    if hit.kind in ("concept", "topic") and keyword_key(text) in singular_keys(hit.spelling):
        return True
    names = _telling_words(hit.spelling) | _telling_words(_IN_BRACKETS.sub("", hit.spelling))
    names |= {tuple(word for word in name if word != _UNSAID.get(hit.kind)) for name in names}
    typed = _telling_words(text)
    return not typed.isdisjoint(names) or (hit.kind == "venue" and _is_abbreviation(text, hit.spelling))


def _telling_words(text: str) -> set[tuple[str, ...]]:
    """The words of each plain spelling in their order, without "the", "of" and the like."""
    return set(map(venue_words, plain_spellings(text)))


def _is_abbreviation(text: str, title: str) -> bool:
    # Few look-ups get this far, and the others need not wait for the list of journals.
    from kg.match.venues.abbreviations import is_short_for, name_words

    return len(words := name_words(text)) > 1 and is_short_for(words, name_words(title))
