"""Earlier releases kept no spellings of organisations, only the name that they had cut out of an address.

That may be a fragment, or have a wrong country. So it is looked for in today's addresses, and it stands for the
spelling that is found there now.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator

from kg.match.organizations.places import WITHIN
from kg.model.iris import lasting_name
from kg.model.records import Organization, unpack_organization
from kg.resolve.organizations.linking import spelling_text
from kg.resolve.organizations.lookup import Located, Organizations
from kg.resolve.spill.tables import Tables
from kg.review.schema import CUT_NAMES, KeptSpelling, Sort

_WITHOUT_SPELLINGS = f"""
    SELECT DISTINCT iri, name, replace(traits, 'country:', '') FROM retired_marks
    WHERE sort = '{Sort.ORGANIZATION}' AND name != '' AND contains(iri, 'organization/')
        AND iri NOT IN (SELECT iri FROM retired_spellings) AND NOT is_retired
"""


def add_spellings_of_cut_names(tables: Tables) -> None:
    """Adds to `retired_spellings`."""
    if (names := tables.rows(_WITHOUT_SPELLINGS)) and (addresses := Organizations.load(tables.folder).addresses):
        tables.fill(CUT_NAMES, _spellings(names, addresses))
        tables.run("INSERT INTO retired_spellings BY NAME FROM cut_names")


def _spellings(names: list[tuple[str, str, str]], addresses: dict[str, Located]) -> Iterator[KeptSpelling]:
    by_word = defaultdict(list)
    for address, located in addresses.items():
        entry = [lasting_name(part) for part in address.split(",")], located
        for word in {word for part in entry[0] for word in part.split()}:
            by_word[word].append(entry)
    for iri, name, country in names:
        fitting = [
            (fit, located)
            for parts, located in min((by_word.get(word, []) for word in name.split()), key=len)
            if located.organizations and (fit := _fit(name, country, parts, located))
        ]
        best = max([fit for fit, _ in fitting], default=0)
        texts = Counter(spelling_text(_nearest(name, located)) for fit, located in fitting if fit == best)
        if texts:
            yield KeptSpelling(iri, min(texts, key=lambda text: (-texts[text], text)), 1)


def _fit(name: str, country: str, parts: list[str], located: Located) -> int:
    """How surely the name was cut from this address, from 0 (it cannot have been) to 3.

    A name was one of the address's parts between commas, a piece of one, or a part and a town.
    """
    countries = [*located.countries, *[WITHIN[each] for each in located.countries if each in WITHIN]]
    is_in_country = country in countries or not (country or countries)
    if name in parts:
        # Those releases might find no country, or take two letters for a state of the USA.
        return 3 if is_in_country else int(country in ("", "US"))
    is_piece = any(f" {name} " in f" {part} " for part in parts)
    has_town = any(part and name.startswith(f"{part} ") for part in parts) and set(name.split()) <= set(
        " ".join(parts).split()
    )
    return 2 if is_in_country and (is_piece or has_town) else 0


def _nearest(name: str, located: Located) -> Organization:
    """Of the address's organisations, the first that has the most of the name's words."""
    words = set(name.split())
    bodies = map(unpack_organization, located.organizations)
    return max(bodies, key=lambda body: len(words.intersection(lasting_name(body.name).split())))
