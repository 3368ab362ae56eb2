"""Runs the checks, and says what they found: for people, or as SHACL's own report."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from kg.progress import Progress
from kg.query.display import printable, shorten
from kg.query.results import Engine
from kg.validate.shapes import SH, Check, Shapes

_EXAMPLES_SHOWN = 3


@dataclass(frozen=True)
class Validation:
    violations: list[tuple[Check, list[tuple[Any, ...]]]]  # each failed check, with its focus nodes and values

    @property
    def conforms(self) -> bool:
        return not self.violations

    def summary(self) -> str:
        return "\n".join(map(printable, self._lines()))

    def to_turtle(self) -> str:
        results = [
            " ;\n    sh:result [\n        a sh:ValidationResult ; sh:resultSeverity sh:Violation ;"
            f"\n        sh:focusNode {focus} ; sh:resultPath <{check.path}> ; sh:sourceShape <{check.shape}> ;"
            f"\n        sh:sourceConstraintComponent sh:{check.component}ConstraintComponent"
            f"{'' if value is None else f' ; sh:value {value}'} ]"
            for check, found in self.violations
            for focus, value in found
        ]
        conforms = str(self.conforms).lower()
        return f"@prefix sh: <{SH}> .\n\n[] a sh:ValidationReport ;\n    sh:conforms {conforms}{''.join(results)} ."

    def _lines(self) -> Iterator[str]:
        for check, found in self.violations:
            yield f"{check.shape.rpartition('#')[2]}: {shorten(check.path)} {check.message} ({len(found):,})"
            for focus, value in found[:_EXAMPLES_SHOWN]:
                yield f"  {shorten(focus.value)}" + ("" if value is None else f"  {str(value)[:100]}")
        total = sum(len(found) for _, found in self.violations)
        yield f"The graph does not conform. Violations: {total:,}" if total else "The graph conforms."


def validate(run: Engine, progress: Progress) -> Validation:
    checks = list(Shapes().checks())
    violations = []
    for done, check in enumerate(checks, 1):
        if run(check.any_suspect) and (found := sorted(run(check.query).terms(), key=str)):
            violations.append((check, found))
        progress("Checking", done, len(checks))
    return Validation(violations)
