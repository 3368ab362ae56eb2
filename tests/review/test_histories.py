"""Random histories of edits, verdicts, corrections, kills and rebuilds, checked against the truth after each build.

KG_HISTORIES=100:300 plays those seeds in place of the usual ones.
"""

import os
from collections import defaultdict
from pathlib import Path

import duckdb
import pyoxigraph as ox
import pytest
from changing_collection import INSTITUTES, Collection
from killing import killed_at
from samples import redirects

from kg.model.namespaces import PREFIXES
from kg.values.identifiers import orcid

OUTPUT = Path("output")
CANDIDATES, IDENTITIES = OUTPUT / "graph.candidates.csv", OUTPUT / "graph.identities.parquet"
HEADER = "verdict,left,left_author,right,right_author\n"
DOI = "https://doi.org/"
BUILDS = 14
SEEDS = os.environ.get("KG_HISTORIES")
HIDDEN_AUTHOR = 153  # Played without corrections, a verdict hides an author, who leaves the graph and later comes back.
USUAL_SEEDS = (0, 1, HIDDEN_AUTHOR)
CONCEPT = "Q26972"  # gene expression, which every abstract mentions
CORRECTIONS = Path("corrections.csv")
# For each kind of thing, the field that is corrected and the property that shows it
CORRECTED = {
    "paper": ("issue", "prism:issueIdentifier"),
    "person": ("orcid", "frapo:hasORCID"),
    "journal": ("name", "dcterms:title"),
    "publisher": ("name", "skos:prefLabel"),
}
THINGS = """SELECT * {
    ?work a kg:Publication ; prism:keyword ?record
    { ?work a kg:Publication BIND (?work AS ?x) BIND ("work" AS ?part) }
    UNION { ?work dcterms:isPartOf ?x BIND ("journal" AS ?part) }
    UNION { ?work dcterms:isPartOf?/dcterms:publisher ?x BIND ("publisher" AS ?part) }
    UNION { ?work pro:isDocumentContextFor ?role . ?role pro:isHeldBy ?x . ?x foaf:name ?name
        OPTIONAL { ?role kg:rawName ?printed } BIND (COALESCE(?printed, ?name) AS ?part) } }"""


