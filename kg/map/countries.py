"""The names of the countries whose codes a graph uses."""

from kg.map.things import Things
from kg.model.iris import mint
from kg.values.countries import country_name
from kg.write.turtle import Blocks


def describe_countries(things: Things) -> Blocks:
    codes = sorted(filter(None, things.mentioned.countries))
    out = Blocks([mint(things.base, "country", code) for code in codes], "kg:Country")
    out.text("kg:countryCode", codes)
    out.text("skos:prefLabel", list(map(country_name, codes)))
    return out
