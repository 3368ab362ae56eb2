"""Keywords as their authors write them."""

from kg.query.results import Engine
from kg.values.keyword_groups import keyword_key

_SPELLINGS = """SELECT ?keyword ?usual ?spelling {
    ?keyword kg:usualSpelling ?usual FILTER (?usual = UCASE(?usual))
    ?keyword kg:spelling ?spelling . ?work prism:keyword ?spelling
} GROUP BY ?keyword ?usual ?spelling ORDER BY COUNT(*) ?spelling"""


def authors_spellings(run: Engine) -> dict[str, str]:
    """For each keyword whose usual spelling is in capitals, the one that authors use most.

    Keywords Plus are all in capitals, and often outnumber the authors' own. A name that the user gave keeps its words.
    """
    return {
        str(row["keyword"]): str(row["spelling"])
        for row in run(_SPELLINGS)
        if keyword_key(str(row["spelling"])) == keyword_key(str(row["usual"]))
    }
