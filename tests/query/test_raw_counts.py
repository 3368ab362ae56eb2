"""Each saved query's figures equal a count from the raw file, for Scopus, Web of Science and OpenAlex.

A check gives the query's whole answer and the count. Things are compared by their figures, and works by their keys.
Scopus and Web of Science give organisations and cited works as text. A build matches those by their spelling, which
no plain count can follow, so the queries about them are checked on OpenAlex's ids.
"""

from collections import Counter
from itertools import combinations

import pytest
import raw_works

import kg
from kg.concepts import vocabulary
from kg.concepts.senses import doubtful_sense
from kg.query.saved import saved_names, saved_query

FILES = {
    "scopus": "exports/scopus-new/pair-2025.csv",
    "web_of_science": "exports/wos-plain/pair-2025.txt",
    "openalex": "openalex/containers/openalexPro/page_1.json",
}
GROUP = "GFM-O-Trial Investigators Grp"  # the one author that is no person
CHECKS = {}
EVERY_FILE, ONLY_OPENALEX = tuple(FILES), ("openalex",)


class Export:
    def __init__(self, works, graph):
        self.works, self.graph = works, graph
        records = graph.query("SELECT ?work ?key { ?work prov:wasDerivedFrom/dcterms:identifier ?key }")
        self.keys = {row["work"]: row["key"] for row in records}

    def ask(self, name, **given):
        whole = {"limit": 100_000} if "limit" in saved_query(name).parameters else {}
        return list(self.graph.query(name, **whole, **given))

    def figures(self, name, *columns, **given):
        rows = self.ask(name, **given)
        return sorted(tuple(self.keys[row[each]] if each == "work" else row[each] for each in columns) for row in rows)

    def having(self, kind):
        """The works of each thing of this kind."""
        found = {}
        for work in self.works:
            for thing in kind(work) if callable(kind) else getattr(work, kind):
                found.setdefault(thing, []).append(work)
        return found

    def busiest(self, ranking, column, kind):
        """The five things with the most works and those tied with them: their IRIs, and their raw works."""
        groups = sorted(self.having(kind).values(), key=len, reverse=True)
        least = max(len(groups[4]), 2)
        return [row[column] for row in self.ask(ranking) if row["works"] >= least], [
            works for works in groups if len(works) >= least
        ]

    def citing(self, cited):
        return [work for work in self.works if work.references & {cited.key, cited.doi}]


@pytest.fixture(scope="module")
def exports(corpus, tmp_path_factory):
    found = {}
    for name, file in FILES.items():
        kg.build([corpus / file], path := tmp_path_factory.mktemp(name) / "graph.ttl", jobs=1)
        found[name] = Export(list(getattr(raw_works, name)(corpus / file)), kg.open(path))
    return found


def check(name, files=EVERY_FILE):
    return lambda function: CHECKS.update({(name, file): function for file in files})


def sizes(groups):
    return sorted((len(works),) for works in groups.values())


def per_year(works):
    return sorted(Counter(work.year for work in works).items())


def listed(works):
    return sorted((work.key, work.year) for work in works)


def all_keywords(work):
    return work.keywords | work.index_keywords


def plain_concepts(work):
    """A build may leave out a concept as the wrong sense of a word, and the rankings leave out the generic ones."""
    return {qid for qid, name in work.concepts if is_plain(vocabulary.iri_of(qid), name)}


def is_plain(iri, name):
    item = vocabulary.item(iri)
    names = [name, *([item.name, *item.other_names.split("|")] if item else [])]
    return not (item and item.generic) and not any(doubtful_sense(each, iri) for each in names)


def ranking(name, kind, files=EVERY_FILE):
    check(name, files)(lambda export: (export.figures(name, "works"), sizes(export.having(kind))))


def of_the_busiest(name, columns, count, ranked_by, parameter, kind, files=EVERY_FILE):
    @check(name, files)
    def _(export):
        iris, groups = export.busiest(ranked_by, parameter, kind)
        answers = [export.figures(name, *columns, **{parameter: iri}) for iri in iris]
        return sorted(answers), sorted(map(count, groups))


