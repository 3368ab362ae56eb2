"""The styles that give a title. Each is told by where its year stands."""

import re

from kg.values.citations.authors import take_authors
from kg.values.citations.citation import YEAR, Citation

_YEAR_AT_THE_END = re.compile(rf"(?:^|, )\(({YEAR})\)$")
_YEAR_IN_BRACKETS = re.compile(rf"(?:^|(?<=[ .]))\(({YEAR})[a-z]?\)[.:]?")
_YEAR_BEFORE_VOLUME = re.compile(
    rf"\.? ({YEAR})(?: [A-Za-z][\w -]{{2,12}})?; ?(\d+)[^:;]{{0,25}}(?:: ?([A-Za-z]{{0,2}}\d+))?"
)
_ANY_YEAR = re.compile(rf"(?<![\w./:-]){YEAR}(?![\w/-]|\.\d)")
_YEAR_IN_FRONT = re.compile(rf"{YEAR}[a-z]?[.,:] ")

# Databases break long addresses with spaces, so one runs on to the next comma.
_ADDRESS = re.compile(r"(?:https?://|www\.|\b(?:DOI|doi|PMID)\b[: ]).*?(?=, |$)")
_PAGES = re.compile(r"\bpp?\. ?([A-Za-z]{0,3}\d[A-Za-z\d]*)")
# A volume or an issue that stands between commas: "12", "12 (3)", "vol. 12", "3-4", "SUPPL. 1"
_NUMBER = re.compile(r"(?:[Vv]ol(?:ume|\.)? ?)?(?:[A-Z]{1,4}-)?(\d{1,6}[A-Z]?)(?: \((\d+)\)\.?|[ (;–-].{0,12}|\.)?")
_ISSUE = re.compile(r"(?:suppl|pt|part|no|spec|issue)\b.{0,14}|[A-Z]{1,2}\d{1,3}", re.I)
_PART_OF_A_BOOK = re.compile(r"(?:Vol(?:ume|\.)?|Part) (?:\d{1,2}|[IVX]{1,4})\b")
# As publishers print it: "8(2), 300-304", "8: 300", "vol. 8, no. 2, pp. 300-304"
_PRINTED_PLACE = re.compile(
    rf"[ ,.]++(?!{YEAR}, \d+[,:] ?\d)"
    r"(?:[Vv]ol\.? ?)?(\d{1,4}) ?(?:\([^()]{1,12}\)|, [Nn]o\. ?[\d–-]++)? ?[,:] ?(?:pp?\. ?)?([A-Za-z]?\d++)"
    r"(?: ?[–-]++ ?\w++)?(?![\w:])(?! [a-z]{3})"
)
_REMARKS = re.compile(r"(?:^|(?<=[.,])) , ")  # Scopus sets off the publisher and the like by an empty part.
_QUOTED = re.compile(r'["“‘](.{10,}?)[,.]?["”’][,.]? (?:[Ii]n:? )?(.*)')
_SENTENCE_END = re.compile(r"(?<=[^\W_]{2}|\w[)\]])[.?!] (?:In:? )?")
_AROUND = ' ,.;:"“”'


def in_any_style(text: str) -> Citation:
    cited = Citation()
    if year := _YEAR_AT_THE_END.search(text, max(len(text) - 8, 0)):
        cited.year = year[1]
        _between_commas(cited, take_authors(cited, text[: year.start()]))
    elif year := _YEAR_IN_BRACKETS.search(text):
        cited.year = year[1]
        _around_the_year(cited, take_authors(cited, text[: year.start()]), _without_addresses(text[year.end() :]))
    elif place := _YEAR_BEFORE_VOLUME.search(text):
        # The usual style in medicine: "Reed IS, Solomon G. Polynomial codes. J Soc Math. 1960 Jun;8(2):300-4."
        cited.year, cited.volume, cited.page = place[1], place[2], place[3] or ""
        _title_and_source(cited, take_authors(cited, text[: place.start()]))
    else:
        _unmarked(cited, take_authors(cited, _without_addresses(text)))
    cited.title, cited.source = cited.title.strip(_AROUND), cited.source.strip(_AROUND)
    return cited


def _without_addresses(text: str) -> str:
    has_one = "://" in text or "www." in text or "10." in text or "PMID" in text
    return _ADDRESS.sub("", text).rstrip(" ,") if has_one else text


