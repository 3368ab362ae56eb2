"""What a build did, as `graph.report.json` holds it."""

import msgspec
import orjson
from msgspec import Struct, field

from kg.model.problems import Log, Problem
from kg.review.changes.fields import Totals
from kg.review.sheets.sheet_rows import SheetRow


class RecordCounts(Struct):
    read: int = 0
    converted: int = 0
    rejected: int = 0


class DecisionCounts(Struct):
    applied: int = 0
    unused: int = 0


class TableColumns(Struct):
    used: dict[str, str] = {}  # the field, by its heading
    unused: list[str] = []


class Report(Struct):
    records: RecordCounts = field(default_factory=RecordCounts)
    works: int = 0
    triples: int = 0
    decisions: DecisionCounts = field(default_factory=DecisionCounts)
    redirects: int = 0
    withdrawn_redirects: dict[str, str] = {}  # that an earlier release wrote without checking, by their old IRIs
    changes: Totals | None = None  # since the graph that this one replaced
    unidentified_references: int = 0  # such as "(2018)", which cite nothing in the graph
    skipped_files: list[str] = []
    skip_reasons: dict[str, str] = {}  # by the name of each skipped file
    table_columns: dict[str, TableColumns] = {}  # by the name of each table that is no database's
    unmapped_fields: dict[str, int] = {}
    removed_as_private: dict[str, int] = {}  # by kind
    wrong_senses: dict[str, int] = {}  # the records that lost each label
    problems: list[Problem] = []
    unlisted_problems: dict[str, int] = {}  # beyond the limit, by code
    was_up_to_date: bool = False  # so that the graph was kept; the file does not hold this

    def note_up_to_date(self) -> None:
        """Turns the last build's report into that of a build which finds nothing changed."""
        self.was_up_to_date, self.changes, self.withdrawn_redirects = True, Totals(), {}

    def list_problems(self, log: Log) -> None:
        self.problems = sorted(log.problems)
        self.unlisted_problems = dict(sorted(log.unlisted.items()))

    def list_columns(self, file: str, fields: dict[str, str]) -> None:
        """Takes each heading's field, which is empty for a column that was not used."""
        for heading, name in fields.items():
            columns = self.table_columns.setdefault(file, TableColumns())
            if name:
                columns.used[heading] = name
            elif heading not in columns.unused:
                columns.unused.append(heading)

    def list_unused(self, reasons: dict[SheetRow, str], log: Log) -> None:
        """Adds decisions that were not applied."""
        self.decisions.unused += len(reasons)
        for row, reason in reasons.items():
            log.add(Problem(row.file, row.line, "warning", "unused-decision", reason))
        self.list_problems(log)

    @property
    def has_errors(self) -> bool:
        """Whether a record, or part of a file, was lost."""
        return any(problem.severity == "error" for problem in self.problems)

    def _repr_html_(self) -> str:
        from kg.query.notebook import ROWS_SHOWN, html_table

        counts = self.records.read, self.records.rejected, self.works, self.triples, len(self.problems)
        summary = html_table(("records", "rejected", "works", "triples", "problems"), [[f"{n:,}" for n in counts]])
        rows = [(each.file, each.line, each.severity, each.code, each.message) for each in self.problems[:ROWS_SHOWN]]
        cut = [f"The first {ROWS_SHOWN} problems. `problems` has the rest."] * (len(self.problems) > ROWS_SHOWN)
        return summary + html_table(("file", "line", "severity", "code", "message"), rows, cut) * bool(rows)

    def to_json(self) -> bytes:
        fields = msgspec.to_builtins(self)
        del fields["was_up_to_date"]
        return orjson.dumps(fields, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)