class History:
    def __init__(self, seed, command):
        self.collection, self.command = Collection(seed), command
        self.rng = self.collection.rng
        self.verdicts = []  # each with its records, and its authors' names if it has any
        self.options = []
        self.corrections = {}  # by value: the property, and what its thing showed when the row was written
        self.denials = []  # what each work showed when its concept was taken from it
        self.joins = []  # a pattern that finds the thing ?x of a spelling, and two spellings that are one thing
        self.makes_corrections = seed != HIDDEN_AUTHOR
        CORRECTIONS.write_text("verdict,left,field,value,right\n")
        self.now = {}  # for each IRI in the graph: the true things that it stands for, each with a record that shows it
        self.published = defaultdict(set)  # the same for every IRI so far, without the records that were split off
        self.meant = defaultdict(set)  # every true thing that an IRI has stood for
        self.called_the_same = set()

    def build(self, is_killed):
        before = IDENTITIES.read_bytes() if is_killed else None
        with killed_at(self.rng.randrange(22) if is_killed else 1000, OUTPUT):
            built = self.command("build", *self.collection.save(), *self.options, "--corrections", CORRECTIONS)
            assert built.exit_code == 0, built.output
        assert self.command("sources").exit_code == 0
        if before == IDENTITIES.read_bytes():
            return
        self.options = []
        self.collection.changed.clear()
        self.now = self.read_graph()
        self.check_verdicts()
        self.check_redirects()
        self.check_corrections()
        self.check_denials_and_joins()
        if self.makes_corrections:
            self.correct_a_thing()
            self.rng.choice([self.deny_the_concept, self.join_keywords, self.join_institutes])()
        for _ in range(self.rng.randrange(3)):
            self.give_a_verdict()

    def read_graph(self):
        self.store, things = ox.Store(), defaultdict(set)
        self.store.load(path=OUTPUT / "graph.ttl")
        for row in self.store.query(THINGS, prefixes=PREFIXES):
            shown = things[row["x"].value]
            record, part = row["record"].value, row["part"].value
            if truth := self.collection.truth(record, part):
                shown.add((truth, record))
            elif part in ("journal", "publisher"):
                # Joined works show one of their journals, and it may be this record's.
                self.meant[row["x"].value].add((part, self.collection.records[record].paper.journal))
        return things

    def holder(self, record, part="work"):
        truth = self.collection.truth(record, part)
        return next((iri for iri, shown in self.now.items() if (truth, record) in shown), None)

    def check_verdicts(self):
        present = self.collection.present()
        omitted = {records[0] for verdict, records, _ in self.verdicts if verdict == "omit"}
        assert {record for shown in self.now.values() for _, record in shown} == present - omitted
        joined = set()
        for verdict, records, parts in self.verdicts:
            if verdict != "omit" and set(records) <= present - omitted:
                one, other = map(self.holder, records, parts)
                assert one and other and (one == other) == (verdict == "same"), (verdict, records, parts)
                if verdict == "same":
                    joined.add(frozenset(map(self.collection.truth, records, parts)))
        self.called_the_same |= joined
        for iri, shown in self.now.items():
            truths = frozenset(truth for truth, _ in shown)
            assert len(truths) < 2 or truths in joined, iri

    def check_redirects(self):
        leads = redirects(OUTPUT / "graph.redirects.ttl")
        # The truth is only known of works, people, journals and publishers.
        leads = {iri: target for iri, target in leads.items() if iri in self.meant}
        assert not set(leads) & {*leads.values(), *self.now}
        for iri, shown in self.now.items():
            self.published[iri] |= shown
            self.meant[iri] |= {truth for truth, _ in shown}
        for iri, target in leads.items():
            ours, theirs = self.meant[iri], self.meant[target]
            assert ours & theirs or any(ours & pair and theirs & pair for pair in self.called_the_same), (
                "false redirect",
                iri,
                target,
            )
            assert not (iri.startswith(DOI) and target.startswith(DOI)) or len(theirs) > 1, ("two DOIs", iri, target)
        for iri, shown in self.published.items():
            heirs = [each for each, theirs in self.now.items() if shown & theirs]
            # A DOI leads nowhere once it is corrected, or once a verdict has parted the records that claim it.
            is_dropped = iri.startswith(DOI) and any(
                each.startswith(DOI) or self.is_parted(record) for each in heirs for _, record in self.now[each]
            )
            if heirs and iri not in self.now and not is_dropped:
                assert leads.get(iri) in self.now, ("lost", iri, shown, leads.get(iri))
            for heir in heirs:
                if heir != leads.get(iri, iri):
                    shown -= self.now[heir]

    def check_corrections(self):
        """A value stays with its thing as long as one of that thing's records does, and never passes to another."""
        for value, (term, shown) in self.corrections.items():
            bearers = self.things(f"?x {term} '{value}'")
            truths = {truth for truth, _ in shown}
            assert all(truths & self.meant[iri] for iri in bearers), ("misplaced", value, bearers)
            if heirs := {iri for iri, theirs in self.now.items() if shown & theirs}:
                assert heirs & bearers, ("lost", value, shown)

    def correct_a_thing(self):
        """It is named by the IRI that it has now, which later edits will change."""
        collection = self.collection
        corrected = {truth for _, shown in self.corrections.values() for truth, _ in shown}
        iri = self.rng.choice(sorted(self.now))
        if not (shown := self.now[iri]) or any(truth in corrected or truth[0] not in CORRECTED for truth, _ in shown):
            return
        (kind, name), record = min(shown)
        # Two people or works that a verdict joins could each have a value.
        if name in collection.decided_people or (kind == "paper" and collection.records[record].paper.is_decided):
            return
        if kind == "person":
            collection.decided_people.add(name)
        elif kind == "paper":
            collection.records[record].paper.is_decided = True
        field, term = CORRECTED[kind]
        value = an_orcid(len(self.corrections)) if field == "orcid" else collection.words(2)
        self.corrections[value] = term, set(shown)
        self.add_correction(f"set,{iri},{field},{value}")

    def things(self, pattern):
        return {row[0].value for row in self.store.query(f"SELECT ?x {{ {pattern} }}", prefixes=PREFIXES)}

    def check_denials_and_joins(self):
        without = self.things("?x a kg:Publication") - self.things(f"?x kg:mentions wd:{CONCEPT}")
        denied = {truth for shown in self.denials for truth, _ in shown}
        assert all(denied & self.meant[iri] for iri in without), "misplaced"
        for shown in self.denials:
            assert {iri for iri, theirs in self.now.items() if shown & theirs} <= without, ("lost", shown)
        for pattern, spellings in self.joins:
            assert len(set().union(*(self.things(pattern.format(each)) for each in spellings))) <= 1, spellings

    def deny_the_concept(self):
        iri = self.rng.choice(sorted(self.things("?x a kg:Publication")))
        papers = {self.collection.records[record].paper for _, record in self.now[iri]}
        if not any(paper.is_decided for paper in papers):
            papers.pop().is_decided = True
            self.denials.append(set(self.now[iri]))
            self.add_correction(f"not,{iri},,,wd:{CONCEPT}")

    def join_keywords(self):
        self.join("?x kg:spelling '{}'", sorted(self.collection.records))

    def join_institutes(self):
        self.join("?r kg:rawAffiliation '{}, Tartu, Estonia' ; pro:relatesToOrganization ?x", INSTITUTES)

    def join(self, pattern, spellings):
        """The two are named by their present IRIs, of which a later join may retire either."""
        pair = self.rng.sample(spellings, 2)
        if len(iris := sorted(set().union(*(self.things(pattern.format(each)) for each in pair)))) == 2:
            self.joins.append((pattern, pair))
            self.add_correction(f"same,{iris[0]},,,{iris[1]}")

    def add_correction(self, row):
        with CORRECTIONS.open("a") as file:
            file.write(f"{row}\n")

    def is_parted(self, record):
        return any(verdict == "different" and record in records for verdict, records, _ in self.verdicts)

    def give_a_verdict(self):
        """Records are named as the last build named them. A paper or a person has one verdict at most."""
        collection, rng = self.collection, self.rng
        names = duckdb.sql(f"SELECT facts[1], other FROM '{OUTPUT}/graph.evidence.parquet' WHERE sort = 'record'")
        names = {collection.places[place]: name for place, name in names.fetchall()}
        free = sorted(record for record in names if not collection.records[record].paper.is_decided)
        if len(free) < 2:
            return
        one, other = rng.sample(free, 2)
        ours, theirs = (collection.records[each] for each in (one, other))
        copies = [each for each in free if each != one and self.holder(each) == self.holder(one)]
        parts, positions = ["work", "work"], ["", ""]
        match rng.choice(["omit", "omit", "copies", "works", "people"]):
            case "copies" if copies:
                verdict, other = "different", copies[0]
            case "works" if ours.paper is not theirs.paper:
                verdict = "same"
                # One list of authors would lose to the other.
                if {*ours.paper.authors, *theirs.paper.authors} & collection.decided_people:
                    return
                collection.decided_people |= {*ours.paper.authors, *theirs.paper.authors}
                ours.paper.is_joined = theirs.paper.is_joined = True
            case "people" if ours.paper is not theirs.paper:
                parts = [ours.paper.authors[-1], theirs.paper.authors[-1]]
                # Bare positions of unlike names are refused where another author's name would fit.
                is_doubtful = parts[0] != parts[1] and {*ours.paper.authors} & {*theirs.paper.authors}
                if is_doubtful or collection.decided_people & set(parts):
                    return
                collection.decided_people |= set(parts)
                verdict = "different" if parts[0] == parts[1] else "same"
                positions = [len(each.paper.authors) for each in (ours, theirs)]
            case _:
                verdict, other = "omit", None
        for record in filter(None, (one, other)):
            collection.records[record].paper.is_decided = True
        self.verdicts.append((verdict, [one, other], parts))
        self.write(f"{verdict},{names[one]},{positions[0]},{names.get(other, '')},{positions[1]}\n")

    def write(self, row):
        """Two colleagues' files have one base name."""
        file = CANDIDATES
        if not self.options and self.rng.random() < 0.4:
            file = Path(self.rng.choice(["ida", "olaf"]), "mine.csv")
            file.parent.mkdir(exist_ok=True)
            self.options = ["--decisions", file]
        with file.open("a", encoding="utf-8") as out:
            out.write(row if out.tell() else HEADER + row)


def an_orcid(number):
    return next(filter(None, (orcid(f"0000-0000-0001-{number:03}{check}") for check in "0123456789X")))


@pytest.mark.parametrize("seed", range(*map(int, SEEDS.split(":"))) if SEEDS else USUAL_SEEDS)
def test_a_random_history(command, seed):
    history = History(seed, command)
    for _ in range(10):
        history.collection.add_a_paper()
    for number in range(BUILDS):
        history.build(is_killed=number > 0 and history.rng.random() < 0.25)
        for _ in range(7):
            history.collection.change()
    assert history.verdicts and len(history.published) > len(history.now)
    assert (history.corrections and history.denials and history.joins) or not history.makes_corrections
