"""Work folders, parts, a real Dask cluster and a real S3 server all give the graph of a plain build."""

import gzip
import os
import subprocess
import sys

import pyoxigraph as ox
import pytest
from samples import ORCID_1, ROOT, as_bytes, authorship, entry, work

import kg
from kg.read import formats
from kg.read.formats import FORMATS
from kg.resolve.spill.tables import Tables


@pytest.fixture
def library(tmp_path):
    (folder := tmp_path / "library").mkdir()
    for number in range(1, 4):
        works = as_bytes(work(number, authorships=[authorship("Ada Test", 1)], referenced_works=["W1"]))
        (folder / f"part_{number}.gz").write_bytes(gzip.compress(works))
    (folder / "macros.bib").write_text('@string{tests = "Journal of Tests"}')
    (folder / "refs.bib").write_text("@article{k, title = {A}, journal = tests, doi = {n/a}}")
    return folder


@pytest.fixture
def files_read(monkeypatch):
    names, read = [], formats.read
    monkeypatch.setattr(
        formats, "read", lambda chunk, log: names.append(os.path.basename(chunk.file)) or read(chunk, log)
    )
    return names


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("part_2.gz", as_bytes(work(9, doi="10.1000/a")), ["part_2.gz"]),
        ("part_2.gz", b"", []),
        ("macros.bib", b'@string{tests = "Renamed"}', ["macros.bib", "refs.bib"]),
        (
            "authors.json",
            as_bytes({"id": "https://openalex.org/A1", "display_name": "Ada Test", "orcid": ORCID_1}),
            ["authors.json", "macros.bib", "part_1.gz", "part_2.gz", "part_3.gz", "refs.bib"],
        ),
    ],
)
def test_a_rebuild_reads_only_what_changed(build, library, tmp_path, files_read, name, content, expected):
    build(library, work_dir=tmp_path / "work")
    (library / name).write_bytes(content)
    fresh = build(library)
    files_read.clear()
    again = build(library, work_dir=tmp_path / "work")
    assert (sorted(files_read), again.bytes, again.report) == (expected, fresh.bytes, fresh.report)


def test_a_stopped_build_resumes(build, library, tmp_path, files_read):
    def stop(stage, done, total):
        if done == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        build(library, work_dir=tmp_path / "work", progress=stop)
    resumed = build(library, work_dir=tmp_path / "work")
    assert len(files_read) == len(set(files_read)) == 5
    assert resumed.bytes == build(library).bytes
    assert (
        build(library, work_dir=tmp_path / "work", base="urn:other:").bytes == build(library, base="urn:other:").bytes
    )


def test_parts_load_on_their_own_and_replace_earlier_ones(examples, tmp_path):
    for parts in None, 3, 2:
        kg.build(ROOT / "examples", tmp_path / "graph.ttl", parts=parts)
    paths = sorted(tmp_path.glob("*.ttl"))
    assert [path.name for path in paths] == ["graph.part-1-of-2.ttl", "graph.part-2-of-2.ttl"]
    assert sorted(str(triple) for path in paths for triple in ox.parse(path=path)) == sorted(
        map(str, ox.parse(path=examples.path))
    )
    with pytest.raises(kg.InputError, match="written in parts"):
        kg.open(tmp_path / "graph.ttl")


def test_the_least_memory_gives_the_same_bytes(examples, build, tmp_path):
    assert build(ROOT / "examples", memory="1GB", temp_dir=tmp_path).bytes == examples.bytes
    with pytest.raises(kg.InputError, match="1000MB or more"):
        build(entry(title="A"), memory="lots")


def test_a_cluster_gives_the_same_bytes_though_a_worker_is_killed(examples, build, tmp_path, monkeypatch):
    from distributed import LocalCluster

    monkeypatch.setitem(FORMATS, "bibtex", FORMATS["bibtex"]._replace(chunk_bytes=20_000))
    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None, scheduler_port=0) as cluster:
        start = [sys.executable, "-m", "distributed.cli.dask_worker", cluster.scheduler_address, "--host", "127.0.0.1"]
        start += ["--no-nanny", "--no-dashboard", "--nthreads", "1", "--local-directory", tmp_path]
        start += ["--dashboard-address", "127.0.0.1:0"]  # Even without a dashboard, it would listen on every address.
        workers = [subprocess.Popen(start, stderr=subprocess.DEVNULL) for _ in range(2)]
        try:
            cluster.wait_for_workers(2, timeout=60)
            built = build(
                ROOT / "examples",
                scheduler=cluster.scheduler_address,
                progress=lambda stage, done, total: done == 5 and workers[0].kill(),
            )
            assert workers[0].wait(10) == -9
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()
    assert built.bytes == examples.bytes


def test_a_folder_on_s3(build, library, tmp_path, monkeypatch):
    import s3fs
    from moto.server import ThreadedMotoServer

    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    try:
        access = {"endpoint_url": f"http://127.0.0.1:{server.get_host_and_port()[1]}", "key": "test", "secret": "test"}
        (store := s3fs.S3FileSystem(**access)).mkdir("snapshot")
        store.put(str(library), "snapshot/works", recursive=True)
        environment = os.environ | {f"FSSPEC_S3_{name.upper()}": value for name, value in access.items()}

        def run(url):
            command = [sys.executable, "-m", "kg", "build", url, "-j2", "-o", tmp_path / "graph.ttl"]
            return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)

        assert "s3://snapshot/works/refs.bib:1" in run("s3://snapshot/works").stderr
        assert run("s3://snapshot/other").stderr == "kg: s3://snapshot/other: not found\n"
    finally:
        server.stop()
    assert (tmp_path / "graph.ttl").read_bytes() == build(library).bytes


def test_gathering_in_slices_gives_the_same_bytes(examples, build, monkeypatch):
    monkeypatch.setattr(Tables, "slice_count", property(lambda self: 3, lambda self, count: None), raising=False)
    assert build(ROOT / "examples").bytes == examples.bytes


def test_a_huge_value_stays_whole(build):
    volume = "é" * 3_000_000
    assert build(work(biblio={"volume": volume})).of_works("prism:volume") == [volume]


def test_problems_beyond_the_limit_are_counted(build, tmp_path, monkeypatch):
    monkeypatch.setattr("kg.model.problems.MAX_LISTED", 2)
    monkeypatch.setattr("kg.model.problems.ALWAYS_LISTED", 1)
    for name, first in ("a", 1), ("b", 4):
        works = as_bytes([work(number, doi="none") for number in range(first, first + 3)])
        (tmp_path / f"{name}.jsonl").write_bytes(works + b'\n{"id": ]\n' * (name == "b"))
    report = build(tmp_path / "a.jsonl", tmp_path / "b.jsonl").report
    assert [(problem.code, problem.line) for problem in report.problems[:2]] == [("invalid-doi", 1), ("invalid-doi", 2)]
    assert ([problem.code for problem in report.problems[2:]], report.has_errors) == (["syntax"], True)
    assert report.unlisted_problems == {"invalid-doi": 4}
