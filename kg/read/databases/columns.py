"""Each exporter's columns, as data.

A heading is compared in lower case, with underscores between its words. "heading=field" gives a column the name that
`kg.read.standards.table` knows it by.
"""

from typing import NamedTuple


class Columns(NamedTuple):
    telling: frozenset[str]  # the headings that no other exporter has
    fields: dict[str, str]  # by heading


def _columns(telling: str, others: str) -> Columns:
    pairs = (column.partition("=") for column in f"{telling} {others}".split())
    return Columns(
        frozenset(column.partition("=")[0] for column in telling.split()),
        {heading: field or heading for heading, _, field in pairs},
    )


OWN_TABLE = "kg.read.databases.bibkg"
COLUMNS = {
    "kg.read.databases.scopus.from_table": _columns(
        """eid author_s_id art_no=article_number page_start=first_page page_end=last_page authors_with_affiliations
        index_keywords abbreviated_source_title=short_venue language_of_original_document=language publication_stage
        molecular_sequence_numbers chemicals_cas""",
        """authors author_full_names title year=publication_year source_title=venue volume issue page_count
        cited_by=cited_by_count doi link affiliations abstract author_keywords=keywords tradenames manufacturers
        funding_details funding_texts references correspondence_address editors publisher sponsors conference_name
        conference_date conference_location conference_code issn isbn coden pubmed_id=pmid document_type=type
        open_access access_type source""",
    ),
    "kg.read.databases.pubmed.from_table": _columns(
        "journal_book=venue nihms_id",
        "pmid title authors citation first_author publication_year create_date pmcid doi",
    ),
    "kg.read.databases.lens": _columns(
        "lens_id citing_works_count=cited_by_count citing_patents_count open_access_colour source_urls=urls",
        """title date_published=publication_date publication_year publication_type=type source_title=venue issns=issn
        publisher source_country author_s=authors abstract volume issue_number=issue start_page=first_page
        end_page=last_page fields_of_study keywords mesh_terms chemicals funding external_url pmid doi
        microsoft_academic_id pmcid references is_open_access open_access_license""",
    ),
    "kg.read.databases.ieee": _columns(
        """date_added_to_xplore ieee_terms inspec_controlled_terms inspec_non_controlled_terms
        article_citation_count=cited_by_count patent_citation_count document_identifier=type""",
        """document_title=title authors author_affiliations publication_title=venue publication_year volume issue
        start_page=first_page end_page=last_page abstract issn isbns=isbn doi funding_information=funding pdf_link
        author_keywords=keywords mesh_terms reference_count license online_date issue_date=publication_date
        meeting_date publisher""",
    ),
    "kg.read.databases.zotero": _columns(
        "abstract_note=abstract manual_tags=keywords automatic_tags=index_keywords file_attachments library_catalog",
        """key item_type=type publication_year author=authors title publication_title=venue isbn issn doi url=urls
        date=publication_date date_added date_modified access_date pages num_pages issue volume number_of_volumes
        journal_abbreviation=short_venue short_title series series_number series_title publisher place language rights
        type=genre archive extra notes editor=editors translator number edition conference_name version""",
    ),
    OWN_TABLE: _columns(
        "bibkg_iri",
        """title authors year=publication_year venue doi type sources abstract keywords index_terms=index_keywords
        date=publication_date volume issue first_page last_page article_number editors translators series edition
        publisher place language pmid pmcid arxiv isbn issn other_identifiers url=urls cited_by=cited_by_count
        retracted""",
    ),
}
