"""OpenAlex's columns. They were first named like `author_names`, then by their path in the JSON, and now by label."""

import re

_SOURCE = "primary_location_source"
_OTHER_NAMES = {
    "id": "work_id openalex_id",
    "publication_year": "year",
    "publication_date": "date",
    "cited_by_count": "citation_count",
    "is_retracted": "retracted",
    "referenced_works": "cites",
    "authorships_author_display_name": "author author_names",
    "authorships_author_id": "author_ids",
    "authorships_author_orcid": "orcid author_orcids",
    "corresponding_author_ids": "corresponding_author",
    "authorships_institutions_display_name": "institution",
    "authorships_institutions_id": "institution_ids",
    "authorships_institutions_ror": "ror_id",
    "funders_display_name": "funder",
    "funders_id": "funder_ids",
    "keywords_display_name": "keyword keywords_keyword",
    "open_access_is_oa": "is_oa open_access",
    "open_access_oa_status": "oa_status open_access_status",
    "open_access_oa_url": "oa_url",
    "biblio_volume": "volume",
    "biblio_issue": "issue",
    "biblio_first_page": "first_page",
    "biblio_last_page": "last_page",
    "ids_mag": "mag",
    "ids_pmid": "pmid",
    "ids_pmcid": "pmcid",
    f"{_SOURCE}_id": "source_ids primary_location_id",
    f"{_SOURCE}_display_name": "source primary_location_display_name",
    f"{_SOURCE}_type": "source_type primary_location_type",
    f"{_SOURCE}_issn": "issn primary_location_issns",
    f"{_SOURCE}_issn_l": "primary_location_issn_l",
    f"{_SOURCE}_host_organization_name": "primary_location_host_organization",
}
_NAMES = {written: name for name, others in _OTHER_NAMES.items() for written in others.split()}
_ONLY_OPENALEX = re.compile(r"authorships_|primary_location_|open_access_(?:is_oa|oa_status)|work_id$")
_DEFAULT_COLUMNS = frozenset(["title", "author", "year", "citation_count", "open_access"])


def with_own_headings(headings: tuple[str, ...]) -> tuple[str, ...]:
    """Each column's JSON path with underscores, if only OpenAlex has such headings."""
    is_own = _DEFAULT_COLUMNS.issubset(headings) or any(map(_ONLY_OPENALEX.match, headings))
    return _paths(headings) if is_own else ()


def with_id_and_date(headings: tuple[str, ...]) -> tuple[str, ...]:
    paths = _paths(headings)
    return paths if "id" in paths and not {"publication_year", "publication_date"}.isdisjoint(headings) else ()


def _paths(headings: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(name if _NAMES.get(name) in headings else _NAMES.get(name, name) for name in headings)
