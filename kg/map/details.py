"""What only a full build says of a work."""

from kg.records import Details
from kg.write.turtle import Turtle


def describe_details(out: Turtle, details: Details, base: str, work_id: str) -> None:
    """Ends the work's own block, and describes the nodes that hang from it."""
    scores = {f"{base}score/{work_id}-{number}": entry for number, entry in enumerate(details.scores.items(), 1)}
    counts = {f"{base}citations/{work_id}-{year}": (year, count) for year, count in details.citations_by_year.items()}
    locations = {f"{base}location/{work_id}-{number}": entry for number, entry in enumerate(details.locations, 1)}
    out.decimal("kg:listCharge", details.list_charge)
    out.decimal("kg:paidCharge", details.paid_charge)
    out.decimal("kg:citationPercentile", details.percentile)
    out.decimal("kg:yearPercentileMin", details.year_percentiles[0])
    out.decimal("kg:yearPercentileMax", details.year_percentiles[1])
    out.links("kg:hasScore", scores)
    out.links("kg:hasYearlyCitations", counts)
    out.links("kg:hasLocation", locations)

    for iri, (subject, score) in scores.items():
        out.subject(iri, "kg:Score")
        out.link("kg:forSubject", subject)
        out.decimal("kg:score", score)
    for iri, (year, count) in counts.items():
        out.subject(iri, "kg:YearlyCitations")
        out.integer("kg:inYear", year)
        out.integer("kg:citations", count)
    for iri, location in locations.items():
        out.subject(iri, "kg:Location")
        out.link("kg:host", location.host)
        out.text("rdfs:label", location.host_name)
        out.texts("kg:landingPage", [location.landing_page], "xsd:anyURI")
        out.texts("kg:pdfUrl", [location.pdf], "xsd:anyURI")
        out.text("kg:manuscriptVersion", location.version)
        out.link("dcterms:license", location.license)