def _between_commas(cited: Citation, text: str) -> None:
    """Scopus since 2023: "Reed I.S., Solomon G., Polynomial codes, J Soc Math, 8, 2, pp. 300-304, (1960)"."""
    parts = _without_addresses(text).split(", ")
    if page := _PAGES.match(parts[-1]):
        cited.page = page[1]
        parts.pop()
    if len(parts) > 2 and _ISSUE.fullmatch(parts[-1]):
        parts.pop()
    while len(parts) > 1 and (number := _NUMBER.fullmatch(parts[-1])):
        cited.volume, cited.issue = number[1], cited.volume
        parts.pop()
    starts = [at for at, part in enumerate(parts) if at and not _goes_on(part)]
    # With a volume there must be a source.
    if cited.volume and parts and not parts[-1].startswith("and "):
        starts.append(len(parts) - 1)
    start = starts[-1] if starts else len(parts)
    cited.title, cited.source = ", ".join(parts[:start]), ", ".join(parts[start:])


def _goes_on(part: str) -> bool:
    """A comma lies within a title or a source if a word in lower case follows it, or "Volume 2: The use of mud"."""
    return part.partition(" ")[0].islower() or bool(_PART_OF_A_BOOK.match(part))


def _around_the_year(cited: Citation, before: str, after: str) -> None:
    """Scopus until 2023: "Reed, I.S., Polynomial codes (1960) J Soc Math, 8 (2), pp. 300-304". Also APA and Nature."""
    # Nature puts the year after the pages, and Elsevier between the volume and the pages.
    page, is_amid_the_place = _PAGES.search(after), not after.strip(_AROUND) or after[1:2].isdigit()
    if is_amid_the_place and not page and _take_printed_place(cited, f"{before.rstrip()},{after}"):
        return
    if not before and not page and ", , " not in after and _take_printed_place(cited, after.strip(" ,")):
        return
    place, *remarks = _REMARKS.split(after, maxsplit=1)
    parts = place.strip(" ,").split(", ")
    end = next((at for at, part in enumerate(parts) if _NUMBER.fullmatch(part) or _PAGES.match(part)), len(parts))
    if end < len(parts) and (number := _NUMBER.fullmatch(parts[end])):
        cited.volume, cited.issue = number[1], number[2] or ""
    cited.page = page[1] if page else ""
    if before:
        # What follows the year after a comma is the publisher.
        cited.title, cited.source = before, "" if after.startswith(",") else ", ".join(parts[:end])
    else:
        _title_and_source(cited, ", ".join(parts[:end]) or "".join(remarks).strip(" ,"))


def _unmarked(cited: Citation, text: str) -> None:
    """A reference as its author printed it, with a year that nothing sets off, or with none."""
    if year := _YEAR_IN_FRONT.match(text):
        cited.year, text = year[0][:4], text[year.end() :]
    elif years := _ANY_YEAR.findall(text):
        cited.year = years[-1]
    if not _take_printed_place(cited, text):
        if cited.author and ", " in text and ". " not in text.replace("pp. ", "") and text[0] not in '"“':
            _between_commas(cited, text)
        else:
            _title_and_source(cited, text)
            cited.title, cited.source = (cited.title, cited.source) if cited.title else (cited.source, "")


def _take_printed_place(cited: Citation, text: str) -> bool:
    places = [place for place in _PRINTED_PLACE.finditer(text) if place[2] != cited.year]
    if places:
        cited.volume, cited.page = places[-1].groups()
        names = text[: places[-1].start()].removesuffix(cited.year)
        title, _, source = names.rstrip(", ").rpartition(", ")
        if title.count(" ") > 2 and ". " not in title and _is_abbreviated(source):
            cited.title, cited.source = title, source
        else:
            _title_and_source(cited, names)
    return bool(places)


def _title_and_source(cited: Citation, text: str) -> None:
    """The title stands in quotation marks, or is the first sentence. An abbreviated source may stand alone."""
    if quoted := _QUOTED.match(text):
        cited.title, cited.source = quoted.groups()
    elif not _is_abbreviated(text) and len(sentences := _SENTENCE_END.split(text, maxsplit=1)) == 2:
        cited.title, cited.source = sentences
    else:
        cited.source = text


def _is_abbreviated(text: str) -> bool:
    """True for "Phys. Rev. Lett." and "IEEE Trans. Magn.", in which the first full stop ends no title."""
    words = text.partition(". ")[0].split()
    return len(words) < 5 and not any(word.islower() for word in words)
