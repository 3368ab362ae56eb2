"""Publications and their venues, with their roles and the records they came from."""

from operator import attrgetter

from kg.link.iris import person_iri
from kg.link.linked import LinkedWork
from kg.map.details import describe_details
from kg.map.things import Things
from kg.records import Contributor, Organization, PackedSubject, Record
from kg.write.turtle import Shape, Turtle

_DATE_TYPES = {4: "xsd:gYear", 7: "xsd:gYearMonth", 10: "xsd:date"}
_ROLE = Shape("pro:RoleInTime", {"pro:withRole": Shape.TERM, "pro:isHeldBy": Shape.LINK, "co:index": Shape.TERM})
# Most works have none of these, and one look at them all is quicker than eight.
_print_details = attrgetter(
    "page_range", "article_number", "sequence", "patent_number", "edition", "version", "page_count", "volume_count"
)
_NO_PRINT_DETAILS = _print_details(Record())

_Role = tuple[str, str, int, str, Contributor, bool]  # IRI, role, index, holder, as given, whether printed otherwise


def describe_work(
    out: Turtle,
    things: Things,
    work: Record,
    links: LinkedWork,
    sources: dict[str, Record],
    mentions: list[PackedSubject],
) -> None:
    things.start(work.modified)
    out.subject(links.iri, "fabio:" + work.kind)
    if work.format:
        out.term("a", "kg:Publication")
    out.text("dcterms:title", work.title)
    _identifiers(out, work, links)
    roles = _people(out, things, work, links)
    _publication_details(out, things, work, links)
    _content(out, things, work)
    if mentions:
        out.terms("kg:mentions", things.mention_terms(mentions))
    _access(out, work)
    _other_works(out, work, links)
    out.links("prov:wasDerivedFrom", [f"{things.base}record/{record_id}" for record_id in sources])

    if work.details:
        describe_details(out, work.details, things.base, links.id)
    _describe_roles(out, things, roles)
    for record_id, record in sources.items():
        _describe_record(out, f"{things.base}record/{record_id}", record)


def _identifiers(out: Turtle, work: Record, links: LinkedWork) -> None:
    out.text("prism:doi", work.doi)
    out.links(
        "owl:sameAs", [alias for alias in (*links.aliases.split(), work.wikidata) if alias not in ("", links.iri)]
    )
    out.text("fabio:hasPubMedId", work.pmid)
    out.text("fabio:hasPubMedCentralId", work.pmcid)
    out.text("fabio:hasArXivId", work.arxiv)
    further = [f"mag:{work.mag}"] if work.mag else []
    if work.isbns:
        out.text("prism:isbn", work.isbns[0])
        further += [f"isbn:{isbn}" for isbn in work.isbns[1:]]
    if work.issns or work.issn_l:
        out.text("fabio:hasIssnL", work.issn_l)
        # OpenAlex does not say which of its ISSNs is the print one.
        first = 0 if work.openalex or not work.issns else 1
        out.texts("prism:issn", work.issns[:first])
        further += [f"issn:{issn}" for issn in work.issns[first:]]
    out.texts("dcterms:identifier", further)


def _people(out: Turtle, things: Things, work: Record, links: LinkedWork) -> list[_Role]:
    words = links.holders.split()
    linked = {int(words[at]): (words[at + 1], words[at + 2] == "1") for at in range(0, len(words), 3)}
    roles = []
    creators: list[str] = []
    others = [things.organization(body) for body in work.organizations] if work.organizations else []
    position = 0
    for role, people in ("author", work.authors), ("editor", work.editors), ("translator", work.translators):
        if not people:
            continue
        stem, term, holders = (
            f"{things.base}role/{links.id}-{role}-",
            f"pro:{role}",
            creators if role == "author" else others,
        )
        for index, person in enumerate(people, 1):
            if position in linked:
                holder, is_renamed = linked[position]
            elif person.corporate and person.name:
                holder, is_renamed = things.organization(Organization(person.name)), False
            else:
                holder, is_renamed = person_iri(person), False
            if holder:
                holders.append(holder)
                roles.append((f"{stem}{index}", term, index, holder, person, is_renamed))
            position += 1
    out.links("dcterms:creator", creators)
    if others:
        out.links("dcterms:contributor", others)
    if work.authors_incomplete:
        out.true("kg:authorsIncomplete")
    out.links("pro:isDocumentContextFor", [role[0] for role in roles])
    return roles


