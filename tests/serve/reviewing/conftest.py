import shutil

import pytest
from project_to_review import make_project


@pytest.fixture(scope="session")
def built_project(tmp_path_factory):
    return make_project(tmp_path_factory.mktemp("review"))


@pytest.fixture(scope="module")
def project(built_project, tmp_path_factory):
    """A copy for the tests of one file."""
    return shutil.copytree(built_project, tmp_path_factory.mktemp("review") / "project")
