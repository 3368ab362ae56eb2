import gzip
import os
import shutil
import subprocess
import sys

import pytest
from answers import with_oxigraph
from samples import entry

import kg
from kg.errors import InputError
from kg.query import cache
from kg.query.engines import memory
from kg.query.search import entries

SAYINGS = "SELECT ?o { ?s ?p ?o }"


def sayings(graph):
    return [row["o"] for row in graph.query(SAYINGS)]


def engines(path):
    return sorted(folder.name.split("-")[1] for folder in stores(path))


def stores(path):
    return list(path.parent.glob("*.store/store-*"))


def test_the_store_is_loaded_once(tiny_path):
    loads = []
    for _ in range(2):
        assert sayings(kg.open(tiny_path, on_load=lambda: loads.append(1))) == ["one"]
    assert len(loads) == 1


def test_an_open_graph_follows_a_change_that_keeps_size_and_date(tiny, tiny_path):
    assert sayings(tiny) == ["one"]
    before = tiny_path.stat()
    tiny_path.write_text(tiny_path.read_text().replace("one", "two"))
    os.utime(tiny_path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert sayings(tiny) == ["two"]
    assert len(stores(tiny_path)) == 1


@pytest.mark.parametrize(
    ("opened", "pattern"),
    [(with_oxigraph, each) for each in ("*.sst", "MANIFEST-*", "CURRENT")]
    + [(kg.open, each) for each in ("perm*", "dict-terms.bin", "inventory")],
)
@pytest.mark.parametrize("damage", ["delete", "empty", "garble unnoticed"])
def test_a_damaged_store_is_loaded_again(tiny_path, opened, pattern, damage):
    sayings(opened(tiny_path))
    (folder,) = stores(tiny_path)
    for file in folder.glob(pattern):
        before = file.stat()
        if damage == "delete":
            file.unlink()
        else:
            file.write_bytes(b"" if damage == "empty" else b"\xff" * 20 + file.read_bytes()[20:])
            os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    loads = []
    assert sayings(opened(tiny_path, on_load=lambda: loads.append(1))) == ["one"]
    assert len(loads) == 1


def test_each_engine_is_loaded_when_first_needed_and_an_old_cache_goes(tiny, tiny_path):
    (tiny_path.parent / "tiny.ttl.store/store-0123456789abcdef").mkdir(parents=True)
    assert (sayings(tiny), engines(tiny_path)) == (["one"], ["sparq"])
    assert tiny.query("ASK { ?s ?p ?o FILTER NOT EXISTS { ?o ?p ?s } }")
    assert engines(tiny_path) == ["sparq"]
    assert (sayings(with_oxigraph(tiny_path)), engines(tiny_path)) == (["one"], ["oxigraph", "sparq"])


def test_oxigraph_answers_and_says_so_if_the_graph_does_not_fit(command, tiny_path, monkeypatch):
    monkeypatch.setattr(memory, "free_memory", lambda: 1 << 30)
    monkeypatch.setattr("kg.query.engines.engine._MEMORY_PER_BYTE", 1 << 30)
    for arguments in ("query", SAYINGS, "-g"), ("validate",):
        result = command(*arguments, tiny_path)
        assert result.stderr.count("The graph does not fit in the free memory, so Oxigraph answers") == 1
    assert (sayings(kg.open(tiny_path)), engines(tiny_path)) == (["one"], ["oxigraph"])


def test_sparq_answers_a_graph_with_relative_iris(tiny_path):
    tiny_path.write_text('<relative> <urn:x:says> "one" .')
    assert (sayings(kg.open(tiny_path)), engines(tiny_path)) == (["one"], ["sparq"])


def test_a_search_outlasts_a_rebuild(build, monkeypatch):
    path = build(entry(title="Tides of the northern sea")).path
    graph, entries_of = kg.open(path), entries.all_entries

    def rebuilding_meanwhile(kind, run):
        path.write_text(path.read_text().replace("northern", "southern"))
        return entries_of(kind, run)

    monkeypatch.setattr(entries, "all_entries", rebuilding_meanwhile)
    assert [row["title"] for row in graph.query("search", text="tides")] == ["Tides of the southern sea"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_a_search_needs_no_room_on_the_disk(examples, tmp_path):
    path = shutil.copy(examples.path, tmp_path)
    script = "import resource, kg.cli; resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000)); kg.cli.main()"
    done = subprocess.run(
        [sys.executable, "-c", script, "query", "coauthors", "author=Torsten Hoefler", "limit=1", "-g", path],
        capture_output=True,
        env=os.environ | {"XDG_CACHE_HOME": str(tmp_path / "cache")},
    )
    assert (done.returncode, len(done.stdout.splitlines())) == (0, 2), done.stderr
    assert stores(tmp_path / "graph.ttl") == []


def test_the_prefixes_of_tables_and_bound_on_an_optional_parameter(tiny):
    query = 'SELECT ?o { BIND (IF(BOUND(?__who), ?__who, orcid:0000-0001) AS ?o) FILTER (?o != "BOUND(?__who)") }'
    assert [row["o"] for row in tiny.query(query)] == ["https://orcid.org/0000-0001"]
    assert [row["o"] for row in tiny.query(query, who="me")] == ["me"]


def test_a_killed_load_leaves_nothing_behind(tiny, tiny_path):
    (tiny_path.parent / "tiny.ttl.store/store-draft-1").mkdir(parents=True)
    assert sayings(tiny) == ["one"]
    assert [folder.name[-16:] for folder in stores(tiny_path)] == [cache.fingerprint(tiny_path)]


def test_concurrent_first_queries_share_one_load(tmp_path):
    path = tmp_path / "graph.nt"
    path.write_text("".join(f'<urn:x:{number}> <urn:x:says> "{number}" .\n' for number in range(5000)))
    script = f"import kg, sys; print(len(kg.open(sys.argv[1], on_load=lambda: print('load')).query({SAYINGS!r})))"
    processes = [subprocess.Popen([sys.executable, "-c", script, path], stdout=subprocess.PIPE) for _ in range(4)]
    assert sorted(process.communicate()[0].split() for process in processes) == [[b"5000"]] * 3 + [[b"load", b"5000"]]


def test_other_places_serve_when_the_folder_cannot_hold_the_store(tiny_path, tmp_path, monkeypatch):
    # A file in the way stops even root, whom permissions do not.
    (tmp_path / "tiny.ttl.store").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    assert sayings(kg.open(tiny_path)) == ["one"]
    assert list(tmp_path.glob("cache/bibkg/*/store-*/inventory"))

    shutil.rmtree(tmp_path / "cache")
    (tmp_path / "cache").touch()
    assert sayings(kg.open(tiny_path)) == ["one"]


@pytest.mark.parametrize("name", ["graph.ttl", "graph.nt", "graph.ttl.gz", "graph.nt.gz"])
def test_file_formats(tiny_path, tmp_path, name):
    path = tmp_path / name
    path.write_bytes(gzip.compress(tiny_path.read_bytes()) if name.endswith(".gz") else tiny_path.read_bytes())
    assert sayings(kg.open(path)) == ["one"]
    assert [str(said) for said in kg.open(path).to_rdflib().objects()] == ["one"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("graph.ttl", b"<urn:a> <urn:b> 1 .\n<urn:a> oops .", "not valid Turtle.*line 2"),
        ("graph.ttl.gz", b"plain text", "not a whole gzip file"),
        ("graph.ttl.gz", gzip.compress(b"<urn:a> <urn:b> 1 .", mtime=0)[:-9], "not a whole gzip file"),
    ],
)
def test_a_broken_graph_leaves_no_store(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        sayings(kg.open(tmp_path / name))
    assert stores(tmp_path / name) == []


def test_validating_needs_no_second_store(build):
    path = build(entry(title="A", year=2020)).path
    assert kg.open(path).validate().conforms
    assert engines(path) == ["sparq"]
