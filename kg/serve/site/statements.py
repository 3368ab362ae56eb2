"""The Turtle file of each thing, and the dump. One pass over the graph's file writes both."""

from collections.abc import Container, Iterable, Iterator
from itertools import groupby
from operator import attrgetter

from isal import igzip
from pyoxigraph import Literal, Quad, RdfFormat, serialize

from kg.model.namespaces import PREFIXES
from kg.query.terms import Term, text_of
from kg.serve.site.folder import Draft
from kg.serve.site.paths import path_of
from kg.serve.site.published import Privacy, is_public_iri
from kg.write.turtle import HEADER

DUMP = "dump.ttl.gz"

_NUMBER_OF_TRIPLES = PREFIXES["void"] + "triples"
_PIECE_OF_DUMP = 1 << 22


def write_statements(
    statements: Iterable[Quad], draft: Draft, with_files: Container[str], privacy: Privacy
) -> Iterator[str]:
    """Yields each thing whose file it has written, so that the caller can do other work in between."""
    waiting = bytearray(header := HEADER.encode())
    for subject, described in _with_their_parts(_published(statements, privacy), with_files):
        text = serialize(described, format=RdfFormat.TURTLE, prefixes=PREFIXES) or b""
        turtle = b"\n" + text.split(b"\n", len(PREFIXES))[-1]
        waiting += turtle
        if len(waiting) > _PIECE_OF_DUMP:
            _add_to_dump(draft, waiting)
        if subject in with_files:
            # A thing comes a second time if it has a link to Wikidata, or statements of the user's own.
            is_new = (name := f"{path_of(subject)}.ttl") not in draft.checksums
            draft.write(name, header * is_new + turtle)
            yield subject
    _add_to_dump(draft, waiting)


def _add_to_dump(draft: Draft, waiting: bytearray) -> None:
    draft.write(DUMP, igzip.compress(waiting, mtime=0))
    waiting.clear()


def _with_their_parts(
    blocks: Iterable[tuple[Term, list[Quad]]], with_files: Container[str]
) -> Iterator[tuple[str, list[Quad]]]:
    """A build writes a work's roles and records straight after the work. They go into the work's file."""
    owner, described, parts = "", list[Quad](), set[Term]()
    for subject, block in blocks:
        if subject in parts and text_of(subject) not in with_files:
            described += block
            continue
        if described:
            yield owner, described
        owner, described, parts = text_of(subject), block, {statement.object for statement in block}
    if described:
        yield owner, described


def _published(statements: Iterable[Quad], privacy: Privacy) -> Iterator[tuple[Term, list[Quad]]]:
    """Each subject with those of its statements that a site may show."""
    for subject, own in groupby(statements, attrgetter("subject")):
        if not is_public_iri(iri := text_of(subject)):
            continue
        # The graph's count of its triples would be wrong for the dump.
        block, withheld = [], {_NUMBER_OF_TRIPLES, *privacy.properties_withheld(iri)}
        for statement in own:
            property, value = statement.predicate.value, statement.object
            if property in withheld or not is_public_iri(property):
                continue
            if type(value) is not Literal:
                if is_public_iri(text_of(value)):
                    block.append(statement)
            elif (text := privacy.published_text(value.value)) == value.value and is_public_iri(value.datatype.value):
                block.append(statement)
            elif text:
                block.append(Quad(statement.subject, statement.predicate, Literal(text, language=value.language)))
        yield subject, block
