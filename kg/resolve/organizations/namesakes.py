"""A spelling that nothing has identified joins its only namesake in the input, or else gets a minted IRI."""

from collections import defaultdict

from kg.match.organizations.unlisted import is_vague
from kg.model.iris import organization_iri
from kg.registries.ror.words import words_in
from kg.resolve.organizations.meanings import Meaning
from kg.values.identifiers import OPENALEX_BASE
from kg.values.institution_names import institution_key

_SAME_NAME = "the input has no other organisation of this name"
_SAME_NAME_AND_COUNTRY = "the input has no other organisation of this name in this country"


def join_namesakes(meanings: list[Meaning], base: str) -> None:
    if all(each.iri for each in meanings):
        return
    by_key: dict[str, list[Meaning]] = defaultdict(list)
    for each in meanings:
        by_key[institution_key(each.organization.name) or each.organization.name].append(each)
    for namesakes in by_key.values():
        open_by_country = defaultdict(list)
        for each in namesakes:
            if not each.iri:
                open_by_country[each.organization.country].append(each)
        # Spellings without a country come last, since they join a namesake only if there is just one by then.
        for country in sorted(open_by_country, reverse=True):
            if iri := _only_namesake(country, namesakes):
                for each in open_by_country[country]:
                    each.iri, each.evidence = iri, _SAME_NAME_AND_COUNTRY if country else _SAME_NAME
            else:
                _mint(open_by_country[country], base)


def _only_namesake(country: str, namesakes: list[Meaning]) -> str:
    known = [each for each in namesakes if each.iri]
    if country:
        iris = {each.iri for each in known if each.organization.country == country}
    else:
        # OpenAlex has a publisher apart from the institution of its name, and a bare name is mostly a publisher's.
        iris = {each.iri for each in known if each.iri.startswith(f"{OPENALEX_BASE}P")}
        # "Ministry of Health" need not be the one that another record places in Kenya.
        if not iris and known and not is_vague(words_in(min(each.organization.name for each in known))):
            iris = {each.iri for each in known}
    return iris.pop() if len(iris) == 1 else ""


def _mint(spellings: list[Meaning], base: str) -> None:
    iri = min(organization_iri(each.organization, base) for each in spellings)
    for each in spellings:
        each.iri = iri
        each.evidence = "the spellings differ only in abbreviations and small words" if len(spellings) > 1 else ""
