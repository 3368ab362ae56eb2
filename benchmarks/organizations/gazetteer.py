"""The towns, regions and countries that the index knows, and the words that are common in names."""

from collections import Counter, defaultdict
from itertools import accumulate, combinations

import pycountry
from ror_dump import Entry

from kg.registries.ror.index import NameKind, Place, Places
from kg.registries.ror.words import Word, name_code
from kg.values.countries import country_codes

COUNTRIES_WITH_POSTAL_LETTERS = ("US", "CA", "AU", "BR")
COMMON_WORD, COMMONEST_WORD = 40, 400  # in organisations that have it

Names = dict[str, list[tuple[NameKind, list[Word]]]]  # those of each organisation, by its id


def span_codes(words: list[Word]) -> set[int]:
    return {end - start for start, end in combinations(accumulate((word.code for word in words), initial=0), 2)}


class Gazetteer:
    """Towns and regions by their names. Each is numbered from 1."""

    def __init__(self, entries: list[Entry], names: Names) -> None:
        self._numbers: dict[tuple[str, int], int] = {}
        self._towns: dict[int, dict[str, int]] = defaultdict(dict)
        self._regions: dict[int, dict[str, int]] = defaultdict(dict)
        self._countries = {name_code(name): code for name, code in country_codes().items()}
        self._sizes = Counter(name_code(each.city) for each in entries)
        self._letters: dict[str, dict[str, int]] = defaultdict(dict)
        for (country, town), _ in Counter((each.country, each.city) for each in entries if each.city).most_common():
            self._towns[name_code(town)][country] = self.number(country, town)
        for each in entries:
            if each.region:
                self._regions[name_code(each.region)][each.country] = self.number(each.country, each.region)
        for region in sorted(pycountry.subdivisions, key=lambda region: region.code):
            country = region.country_code
            if country in COUNTRIES_WITH_POSTAL_LETTERS:
                number = self.number(country, region.name)
                self._regions[name_code(region.name)][country] = self._letters[region.code[3:]][country] = number
        self._add_local_names(entries, names)
        self._countries_of_holders: dict[int, Counter[str]] = defaultdict(Counter)
        for each in entries:
            for code in {word.code for _, words in names[each.id] for word in words}:
                self._countries_of_holders[code][each.country] += 1

    def number(self, country: str, name: str) -> int:
        return self._numbers.setdefault((country, name_code(name)), len(self._numbers) + 1) if name else 0

    def country(self, code: int) -> str | None:
        return self._countries.get(code)

    def town_in(self, country: str, words: list[Word]) -> int:
        towns = {self._towns[code].get(country) for code in span_codes(words) if code in self._towns} - {None}
        return towns.pop() or 0 if len(towns) == 1 else 0

    def _add_local_names(self, entries: list[Entry], names: Names) -> None:
        """ROR says Munich and Turin. A word that ends names in one town and nearly nowhere else is that town's too."""
        ending: dict[int, Counter[tuple[str, str]]] = defaultdict(Counter)
        holders: Counter[int] = Counter()
        for entry in (each for each in entries if each.city):
            full_names = [words for kind, words in names[entry.id] if kind is not NameKind.ACRONYM and len(words) > 1]
            holders.update({word.code for words in full_names for word in words})
            for code in {words[-1].code for words in full_names if not words[-1].written.isupper()}:
                ending[code][entry.country, entry.city] += 1
        for code, towns in ending.items():
            (country, town), count = towns.most_common(1)[0]
            if count >= max(3, holders[code] * 0.5) and code not in self._regions:
                self._towns[code].setdefault(country, self.number(country, town))
                self._sizes[code] += count

    def _is_large(self, code: int, holders: int) -> bool:
        """Whether a word is in names because it is a place. "Center" is a town and a region, but that is not why."""
        by_country = self._countries_of_holders[code]
        where_it_is_a_region = sum(by_country[country] for country in self._regions.get(code, ()))
        is_region = where_it_is_a_region * 3 >= by_country.total()
        return code in self._countries or is_region or self._sizes[code] * 50 >= holders

    def places(self, word_counts: Counter[int]) -> Places:
        countries = self._countries
        by_code = {
            code: Place(tuple(self._towns[code].items()), tuple(self._regions[code].items()), countries.get(code, ""))
            for code in sorted({*self._towns, *self._regions, *countries} - {0})
        }
        iso = {country.alpha_2 for country in pycountry.countries}
        # Two letters may be a country's code, but are too little to state that country.
        by_letters = {
            letters: Place(regions=(*self._letters[letters].items(), *[(letters, 0)] * (letters in iso)))
            for letters in sorted({*self._letters, *iso} - {"US"})
        }
        common = [
            code for code, count in word_counts.items() if count >= COMMON_WORD and not self._is_large(code, count)
        ]
        commonest = [code for code in common if word_counts[code] >= COMMONEST_WORD]
        return Places(by_code, by_letters, sorted(common), sorted(commonest))
