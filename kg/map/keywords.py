"""Keywords. Works keep their own spellings, and a keyword lists those that count as one."""

from kg.map.things import Things
from kg.model.iris import mint
from kg.values.keyword_groups import group_keywords
from kg.write.turtle import Blocks


def describe_keywords(things: Things) -> Blocks:
    groups = group_keywords(things.mentioned.keywords)
    keys = sorted(groups)
    out = Blocks([mint(things.base, "keyword", key) for key in keys], "kg:Keyword")
    out.text("kg:keywordKey", keys)
    out.text("kg:usualSpelling", [groups[key][0] for key in keys])
    out.texts("kg:spelling", [sorted(groups[key]) for key in keys])
    return out
