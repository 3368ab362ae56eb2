"""An invented collection that changes as a user's does, and that knows the truth about each of its records.

A record's only keyword is its name, which shows in the graph where the record has gone.
"""

import random
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from samples import entry

FILES = ("a.bib", "b.bib", "c.ris", "d.ris")
ISSNS = ("0028-0836", "0036-8075", "", "", "")

INSTITUTES = ("Fenland Salt Institute", "Mirewood University", "Tidewrack Hospital", "Gullhaven College")


@dataclass(eq=False)
class Paper:
    number: int
    title: str
    authors: list[str]
    year: int
    journal: int
    doi: str = ""
    abstract: str = ""
    misspells_its_journal: bool = False
    is_decided: bool = False
    is_joined: bool = False  # to another paper, by a verdict
    records: list["Record"] = field(default_factory=list)


@dataclass(eq=False)
class Record:
    paper: Paper
    name: str
    key: str
    file: str
    role: str  # "original", "copy" (which has no pages) or "preprint"
    is_deleted: bool = False


class Collection:
    def __init__(self, seed):
        self.rng, self.numbers = random.Random(seed), count(10)
        self.people = [self.words(2) for _ in range(30)]
        self.journals = [(f"{self.words(1)} Review", f"{self.words(1)} Press", issn) for issn in ISSNS]
        self.papers, self.records, self.places = [], {}, {}
        self.left_out, self.decided_people = set(), set()
        self.changed = set()  # the papers that have changed since the last build

    def words(self, number):
        def word():
            return "".join(self.rng.choice("bdfgklmnprstv") + self.rng.choice("aeiou") for _ in range(4)).title()

        return " ".join(word() for _ in range(number))

    def present(self):
        return {name for name, each in self.records.items() if not each.is_deleted and each.file not in self.left_out}

    def truth(self, name, part):
        """The thing that this part of the record is, or None where the record has no such part."""
        record = self.records[name]
        if part == "work":
            return "preprint" if record.role == "preprint" else "paper", record.paper.number
        if part in ("journal", "publisher"):
            # Joined works show only one of their journals.
            return None if record.role == "preprint" or record.paper.is_joined else (part, record.paper.journal)
        return ("person", part) if part in record.paper.authors else None

    def add_a_paper(self):
        rng = self.rng
        paper = Paper(next(self.numbers), self.words(5), rng.sample(self.people, 2), rng.randrange(2000, 2026), 0)
        paper.journal = rng.randrange(len(self.journals))
        self.papers.append(paper)
        for role in "original", *rng.sample(["copy", "preprint"], rng.randrange(3)):
            self.add_a_record(paper, role)

    def add_a_record(self, paper, role):
        name = f"r{next(self.numbers)}"
        self.records[name] = Record(
            paper, name, name, self.rng.choice(FILES[:2] if role == "preprint" else FILES), role
        )
        paper.records.append(self.records[name])

    def change(self):
        """A paper changes in one way between two builds, and not while one of its files is left out."""
        rng, paper = self.rng, self.rng.choice(self.papers)
        change = rng.choice(
            [
                "paper",
                "file",
                "typo",
                "author",
                "year",
                "doi",
                "journal",
                "spelling",
                "abstract",
                "key",
                "delete",
                "delete",
            ]
        )
        if change == "paper":
            return self.add_a_paper()
        if change == "file":
            file = rng.choice(FILES)
            papers = {each.paper for each in self.records.values() if each.file == file}
            if file in self.left_out or (len(self.left_out) < 2 and not papers & self.changed):
                self.left_out ^= {file}
                self.changed |= papers
            return
        if paper in self.changed or any(each.file in self.left_out for each in paper.records):
            return
        self.changed.add(paper)
        match change:
            case "typo":
                paper.title = paper.title[:2] + rng.choice("xyz") + paper.title[3:]
            case "author":
                paper.authors = [self.words(2), *paper.authors]
            case "year":
                paper.year += 1
            # A verdict rightly ends when its record gets another DOI.
            case "doi" if not (paper.doi and paper.is_decided):
                paper.doi = f"10.5555/{next(self.numbers)}"
            case "journal":
                paper.journal = rng.randrange(len(self.journals))
            case "spelling":
                paper.misspells_its_journal ^= True
            case "abstract":
                paper.abstract = self.words(9)
            case "key":
                rng.choice(paper.records).key = f"k{next(self.numbers)}"
            case "delete":
                rng.choice(paper.records).is_deleted = True

    def save(self):
        """Writes the files in a new order, and returns their names."""
        texts, self.places = dict.fromkeys(sorted(set(FILES) - self.left_out), ""), {}
        for name in self.rng.sample(present := sorted(self.present()), len(present)):
            record = self.records[name]
            self.places[f"{record.file}:{texts[record.file].count(chr(10)) + 1}"] = name
            texts[record.file] += self.text(record)
        for file, text in texts.items():
            Path(file).write_text(text)
        return [file for file, text in texts.items() if text]

    def text(self, record):
        paper = record.paper
        fields = {"title": paper.title, "author": " and ".join(paper.authors), "year": paper.year}
        fields |= {"keywords": record.name, "abstract": f"{paper.abstract} On gene expression.".lstrip()}
        if record.role == "preprint":
            return entry(record.key, "misc", **fields, eprint=f"2101.{paper.number:05}", archiveprefix="arXiv")
        journal, publisher, issn = self.journals[paper.journal]
        fields |= {"journal": journal.replace("Review", "Reveiw") if paper.misspells_its_journal else journal}
        fields |= {"publisher": publisher, "issn": issn, "doi": paper.doi}
        fields |= {"pages": paper.number if record.role == "original" else ""}
        if record.file.endswith(".bib"):
            return entry(record.key, **fields, affiliation=f"{INSTITUTES[paper.number % 4]}, Tartu, Estonia")
        tags = zip(
            ["TI", "PY", "KW", "AB", "JO", "PB", "SN", "DO", "SP"],
            [fields[name] for name in fields if name != "author"],
            strict=True,
        )
        lines = [("TY", "JOUR"), *(("AU", name) for name in paper.authors), *tags]
        return "".join(f"{tag}  - {value}\n" for tag, value in lines if value) + "ER  - \n"
