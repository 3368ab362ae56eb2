"""Publications and their venues, with the records they came from."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, repeat
from operator import attrgetter

from kg.map.details import describe_details
from kg.map.roles import describe_roles
from kg.map.things import Things
from kg.model.records import DATABASE_SEPARATOR, PLAIN_FIELDS, PackedSubject, Record
from kg.resolve.results import LinkedWork
from kg.resolve.schema import RecordLabel
from kg.resolve.spill.rows import parse_lines
from kg.resolve.works.schema import KnownTarget
from kg.write.turtle import Blocks

_DATE_TYPES = {4: "xsd:gYear", 7: "xsd:gYearMonth", 10: "xsd:date"}
_ACCESS = {True: "pso:open-access", False: "pso:closed-access", None: ""}

Works = Sequence[Record]
Links = Sequence[LinkedWork]


def describe_works(
    things: Things, works: Works, links: Links, sources: list[dict[str, Record]], mentions: list[list[PackedSubject]]
) -> Blocks:
    out = Blocks([link.iri for link in links], ["fabio:" + work.kind for work in works])
    out.term("a", ["" if work.is_venue else "kg:Publication" for work in works])
    out.text("dcterms:title", [work.title or _name_in_series(work) for work in works])
    _plain_fields(out, works)
    _identifiers(out, works, links)
    describe_roles(out, things, works, links)
    _dates(out, works)
    _publication_details(out, things, works, links)
    _content(out, things, works)
    # A work only borrows these descriptions, so its date does not count for them.
    out.terms("kg:mentions", things.subject_terms(mentions, repeat("")))
    _access(out, works)
    _other_works(out, works, links)
    _sources(out, sources, links, things.base)
    if any(details := [work.details for work in works]):
        describe_details(out, details, things.base, [link.anchor for link in links])
    return out


def _name_in_series(volume: Record) -> str:
    """Some exports give a volume only its series and its number. A true title, from any record, has won by now."""
    if not volume.is_venue or not (volume.container and volume.container.title):
        return ""
    return f"{volume.container.title} {volume.volume or volume.date}".rstrip()


def _plain_fields(out: Blocks, works: Works) -> None:
    for name, field in PLAIN_FIELDS.items():
        values, declared = list(map(attrgetter(name), works)), field.declared
        if field.is_text:
            out.text(declared.term, values, declared.datatype)
        elif field.is_list:
            out.texts(declared.term, values, declared.datatype)
        else:
            out.integer(declared.term, values)


def _identifiers(out: Blocks, works: Works, links: Links) -> None:
    aliases = [f"{link.aliases} {work.wikidata}".split() for work, link in zip(works, links, strict=True)]
    out.links("owl:sameAs", aliases)
    out.text("prism:isbn", [work.isbns[0] if work.isbns else "" for work in works])
    # OpenAlex does not say which of its ISSNs is the print one.
    out.text("prism:issn", [work.issns[0] if work.issns and not work.openalex else "" for work in works])
    out.texts(
        "dcterms:identifier",
        [_further(work) if work.mag or work.isbns or work.issns or work.accessions else () for work in works],
    )


def _further(work: Record) -> list[str]:
    """The identifiers that no property of their own has stated, each with its type in front."""
    further = [f"mag:{work.mag}"] if work.mag else []
    further += [f"isbn:{isbn}" for isbn in work.isbns[1:]]
    further += [f"issn:{issn}" for issn in work.issns[0 if work.openalex else 1 :]]
    return [*further, *work.accessions]


def _dates(out: Blocks, works: Works) -> None:
    out.text("fabio:hasPublicationYear", [work.date[:4] for work in works], "xsd:gYear")
    # People count and sort works by these two, so a venue that is only named has neither.
    dates = ["" if work.is_venue else work.date for work in works]
    out.term("kg:year", [date[:4].lstrip("0") for date in dates])
    out.text("kg:date", [date and f"{date}-01-01"[:10] for date in dates], "xsd:date")
    for length, datatype in _DATE_TYPES.items():
        out.text("dcterms:issued", [work.date if len(work.date) == length else "" for work in works], datatype)


def _publication_details(out: Blocks, things: Things, works: Works, links: Links) -> None:
    out.links("dcterms:isPartOf", [link.parents.split() for link in links])
    publishers = [things.organization(work.publisher, work.modified) if work.publisher else "" for work in works]
    out.link("dcterms:publisher", publishers)
    out.text("dc:publisher", [things.organizations.printed(work.publisher) if work.publisher else "" for work in works])
    out.link("fabio:hasPlaceOfPublication", [work.place and things.place(work.place) for work in works])
    out.links("frapo:isFundedBy", [_funders(things, work) if work.funding else () for work in works])


def _funders(things: Things, work: Record) -> list[str]:
    return [iri for funding in work.funding for iri in things.funder_and_grant(funding, work.modified)]


def _content(out: Blocks, things: Things, works: Works) -> None:
    dates = [work.modified for work in works]
    things.count_keywords(Counter(chain.from_iterable([work.keywords + work.index_keywords for work in works])))
    out.terms("dcterms:subject", things.subject_terms([work.subjects for work in works], dates))
    out.terms("fabio:hasSubjectTerm", things.subject_terms([work.topics for work in works], dates))
    out.link("fabio:hasPrimarySubjectTerm", [work.primary_topic for work in works])


def _access(out: Blocks, works: Works) -> None:
    out.link("dcterms:license", [work.license for work in works])
    out.term("dcterms:accessRights", [_ACCESS[work.open_access] for work in works])


def _other_works(out: Blocks, works: Works, links: Links) -> None:
    cited, related, versions = zip(*map(_targets, works, links), strict=True)
    out.links("cito:cites", list(map(_cited, cited, links)))
    out.integer("kg:unidentifiedReferences", [link.unidentified or None for link in links])
    out.links("dcterms:relation", related)
    out.links("dcterms:hasVersion", versions)
    out.decimal("kg:fwci", [work.fwci for work in works])
    out.true("kg:isRetracted", [work.retracted for work in works])


def _cited(iris: list[str], link: LinkedWork) -> list[str]:
    if spare := set(link.spare_iris.split()):
        iris = [iri for iri in iris if iri not in spare]
    return iris + sorted(link.cited.split())


def _targets(work: Record, link: LinkedWork) -> tuple[list[str], list[str], list[str]]:
    """The IRIs of the works that it cites, of those that it is related to, and of its other versions."""
    # The list is cut at each single space, as linking did when it counted the positions.
    iris = work.targets().split(" ")
    for target in parse_lines(KnownTarget, link.known_targets):
        iris[target.position] = target.iri
    if not (work.related or work.versions):
        return iris, [], link.preprints.split()
    first_related = work.reference_count()
    first_version = first_related + work.related.count(" ") + bool(work.related)
    return iris[:first_related], iris[first_related:first_version], iris[first_version:] + link.preprints.split()


def _sources(out: Blocks, sources: list[dict[str, Record]], links: Links, base: str) -> None:
    records = [record for own in sources for record in own.values()]
    blocks = Blocks([f"{base}record/{id_}" for own in sources for id_ in own], "kg:Record")
    blocks.text("kg:format", [record.format for record in records])
    blocks.texts("dcterms:identifier", [(record.key, *record.other_keys) for record in records])
    blocks.texts("dc:type", [record.original_types for record in records])
    blocks.text("dcterms:modified", [record.modified for record in records], "xsd:dateTime")
    names = [record.database.split(DATABASE_SEPARATOR) for record in records]
    blocks.texts("dc:source", names)
    labels: dict[str, list[str]] = {id_: [] for own in sources for id_ in own}
    for link in links:
        for each in parse_lines(RecordLabel, link.labels):
            labels[each.record].append(each.label)
    blocks.texts("kg:sourceLabel", list(map(sorted, labels.values())))
    # Of several databases, nothing says whose count it is.
    counts = [record.cited_by_count if len(own) == 1 else None for record, own in zip(records, names, strict=True)]
    blocks.integer("kg:citationCount", counts)
    out.link_to("prov:wasDerivedFrom", blocks, list(map(len, sources)))
