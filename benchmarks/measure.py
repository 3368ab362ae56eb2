"""Times whole processes, and watches the memory of all their children. Linux only."""

import contextlib
import os
import select
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

KG = [sys.executable, "-m", "kg"]


class Measure(NamedTuple):
    seconds: float
    megabytes: int


def measure(*command: str | Path, allowed: tuple[int, ...] = (0,)) -> Measure:
    start = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    peak = 0
    ended = os.pidfd_open(process.pid)
    # Waiting on the process's own descriptor ends at once, where polling would add to short runs.
    while not select.select([ended], [], [], 0.1)[0]:
        with contextlib.suppress(OSError):
            peak = max(peak, _resident_bytes(process.pid))
    seconds = time.perf_counter() - start
    os.close(ended)
    if process.wait() not in allowed:
        raise SystemExit(f"failed: {' '.join(map(str, command))}")
    return Measure(seconds, peak >> 20)


def _resident_bytes(pid: int | str) -> int:
    own = int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
    return own + sum(map(_resident_bytes, Path(f"/proc/{pid}/task/{pid}/children").read_text().split()))


def peer(name: str) -> list[str]:
    return [sys.executable, str(Path(__file__).with_name("peers") / f"{name}.py")]


def shared() -> Path:
    if not os.environ.get("KG_CORPUS"):
        raise SystemExit("Skipped: set KG_CORPUS to the folder that holds corpus/")
    return Path(os.environ["KG_CORPUS"]).resolve()


def scaled(kind: str, count: int, seed: str, folder: Path) -> Path:
    """Real records grown to this count, with new identifiers, titles and people."""
    path = folder / f"grown-{kind}-{count}-{seed}.{'bib' if kind == 'bibtex' else 'jsonl'}"
    if not path.exists():
        script = Path(__file__).with_name("grown_records.py")
        subprocess.run([sys.executable, script, kind, str(count), path, seed], check=True)
    return path


def target(name: str, value: float, limit: float, unit: str = "x", at_least: bool = False) -> str:
    verdict = "met" if (value >= limit if at_least else value <= limit) else "MISSED"
    aim = f"at {'least' if at_least else 'most'} {limit:g}"
    return f"  {name:60}{value:8.{2 if unit == 'x' else 0}f} {unit:4}{aim:14}{verdict}"


def row(name: str, result: Measure, reference: Measure | None = None) -> None:
    ratio = f"{result.seconds / reference.seconds:7.2f} x" if reference else ""
    print(f"  {name:44}{result.seconds:8.2f} s{result.megabytes:7} MB{ratio}", flush=True)
