"""PubMed's XML. Its elements are given the tags that MEDLINE has for them, so that both formats are read alike."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from kg.model.problems import Log
from kg.model.records import Funding, Organization, Record
from kg.read.databases.producer import finish
from kg.read.databases.pubmed import PUBMED
from kg.read.databases.pubmed.record import RELATED_TAGS, to_draft
from kg.read.fields import checked
from kg.read.syntax.tagged import Field, Fields
from kg.read.syntax.xml import content, text, texts
from kg.values import identifiers
from kg.values.text import plain

# Paths from an Article or a BookDocument
_TAGS = {
    "ArticleTitle": "TI",
    "VernacularTitle": "TT",
    "Language": "LA",
    "PublicationTypeList/PublicationType": "PT",
    "PublicationType": "PT",
    "Abstract/CopyrightInformation": "CI",
    "Journal/Title": "JT",
    "Journal/JournalIssue/Volume": "VI",
    "Journal/JournalIssue/Issue": "IP",
    "Book/BookTitle": "BTI",
    "Book/CollectionTitle": "CTI",
    "Book/Volume": "VI",
    "Book/Edition": "EN",
    "Book/Isbn": "ISBN",
    "Book/Publisher/PublisherName": "PB",
    "Book/Publisher/PublisherLocation": "PL",
}
_LEFT_OUT = ("ChemicalList", "CoiStatement", "DataBankList", "InvestigatorList", "PersonalNameSubjectList")


def to_record(element: Element, log: Log) -> Record | None:
    citation = _first(element, "MedlineCitation", "BookDocument")
    document = _first(citation, "Article", ".")
    fields = [
        *((tag, value) for path, tag in _TAGS.items() for value in texts(document, path)),
        *_identifiers(element, citation, document),
        *_publication(citation, document),
        *_people(document),
        *_content(citation, document),
    ]
    record = finish(to_draft(Fields(fields), log), PUBMED, log)
    if not checked.names_a_work(record, log):
        return None
    record.format = "pubmed-xml"
    record.funding = tuple(dict.fromkeys(_grants(document)))
    _add_references(element, record)
    log.unmapped.update({part.tag for part in (*citation, *document) if part.tag in _LEFT_OUT})
    return record


def _first(element: Element, *paths: str) -> Element:
    return next((found for path in paths for found in element.iterfind(path)), Element(""))


def _identifiers(element: Element, citation: Element, document: Element) -> Iterator[Field]:
    yield "PMID", text(citation, "PMID")
    # A reference has a list of ids too, a level further down.
    yield "PMC", text(element, "*/ArticleIdList/ArticleId[@IdType='pmc']")
    if doi := text(element, "*/ArticleIdList/ArticleId[@IdType='doi']"):
        yield "AID", f"{doi} [doi]"
    is_whole_book = document.find("ArticleTitle") is None
    for location in document.iterfind("Book/ELocationID" if is_whole_book else "ELocationID"):
        if location.get("ValidYN") != "N":
            yield "LID", f"{content(location)} [{location.get('EIdType')}]"
    for other in citation.iterfind("CommentsCorrectionsList/CommentsCorrections"):
        if tag := RELATED_TAGS.get(other.get("RefType", "")):
            yield tag, text(other, "RefSource", "PMID")


def _publication(citation: Element, document: Element) -> Iterator[Field]:
    date = _first(document, "Journal/JournalIssue/PubDate", "Book/PubDate")
    year, month, day = (text(date, part) for part in ("Year", "Month", "Day"))
    written = ("-" if month.isdecimal() else " ").join(filter(None, (year, month, day)))
    yield "DP", written or text(date, "MedlineDate")
    yield "LR", "".join(text(citation, f"DateRevised/{part}").zfill(2) for part in ("Year", "Month", "Day"))
    ends = texts(document, "Pagination/StartPage") + texts(document, "Pagination/EndPage")
    yield "PG", text(document, "Pagination/MedlinePgn") or "-".join(ends)
    yield "TA", text(citation, "MedlineJournalInfo/MedlineTA", "Article/Journal/ISOAbbreviation")
    for issn in document.iterfind("Journal/ISSN"):
        yield "IS", f"{content(issn)} ({issn.get('IssnType')})"
    for linking in texts(citation, "MedlineJournalInfo/ISSNLinking"):
        yield "IS", f"{linking} (Linking)"


def _people(document: Element) -> Iterator[Field]:
    lists = document.findall("AuthorList")
    # A book's authors wrote each chapter that names no others.
    lists += document.findall("Book/AuthorList[@Type='editors']" if lists else "Book/AuthorList")
    yield "AD", text(document, "Affiliation")  # the first author's, in files from before 2014
    for listed in lists:
        tag = "FED" if listed.get("Type") == "editors" else "FAU"
        for person in listed.iterfind("Author"):
            if person.get("ValidYN") != "N":
                yield from _person(person, tag)
        if listed.get("CompleteYN") == "N" and tag == "FAU":
            yield tag, "et al."


def _person(person: Element, tag: str) -> Iterator[Field]:
    if group := text(person, "CollectiveName"):
        yield "CN", group
    else:
        given = text(person, "ForeName", "FirstName") or " ".join(text(person, "Initials"))
        yield tag, f"{text(person, 'LastName')}, {given} {text(person, 'Suffix')}"
    for orcid in texts(person, "Identifier[@Source='ORCID']"):
        yield "AUID", f"ORCID: {orcid}"
    for address in texts(person, ".//Affiliation"):
        yield "AD", address


def _content(citation: Element, document: Element) -> Iterator[Field]:
    abstract = _first(document, "Abstract")
    sections = abstract.findall("AbstractText") or _first(citation, "OtherAbstract").findall("AbstractText")
    yield "AB", " ".join(map(_section, sections))
    for heading in texts(citation, "MeshHeadingList/MeshHeading/DescriptorName"):
        yield "MH", heading
    for listed in citation.iterfind("KeywordList"):
        yield "OTO", listed.get("Owner", "NLM")
        yield from (("OT", keyword) for keyword in texts(listed, "Keyword"))


def _section(section: Element) -> str:
    label = section.get("Label", "")
    return content(section) if label in ("", "UNLABELLED") else f"{label}: {content(section)}"


def _grants(document: Element) -> Iterator[Funding]:
    for grant in document.iterfind("GrantList/Grant"):
        if agency := plain(text(grant, "Agency")):
            yield Funding(Organization(agency), plain(text(grant, "GrantID")))


def _add_references(element: Element, record: Record) -> None:
    citations = []
    # Until 2018 references stood among the comments.
    for cited in element.findall(".//Reference") + element.findall(".//CommentsCorrections[@RefType='Cites']"):
        doi = identifiers.doi(text(cited, "ArticleIdList/ArticleId[@IdType='doi']"))
        pmid = identifiers.pmid(text(cited, "ArticleIdList/ArticleId[@IdType='pubmed']", "PMID"))
        parts = text(cited, "Citation", "RefSource"), pmid and f"PMID: {pmid}", doi and f"DOI {doi}"
        citations.append(plain(" ".join(parts)))
    record.citations = tuple(filter(None, citations))
