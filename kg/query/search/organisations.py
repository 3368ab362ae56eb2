"""The graph has one name for an organisation. ROR also has its acronym, and its names in other languages."""


def registered_as(text: str) -> list[str]:
    """The ROR ids of the organisations that have this whole name."""
    # Most look-ups are for people and works, which need not wait for the registry's modules.
    from kg.registries.ror.index import NameKind, registry
    from kg.registries.ror.words import marks_of, name_code, words_in

    if not (words := words_in(text)):
        return []
    _, order, spelling = marks_of(words)
    return [
        registry().iri(name.row)
        for name in registry().names(name_code(text))
        # The order tells Miami University from the University of Miami.
        if name.kind != NameKind.SHORTENED and name.order == order
        if name.kind != NameKind.ACRONYM or name.spelling == spelling
    ]