def _describe_roles(out: Turtle, things: Things, roles: list[_Role]) -> None:
    for iri, role, index, holder, person, is_renamed in roles:
        out.fill(_ROLE, iri, role, holder, index)
        if is_renamed:
            out.text("kg:rawName", person.name)
        if person.corresponding:
            out.true("kg:isCorresponding")
        if person.organizations:
            out.links("pro:relatesToOrganization", things.institutions(person.organizations))
        if len(person.affiliations) == 1:
            out.text("kg:rawAffiliation", person.affiliations[0])
        elif person.affiliations:
            out.texts("kg:rawAffiliation", person.affiliations)


def _publication_details(out: Turtle, things: Things, work: Record, links: LinkedWork) -> None:
    if work.date:
        out.typed("fabio:hasPublicationYear", work.date[:4], "xsd:gYear")
        out.integer("kg:year", int(work.date[:4]))
        out.typed("dcterms:issued", work.date, _DATE_TYPES[len(work.date)])
    out.links("dcterms:isPartOf", links.parents.split())
    out.text("prism:volume", work.volume)
    out.text("prism:issueIdentifier", work.issue)
    out.text("prism:startingPage", work.first_page)
    out.text("prism:endingPage", work.last_page)
    if _print_details(work) != _NO_PRINT_DETAILS:
        out.text("prism:pageRange", work.page_range)
        out.text("fabio:hasElectronicArticleIdentifier", work.article_number)
        out.text("fabio:hasSequenceIdentifier", work.sequence)
        out.text("fabio:hasPatentNumber", work.patent_number)
        out.text("prism:edition", work.edition)
        out.text("prism:versionIdentifier", work.version)
        out.integer("fabio:hasPageCount", work.page_count)
        out.integer("fabio:hasVolumeCount", work.volume_count)
    if work.publisher:
        out.link("dcterms:publisher", things.organization(work.publisher))
    if work.place:
        out.link("fabio:hasPlaceOfPublication", things.place(work.place))
    if work.funding:
        out.links("frapo:isFundedBy", [iri for funding in work.funding for iri in things.funder_and_grant(funding)])


def _content(out: Turtle, things: Things, work: Record) -> None:
    out.text("fabio:hasSubtitle", work.subtitle)
    out.text("fabio:hasShortTitle", work.short_title)
    out.texts("dcterms:alternative", work.other_titles)
    out.text("dcterms:abstract", work.abstract)
    out.texts("dcterms:description", work.notes)
    out.text("dc:language", work.language)
    out.texts("prism:keyword", work.keywords)
    out.terms("dcterms:subject", things.subject_terms(work.subjects))
    out.terms("fabio:hasSubjectTerm", things.subject_terms(work.topics))
    out.link("fabio:hasPrimarySubjectTerm", work.primary_topic)


def _access(out: Turtle, work: Record) -> None:
    out.texts("fabio:hasURL", work.urls, "xsd:anyURI")
    out.link("dcterms:license", work.license)
    out.text("dc:rights", work.rights)
    if work.open_access is not None:
        out.term("dcterms:accessRights", "pso:open-access" if work.open_access else "pso:closed-access")
    out.text("kg:oaStatus", work.oa_status)
    out.texts("kg:oaUrl", work.oa_urls, "xsd:anyURI")


def _other_works(out: Turtle, work: Record, links: LinkedWork) -> None:
    words = links.targets.split()
    own_iris = dict(zip(words[::2], words[1::2], strict=True))
    for predicate, targets in (
        ("cito:cites", work.references),
        ("dcterms:relation", work.related),
        ("dcterms:hasVersion", f"{work.versions} {links.preprints}".strip()),
    ):
        if targets:
            iris = targets.split()
            if own_iris:
                iris = list(map(own_iris.get, iris, iris))
            out.links(predicate, [iri for iri in iris if iri != links.iri] if links.iri in iris else iris)
    out.integer("kg:citedByCount", work.cited_by_count)
    out.decimal("kg:fwci", work.fwci)
    if work.retracted:
        out.true("kg:isRetracted")


def _describe_record(out: Turtle, iri: str, record: Record) -> None:
    out.subject(iri, "kg:Record")
    out.text("kg:format", record.format)
    out.texts("dcterms:identifier", (record.key, *record.other_keys))
    out.texts("dc:type", record.original_types)
    out.typed("dcterms:modified", record.modified, "xsd:dateTime")
    out.text("dc:source", record.source)
