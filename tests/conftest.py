import os
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from click.testing import CliRunner
from hypothesis import settings
from samples import ROOT, Built, as_bytes

import kg
from kg.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure(config):
    """No test writes to the user's own cache. The processes of one run share a folder, as builds on one machine do."""
    if not hasattr(config, "workerinput"):
        folder = TemporaryDirectory(prefix="bibkg-tests-", ignore_cleanup_errors=True)
        config.add_cleanup(folder.cleanup)
        os.environ["XDG_CACHE_HOME"] = folder.name


def pytest_collection_modifyitems(items):
    """The files that build real collections start first, so that no core is left with a long one at the end."""
    long_files = {item.path for item in items if "corpus" in item.fixturenames}
    items.sort(key=lambda item: item.path not in long_files)


@pytest.fixture
def build(tmp_path):
    """Builds a graph from paths, or from text, bytes or JSON records, each saved as a file."""
    numbers = count()

    def run(*inputs, **options):
        paths = [item if isinstance(item, Path) else tmp_path / f"input-{next(numbers)}" for item in inputs]
        for path, item in zip(paths, inputs, strict=True):
            if path is not item:
                path.write_bytes(as_bytes(item))
        output = tmp_path / f"output-{next(numbers)}" / "graph.ttl"
        return Built(output, kg.build(paths, output, **options))

    return run


@pytest.fixture
def command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments, **options: CliRunner().invoke(
        main, list(map(str, arguments)), catch_exceptions=False, **options
    )


@pytest.fixture(scope="session")
def examples(tmp_path_factory):
    output = tmp_path_factory.mktemp("examples") / "graph.ttl"
    return Built(output, kg.build(ROOT / "examples", output))


@pytest.fixture(scope="session")
def corpus():
    if not os.environ.get("KG_CORPUS"):
        pytest.skip("set KG_CORPUS to the folder that holds corpus/ to test on real files")
    return Path(os.environ["KG_CORPUS"]).resolve() / "corpus"


@pytest.fixture(scope="session")
def require():
    """Skips a test for want of a program, except in CI."""

    def check(found, name):
        if not found:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
        return found

    return check
