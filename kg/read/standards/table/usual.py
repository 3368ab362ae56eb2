"""The headings and types that tables usually have, whoever made them."""

from kg.errors import InputError
from kg.model.records import Kind
from kg.read.fields.kinds import CROSSREF_KINDS
from kg.read.syntax.tables.headers import heading_key

_SOURCE = "Source, Quelle, Fuente, Fonte"
# English first, then German, French, Spanish, Portuguese, Italian, Dutch, Russian, Chinese and Japanese.
# Notes and verdicts are their owner's, so no such heading is here.
_HEADINGS = {
    "title": "Title, Article title, Paper title, Document title, Item title, Study title, Primary title, Titles,"
    " Title of paper, Title of the paper, Title of article, Title of the article, dc.title, Titel, Titre, Título,"
    " Titulo, Titolo, Название, Заглавие, 题名, 标题, 篇名, タイトル",
    "authors": "Authors, Author, Author(s), Author names, Author name, Author list, Creators, Creator, dc.creator,"
    " dc.contributor.author, Autor, Autoren, Autor(en), Auteur, Auteurs, Auteur(s), Autores, Autor(es), Autori,"
    " Autore, Авторы, Автор, 作者, 著者",
    "editors": "Editors, Editor, Editor(s), Herausgeber",
    "affiliations": "Affiliations, Affiliation, Author affiliations, Author affiliation",
    "publication_year": "Year, Publication year, Year of publication, Published year, Year published, Pub year,"
    " PubYear, PublicationYear, Jahr, Erscheinungsjahr, Année, Annee, Año, Ano, Anno, Jaar, Год,"
    " 年, 年份, 出版年",
    "publication_date": "Publication date, Date of publication, Date published, Published, Published date, Pub date,"
    " PublicationDate, dc.date.issued, Date, Datum, Fecha, 发表时间",
    "month": "Month",
    "venue": "Journal, Journal title, Journal name, Source title, Publication title, Publication name, Venue,"
    " Container title, Journal/Conference, Journal/Book, Secondary title, Periodical, Publication, Booktitle,"
    " Book title, Conference, Proceedings title, Zeitschrift, Revue, Revista, Periódico, Rivista, Tijdschrift, Журнал,"
    " 期刊, 刊名, 文献来源, " + _SOURCE,
    "volume": "Volume, Vol., Band, Volumen, Том, 卷",
    "issue": "Issue, Issue number, Heft, 期",
    "pages": "Pages, Page range, Page numbers, Pagination, Seiten, Páginas, Paginas, Pagine, Страницы, 页码",
    "first_page": "First page, Start page, Page start",
    "last_page": "Last page, End page, Page end",
    "article_number": "Article number",
    "type": "Type, Document type, Publication type, Item type, Reference type, Type of reference, Entry type",
    "doi": "DOI, DOI link, DOI URL, Article DOI, dc.identifier.doi",
    "pmid": "PMID, PubMed ID",
    "pmcid": "PMCID, PMC ID",
    "arxiv": "arXiv, arXiv ID",
    "issn": "ISSN",
    "isbn": "ISBN",
    "urls": "URL, Link, URLs, Article URL, dc.identifier.uri",
    "publisher": "Publisher, dc.publisher, Verlag, Editora, Издательство",
    "place": "Place of publication, Place published",
    "abstract": "Abstract, Abstracts, dc.description.abstract, Zusammenfassung, Résumé, Resumen, Resumo, Аннотация,"
    " 摘要",
    "keywords": "Keywords, Author keywords, Key words, Keyword, dc.subject, Schlagwörter, Mots-clés, Palabras clave,"
    " Palavras-chave, Parole chiave, Trefwoorden, Ключевые слова, 关键词",
    "index_keywords": "Index keywords, Index terms, MeSH terms",
    "language": "Language, dc.language.iso, Sprache, Langue, Idioma, Lingua",
    "cited_by_count": "Times cited, Cited by, Citation count, CitationCount, Citations, Cites",
}
COLUMNS = {field: tuple(headings.split(", ")) for field, headings in _HEADINGS.items()}
SOURCE_HEADINGS = frozenset(map(heading_key, _SOURCE.split(", ")))
FIELDS = {heading_key(heading): field for field, headings in COLUMNS.items() for heading in headings}

_TYPES = {
    Kind.ABSTRACT: "abstract, conference abstract, meeting abstract",
    Kind.BOOK: "book, edited book, monograph",
    Kind.CHAPTER: "chapter, book chapter, book section, booksection, incollection, inbook, chap",
    Kind.CONFERENCE_PAPER: "conference paper, conferencepaper, conference, inproceedings, proceedings paper,"
    " proceedings article, conf, cpaper",
    Kind.DOCTORAL_THESIS: "phdthesis, phd thesis, doctoral thesis",
    Kind.EDITORIAL: "editorial",
    Kind.JOURNAL_ARTICLE: "article, journal article, journalarticle, journal, journal paper, research article,"
    " original article, article in press, jour",
    Kind.LETTER: "letter",
    Kind.MASTERS_THESIS: "mastersthesis, master's thesis",
    Kind.PATENT: "patent",
    Kind.PREPRINT: "preprint",
    Kind.REPORT: "report, techreport, technical report, working paper, rprt",
    Kind.REVIEW: "review, review article",
    Kind.THESIS: "thesis, dissertation, thes",
}
# Among Crossref's types, a "journal" is the periodical itself. In a table it is the type of a paper in one.
KINDS = CROSSREF_KINDS | {name: kind for kind, names in _TYPES.items() for name in names.split(", ")}

_OTHER_NAMES = {"year": "publication_year", "date": "publication_date", "url": "urls", "citations": "cited_by_count"}


def named_column(name: str, heading: str) -> tuple[str, str]:
    """The field that a user means by a word such as "year" or "journal", and the heading as it is compared."""
    field = name if name in COLUMNS else FIELDS.get(heading_key(name))
    if not field:
        known = ", ".join(map(field_name, COLUMNS))
        raise InputError(f"a column cannot be read as {name!r}; the fields are {known}")
    if not (key := heading_key(heading)):
        raise InputError(f"the column for {name} needs a heading with a letter or a digit")
    return field, key


def field_name(field: str) -> str:
    """What users call the field."""
    return next((name for name, each in _OTHER_NAMES.items() if each == field), field)
