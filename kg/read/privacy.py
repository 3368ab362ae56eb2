"""The step that every record passes, so that nothing private reaches a graph, whatever the format.

Every text field of `Record` loses secrets and paths unless it is listed here, so a new field is safe from the start.
"""

from functools import lru_cache, partial
from hashlib import sha256
from itertools import chain
from operator import attrgetter
from typing import get_type_hints

from msgspec.structs import replace

from kg.model.problems import Log
from kg.model.records import Contributor, Entity, Funding, Organization, PackedOrganization, Record, unpack_organization
from kg.read.fields import locators
from kg.values.private import Emails, Public, Removal, may_be_private, public_address, public_dois, public_text

# The fields that may hold contact details, beside the names and addresses of people and organisations
_EMAILS_IN = dict.fromkeys(["place", "addresses"], Emails.ALL)
_EMAILS_IN |= dict.fromkeys(["notes", "rights", "database", "citations"], Emails.CERTAIN)
_DOIS = ("doi", "references", "related", "versions")
_IN_NORMAL_FORM = {"format", "openalex", "dblp", "wikidata", "primary_topic", "modified", "date", "export_id"}
# A graph gets only a hash from these. Cleaned, an export of a graph on an intranet would lose its works' identities.
_NEVER_PUBLISHED = {"earlier_iri", "export"}
_TREATED_APART = {"key", "other_keys", "urls", "oa_urls", "license", "abstract", "citations", *_DOIS}
_NOT_AS_TEXT = _IN_NORMAL_FORM | _NEVER_PUBLISHED | _TREATED_APART
_CLEANED = {name: hint for name, hint in get_type_hints(Record).items() if name not in _NOT_AS_TEXT}
_TEXTS = [name for name, hint in _CLEANED.items() if hint is str]
_LISTS = [name for name, hint in _CLEANED.items() if hint == tuple[str, ...]]
_texts_of, _lists_of = attrgetter("key", *_TEXTS), attrgetter("other_keys", *_LISTS)
_dois_of = attrgetter(*_DOIS)
_name_of, _profile_name_of, _addresses_of = map(attrgetter, ("name", "profile_name", "affiliations"))
_recent_text = lru_cache(1 << 12)(public_text)
_recent_address = lru_cache(1 << 8)(public_address)


def withhold_private(record: Record | Entity, log: Log, keeps_notes: bool) -> None:
    """Cleans the record and its venues in place, and notes each removal in the log."""
    cleaner = _Cleaner(log.removed)
    if isinstance(record, Entity):
        record.name = cleaner.text(record.name, Emails.NONE if record.venue or record.subject else Emails.ALL)
        record.organization = record.organization and cleaner.organization(record.organization)
    described = record.venue if isinstance(record, Entity) else record
    while described:
        if not keeps_notes:
            described.notes = ()
        cleaner.clean(described)
        described = described.container


