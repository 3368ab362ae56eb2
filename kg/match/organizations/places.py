"""Where an address says that it is."""

from msgspec import Struct

from kg.match.organizations import clues
from kg.match.organizations.parts import Part
from kg.registries.ror.index import Institution, Place

# Addresses and databases differ on whether these are countries. One university must have one country.
WITHIN = {"HK": "CN", "MO": "CN", "PR": "US", "GU": "US", "RE": "FR", "GP": "FR", "MQ": "FR", "GF": "FR", "NC": "FR"}


class Whereabouts(Struct, gc=False):
    countries: list[str]  # the countries that the address names beyond doubt, from its end to its start
    places: list[Place]  # its other places, in that order too
    possible: set[str]  # the countries that have one of those places

    def allows(self, country: str) -> bool:
        stated = self.countries
        return not stated or country in stated or WITHIN.get(country) in stated or country in map(WITHIN.get, stated)

    def clues_for(self, body: Institution) -> int:
        country = body.country
        if self.countries:
            found = clues.SAME_COUNTRY
        elif self.possible:
            found = clues.LIKELY_COUNTRY if country in self.possible else clues.UNLIKELY_COUNTRY
        else:
            return clues.NO_PLACE
        for place in self.places:
            for its_country, town in place.towns:
                if its_country == country and body.town:
                    found |= clues.SAME_TOWN if town == body.town else clues.OTHER_TOWN
            for its_country, region in place.regions:
                if its_country == country and body.region and region:
                    found |= clues.SAME_REGION if region == body.region else clues.OTHER_REGION
        if found & clues.SAME_TOWN:
            return found & ~(clues.OTHER_TOWN | clues.OTHER_REGION | clues.SAME_REGION)
        return found & ~clues.OTHER_REGION if found & clues.SAME_REGION else found

    def country_codes(self, of_organizations: list[str]) -> list[str]:
        """The address's countries, given those of the organisations that were found in it."""
        if self.countries:
            known = [*of_organizations, *self.countries]
            return sorted(set(known) - set(map(WITHIN.get, known)))
        return sorted(set(of_organizations)) or self._country_of_places()

    def _country_of_places(self) -> list[str]:
        """The country that has the most of the places. A tie goes to the one in which the last place is a region."""
        if not self.places:
            return []
        votes = dict.fromkeys(sorted(self.possible), 0)
        for place in self.places:
            for country in {country for country, _ in place.towns + place.regions} | {place.country} - {""}:
                votes[country] += 1
        best = [country for country, count in votes.items() if count == max(votes.values())]
        last = self.places[0]
        regions = [country for country, region in last.regions if region and country in best]
        if len(best) > 1 and regions:
            return ["US"] if "US" in regions else regions[:1]
        # Two letters alone are too little, and so is a town's name at the end of an organisation's.
        is_named = len(self.places) > 1 or regions or last.towns or last.country
        return best if len(best) == 1 and is_named else []


def whereabouts(parts: list[Part]) -> Whereabouts:
    found = Whereabouts([], [], set())
    for part in reversed(parts):
        # Only the last part runs an organisation's name into its place.
        if part.last_places and (not part.names_a_body or part is parts[-1]):
            for place in part.last_places:
                if _states_a_country(place, found, part):
                    found.countries.append(place.country)
                else:
                    found.places.append(place)
                    found.possible.update([country for country, _ in place.towns + place.regions])
                    if place.country:
                        found.possible.add(place.country)
    return found


def _states_a_country(place: Place, later: Whereabouts, part: Part) -> bool:
    """Georgia may be a state, and "Lebanon, NH" is a town."""
    if not place.country:
        return False
    elsewhere = {country for country, _ in place.towns + place.regions} - {place.country, WITHIN.get(place.country)}
    if later.countries or later.places:
        return part.is_place and elsewhere.isdisjoint([*later.countries, *later.possible])
    return not any(country in elsewhere for country, _ in place.regions)
