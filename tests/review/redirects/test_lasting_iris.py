"""Minted IRIs survive edits, and those that must change are redirected."""

import copy
import csv
import io
import random
import shutil
from pathlib import Path

import pytest
from explorer import serving
from samples import ORCID_1, as_bytes, authorship, entry, redirects, work

import kg

SALT = {"title": "Salt in harbour soils", "author": "Marsh, Ida and Reed, Olaf", "year": 2019, "journal": "Bay Notes"}
SALT |= {"publisher": "Quay Press", "volume": 4}
THINGS = "?x a ?class FILTER (?class IN (kg:Publication, foaf:Person, foaf:Organization, fabio:Journal))"


def column(pattern):
    return {str(row["x"]) for row in kg.open().query(f"SELECT DISTINCT ?x {{ {pattern} }}")}


@pytest.fixture
def rebuild(command):
    def run(*contents, options=()):
        for number, content in enumerate(contents):
            Path(f"{number}.txt").write_bytes(as_bytes(content))
        result = command("build", *(f"{number}.txt" for number in range(len(contents))), *options)
        assert result.exit_code == 0, result.output
        return result

    return run


def test_minted_iris_are_pinned(rebuild):
    """Users have published these. If this fails, every minted IRI changes, and the changelog must say so."""
    rebuild(entry(**SALT))
    assert column(THINGS) == {
        "urn:bibkg:work/9e68822a74adc2e67a9c",
        "urn:bibkg:person/c52988f45c1ada43e422",
        "urn:bibkg:person/f163b1294ffe1fd6958c",
        "urn:bibkg:venue/c6ce9e48878135f9684f",
        "urn:bibkg:organization/d3dca4653100b0beede4",
    }


@pytest.mark.parametrize("edit", [{"keywords": "read"}, {"abstract": "We dug."}, {"pages": "3--9"}, {"key": "other"}])
def test_edits_and_unrelated_records_change_no_iri(rebuild, edit):
    twin = "TY  - JOUR\nTI  - Salt in harbour soils\nAU  - Marsh, I.\nPY  - 2019\nJO  - Bay Notes\nER  - \n"
    rebuild(entry(**SALT), twin)
    before = column(THINGS)
    rebuild(entry(**SALT | edit) + entry("b", title="Gulls", author="Wei Li", year=2001, journal="Birds"), twin)
    assert (before <= column(THINGS), redirects()) == (True, {})


def test_an_old_iri_works_wherever_an_id_is_typed(rebuild, command):
    rebuild(entry(**SALT))
    (paper,), (ida,) = column("?x a kg:Publication"), column('?x foaf:name "Ida Marsh"')
    known = work(doi="10.1000/a", title=SALT["title"], publication_year=2019)
    known["authorships"] = [authorship("Ida Marsh", 1, ORCID_1), authorship("Olaf Reed", 2)]
    assert "redirected in output/graph.redirects.ttl" in rebuild(entry(**SALT), known).stderr
    assert (redirects()[paper], redirects()[ida]) == ("https://doi.org/10.1000/a", f"https://orcid.org/{ORCID_1}")
    assert "Olaf Reed" in command("query", "coauthors", f"author={ida}").stdout
    assert command("explain", paper).stdout.startswith("Work https://doi.org/10.1000/a")
    assert command("validate").exit_code == 0
    command("export", "graph", "-o", "all.jsonld")
    assert ida in Path("all.jsonld").read_text()
    with serving("output/graph.ttl") as site:
        assert "Ida Marsh</h1>" in site.get("/page", params={"id": ida}).text