def partners(kind):
    """The counts of the others on the works of one thing, whose own count is the highest."""
    return lambda works: sorted((n,) for n in Counter(each for work in works for each in kind(work)).values())[:-1]


ranking("top-authors", "authors")
ranking("venues", "venues")
ranking("countries", "countries")
ranking("country-collaborations", lambda work: combinations(sorted(work.countries), 2))
ranking("funders", "funders", ONLY_OPENALEX)
ranking("top-topics", "topics", ONLY_OPENALEX)
of_the_busiest("author-works", ["work", "year"], listed, "top-authors", "author", "authors")
of_the_busiest("coauthors", ["works"], partners(lambda work: work.authors), "top-authors", "author", "authors")
of_the_busiest("venue-works", ["work", "year"], listed, "venues", "venue", "venues")
of_the_busiest("keyword-trend", ["year", "works"], per_year, "top-keywords", "keyword", all_keywords)
of_the_busiest("topic-trend", ["year", "works"], per_year, "top-topics", "topic", "topics", ONLY_OPENALEX)


def busiest_concepts(export):
    return sorted(export.having(plain_concepts).items(), key=lambda item: -len(item[1]))[:5]


@check("concept-works", ONLY_OPENALEX)
def _(export):
    busiest = busiest_concepts(export)
    answers = [export.figures("concept-works", "work", "year", concept=qid) for qid, _ in busiest]
    return answers, [listed(works) for _, works in busiest]


@check("subclass-works", ONLY_OPENALEX)
def _(export):
    top = busiest_concepts(export)[0][0]
    plain = {vocabulary.iri_of(qid): works for qid, works in export.having(plain_concepts).items()}
    rows = [row for row in export.ask("subclass-works", concept=top) if row["how"] == "tagged"]
    found = {(export.keys[row["work"]], row["concept"]) for row in rows if row["concept"] in plain}
    return found, {(work.key, iri) for iri, works in plain.items() if top in with_ancestors(iri) for work in works}


def with_ancestors(iri):
    item = vocabulary.item(iri)
    return [iri.rpartition("/")[2], *(with_ancestors(vocabulary.iri_of(item.broader)) if item and item.broader else [])]


@check("concept-rollup", ONLY_OPENALEX)
def _(export):
    rows = export.ask("concept-rollup")[:3]
    below = [{each["work"] for each in export.ask("subclass-works", concept=row["concept"])} for row in rows]
    return [row["works"] for row in rows], [*map(len, below)]


@check("summary")
def _(export):
    counts = {
        "publications": len(export.works),
        "publications with a DOI": sum(bool(work.doi) for work in export.works),
        "people": sum(GROUP not in author for author in export.having("authors")),
        "venues": len(export.having("venues")),
        "distinct records": len(export.works),
    }
    return {thing: count for thing, count in export.figures("summary", "thing", "count") if thing in counts}, counts


@check("link-coverage")
def _(export):
    things = dict(export.figures("link-coverage", "kind", "things"))
    return things["works"], len(export.works)


@check("works-per-year")
def _(export):
    return export.figures("works-per-year", "year", "works"), per_year(export.works)


