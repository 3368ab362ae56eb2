"""Works that are only cited. They have terms of their own, so that no query for works, people or venues counts them."""

from kg.resolve.cited.schema import CitedWork
from kg.write.turtle import Blocks


def describe_cited_works(works: list[CitedWork]) -> Blocks:
    iris, labels, authors, years, titles, sources, volumes, pages = zip(*works, strict=True)
    out = Blocks(iris, "kg:CitedWork")
    out.text("rdfs:label", labels)
    out.text("kg:citedAuthor", authors)
    out.term("kg:citedYear", years)
    out.text("kg:citedTitle", titles)
    out.text("kg:citedSource", sources)
    out.text("kg:citedVolume", volumes)
    out.text("kg:citedPage", pages)
    return out
