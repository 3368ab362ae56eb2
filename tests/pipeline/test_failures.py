"""Whatever stops a build, the earlier graph stays whole."""

import os
import resource
import signal
import subprocess
import sys
import time
from hashlib import sha256
from pathlib import Path

import pytest
from samples import as_bytes, authorship, entry, work

import kg

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="looks for worker processes in /proc")


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    path = tmp_path_factory.mktemp("large") / "works.jsonl"
    # Titles that are not alike leave the build no pairs to compare.
    titles = (sha256(b"%d" % number).hexdigest() for number in range(6_000))
    works = [work(n, title=title, authorships=[authorship("Ada Test", n)] * 3) for n, title in enumerate(titles, 1)]
    path.write_bytes(as_bytes(works))
    return path


@pytest.fixture
def start(tmp_path, large):
    (tmp_path / "refs.bib").write_text(entry(title="Earlier"))
    graph = tmp_path / "out/graph.ttl"
    kg.build(tmp_path / "refs.bib", graph)
    (tmp_path / "spill").mkdir()

    def run(**options):
        arguments = [sys.executable, "-m", "kg", "build", large, "-j2", "-o", graph]
        environment = os.environ | {"TMPDIR": str(tmp_path / "spill")}
        return subprocess.Popen(
            arguments, env=environment, stderr=subprocess.PIPE, text=True, process_group=0, **options
        )

    yield run
    assert [row["t"] for row in kg.open(graph).query("SELECT ?t { ?w dcterms:title ?t }")] == ["Earlier"]


def wait_for(process, folder, pattern):
    while not any(folder.glob(pattern)):
        assert process.poll() is None
        time.sleep(0.002)


def assert_clean_exit(process, tmp_path, cause):
    message = process.communicate(timeout=60)[1]
    assert (process.returncode, len(message.splitlines())) == (2, 1), message
    assert cause in message
    assert [*(tmp_path / "spill").iterdir(), *(tmp_path / "out").glob(".*")] == []


@pytest.mark.parametrize("moment", ["spill/*/chunk-*", "spill/*/read_summaries.*", "out/.graph.ttl.*"])
def test_ctrl_c(start, tmp_path, moment):
    # A shell starts its jobs in the background with this signal ignored.
    process = start(preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    wait_for(process, tmp_path, moment)
    os.killpg(process.pid, signal.SIGINT)
    assert_clean_exit(process, tmp_path, "interrupted")


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_being_told_to_stop(start, tmp_path, name):
    # The test run itself may have been started under nohup.
    process = start(preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL))
    wait_for(process, tmp_path, "out/.graph.ttl.*")
    os.killpg(process.pid, signal.Signals[name])
    assert_clean_exit(process, tmp_path, "interrupted")


def test_a_dying_worker(start, tmp_path):
    wait_for(process := start(), tmp_path, "spill/*/chunk-*")
    os.kill(int(Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()[0]), signal.SIGKILL)
    assert_clean_exit(process, tmp_path, "a worker process died")


@pytest.mark.parametrize("room", [1 << 18, 4 << 20], ids=["for the spill", "for the graph"])
def test_no_room(start, tmp_path, room):
    process = start(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
    assert_clean_exit(process, tmp_path, "a build needs room")


def test_a_killed_build_leaves_no_workers(start, tmp_path):
    wait_for(process := start(), tmp_path, "out/.graph.ttl.*")
    process.kill()
    # The pipe closes only when the last worker has gone.
    process.communicate(timeout=60)
    assert process.returncode == -signal.SIGKILL