class _Cleaner:
    def __init__(self, removed: list[str]) -> None:
        self._removed = removed

    def clean(self, record: Record) -> None:
        self._clean_texts(record)
        self._clean_addresses(record)
        if record.authors:
            record.authors = self._contributors(record.authors)
        if record.editors or record.translators:
            record.editors = self._contributors(record.editors)
            record.translators = self._contributors(record.translators)
        if record.publisher:
            record.publisher = self.organization(record.publisher)
        if record.organizations:
            record.organizations = tuple(filter(None, map(self.organization, record.organizations)))
        if record.funding:
            record.funding = tuple(
                Funding(funder, self.text(each.number, Emails.CERTAIN))
                for each in record.funding
                if (funder := self.organization(each.funder))
            )

    def text(self, text: str, emails: Emails) -> str:
        return self._counted(_recent_text(text, emails))

    def organization(self, body: Organization) -> Organization | None:
        if (name := self.text(body.name, Emails.CERTAIN)) == body.name:
            return body
        return replace(body, name=name) if name or body.ror or body.openalex else None

    def _counted(self, public: Public) -> str:
        self._removed += public.removals
        return public.text

    def _clean_texts(self, record: Record) -> None:
        if may_be_private(" ".join(sum(_lists_of(record), _texts_of(record))), Emails.ALL):
            record.key, record.other_keys = self._key(record.key), tuple(map(self._key, record.other_keys))
            record.title = self._title(record.title)
            for name in filter(partial(getattr, record), _TEXTS):
                setattr(record, name, self.text(getattr(record, name), _EMAILS_IN.get(name, Emails.NONE)))
            for name in filter(partial(getattr, record), _LISTS):
                setattr(record, name, self._texts(getattr(record, name), _EMAILS_IN.get(name, Emails.NONE)))
        if record.abstract:
            record.abstract = self._counted(public_text(record.abstract, Emails.NONE))
        if record.citations and may_be_private(" ".join(record.citations), Emails.CERTAIN):
            record.citations = tuple(filter(None, map(self._citation, record.citations)))

    def _clean_addresses(self, record: Record) -> None:
        if record.urls and (urls := tuple(map(self._address, record.urls))) != record.urls:
            record.urls = ()
            for url in filter(None, urls):
                locators.add_url(record, url)
        if "=" in "".join(_dois_of(record)):
            for name in _DOIS:
                setattr(record, name, self._counted(public_dois(getattr(record, name))))
        if record.oa_urls:
            record.oa_urls = tuple(filter(None, map(self._address, record.oa_urls)))
        if record.license:
            record.license = self._address(record.license)
        for location in record.details.locations if record.details else ():
            location.landing_page, location.pdf = self._address(location.landing_page), self._address(location.pdf)
            location.host_name = self.text(location.host_name, Emails.CERTAIN)
            location.version = self.text(location.version, Emails.NONE)

    def _address(self, address: str) -> str:
        return self._counted(_recent_address(address))

    def _contributors(self, people: tuple[Contributor, ...]) -> tuple[Contributor, ...]:
        texts = chain(map(_name_of, people), map(_profile_name_of, people), *map(_addresses_of, people))
        if may_be_private(" ".join(texts), Emails.ALL):
            people = tuple(filter(self._clean_person, people))
        for person in people:
            if person.organizations and _may_name_private(person.organizations):
                bodies = (self.organization(unpack_organization(each)) for each in person.organizations)
                person.organizations = tuple(body.pack() for body in bodies if body)
        return people

    def _clean_person(self, person: Contributor) -> bool:
        """Whether the person stays in the list. One does not who was known only by something private."""
        if not may_be_private(" ".join((person.name, person.profile_name, *person.affiliations)), Emails.ALL):
            return True
        person.profile_name = self.text(person.profile_name, Emails.ALL)
        person.affiliations = self._texts(person.affiliations, Emails.ALL)
        if (name := self.text(person.name, Emails.ALL)) == person.name:
            return True
        # A reader may have split an address over the parts of the name, so those are not trusted then.
        given, family = (public_text(part, Emails.ALL).text for part in (person.given, person.family))
        person.name = name
        person.given, person.family = (given, family) if family and family in name else ("", "")
        return bool(name or person.orcid or person.openalex)

    def _texts(self, texts: tuple[str, ...], emails: Emails) -> tuple[str, ...]:
        return texts and tuple(dict.fromkeys(filter(None, (self.text(text, emails) for text in texts))))

    def _citation(self, text: str) -> str:
        if not may_be_private(text, Emails.CERTAIN):
            return text
        return self._counted(public_dois(self.text(text, Emails.CERTAIN)))

    def _title(self, title: str) -> str:
        """Two files that are called "Microsoft Word - " and a path must not become one work, so a digest stands in."""
        public = _recent_text(title, Emails.NONE)
        if len(self._counted(public)) < len(title) / 2 and set(public.removals) != {Removal.SECRET}:
            return f"{public.text} [private {_digest(title)}]".lstrip()
        return public.text

    def _key(self, key: str) -> str:
        """A key must still tell its record from the others, so a private one gives way to its digest."""
        return key if self.text(key, Emails.CERTAIN) == key else f"key-{_digest(key)}"


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:12]


@lru_cache(1 << 14)
def _may_name_private(packed: tuple[PackedOrganization, ...]) -> bool:
    return any(may_be_private(unpack_organization(each).name, Emails.CERTAIN) for each in packed)
