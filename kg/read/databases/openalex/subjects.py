"""A work's concepts, keywords, headings and topics."""

from functools import lru_cache

from kg.concepts import senses
from kg.concepts.senses import MIN_SUPPORTING_SCORE, Claim
from kg.model.problems import Log
from kg.model.records import PackedSubject, Record
from kg.read.databases.openalex import things
from kg.read.databases.openalex.schema import FullWork, Work

MIN_CONCEPT_SCORE = 0.3
_MIN_DIRECT_SCORE = 0.25  # below this, a tag is listed only as the ancestor of another


def add_subjects(record: Record, work: Work, log: Log) -> None:
    """The record must have its title and abstract already."""
    _add_topics(record, work)
    if work.keywords:
        words = [word if isinstance(word, str) else word.display_name or word.keyword for word in work.keywords]
        record.keywords = tuple(map(things.label, words))
    if isinstance(work, FullWork):
        subjects = [things.concept(tag.wikidata, tag.display_name, tag.id) for tag in work.concepts or ()]
    else:
        subjects = _likely_concepts(record, work, log)
    if work.mesh:
        subjects += map(things.mesh_heading, dict.fromkeys(work.mesh))
    if work.sustainable_development_goals:
        subjects += map(things.goal, work.sustainable_development_goals)
    record.subjects = tuple(filter(None, subjects))


def _likely_concepts(record: Record, work: Work, log: Log) -> list[PackedSubject | None]:
    """Those with a fair score and no wrong sense. The keywords repeat the wrong senses, and lose them too."""
    concepts: list[PackedSubject | None] = []
    doubtful: list[tuple[Claim, PackedSubject | None]] = []
    named = of_first_root = 0
    for tag in work.concepts or ():
        if score := 1 if tag.score is None else tag.score:
            concept, disciplines, sense = _weigh(tag.wikidata, tag.display_name, tag.id, tag.level)
            if score >= MIN_SUPPORTING_SCORE:
                named |= disciplines
                if tag.level == 0:
                    of_first_root = of_first_root or disciplines
            if score >= MIN_CONCEPT_SCORE:
                concepts.append(concept)
                if sense:
                    doubtful.append((sense, concept))
            elif sense and sense.is_qualified and sense.label in record.keywords:
                doubtful.append((sense, None))
    if not work.concepts:
        for keyword in record.keywords:
            _, disciplines, sense = _weigh(None, keyword, None, None)
            named |= disciplines
            if sense and sense.is_qualified:
                doubtful.append((sense, None))
    if doubtful:
        named = senses.disciplines_of_record(record, named, of_first_root)
    for sense, concept in doubtful:
        if senses.is_supported(sense, record, named) or (sense.ancestors_can_vouch and _stays_in_its_disciplines(work)):
            continue
        log.wrong_senses.append(sense.label)
        if concept:
            concepts.remove(concept)
        if sense.is_qualified and sense.label in record.keywords:
            record.keywords = tuple(filter(sense.label.__ne__, record.keywords))
    return concepts


def _stays_in_its_disciplines(work: Work) -> bool:
    """Whether the tags' ancestors are listed, as their low scores show, and every root among them has a score.

    Then no tag comes from a foreign discipline, which vouches for a qualifier that names none.
    """
    lists_ancestors = False
    for tag in work.concepts or ():
        if tag.score is not None and tag.score < _MIN_DIRECT_SCORE:
            if tag.level == 0 and not tag.score:
                return False
            lists_ancestors = True
    return lists_ancestors


@lru_cache(1 << 16)
def _weigh(
    wikidata: str | None, name: str | None, id_: str | None, level: int | None
) -> tuple[PackedSubject | None, int, Claim | None]:
    label = things.label(name)
    concept = things.concept(wikidata, name, id_)
    # The concepts of levels 0 and 1 are disciplines, not words that the tagger met.
    is_discipline = level in (0, 1)
    sense = None if is_discipline else senses.doubtful_sense(label, things.subject_iri(concept) if concept else "")
    return concept, senses.disciplines_of_label(label), sense


def _add_topics(record: Record, work: Work) -> None:
    if work.topics:
        record.topics = tuple(filter(None, map(things.topic, work.topics)))
    if work.primary_topic and (primary := things.topic(work.primary_topic)):
        record.primary_topic = things.subject_iri(primary)
        if primary not in record.topics:
            record.topics = (primary, *record.topics)
