"""English that scholars of any field write, and that therefore says nothing of a work's subject."""

_MIN_TECHNICAL_LETTERS = 7


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


FUNCTION_WORDS = word_set("a an and as at by for from in is it no not of on or per the to with")

GENERIC_WORDS = FUNCTION_WORDS | word_set("""
    account activity addendum advance aim analysis answer application approach area article aspect assessment
    background basic basis behavior behaviour benefit best body book boundary capacity case category challenge change
    chapter character choice class common comparison complex component concept condition conference context control
    core cost criterion critical current data degree design detail development difference dimension direction domain
    dynamics effect element empirical environment error evaluation evidence example experience experiment experimental
    exploit factor feature field figure first focus form framework frontier function future gap general goal good
    group guideline handbook high history human hypothesis idea impact important index information insight interest
    issue item key kind knowledge landscape large lesson level life limit line list literature long low main maker
    matter measure member mechanism method methodology metrics mixed mode model modern multiple nature need new next
    note novel number object open order outcome overview paper paradigm parameter part pattern people performance
    period perspective phase phenomenon place point policy potential power practice preface present primary principle
    problem procedure process product program progress project property proposal prospect purpose quality quantum
    question range rate real reason relationship report research resource response result review role running sample
    scale scenario scheme science scientific scope second section sense series service set short simple single size
    small solution source special stage standard state step strategy structure study subject success summary support
    survey synthesis system table task technique technology term test theory thesis time tool topic trend tutorial
    type unit use value variety version view volume way work workshop world year
""")

# Adjectives, participles and abstract nouns: alone, such words have a different sense in every field.
_GENERIC_ENDINGS = tuple(
    word_set("""
    able al ance ancy ant ar ary ate ed ence ency ent enth ful ian ible ic ile ing ion ish ity ive less ly ness ory
    ous ship ties ure
""")
)


def is_technical(word: str) -> bool:
    """Whether a word in lower case, such as "plasmodium", is likely to mean one thing wherever it stands."""
    return len(word) >= _MIN_TECHNICAL_LETTERS and word not in GENERIC_WORDS and not is_abstract(word)


def is_abstract(word: str) -> bool:
    return word.endswith(_GENERIC_ENDINGS)
