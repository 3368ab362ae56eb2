from kg.concepts import word_cache


def test_a_word_is_worked_out_once_until_the_cache_is_full(monkeypatch):
    monkeypatch.setattr(word_cache, "_MAX_WORDS", 2)
    asked = []

    @word_cache.word_cache
    def upper(word):
        asked.append(word)
        return word.upper()

    assert "".join(map(upper, "ababca")) == "ABABCA"
    assert "".join(asked) == "abca"
