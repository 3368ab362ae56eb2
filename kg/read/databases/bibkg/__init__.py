"""The lists that `kg export works` writes.

Their values are clean already, and their class and the parts of their names are stated. The standard readers would
guess at these again, so each syntax takes them as they stand, and leaves what a user has added to the standard reader.
"""

from kg.read.databases.bibkg import from_bibtex, from_ris, from_table
from kg.read.databases.producer import Producer

BIBKG = Producer(
    is_own_bibtex=from_bibtex.is_own,
    is_own_ris=from_ris.is_own,
    table=from_table.TABLE,
    from_bibtex=from_bibtex.read,
    from_ris=from_ris.read,
    is_clean=True,
)
PRODUCERS = [BIBKG]
