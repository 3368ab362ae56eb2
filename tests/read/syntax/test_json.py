import gzip
import json

import pytest
from samples import as_bytes, work

import kg
from kg.read.formats import FORMATS
from kg.read.syntax import json_records

WORKS = [work(1, title='Über {braces} and "quotes"'), work(2), work(3)]
LINES = as_bytes(WORKS)


def page(works):
    return {"meta": {"count": 3, "nested": {"id": "x"}}, "results": works, "group_by": [{"key": "a"}]}


@pytest.fixture(params=[1, 1 << 24], ids=["small chunks", "one chunk"])
def chunking(request, monkeypatch):
    monkeypatch.setitem(FORMATS, "openalex", FORMATS["openalex"]._replace(chunk_bytes=request.param))


@pytest.fixture(scope="module")
def graph_of_plain_lines(tmp_path_factory):
    (path := tmp_path_factory.mktemp("lines") / "works.jsonl").write_bytes(LINES)
    kg.build(path, path.with_name("graph.ttl"))
    return path.with_name("graph.ttl").read_bytes()


@pytest.mark.parametrize(
    "content",
    [
        LINES,
        json.dumps(WORKS),
        json.dumps(WORKS, indent=2, ensure_ascii=False),
        json.dumps(WORKS, indent=2, sort_keys=True).replace("\n", "\r\n"),
        json.dumps(WORKS).replace("/", "\\/"),
        json.dumps(page(WORKS), indent=1),
        json.dumps([page(WORKS[:1]), page([]), page(WORKS[1:])]),
        json.dumps([WORKS[:1], [None], WORKS[1:]]),
        "".join(json.dumps(each, indent=2) for each in WORKS),
        [page(WORKS[:2]), page(WORKS[2:])],
        LINES.replace(b"\n", b"\r\n\r\n"),
        LINES[:-1].replace(b'}\n{"id": "https://openalex.org/W3', b'}{"id": "https://openalex.org/W3'),
        b"\xef\xbb\xbf" + LINES,
        gzip.compress(LINES),
        json.dumps(WORKS, ensure_ascii=False).encode("utf-16"),
        gzip.compress(LINES.decode().encode("utf-16-be")),
    ],
    ids=lambda _: "",
)
def test_every_container_gives_the_same_graph(build, chunking, graph_of_plain_lines, content):
    built = build(content)
    assert built.bytes == graph_of_plain_lines
    assert built.problems == []


def test_a_broken_line_costs_only_itself(build, chunking):
    built = build(LINES.replace(b'"Study number 2"', b"oops"))
    assert (built.problems, len(built.works), built.report.records.rejected) == ([("syntax", 2)], 2, 1)


def test_a_broken_record_in_an_array_costs_only_itself(build, chunking):
    built = build(json.dumps(page(WORKS), indent=1).replace('"Study number 2",', '"Study number 2"'))
    assert (built.problems, len(built.works)) == ([("syntax", 17)], 2)


@pytest.mark.parametrize("content", [LINES[:-30], json.dumps(WORKS)[:-30], json.dumps(page(WORKS), indent=1)[:-90]])
def test_what_is_whole_of_a_cut_download_is_read(build, content):
    built = build(content)
    assert (built.codes, len(built.works)) == (["cut-short"], 2)


def test_what_is_whole_of_a_cut_gzip_file_is_read(build):
    built = build(gzip.compress(as_bytes([work(n) for n in range(1, 500)]))[:-200])
    assert built.codes == ["cut-short"]
    assert len(built.works) > 400


@pytest.mark.parametrize("damage", [lambda data: data + b"junk", lambda data: data[:-8] + bytes(8)])
def test_a_gzip_file_with_a_damaged_end_loses_no_record(build, damage):
    built = build(damage(gzip.compress(as_bytes([work(n) for n in range(1, 500)]))))
    assert (built.codes, len(built.works)) == (["cut-short"], 499)


@pytest.mark.parametrize("wrap", [list, json.dumps])
def test_a_bad_value_costs_only_itself(build, wrap):
    bad = work(
        1,
        title="A\ud800\x01 b 😀",
        fwci=float("nan"),
        cited_by_count="many",
        authorships=[None],
        biblio={"volume": [1], "issue": 2},
    )
    built = build(wrap([bad, work(2)]))
    assert built.of_works("dcterms:title") == ["A b 😀", "Study number 2"]
    assert built.of_works("prism:issueIdentifier") == ["2"]
    assert built.problems == [("invalid-value", 1)] * 2


def test_limits(build, monkeypatch):
    monkeypatch.setattr(json_records, "MAX_RECORD_BYTES", 300_000)
    deep = '{"id": "W4", "x": ' + "[" * 100_000 + "]" * 100_000 + "}\n"
    built = build(LINES + deep.encode() + as_bytes(work(5, title="x" * 300_000)))
    assert (built.problems, len(built.works)) == ([("too-deep", 4), ("too-large", 5)], 3)


def test_an_api_error_is_named(build):
    with pytest.raises(kg.InputError, match=r"API's error message.*Rate limit"):
        build({"error": "Rate limit exceeded", "message": "Try later"})
    assert build([work(1), {"error": "Not found"}]).problems == [("api-error", 2)]


def test_a_trailing_comma_is_a_syntax_error(build):
    assert build(LINES + b'{"id": "W4",}\n').problems == [("syntax", 4)]
