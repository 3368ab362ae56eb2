import contextlib
import socketserver
import threading

import pytest
from answers import with_oxigraph
from pyoxigraph import Store

from kg.errors import QueryError
from kg.query.results import collect


@pytest.fixture(scope="module")
def endpoint():
    """A server on loopback that counts its visitors and hangs up."""
    visits = []
    with socketserver.TCPServer(("127.0.0.1", 0), lambda *visit: visits.append(visit)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_address[1]}/", visits
        server.shutdown()


@pytest.mark.parametrize(
    "template",
    [
        "SELECT * { SERVICE <URL> { ?s ?p ?o } }",
        "SELECT * { sErViCeSILENT<URL>{ ?s ?p ?o } }",
        "PREFIX : <URL> SELECT * { SERVICE:x { ?s ?p ?o } }",
        "PREFIX : <URL> PREFIX service: <urn:x:> SELECT * { service:x { ?s ?p ?o } }",
        "SELECT * { ?a ?b 1SERVICE<URL>{ ?s ?p ?o } }",
        "PREFIX : <URL> PREFIX trueservica: <urn:x:> SELECT * { ?a ?b trueservice:x { ?s ?p ?o } }",
        "SELECT * { FILTER(1<2)SERVICE#>\n<URL> { ?s ?p ?o } }",
        "SELECT * { BIND('a'<'b>' AS ?x) SERVICE <URL> { ?s ?p ?o } } #'",
        "SELECT * { # comment\rSERVICE <URL> { ?s ?p ?o } }",
        "ASK { FILTER EXISTS { SERVICE <URL> { ?s ?p ?o } } }",
    ],
)
def test_no_server_is_asked_however_service_is_written(tiny, endpoint, template):
    url, visits = endpoint
    query = template.replace("URL", url)
    visits.clear()
    # By the standard, most of these are mistakes, or name something that is no keyword.
    for graph in tiny, with_oxigraph(tiny.path):
        with contextlib.suppress(QueryError):
            assert not graph.query(query)
    assert not visits

    unguarded = Store()
    unguarded.update("INSERT DATA { <urn:x:a> <urn:x:b> 1, true }")
    with contextlib.suppress(OSError, RuntimeError):
        collect(unguarded.query(query))
    assert visits, "Oxigraph does not read this as a SERVICE clause"


@pytest.mark.parametrize("pattern", ["SERVICE <URL> {}", "sErViCe SILENT<URL>{}", "FILTER EXISTS { SERVICE <URL> {} }"])
def test_service_is_refused(tiny, endpoint, pattern):
    with pytest.raises(QueryError, match="SERVICE is not allowed"):
        tiny.query(f"ASK {{ {pattern.replace('URL', endpoint[0])} }}")


@pytest.mark.parametrize(
    ("query", "value"),
    [
        ("SELECT ?service { BIND ('SERVICE <urn:x> {}' AS ?service) }", "SERVICE <urn:x> {}"),
        ("SELECT (<urn:service> AS ?service) {} # SERVICE <urn:x> {}", "urn:service"),
        ("PREFIX service: <urn:x:> SELECT (service:Service AS ?service) {}", "urn:x:Service"),
        ('SELECT ("""a\nservice "b" """ AS ?service) {}', 'a\nservice "b" '),
    ],
)
def test_the_word_service_is_allowed(tiny, query, value):
    assert list(tiny.query(query)) == [{"service": value}]


@pytest.mark.parametrize(
    "update",
    ["INSERT DATA { <urn:a> <urn:b> 1 }", "# tidy\nPREFIX x: <urn:x#>\ndelete where { ?s ?p ?o }", "CLEAR ALL"],
)
def test_updates_are_refused(tiny, update):
    with pytest.raises(QueryError, match="Updates are not supported"):
        tiny.query(update)


