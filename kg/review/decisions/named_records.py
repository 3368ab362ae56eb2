"""Finds the records that the names in the user's decisions stand for.

The first build that finds a record pins the decision to it. From then on the decision follows that record alone,
whichever record may come to have its name.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from kg.model.corrections import Verdict
from kg.model.databases import FORMATS_WITH_LASTING_KEYS
from kg.model.iris import digest
from kg.model.problems import quoted
from kg.resolve.schema import WANTED, Wanted
from kg.resolve.spill.rows import as_line, parse_line
from kg.resolve.spill.tables import Tables
from kg.review.history.identities import History
from kg.review.history.same_record import agreement, fit, has_same_key
from kg.review.naming import (
    LONG_NAME,
    NAME_FORMS,
    WORK_DESCRIPTION,
    is_long,
    shortened,
    sketch_of,
    without_hash,
    without_key,
)
from kg.review.schema import Pin, Sketch
from kg.review.sheets.sheet_rows import SheetRow
from kg.values import identifiers

Side = tuple[SheetRow, str]
_NO_RECORD = "gone"  # the origin of a record that was deleted before any build pinned it


class Unusable(Exception):
    """The message says why a decision cannot be applied."""


class NamedRecord(NamedTuple):
    sketch: Sketch
    stem: str
    description: str
    long_name: str
    was_known: bool  # to an earlier build


class NamedRecords:
    def __init__(self, sides: list[Side], tables: Tables, history: History) -> None:
        self._lacks_pins = history in (History.OLDER_FILE, History.GRAPH)
        self._origins: dict[Side, list[str]] = {}
        self._omitted_names: dict[str, list[str]] = defaultdict(list)  # the long ones, by their short form
        for name in dict.fromkeys(row[side] for row, side in sides if row.verdict is Verdict.OMIT):
            if is_long(name):
                self._omitted_names[shortened(name)].append(name)
        # Most rows name their work by a DOI or an OpenAlex id, which needs no knowledge of earlier builds.
        self._current = _records_by(_PLAIN_FORMS, {_name(row, side) for row, side in sides}, _CURRENT, tables)
        others = [(row, side) for row, side in sides if not self._identified(_name(row, side))]
        forms = {form for row, side in others for form in _forms(row, side)}
        self._current |= _records_by(NAME_FORMS, forms, _CURRENT, tables)
        has_names = history in (History.WHOLE, History.OLDER_FILE)
        self._earlier = _records_by(NAME_FORMS, forms if has_names else (), _EARLIER, tables)
        self._pins: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        tables.fill(WANTED, [Wanted(_key(row, side)) for row, side in others])
        for decision, description, origin in tables.rows(
            "FROM earlier_pins WHERE decision IN (FROM wanted) ORDER BY ALL"
        ):
            self._pins[decision][description].append(origin)
        origins = [origin for pins in self._pins.values() for pinned in pins.values() for origin in pinned]
        origins += [each.sketch.origin for named in self._earlier.values() for each in named]
        followed = _records_by("[origin]", origins, _CURRENT, tables)
        self._by_origin = {each.sketch.origin: each for each in chain(*followed.values(), *self._current.values())}

    def _identified(self, name: str) -> bool:
        bearers = self._current[name]
        return bool(bearers) and is_identifier(name, bearers)

    def find_all(self, row: SheetRow, sides: list[str]) -> dict[str, list[NamedRecord]]:
        """Raises `Unusable` if the record of one side cannot be found. That of the other is still pinned."""
        found, faults = {}, []
        for side in sides:
            try:
                found[side] = self._find(row, side)
            except Unusable as fault:
                faults.append(fault)
        if faults:
            raise faults[0]
        return found

    def _find(self, row: SheetRow, side: str) -> list[NamedRecord]:
        name = _name(row, side)
        bearers = self._current[name]
        if self._identified(name):
            self._origins[row, side] = [each.sketch.origin for each in bearers]
            return bearers
        self._origins[row, side] = origins = self._pinned(row, side) or self._meant(row, side)
        if found := [self._by_origin[origin] for origin in origins if origin in self._by_origin]:
            return found + [each for each in bearers if _is_a_new_version(each, found[0]) and each not in found]
        if origins and bearers:
            raise Unusable(
                f"{quoted(row[side])} names no record that is surely the one for which the verdict was given. "
                f"If it holds for the record that has this name now, write {bearers[0].long_name}"
            )
        raise Unusable(f"{quoted(row[side])} names no record")

    def is_borne(self, row: SheetRow, side: str) -> bool:
        """Whether a record of this build has that name."""
        return bool(self._current[_name(row, side)])

    def authors_as_seen(self, row: SheetRow, side: str, record: NamedRecord) -> list[str]:
        """The name keys that the last build had for the record, if the user copied its name from there."""
        if "~" in (name := _name(row, side)):
            for each in self._earlier[name]:
                if each.sketch.origin == record.sketch.origin and each.sketch.authors != record.sketch.authors:
                    return each.sketch.authors.split("|")
        return []

    def pins(self) -> list[Pin]:
        """Call this once the rows have their new descriptions."""
        return [
            Pin(_key(row, side), _hash_of_description(row, side), origin)
            for (row, side), origins in self._origins.items()
            for origin in origins
        ]

    def _pinned(self, row: SheetRow, side: str) -> list[str]:
        """A row that the user has typed anew has no description yet, and is not the row that was pinned."""
        pins, description = self._pins[_key(row, side)], _hash_of_description(row, side)
        return pins.get(description) or (next(iter(pins.values())) if description and len(pins) == 1 else [])

    def _meant(self, row: SheetRow, side: str) -> list[str]:
        """A name with a hash was copied from the last build. A bare key was typed from the input as it is now."""
        name, sketch = _name(row, side), _sketch(row, side)
        current, earlier = (_narrowed(name, sketch, named[name]) for named in (self._current, self._earlier))
        if self._lacks_pins and current and sketch and row.verdict is Verdict.OMIT and not row["evidence"]:
            # A build has applied this row, and what it had in its graph is not what it omitted.
            return [each.sketch.origin for each in current if not each.was_known] or [_NO_RECORD]
        latest = min((each.sketch.builds_absent for each in earlier), default=None)
        earlier = [each for each in earlier if each.sketch.builds_absent == latest]
        named = earlier if "~" in name and latest == 0 else current or earlier
        if len({each.stem for each in named}) > 1 and "~" not in name and not is_identifier(name, named):
            raise Unusable(f"{quoted(row[side])} names several records")
        if not named and (pins := self._pins[_key(row, side)]):
            return next(iter(pins.values()))
        return [each.sketch.origin for each in named or self._described(row, side)]

    def _described(self, row: SheetRow, side: str) -> list[NamedRecord]:
        """No build is known to have had this name. Only the description is left, which a twin would fit too."""
        name, sketch = _name(row, side), _sketch(row, side)
        if not sketch or "~" not in name:
            return []
        is_omitted = row.verdict is Verdict.OMIT
        if self._lacks_pins and is_omitted and is_long(name) and (twin := self._omitted_twin(name)):
            return twin
        fitting = [each for each in self._current[without_hash(name)] if fit(sketch, each.sketch)]
        if self._lacks_pins:
            # The build whose pins are missing wrote the description of the record that it had followed.
            described = _narrowed(name, sketch, self._current[without_key(sketch)])
            fitting = fitting or [each for each in described if not is_omitted or each.sketch.key == sketch.key]
        elif is_long(name):
            return []
        return fitting if len(fitting) == 1 and not (is_omitted and fitting[0].was_known) else []

    def _omitted_twin(self, name: str) -> list[NamedRecord]:
        """The end of a long name changes when a release reads the record better.

        The twins that the last build did not have are the omitted ones, unless they outnumber the verdicts on them.
        """
        names = self._omitted_names[shortened(name)]
        twins = [each for each in self._current[shortened(name)] if not each.was_known and each.long_name not in names]
        outdated = [each for each in names if not self._current[each]]
        return twins[outdated.index(name) :][:1] if name in outdated and len(twins) <= len(outdated) else []


def is_identifier(name: str, named: list[NamedRecord]) -> bool:
    """A DOI and an OpenAlex id stand for all records that have them."""
    return bool(identifiers.doi(name) or (named and all(each.sketch.format == "openalex" for each in named)))


def _is_a_new_version(record: NamedRecord, pinned: NamedRecord) -> bool:
    return has_same_key(record.sketch, pinned.sketch) and record.sketch.format in FORMATS_WITH_LASTING_KEYS


def _narrowed(name: str, sketch: Sketch | None, named: list[NamedRecord]) -> list[NamedRecord]:
    """A name may since have gone to another record, and a name that was one record's may now be two's."""
    if not sketch:
        return named
    named = [each for each in named if _is_described(name, sketch, each.sketch)]
    best = max((agreement(sketch, each.sketch) for each in named), default=0)
    return [each for each in named if agreement(sketch, each.sketch) == best]


def _is_described(name: str, described: Sketch, record: Sketch) -> bool:
    # The hash vouches for the title. If the description has another, a bar in the title has garbled it.
    if "~" in name and not described.letters == record.letters != "":
        return True
    # A description cuts a long list of authors short, and that of a person has none.
    authors = record.authors if record.authors.startswith(described.authors) else described.authors
    return bool(fit(replace(described, format=record.format, key=record.key, authors=authors), record))


def _name(row: SheetRow, side: str) -> str:
    return _normal_name(row[side])


@lru_cache(1 << 15)
def _normal_name(cell: str) -> str:
    return identifiers.doi(cell) or cell.removeprefix(identifiers.OPENALEX_BASE)


def _sketch(row: SheetRow, side: str) -> Sketch | None:
    return sketch_of(_name(row, side), row[f"{side}_description"], row.is_about_a_person())


def _forms(row: SheetRow, side: str) -> list[str]:
    name, sketch = _name(row, side), _sketch(row, side)
    return [name, shortened(name), without_hash(name), without_key(sketch)] if sketch else [name]


def _key(row: SheetRow, side: str) -> str:
    """It stays the same when the user changes the verdict, or moves the row."""
    return digest(repr((sorted(map(repr, row.subject)), row[side])).encode())


def _hash_of_description(row: SheetRow, side: str) -> str:
    return row[f"{side}_description"] and digest(row[f"{side}_description"].encode())


_PLAIN_FORMS = "[format || ':' || key, key, doi]"  # the cheapest of `NAME_FORMS`
_CURRENT = """
    SELECT own.* REPLACE (lineage.origin AS origin), stem, id IN (SELECT id FROM found_records) AS was_known
    FROM read_records own JOIN lineage USING (id) JOIN (SELECT id, stem FROM summaries) USING (id)
"""
_EARLIER = "SELECT *, concat(letters, year) AS stem, true AS was_known FROM earlier_records"


def _records_by(forms: str, wanted: Iterable[str], records: str, tables: Tables) -> defaultdict[str, list[NamedRecord]]:
    found: defaultdict[str, list[NamedRecord]] = defaultdict(list)
    if not (wanted := set(filter(None, wanted))):
        return found
    tables.fill(WANTED, map(Wanted, wanted))
    for form, _, line, *facts in tables.rows(f"""
        SELECT DISTINCT form, id, {as_line(Sketch)}, stem, {WORK_DESCRIPTION}, {LONG_NAME}, was_known
        FROM (SELECT unnest({forms}) AS form, * FROM ({records})) SEMI JOIN wanted USING (form) ORDER BY id
    """):
        found[form].append(NamedRecord(parse_line(Sketch, line), *facts))
    return found
