"""Keywords. Works keep their own spellings, and a keyword lists those that count as one."""

from kg.resolve.keywords import Keyword
from kg.write.turtle import Blocks


def describe_keywords(keywords: list[Keyword]) -> Blocks:
    out = Blocks([each.iri for each in keywords], "kg:Keyword")
    out.text("kg:keywordKey", [each.key for each in keywords])
    out.text("kg:usualSpelling", [each.name for each in keywords])
    out.texts("kg:spelling", [sorted(each.spellings) for each in keywords])
    return out
