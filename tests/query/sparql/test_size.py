import pytest

SHAPES = {
    "braces": lambda n: "ASK " + "{" * n + "}" * n,
    "parentheses": lambda n: "ASK { FILTER" + "(" * n + "1" + ")" * n + "}",
    "parentheses like an IRI": lambda n: "ASK { FILTER(1<" + "(" * n + "1" + ")" * n + "&&2>1) }",
    "parentheses like a string": lambda n: "ASK { FILTER(1<'>'&&" + "(" * n + "1" + ")" * n + "&&'') }",
    "brackets": lambda n: "ASK { ?s ?p " + "[ ?p " * n + "1" + "]" * n + "}",
    "negations": lambda n: "ASK { FILTER(" + "!" * n + "true) }",
    "or": lambda n: "ASK { FILTER(" + "?a||" * n + "1) }",
    "minus": lambda n: "ASK { FILTER(" + "1-" * n + "1) }",
    "union": lambda n: "ASK { " + "{} UNION " * n + "{} }",
    "path": lambda n: "ASK { ?s " + "a/" * n + "a ?o }",
}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_query_past_the_limits_is_refused(command, examples, shape):
    result = command("query", "-", "-g", examples.path, input=SHAPES[shape](50_000))
    assert result.exit_code == 2
    assert "the limit is" in result.stderr


@pytest.mark.parametrize(
    "query",
    [
        SHAPES["braces"](100),
        SHAPES["or"](1300),
        "ASK { VALUES (?a ?b) { " + "(<urn:a#b> <urn:c#d>) " * 5000 + "} }",
        "ASK { FILTER(STRLEN('" + "({" * 5000 + "') > 1) } # " + "{" * 5000,
    ],
    ids=["deep", "long", "values", "text"],
)
def test_a_query_within_the_limits_is_answered(command, examples, query):
    assert command("query", "-", "-g", examples.path, input=query).stdout.strip() == "true"
