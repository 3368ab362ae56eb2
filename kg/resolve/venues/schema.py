"""The tables of resolving venues, in the manner of `kg/resolve/schema.py`."""

DERIVED = {
    # series.py
    "series": "The id of one year's proceedings, with the IRI and title of their series.",
}
