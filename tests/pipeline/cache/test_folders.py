"""The cache is private and bounded, and a build needs nothing of it."""

import errno
import os
import shutil
from pathlib import Path

import pytest
from samples import entry

import kg
from kg.pipeline.cache import entries, folders


@pytest.fixture(autouse=True)
def caches(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    Path("a.bib").write_text(entry(title="First"))
    return tmp_path / "cache/bibkg/builds"


def use(name, size=0, work_dir=None):
    with folders.cache_folder(Path(name), work_dir) as folder:
        Path(name).touch()
        (folder.entries / "filling").write_bytes(bytes(size))
    return folder.path


def test_the_caches_that_were_used_last_stay_within_the_limits(caches, monkeypatch):
    monkeypatch.setattr(folders, "MOST_BYTES", 25_000)
    monkeypatch.setattr(folders, "_MOST_GRAPHS", 3)
    used = {}
    for name, size, left in [
        ("a", 9_000, "a"),
        ("b", 9_000, "ab"),
        ("c", 9_000, "bc"),
        ("d", 0, "bcd"),
        ("e", 0, "cde"),
    ]:
        used[name] = use(name, size)
        assert set(caches.iterdir()) == {used[each] for each in left}
        os.utime(used[name], (0, used[name].stat().st_mtime - 100 + len(used)))
    os.remove("d")
    os.utime(used["c"], (0, 0))
    too_large = use("f", 30_000)
    assert set(caches.iterdir()) == {used["e"], too_large}
    assert not (too_large / "entries").exists()


def test_a_folder_that_others_can_enter_is_not_used(caches):
    own = use("a", work_dir=Path("work"))
    assert own.is_relative_to(Path("work").absolute()) and own.stat().st_mode & 0o777 == 0o700
    own.chmod(0o770)
    assert use("a", work_dir=Path("work")).parent == caches


def test_a_cache_that_was_copied_from_elsewhere_is_not_used():
    kg.build("a.bib", work_dir="work")
    os.rename("work", "theirs")
    shutil.copytree("theirs", "work")
    assert not kg.build("a.bib", work_dir="work").was_up_to_date
    assert not set(os.listdir("work/.bibkg/cache/entries")) & set(os.listdir("theirs/.bibkg/cache/entries"))


def test_a_build_needs_no_cache(monkeypatch):
    def fail(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    kg.build("a.bib", title="To fill the cache")
    assert kg.build("a.bib", progress=lambda *_: shutil.rmtree("cache", ignore_errors=True)).works == 1
    monkeypatch.setattr("kg.pipeline.cache.entries._link_or_copy", fail)
    assert kg.build("a.bib", title="On a full disk").works == 1
    monkeypatch.setenv("XDG_CACHE_HOME", os.path.abspath("a.bib"))
    assert kg.build("a.bib").works == 1


def test_a_build_without_the_cache_removes_what_was_kept_of_its_graph_and_of_deleted_ones(caches):
    kept = [use(name) for name in ("graph.ttl", "deleted", "other")]
    os.remove("deleted")
    kg.build("a.bib", "graph.ttl", cache=False)
    assert list(caches.iterdir()) == kept[2:]


def test_nothing_is_written_through_a_link_in_the_place_of_an_entry(tmp_path):
    for name in "entries", "elsewhere":
        Path(name).mkdir()
    Path("entries/part").symlink_to(tmp_path / "elsewhere")
    assert entries.recall("entries", "part", Path("build"), lambda: Path("build/rows").write_text("row")) == 3
    assert os.listdir("elsewhere") == []
