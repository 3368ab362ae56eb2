import shutil
import sysconfig

import pytest
import triple_stores


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    monkeypatch.setattr("kg.services.remote.retry.sleep", (seconds := []).append)
    return seconds


@pytest.fixture(autouse=True)
def no_credentials(monkeypatch):
    for name in ["KG_STORE_USER", "KG_STORE_PASSWORD", "KG_STORE_TOKEN"]:
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="package")
def oxigraph(require, tmp_path_factory):
    program = require(shutil.which("oxigraph", path=sysconfig.get_path("scripts")), "oxigraph")
    with triple_stores.oxigraph(program, tmp_path_factory.mktemp("oxigraph")) as server:
        yield server


@pytest.fixture(scope="package")
def virtuoso(require, tmp_path_factory):
    program = require(shutil.which("virtuoso-t"), "Virtuoso (virtuoso-opensource-7)")
    with triple_stores.virtuoso(program, tmp_path_factory.mktemp("virtuoso")) as server:
        yield server


@pytest.fixture(scope="package", params=["oxigraph", "virtuoso"])
def server(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def numbers(tmp_path):
    """Writes a graph of so many triples, whose dataset no other test has."""

    def write(count, name="numbers"):
        path = tmp_path / f"{name}.ttl"
        dataset = f"<urn:test:{tmp_path.name}> a <http://rdfs.org/ns/void#Dataset> .\n"
        path.write_text(dataset + "".join(f"<urn:test:{name}> <urn:test:has> {n} .\n" for n in range(count - 1)))
        return path

    return write
