"""The row that linking works on for one cited reference."""

import re
from functools import lru_cache

from kg.match.cited.fit import keys_of, plain_number
from kg.model.iris import digest
from kg.resolve.cited.schema import Reference
from kg.values.citations import parse_citation
from kg.values.identifiers import arxiv, doi_iri, tidy_doi
from kg.values.text import squash

_ACCESSION = re.compile(r"[a-z]{3,8}:[\w.-]+")
_ADDRESS = re.compile(r"https?://|www\.")
_COMPARED_LETTERS = 30


@lru_cache(1 << 15)
def reference_row(text: str) -> Reference:
    cited = parse_citation(text)
    dois = [tidy_doi(doi) for doi in cited.dois]
    doi = dois[0] if dois else ""
    identifiers = [f"doi:{each} iri:{doi_iri(each)}" for each in dois]
    identifiers += [f"pmid:{cited.pmid}"] * bool(cited.pmid) + [f"accession:{text}"] * bool(_ACCESSION.fullmatch(text))
    identifiers += [f"arxiv:{arxiv(doi)}"] * bool(arxiv(doi))
    keys, label = keys_of(cited), _without_address(cited.label)
    return Reference(
        reference=digest(text.encode()),
        label=label,
        doi_iri=doi and doi_iri(doi),
        identifiers=" ".join(identifiers),
        author=cited.author,
        year=cited.year,
        title=cited.title,
        letters=squash(cited.title or ("" if cited.volume else cited.source))[:_COMPARED_LETTERS],
        source=cited.source,
        volume=plain_number(cited.volume),
        page=plain_number(cited.page),
        page_key=keys.page_key,
        title_key=keys.title_key,
        volume_key=keys.volume_key,
        text_key="" if doi or any(keys) else cited.pmid or squash(cited.label),
    )


def _without_address(label: str) -> str:
    """Databases break long web addresses with spaces, after which a session id in one can no longer be told."""
    citation = _ADDRESS.split(label, maxsplit=1)[0].rstrip(" ,.")
    return citation if len(citation) >= _COMPARED_LETTERS else label.partition("?")[0]
