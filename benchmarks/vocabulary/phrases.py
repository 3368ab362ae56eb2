"""The phrases among the keywords of OpenAlex's topics that no concept has as a name."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterator

from reference import Concept, Topic
from review import phrase_key
from unreviewed import GENERIC

from kg.concepts.generic import FUNCTION_WORDS, word_set
from kg.concepts.terms import term_of

# The concept that each of OpenAlex's fields falls under. A field that spans several has none.
_FIELD_CONCEPTS = {
    "Biochemistry, Genetics and Molecular Biology": "Biology",
    "Business, Management and Accounting": "Business",
    "Chemical Engineering": "Chemistry",
    "Chemistry": "Chemistry",
    "Computer Science": "Computer science",
    "Dentistry": "Medicine",
    "Earth and Planetary Sciences": "Earth science",
    "Economics, Econometrics and Finance": "Economics",
    "Energy": "Engineering",
    "Engineering": "Engineering",
    "Environmental Science": "Environmental science",
    "Health Professions": "Medicine",
    "Immunology and Microbiology": "Biology",
    "Materials Science": "Materials science",
    "Mathematics": "Mathematics",
    "Medicine": "Medicine",
    "Neuroscience": "Neuroscience",
    "Nursing": "Medicine",
    "Pharmacology, Toxicology and Pharmaceutics": "Pharmacology",
    "Physics and Astronomy": "Physics",
    "Psychology": "Psychology",
    "Social Sciences": "Social science",
}
_PLAIN_PHRASE = re.compile(r"[^\W_]+(?:[ '’-][^\W_]+){1,3}")
# "Data-driven" and "two-dimensional" describe a subject, and are none.
_ADJECTIVE_ENDINGS = ("ed", "driven", "ional", "ical", "ular", "ous", "able", "aware", "free", "like", "specific")
# Every field speaks of its "implications" and "challenges".
_VAGUE_HEADS = word_set("""
    application approach benefit challenge characteristics concern consideration finding impact implication importance
    issue outcome perspective strategy study trend
""")
_WORD = re.compile(r"[^\W_]+")


class Spelling:
    """How the topics' summaries write each word inside a sentence. The keywords themselves are in title case."""

    def __init__(self, topics: list[Topic]) -> None:
        self._uses = Counter(word for topic in topics for word in _WORD.findall(topic.summary))

    def label(self, keyword: str) -> str:
        """Turns "Graph Neural Networks" into "Graph neural networks", and leaves "Markov" and "DNA" as they are."""
        label = _WORD.sub(lambda word: self._usual(word[0]), keyword)
        return label[0].upper() + label[1:] if label.split()[0].islower() else label

    def _usual(self, word: str) -> str:
        is_name = not word.istitle() or self._uses[word] > self._uses[word.lower()]
        return word if is_name else word.lower()


def topic_phrases(topics: list[Topic], taken: Container[str]) -> Iterator[tuple[Concept, str]]:
    """Each phrase whose term is not `taken`, and the name of the concept that most of its topics fall under."""
    keywords: dict[str, list[str]] = defaultdict(list)
    fields: dict[str, Counter[str]] = defaultdict(Counter)
    for topic in topics:
        for keyword in filter(_PLAIN_PHRASE.fullmatch, topic.keywords):
            if (term := term_of(keyword)) not in taken and _names_a_subject(term):
                keywords[term].append(keyword)
                fields[term][_FIELD_CONCEPTS.get(topic.field, "")] += 1
    spelling = Spelling(topics)
    for term, spelled in keywords.items():
        # The shortest spelling is the singular, if any topic has that.
        label = spelling.label(min(sorted(spelled), key=len))
        field, topics_in_field = fields[term].most_common(1)[0]
        yield Concept(phrase_key(term), label), field if 2 * topics_in_field > fields[term].total() else ""


def is_specific(phrase: Concept) -> bool:
    return term_of(phrase.name).split()[-1] not in _VAGUE_HEADS


def _names_a_subject(term: str) -> bool:
    words = term.split()
    if words[-1].endswith(_ADJECTIVE_ENDINGS):
        return False
    return len(words) > 1 and not GENERIC.issuperset(words) and not FUNCTION_WORDS & {words[0], words[-1]}
