"""What only a full build says of a work."""

from collections.abc import Collection

from kg.model.records import Details
from kg.write.turtle import Blocks

_NO_DETAILS = Details({}, {}, [], None, None, None, (None, None))


def describe_details(out: Blocks, given: list[Details | None], base: str, work_ids: list[str]) -> None:
    def nodes(path: str, names: list[Collection[int]], class_name: str) -> Blocks:
        iris = [f"{base}{path}/{id_}-{name}" for id_, own in zip(work_ids, names, strict=True) for name in own]
        return Blocks(iris, class_name)

    details = [each or _NO_DETAILS for each in given]
    out.decimal("kg:listCharge", [each.list_charge for each in details])
    out.decimal("kg:paidCharge", [each.paid_charge for each in details])
    out.decimal("kg:citationPercentile", [each.percentile for each in details])
    out.decimal("kg:yearPercentileMin", [each.year_percentiles[0] for each in details])
    out.decimal("kg:yearPercentileMax", [each.year_percentiles[1] for each in details])

    scores = nodes("score", [range(1, len(each.scores) + 1) for each in details], "kg:Score")
    scores.link("kg:forSubject", [subject for each in details for subject in each.scores])
    scores.decimal("kg:score", [score for each in details for score in each.scores.values()])
    out.link_to("kg:hasScore", scores, [len(each.scores) for each in details])

    years = nodes("citations", [each.citations_by_year for each in details], "kg:YearlyCitations")
    years.integer("kg:inYear", [year for each in details for year in each.citations_by_year])
    years.integer("kg:citations", [count for each in details for count in each.citations_by_year.values()])
    out.link_to("kg:hasYearlyCitations", years, [len(each.citations_by_year) for each in details])

    found = [location for each in details for location in each.locations]
    locations = nodes("location", [range(1, len(each.locations) + 1) for each in details], "kg:Location")
    locations.link("kg:host", [each.host for each in found])
    locations.text("rdfs:label", [each.host_name for each in found])
    locations.text("kg:landingPage", [each.landing_page for each in found], "xsd:anyURI")
    locations.text("kg:pdfUrl", [each.pdf for each in found], "xsd:anyURI")
    locations.text("kg:manuscriptVersion", [each.version for each in found])
    locations.link("dcterms:license", [each.license for each in found])
    out.link_to("kg:hasLocation", locations, [len(each.locations) for each in details])