def test_a_syntax_error_is_shown_in_the_text_as_typed(tiny):
    with pytest.raises(QueryError) as raised:
        tiny.query("SELECT * {\n?service ?é ?_text . FILTR (?s) ?a ?b ?c\n}", text="a much longer value")
    assert str(raised.value).splitlines() == [
        "Syntax error at line 2, column 22",
        "  ?service ?é ?_text . FILTR (?s) ?a ?b ?c",
        "                       ^^^^^",
    ]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("SELECT * { ?s unknown:term ?o }", "column 15: Prefix not found"),
        ("SELECT * { ?s ?p ?o", "incomplete"),
        ("SELECT ?s (COUNT(*) AS ?n) { ?s ?p ?o }", "must be grouped"),
        ("SELECT (<urn:x:f>(1) AS ?x) {}", "function <urn:x:f> is not supported"),
        (" ", "empty"),
        ("SELECT (LOWER('A') AS ?x) {}", "column 9: SPARQL has no function LOWER"),
        ("SELECT (SUBSTR('A') AS ?x) {}", "SUBSTR cannot take these arguments"),
        (r"ASK { FILTER REGEX('1', '\d') }", r"column 25: \\d is no escape in SPARQL"),
        ("ASK { ?s ?p 'open }", "column 13: this string is not closed"),
        ("ASK { ?s ?p <title> }", "no BASE"),
        ("ASK { VALUES (?a ?b) { (1) } }", "one value, or UNDEF, for each variable"),
        ("ASK { ?s ?p ?o BIND (1 AS ?o) }", r"\?o has a value already"),
        ("SELECT ?s { ?s ?p ?o FILTER (COUNT(?o) > 1) }", "Use HAVING"),
        ("SELECT ?s ?s { ?s ?p ?o }", "selected twice"),
        ("% SELECT", "line 1, column 1"),
        ("# only a comment", "empty"),
    ],
)
def test_errors_are_explained(tiny, query, message):
    with pytest.raises(QueryError, match=message):
        tiny.query(query)


@pytest.mark.parametrize(
    ("query", "value"),
    [
        ("select(group_concat(?y;separator='')as?x){values?y{1 2 3}filter(?y<3&&?y>0)}", "12"),
        ("SELECT (<http://a.example/?b=1&&c=2> AS ?x) {} limit1", "http://a.example/?b=1&&c=2"),
        ("BASE <http://a.example/> SELECT (<b_(1)> AS ?x) {}", "http://a.example/b_(1)"),
        ("SELECT (COUNT(*) AS ?x) { SELECT DISTINCT * { { [] <urn:x:says> [] } UNION { } } }", 1),
        ("SELECT (TRUE AS ?x) {}", True),
        ("SELECT (5 -1 * 2 AS ?x) {}", 3),
        (r"SELECT ('\u00e9\t\\u0041 # {}' AS ?x) {}", "é\t\\u0041 # {}"),
        ("BASE <http://a.example/b/> PREFIX c: <c/> SELECT (c:d.e\\-%41 AS ?x) {}", "http://a.example/b/c/d.e-%41"),
        ("SELECT (doi:10.1145\\/1.2 AS ?x) {}", "https://doi.org/10.1145/1.2"),
        ("SELECT * { [] <urn:x:says> ?x }", "one"),
        ("SELECT ?x { _:kg1 <urn:x:says> ?x. _:kg1 ?kg1 'one'; ; }", "one"),
    ],
)
def test_the_forms_of_the_language(tiny, query, value):
    assert list(tiny.query(query)) == [{"x": value}]


def test_a_star_shows_no_hidden_variable(tiny):
    result = tiny.query("SELECT * { [] <urn:x:says> [] FILTER EXISTS { ?s ?p ?o } }")
    assert (result.columns, list(result)) == ([], [{}])


def test_lists_and_blank_nodes(tiny, tiny_path):
    tiny_path.write_text('<urn:x:a> <urn:x:has> (1 [ <urn:x:says> "two" ]) .')
    (triple,) = tiny.query("CONSTRUCT { [] rdf:value ?x } { ?s <urn:x:has> (1 [ <urn:x:says> ?x ]) }")
    assert (triple["subject"][:2], triple["object"]) == ("_:", "two")
