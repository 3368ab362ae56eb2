"""Small inputs for the tests of corrections."""

import csv
import io

SALT = {"title": "Salt in the marshes of the north", "author": "Marsh, Ida and Tarvo, Enn", "year": 2020}
PEAT = {"title": "Peat under the old lake beds", "author": "Marsch, I.", "year": 2021}
JOURNAL = {"journal": "Marsh Letters", "volume": 3, "pages": "10--19"}
WORK = "?work a kg:Publication ;"
FENLAND = "Fenland Salt Institute, Tartu, Estonia"
BRASK = "Brask K., On the drying of old peat beds, Marsh Letters, 3, pp. 10-19, (1935)"
HOLM = "Holm T., Reeds and their uses in the far north, Reed Review, 8, pp. 1-9, (1950)"


def scopus(*papers):
    """Each paper is an address, a journal and its references."""
    text = io.StringIO()
    headings = "Authors,Title,Year,Source title,Affiliations,Authors with affiliations,References,Source,EID"
    rows = [
        (
            "Marsh I.",
            f"Study {number}",
            2020,
            journal,
            address,
            f"Marsh I., {address}",
            cited,
            "Scopus",
            f"2-s2.0-{number}",
        )
        for number, (address, journal, cited) in enumerate(papers, 1)
    ]
    csv.writer(text).writerows([headings.split(","), *rows])
    return text.getvalue()


def employers(collection):
    return collection.values("[] pro:relatesToOrganization ?x")
