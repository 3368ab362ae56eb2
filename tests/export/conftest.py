import linked_collection
import pytest


@pytest.fixture(scope="session")
def linked(tmp_path_factory):
    return linked_collection.build(tmp_path_factory.mktemp("linked"), full=True)
