"""What follows when the user gives a work a DOI, or a person an ORCID iD, that no record gives them."""

from collections import defaultdict

from kg.model.corrections import Corrections, Verdict, WorkCorrection
from kg.model.settable import IDENTIFYING_FIELDS
from kg.resolve.schema import WANTED, Wanted
from kg.resolve.spill.tables import Tables
from kg.review.name_forms import as_iri
from kg.review.sheets.sheet_rows import SheetRow


class SetIdentifiers:
    """Tables print such an identifier, so other rows may name the thing by it."""

    def __init__(self, rows: list[SheetRow]) -> None:
        self._order = {row: number for number, row in enumerate(rows)}
        setters = [row for row in rows if row.field in IDENTIFYING_FIELDS]
        self._taken_away = {as_iri(row["left"]) for row in setters}
        self._setters: dict[tuple[str, str], list[SheetRow]] = defaultdict(list)
        for row in setters:
            self._setters[row.kind, as_iri(row.value)].append(row)

    def setter_of(self, row: SheetRow, side: str) -> SheetRow | None:
        """The row whose thing this side names, if it names it by the identifier that the row sets.

        An identifier may be taken from one thing and given to another. It then means the second only from the row on
        that gives it, as it did for the user who wrote the rows one after the other.
        """
        iri = as_iri(row[side])
        setters = [each for each in self._setters.get((row.kind, iri), ()) if each is not row]
        if above := [each for each in setters if self.is_above(each, row)]:
            return above[-1]
        return setters[0] if setters and iri not in self._taken_away else None

    def is_above(self, row: SheetRow, other: SheetRow) -> bool:
        return self._order[row] < self._order[other]


def join_works_of_one_doi(corrections: Corrections, tables: Tables) -> None:
    """A work that is given a DOI is the same as any other that has it, unless the DOI is taken from that one."""
    claimants: dict[str, list[str]] = defaultdict(list)  # one record of each work that is given the DOI
    corrected: set[str] = set()
    # Of two rows for one work, the later holds.
    for setting in reversed(corrections.work_settings):
        if setting.field == "doi":
            if setting.value and corrected.isdisjoint(setting.thing.record_ids):
                claimants[setting.value].append(setting.thing.record_ids[0])
            corrected.update(setting.thing.record_ids)
    if not claimants:
        return
    tables.fill(WANTED, map(Wanted, claimants))
    for doi, ids in tables.rows("SELECT doi, list(id) FROM summaries WHERE doi IN (FROM wanted) GROUP BY doi"):
        if corrected.isdisjoint(ids):
            claimants[doi] += ids
    for _, ids in sorted(claimants.items()):
        first, *others = sorted(set(ids))
        if others:
            pairs = [(first, other) for other in others]
            corrections.works.append(WorkCorrection(corrections.implied_number(), Verdict.SAME, pairs))