@pytest.mark.parametrize("parted", "abc")
@pytest.mark.parametrize("of_people", [False, True])
def test_after_a_split_the_old_iri_goes_to_the_larger_part(rebuild, parted, of_people):
    changes = [{"title": f"Gulls of the {word} coast"} for word in ("rocky", "sandy", "frozen")]
    changes = changes if of_people else [{"journal": name, "pages": "3--9"} for name in ("Bay Notes", "Bay N.", "")]
    entries = "".join(entry(key, **SALT | change) for key, change in zip("abc", changes, strict=True))
    path = "/^pro:isDocumentContextFor" if of_people else ""
    holder = f'?x {"^pro:isHeldBy" * of_people}{path}{"/" * of_people}prov:wasDerivedFrom/dcterms:identifier "{{}}"'
    holder += ' ; foaf:name "Ida Marsh"' * of_people
    rebuild(entries)
    (old,) = column(holder.format("a"))
    at, stays = "1" * of_people, min(set("abc") - {parted})
    rows = "".join(f"different,{parted},{at},{key},{at}\n" for key in "abc" if key != parted)
    Path("output/graph.candidates.csv").write_text(f"verdict,left,left_author,right,right_author\n{rows}")
    rebuild(entries)
    assert {redirects().get(old, old)} == column(holder.format(stays)) != column(holder.format(parted))


def test_the_graph_is_a_function_of_the_input_alone(rebuild):
    rebuild(entry(**SALT | {"year": 2018}))
    rebuild(entry(**SALT))
    rebuild(entry(**SALT), options=["-o", "fresh/graph.ttl"])
    assert Path("output/graph.ttl").read_bytes() == Path("fresh/graph.ttl").read_bytes()
    assert len(redirects()) == 3 and not Path("fresh/graph.redirects.ttl").exists()


def test_a_removed_record_is_not_redirected_to_its_sibling(rebuild):
    parts = [entry(key, **SALT | {"title": f"Salt in harbour soils, part {key}"}) for key in "12"]
    rebuild(parts[0])
    (first,) = column("?x a kg:Publication")
    rebuild(parts[1])
    assert first not in redirects()


