import tomllib

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from samples import ROOT


def test_the_readme_s_commands_install_an_exact_version_of_every_dependency():
    """`make versions` renews the file."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = [each for name in ("dev", "cluster", "serve") for each in project["optional-dependencies"][name]]
    pins = [Requirement(line) for line in (ROOT / "constraints.txt").read_text().splitlines() if line[0] != "#"]
    for wanted in map(Requirement, project["dependencies"] + extras):
        versions = [
            each.version for pin in pins if pin.name == canonicalize_name(wanted.name) for each in pin.specifier
        ]
        assert wanted.name == project["name"] or (versions and all(map(wanted.specifier.contains, versions))), wanted
