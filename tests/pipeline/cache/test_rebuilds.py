"""Whatever happens to the inputs, the corrections and the cache, a rebuild writes what a build without a cache does."""

import gzip
import os
import random
import shutil
from pathlib import Path

import duckdb
import pytest
from samples import ORCID_1, as_bytes, authorship, entry, work

import kg
from kg.pipeline.cache.numbering import number_parts
from kg.read import formats

SEED = int(os.environ.get("KG_SEED", "1"))
NAMES = ["Ada Test", "A. Test", "Bo Trial", "Cy Probe"]


def works(dice):
    chosen = dice.sample(range(1, 9), 3)
    return as_bytes([work(n, authorships=[authorship(dice.choice(NAMES), n % 3 + 1)]) for n in chosen])


def entries(dice):
    twice = entry("twin", title="The same entry in several files", year=2001, doi="n/a")
    fields = f"title = {{Paper {dice.randrange(9)}}}, author = {{{dice.choice(NAMES)}}}"
    return f"{twice}@article{{a, {fields}, journal = tests}}\n@inproceedings{{b, {fields}, crossref = {{p}}}}".encode()


CONTENTS = {
    "works.jsonl": works,
    "packed.gz": lambda dice: gzip.compress(works(dice)),
    "authors.json": lambda dice: as_bytes(
        {"id": f"https://openalex.org/A{dice.randrange(1, 4)}", "display_name": "Ada Test", "orcid": ORCID_1}
    ),
    "one.bib": entries,
    "two.bib": entries,
    "macros.bib": lambda dice: f'@string{{tests = "Journal of Tests {dice.randrange(9)}"}}'.encode(),
    "parent.bib": lambda dice: entry("p", "proceedings", title="Meeting", year=dice.randrange(1990, 1999)).encode(),
    "table.csv": lambda dice: f"Title,Authors,Year\nÉtude {dice.randrange(9)},Bo Trial,2020\n".encode("utf-16"),
}


class Project:
    """One folder of inputs, from which a build with the cache and one without each keep their own output."""

    def __init__(self, dice):
        self.dice, self.inputs, self.labels, self.options = dice, [], {}, {"corrections": "corrections.csv"}
        Path("corrections.csv").write_text("verdict,left,right,field,value\n")
        Path("base.bib").write_text(entry("base", title="Always there", doi="10.1000/base"))
        for _ in CONTENTS:
            self.add()

    def add(self):
        if absent := [name for name in CONTENTS if not Path(name).exists()]:
            Path(name := self.dice.choice(absent)).write_bytes(CONTENTS[name](self.dice))
            self.inputs.insert(self.dice.randint(0, len(self.inputs)), name)

    def remove(self):
        Path(self.inputs.pop(self.dice.randrange(len(self.inputs)))).unlink()

    def edit(self):
        """The file keeps its time, and often its size."""
        before = (path := Path(self.dice.choice(self.inputs))).stat()
        path.write_bytes(CONTENTS[path.name.lstrip("_")](self.dice))
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))

    def rename(self):
        if not Path(new := "_" + self.inputs[place := self.dice.randrange(len(self.inputs))]).exists():
            os.rename(self.inputs[place], new)
            self.inputs[place] = new

    def reorder(self):
        self.dice.shuffle(self.inputs)

    def relabel(self):
        self.labels = {self.dice.choice("XY"): "base.bib"}

    def choose_options(self):
        name = self.dice.choice(["full", "abstracts", "no_decisions"])
        self.options[name] = not self.options.get(name, name == "abstracts")
        self.options["corrections"] = None if self.options.get("no_decisions") else "corrections.csv"

    def correct(self):
        rows = [f"set,10.1000/base,,year,{self.dice.randrange(2000, 2009)}", "omit,openalex:W2,,,"]
        Path("corrections.csv").write_text("\n".join(["verdict,left,right,field,value", *self.dice.sample(rows, 1)]))

    def type_a_verdict(self):
        left, right = self.dice.sample(range(1, 9), 2)
        for folder in "cached", "plain":
            with open(f"{folder}/graph.candidates.csv", "a") as file:
                file.write(f"same,openalex:W{left},,openalex:W{right}\r\n")

    def damage_the_cache(self):
        paths = sorted(Path("cache").rglob("*"))
        for path in self.dice.sample(paths, len(paths) // 8):
            if path.is_dir():
                shutil.rmtree(path, ignore_errors=True)
            elif path.is_file():
                content = bytearray(path.read_bytes() or b"x")
                content[self.dice.randrange(len(content))] ^= 1
                path.write_bytes(self.dice.choice([content, content[: len(content) // 2], b""]))

    def build(self, folder, **options):
        """Both builds write to one path, since the report names it."""
        os.makedirs(folder, exist_ok=True)
        os.rename(folder, "out")
        report = kg.build(["base.bib", *self.inputs], "out/graph.ttl", labels=self.labels, **self.options, **options)
        os.rename("out", folder)
        written = {path.name: path.read_bytes() for path in Path(folder).iterdir() if path.suffix != ".parquet"}
        return (
            report.to_json(),
            written,
            sorted(duckdb.sql(f"FROM '{folder}/graph.evidence.parquet'").fetchall(), key=str),
        )


def test_each_rebuild_writes_what_a_build_without_the_cache_does(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    chunks_read, read = [], formats.read
    monkeypatch.setattr(formats, "read", lambda chunk, log: chunks_read.append(chunk) or read(chunk, log))
    project = Project(dice := random.Random(SEED))
    changes = [project.add, project.remove, project.edit, project.edit, project.rename, project.reorder]
    changes += [project.relabel, project.choose_options, project.correct, project.type_a_verdict]
    spared = 0
    for step, change in enumerate([lambda: None, *dice.sample([*changes, lambda: None], len(changes) + 1)]):
        change()
        if step % 3 == 2:
            project.damage_the_cache()
            project.edit()
        chunks_read.clear()
        cached, count = project.build("cached"), len(chunks_read)
        with monkeypatch.context() as patch:
            patch.setenv("XDG_CACHE_HOME", str(tmp_path / "unused"))  # or this build would remove the other's cache
            assert cached == project.build("plain", cache=False), f"step {step}: {change.__name__}"
        spared += len(chunks_read) - 2 * count
    assert spared > 20


@pytest.mark.parametrize(
    ("earlier", "kept"),
    [([None] * 3, 0), ([300, None, None, 900], 2), ([900, 300, 500, 700], 3), ([5, None, 6], 1), ([None, 0, 7, 7], 1)],
)
def test_parts_are_numbered_in_the_order_of_the_input(earlier, kept):
    earlier = [None if number is None else 10**8 + number for number in earlier]
    numbers = number_parts(earlier)
    assert numbers == sorted(set(numbers))
    assert sum(new == old for new, old in zip(numbers, earlier, strict=True)) == kept