class Library:
    """Invented papers that are added, edited and enriched, with the truth about each."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.people = [f"{self.word()} {self.word()}" for _ in range(25)]
        self.journals = [(f"{self.word()} Review", f"{self.word()} Press") for _ in range(4)]
        self.papers, self.enriched = {}, set()

    def word(self):
        return "".join(self.rng.choice("bdfgklmnprstv") + self.rng.choice("aeiou") for _ in range(4)).title()

    def add(self):
        journal, publisher = self.rng.choice(self.journals)
        title, authors = " ".join(self.word() for _ in range(5)), self.rng.sample(self.people, 3)
        paper = {"title": title, "year": self.rng.randrange(2000, 2026), "journal": journal, "publisher": publisher}
        self.papers[f"k{len(self.papers)}"] = paper | {"author": authors}

    def edit(self):
        paper = self.papers[key := self.rng.choice(list(self.papers))]
        match self.rng.choice(["typo", "keywords", "author", "year", "doi", "enrich"]):
            case "typo" if key not in self.enriched:
                paper["title"] = paper["title"][:2] + self.rng.choice("xyz") + paper["title"][3:]
            case "author":
                paper["author"].insert(0, f"{self.word()} {self.word()}")
            case "year":
                paper["year"] += 1
            case "keywords":
                paper["keywords"] = self.word()
            case choice:
                paper["doi"] = f"10.1000/{key}"
                self.enriched |= {key} if choice == "enrich" else set()

    def files(self):
        def record(key):
            paper = self.papers[key]
            authors = [
                authorship(name, (name in self.people and 1 + self.people.index(name)) or None)
                for name in paper["author"]
            ]
            number = 1 + self.journals.index((paper["journal"], paper["publisher"]))
            source = {"id": f"S{number}", "display_name": paper["journal"], "type": "journal"}
            source |= {"host_organization": f"P{number}", "host_organization_name": paper["publisher"]}
            facts = {"doi": paper["doi"], "title": paper["title"], "primary_location": {"source": source}}
            return work(1 + int(key[1:]), authorships=authors, **facts)

        bibtex = "".join(
            entry(key, **each | {"author": " and ".join(each["author"])}) for key, each in self.papers.items()
        )
        return [bibtex, list(map(record, sorted(self.enriched)))] if self.enriched else [bibtex]


def what_each_iri_names():
    """For each IRI, the citation keys, or the keys and names, by which its thing is known."""
    rows = kg.open().query("""SELECT * {
        ?work prov:wasDerivedFrom [ kg:format "bibtex" ; dcterms:identifier ?key ]
        { ?work a kg:Publication BIND (?work AS ?x) BIND ("work" AS ?part) }
        UNION { ?work dcterms:creator ?x . ?x foaf:name ?part }
        UNION { ?work dcterms:isPartOf ?x BIND ("venue" AS ?part) }
        UNION { ?work dcterms:isPartOf?/dcterms:publisher ?x BIND ("publisher" AS ?part) } }""")
    named = {}
    for row in rows:
        named.setdefault(row["x"], set()).add((row["key"], row["part"]))
    return named


@pytest.mark.parametrize("seed", [1, 2])
def test_a_year_of_monthly_rebuilds(rebuild, seed):
    def publish():
        built = rebuild(*library.files())
        assert f"Verdicts applied: {len(apart)} of {len(apart)}" in built.stderr or not apart
        now, leads = what_each_iri_names(), redirects()
        assert not set(leads) & (set(leads.values()) | set(now))
        for iri, known_by in published.items():
            assert known_by & now[leads.get(iri, iri)], iri
        for name, one, other in apart:
            assert not any({(one, name), (other, name)} <= known_by for known_by in now.values()), name
        for iri, known_by in now.items():
            published.setdefault(iri, set()).update(known_by)
        return now

    library, published, apart = Library(seed), {}, []
    for month in range(12):
        for _ in range(8 if month == 0 else 3):
            library.add()
        for _ in range(8 if month else 0):
            library.edit()
        apart += part_one_person(library, publish())
        publish()
    assert len(redirects()) > 30


def test_the_graph_itself_will_do_where_the_file_of_identities_is_lost(rebuild):
    library = Library(3)
    for _ in range(20):
        library.add()
    outcomes = []
    for keeps_file in True, False:
        changed = copy.deepcopy(library)
        shutil.rmtree("output", ignore_errors=True)
        for _ in range(3):
            rebuild(*changed.files())
            outcomes.append(redirects())
            if not keeps_file:
                Path("output/graph.identities.parquet").write_bytes(b"damaged")
            for _ in range(15):
                changed.edit()
    assert outcomes[:3] == outcomes[3:] and len(outcomes[-1]) > 30


def part_one_person(library, named):
    """Writes the verdict `not` on two mentions that are one person now, by their positions alone."""
    known_by = library.rng.choice([sorted(each) for _, each in sorted(named.items()) if min(each)[1] in library.people])
    if len(known_by) < 2:
        known_by = max(
            (sorted(each) for each in named.values() if min(each)[1] in library.people),
            key=lambda each: (len(each), each),
        )
    (one, name), (other, _) = known_by[:2]
    at = [1 + library.papers[key]["author"].index(name) for key in (one, other)]
    text = io.StringIO()
    csv.writer(text).writerow(["not", one, at[0], other, at[1]])
    with open("output/graph.candidates.csv", "a", newline="") as file:
        file.write(text.getvalue())
    return [(name, one, other)]


def test_records_that_only_their_content_tells_apart(rebuild):
    """Their IRIs rest on the names of the filled fields, and not on the layout of `Record`."""

    def notes(host):
        return "".join(entry("c", "misc", title="Notes", url=f"https://{host}/{number}") for number in (1, 2))

    rebuild(notes("example.org"))
    assert column("?x a kg:Publication") == {
        "urn:bibkg:work/388d363800b5e70545d9",
        "urn:bibkg:work/430a033e15dc5189ad8e",
    }
    rebuild(notes("example.net"))
    assert set(redirects().values()) == column("?x a kg:Publication")
