"""What one Crossref record says that holds for others too: who a funder is, and which works are retracted."""

from collections import Counter, defaultdict

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from kg.problems import Log
from kg.read.chunk import Chunk
from kg.read.crossref.schema import Claims, Funder, OtherWork
from kg.read.csl.common import organization
from kg.read.json_records import records
from kg.records import Organization
from kg.tasks import Run
from kg.values import identifiers
from kg.values.text import fold

_RETRACTIONS = ("retraction", "withdrawal", "removal")
_decoder = msgspec.json.Decoder(Claims, strict=False)

_Mention = tuple[str, str, str]  # a funder's DOI in the Funder Registry, its name and its ROR id


class Context(Struct):
    funders: dict[str, Organization] = {}  # by DOI, and by the name of a funder that comes without one
    retracted: set[str] = set()  # DOIs

    def funder(self, funder: Funder) -> Organization:
        doi, name, ror = _mention(funder)
        if doi:
            return self.funders.get(doi, Organization(name, ror))
        return Organization(name, ror) if ror else self.funders.get(name, Organization(name))


def prepare(chunks: list[Chunk], run: Run) -> list[Chunk]:
    mentions: Counter[_Mention] = Counter()
    context = Context()
    for some, retracted in run(_survey, chunks):
        mentions.update(some)
        context.retracted |= retracted
    context.funders = _funders(mentions)
    return [replace(chunk, context=context) for chunk in chunks]


def retractions(updates: list[OtherWork] | None) -> list[str]:
    """The DOI of each update that is a retraction, empty if it has none."""
    return [identifiers.doi(update.doi) for update in updates or () if fold(update.type or "") in _RETRACTIONS]


def _survey(chunk: Chunk) -> tuple[Counter[_Mention], set[str]]:
    mentions: Counter[_Mention] = Counter()
    retracted: set[str] = set()
    for work in records(chunk, Log(chunk.file), _decoder):
        mentions.update(mention for mention in map(_mention, work.funder or ()) if mention[0])
        retracted.update(filter(None, retractions(work.update_to)))
    return mentions, retracted


def _mention(funder: Funder) -> _Mention:
    body = organization(funder)
    dois = map(identifiers.doi, [funder.doi, *(each.id for each in funder.id or ())])
    return next(filter(None, dois), ""), body.name, body.ror


def _funders(mentions: Counter[_Mention]) -> dict[str, Organization]:
    """Each funder as it is most often given."""
    funders: dict[str, Organization] = {}
    bearers = defaultdict(set)
    for doi, name, ror in sorted(mentions, key=lambda mention: (-mentions[mention], mention)):
        known = funders.get(doi, Organization())
        funders[doi] = Organization(known.name or name, known.ror or ror)
        bearers[name].add(doi)
    return {name: funders[dois.pop()] for name, dois in bearers.items() if name and len(dois) == 1} | funders
