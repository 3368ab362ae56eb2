"""Three real exports, read by a few plain lines that share nothing with bibkg's readers."""

import csv
import json
import re
from collections import Counter
from typing import NamedTuple

# What reading the files shows to be one person
SAME = {
    "Tosti, A.": "Tosti, Antonella",
    "Fan, Zhexiang": "Fan, Zhe-xiang",
    "Hu, Zhiqi": "Hu, Zhi-qi",
    "English, Robert, Jr.": "English, Robert S., Jr.",
}
NAMESAKES = {"Chen, Jian", "Li, Li"}  # each is on two works, at institutions in different cities
DELETED_WORK = "W4285719527"  # OpenAlex's placeholder


class Work(NamedTuple):
    key: str
    title: str
    year: int
    doi: str
    citations: int
    is_open: bool
    is_retracted: bool
    authors: set  # each by an id, or else by the name
    venues: set
    keywords: set
    index_keywords: set
    countries: set
    references: set  # each by an OpenAlex id or a DOI, or else by its text
    institutions: frozenset = frozenset()
    funders: frozenset = frozenset()
    concepts: frozenset = frozenset()
    topics: frozenset = frozenset()


def items(text):
    return {item.strip() for item in text.split(";")} - {""}


def keywords(spellings):
    """Without case, dashes and the plural. The name of a field in -ics is no plural."""
    ending = r"(?<=\w{3})(?<!metic)(?<!namic)(?:ies|y|e?s|e)$"
    return {re.sub(rf"[-–\s]|{ending}", "", each.lower()) for each in spellings}


def cited(line):
    found = re.search(r"\b10\.\d{4,}/[^\s,\]]+", line)
    return (found[0] if found else line).lower()


def scopus(path):
    csv.field_size_limit(1 << 30)
    with path.open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file):
            yield Work(
                row["EID"],
                row["Title"],
                int(row["Year"]),
                row["DOI"].lower(),
                int(row["Cited by"] or 0),
                bool(row["Open Access"]),
                row["Document Type"] == "Retracted",
                items(row["Author(s) ID"]),
                {row["Source title"]} - {""},
                keywords(items(row["Author Keywords"])),
                keywords(items(row["Index Keywords"])),
                {address.rpartition(", ")[2] for address in items(row["Affiliations"])},
                set(map(cited, items(row["References"]))),
            )


def web_of_science(path):
    for record in path.read_text("utf-8-sig").split("\nER\n")[:-1]:
        lines = {tag: text.split("\n   ") for tag, text in re.findall(r"^(\w\w) (.*(?:\n   .*)*)", record, re.M)}
        fields = {tag: " ".join(lines.get(tag, ())) for tag in ["UT", "TI", "DI", "DT", "SO", "DE", "ID"]}
        addresses = [re.sub(r"^\[.*?\] |\.$", "", line) for line in lines.get("C1", ())]
        yield Work(
            fields["UT"],
            fields["TI"],
            int(lines["PY"][0]),
            fields["DI"].lower(),
            int(lines["TC"][0]),
            "OA" in lines,
            "Retracted Publication" in fields["DT"],
            {(SAME.get(name, name), name in NAMESAKES and fields["UT"]) for name in lines["AF"] + lines.get("CA", [])},
            {fields["SO"]},
            keywords(items(fields["DE"])),
            keywords(items(fields["ID"])),
            {"HK" if ", Hong Kong" in each else re.sub(r".* (?=USA$)|.*, ", "", each) for each in addresses},
            set(map(cited, lines.get("CR", ()))),
        )


def openalex(path):
    for work in json.loads(path.read_text("utf-8"))["results"]:
        roles = work["authorships"]
        places = [place for role in roles for place in role["institutions"]]
        # OpenAlex may give one id to two of a work's authors. The second is then somebody else.
        names = {(role["author"]["id"], role["raw_author_name"]) for role in roles}
        ids = Counter(id_ for id_, _ in names)
        # Without an institution, its country is a guess: Guinea for Papua New Guinea, and Réunion beside France.
        guessed = {code for role in roles for code in role["countries"]} - {"GN", "RE"}
        key, source = work["id"].rpartition("/")[2], (work["primary_location"] or {}).get("source")
        yield Work(
            key,
            work["title"],
            work["publication_year"],
            (work["doi"] or "").removeprefix("https://doi.org/"),
            work["cited_by_count"],
            work["open_access"]["is_oa"],
            work["is_retracted"],
            {(id_, n and key) for id_, count in ids.items() for n in range(count)},
            {source["id"]} if source else set(),
            keywords(each["display_name"] for each in work["keywords"]),
            set(),
            guessed | {place["country_code"] for place in places} - {None},
            {each.rpartition("/")[2] for each in work["referenced_works"]} - {key, DELETED_WORK},
            {place["ror"] for place in places},
            {grant["funder"] for grant in work["grants"]},
            {
                (each["wikidata"].rpartition("/")[2], each["display_name"])
                for each in work["concepts"]
                if each["score"] >= 0.3
            },
            {each["id"] for each in work["topics"]},
        )