@check("open-access")
def _(export):
    found = Counter(work.year for work in export.works if work.is_open)
    counts = [(year, n, found[year], (200 * found[year] + n) // (2 * n)) for year, n in per_year(export.works)]
    return export.figures("open-access", "year", "works", "open", "percent"), counts


@check("most-cited")
def _(export):
    counts = sorted((work.key, work.citations) for work in export.works)
    return export.figures("most-cited", "work", "citations"), counts


@check("retractions")
def _(export):
    return export.figures("retractions", "work"), sorted((work.key,) for work in export.works if work.is_retracted)


@check("author-impact")
def _(export):
    counts = [sorted((work.citations for work in works), reverse=True) for works in export.having("authors").values()]
    figures = [(len(own), sum(own), sum(count >= rank for rank, count in enumerate(own, 1))) for own in counts]
    return export.figures("author-impact", "works", "citations", "hIndex"), sorted(figures)


@check("top-keywords")
def _(export):
    # As with concepts, some of OpenAlex's keywords with brackets are left out.
    rows = [row for row in export.ask("top-keywords") if "(" not in row["name"]]
    counts = [
        (len(works), sum(word in each.keywords for each in works), sum(word in each.index_keywords for each in works))
        for word, works in export.having(all_keywords).items()
        if "(" not in word
    ]
    return sorted((row["works"], row["fromAuthors"], row["fromDatabases"]) for row in rows), sorted(counts)


@check("curation")
def _(export):
    lacking = [export.keys[row["id"]] for row in export.ask("curation") if row["lacks"] == "DOI"]
    return sorted(lacking), sorted(work.key for work in export.works if not work.doi)


@check("search")
def _(export):
    found = [(work.key,) for work in export.works if " treatment" in f" {work.title.lower().replace('-', ' ')}"]
    return export.figures("search", "work", text="treatment"), sorted(found)


@check("work")
def _(export):
    def figures(key):
        rows = export.ask("work", work=key)
        values = {row["field"]: row["value"] for row in rows}
        return values["year"], values["citations"], len({row["id"] for row in rows if row["field"] == "author"})

    some = export.works[::10]
    return [figures(work.key) for work in some], [(work.year, work.citations, len(work.authors)) for work in some]


@check("top-concepts", ONLY_OPENALEX)
def _(export):
    counts = {qid: len(works) for qid, works in export.having(plain_concepts).items()}
    tagged = {row["concept"].rpartition("/")[2]: row["tagged"] for row in export.ask("top-concepts")}
    return {qid: tagged.get(qid) for qid in counts}, counts


@check("concept-cooccurrence", ONLY_OPENALEX)
def _(export):
    first, works = max(export.having(plain_concepts).items(), key=lambda item: len(item[1]))
    counts = Counter(qid for work in works for qid in plain_concepts(work) - {first})
    found = {
        row["concept"].rpartition("/")[2]: row["works"] for row in export.ask("concept-cooccurrence", concept=first)
    }
    return {qid: found.get(qid) for qid in counts}, counts


@check("institutions", ONLY_OPENALEX)
def _(export):
    # The answer also has the organisations that were found in addresses, where OpenAlex has none.
    listed = export.having("institutions")
    found = {iri: works for iri, works in export.figures("institutions", "institution", "works") if iri in listed}
    return found, {ror: len(works) for ror, works in listed.items()}


@check("collaborations", ONLY_OPENALEX)
def _(export):
    rows = export.figures("collaborations", "institution", "partner", "works", maxInstitutions=1000)
    pairs = export.having(lambda work: combinations(sorted(work.institutions), 2))
    listed = export.having("institutions")
    found = {(one, other): works for one, other, works in rows if one in listed and other in listed}
    return found, {pair: len(works) for pair, works in pairs.items()}


# Web of Science gives most references a DOI, which shows those among its own works.
@check("cited-by", ("web_of_science", "openalex"))
def _(export):
    cited = [work for work in export.works if export.citing(work)]
    answers = [export.figures("cited-by", "work", "year", work=work.key) for work in cited]
    here = dict(export.figures("most-cited", "work", "citationsHere"))
    counts = [listed(export.citing(work)) for work in cited]
    return (answers, [here[work.key] for work in cited]), (counts, list(map(len, counts)))


@check("references", ONLY_OPENALEX)
def _(export):
    some = export.works[::10]
    answers = [len(export.ask("references", work=work.key)) for work in some]
    total = dict(export.figures("summary", "thing", "count"))["citations"]
    return (answers, total), (
        [len(work.references) for work in some],
        sum(len(work.references) for work in export.works),
    )


@check("missing-references", ONLY_OPENALEX)
def _(export):
    missing = export.having(lambda work: work.references - set(export.keys.values()))
    return export.figures("missing-references", "citationsHere"), sizes(missing)


@check("co-cited", ONLY_OPENALEX)
def _(export):
    cited, works = max(export.having("references").items(), key=lambda item: len(item[1]))
    return export.figures("co-cited", "together", work=cited), partners(lambda work: work.references)(works)


@check("coupled-works", ONLY_OPENALEX)
def _(export):
    first = max(export.works, key=lambda work: len(work.references))
    shared = [(work.key, len(work.references & first.references)) for work in export.works if work is not first]
    answer = export.figures("coupled-works", "work", "sharedReferences", work=first.key)
    return answer, sorted(each for each in shared if each[1])


def spread(name, column, kind, files=EVERY_FILE):
    """For a query that counts the works with one thing of a kind, with two, and so on."""

    @check(name, files)
    def _(export):
        counts = Counter(len(getattr(work, kind)) for work in export.works if getattr(work, kind))
        return export.figures(name, column, "works"), sorted(counts.items())


spread("team-sizes", "authors", "authors")
spread("country-counts", "countries", "countries")
spread("reference-counts", "references", "references", ONLY_OPENALEX)


@check("completeness")
def _(export):
    fields = {"any": "key", "DOI": "doi", "venue": "venues", "country": "countries", "authors' keywords": "keywords"}
    found = dict(export.figures("completeness", "field", "works"))
    return [found[field] for field in fields], [
        sum(bool(getattr(work, kind)) for work in export.works) for kind in fields.values()
    ]


@check("work-types")
def _(export):
    return sum(row["works"] for row in export.ask("work-types")), len(export.works)


@check("databases")
def _(export):
    counts = len(export.works), len(export.works), sum(work.citations for work in export.works)
    return export.figures("databases", "works", "counted", "citations"), [counts]


@check("citations-per-year")
def _(export):
    years = export.having(lambda work: [work.year]).items()
    counts = sorted((year, len(works), sum(work.citations for work in works)) for year, works in years)
    return export.figures("citations-per-year", "year", "works", "citations"), counts


@check("author-shares")
def _(export):
    shares = [sum(1 / len(work.authors) for work in works) for works in export.having("authors").values()]
    return export.figures("author-shares", "fractional"), [pytest.approx((each,), abs=6e-4) for each in sorted(shares)]


@check("country-papers")
def _(export):
    groups = export.having("countries").values()
    counts = sorted((len(works), sum(len(work.countries) == 1 for work in works)) for works in groups)
    return export.figures("country-papers", "works", "single"), counts


@check("keywords-per-year", ("scopus", "web_of_science"))
def _(export):
    counts = [(year, n) for works in export.having("keywords").values() for year, n in per_year(works)]
    return export.figures("keywords-per-year", "year", "works"), sorted(counts)


@check("concepts-per-year", ONLY_OPENALEX)
def _(export):
    rows, busiest = export.ask("concepts-per-year"), busiest_concepts(export)[:1]
    found = [sorted((row["year"], row["works"]) for row in rows if row["concept"].endswith(qid)) for qid, _ in busiest]
    return found, [per_year(works) for _, works in busiest]


@check("top-references", ONLY_OPENALEX)
def _(export):
    return export.figures("top-references", "citationsHere"), sizes(export.having("references"))


# OpenAlex describes a cited work only if the file holds it. The report's tests count references in text.
def held_and_cited(export):
    return [work for work in export.works for _ in export.citing(work)]


@check("references-per-year", ONLY_OPENALEX)
def _(export):
    found = [(row["year"], row["citationsHere"]) for row in export.ask("references-per-year") if row["year"]]
    return found, per_year(held_and_cited(export))


@check("cited-sources", ONLY_OPENALEX)
def _(export):
    counts = Counter(venue for work in held_and_cited(export) for venue in work.venues)
    return export.figures("cited-sources", "citationsHere"), sorted((n,) for n in counts.values())


@check("cited-authors", ONLY_OPENALEX)
def _(export):
    cited = [work for work in held_and_cited(export) if work.authors]
    return sum(row["citationsHere"] for row in export.ask("cited-authors")), len(cited)


@pytest.mark.parametrize(("name", "file"), CHECKS)
def test_the_figures_equal_a_count_from_the_raw_file(exports, name, file):
    answer, counted = CHECKS[name, file](exports[file])
    assert answer == counted
    assert counted or name == "retractions"


def test_only_the_query_that_asks_wikidata_has_no_check():
    assert set(saved_names()) - {name for name, _ in CHECKS} == {"related-concepts"}
