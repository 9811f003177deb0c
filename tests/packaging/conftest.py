import shutil

import pytest
from installing import DEMO, copy_of_project, make


@pytest.fixture(scope="session")
def source(tmp_path_factory):
    """The project as a release has it: no git, no Python and nothing built. Tests leave it as it is."""
    return copy_of_project(tmp_path_factory.mktemp("source") / "a source")


@pytest.fixture(scope="session")
def installed(source, tmp_path_factory):
    """A tree that was installed for /opt/my tools under a DESTDIR, and then moved."""
    folder = tmp_path_factory.mktemp("installed")
    make(source, "install", f"DESTDIR={folder}/a stage", "PREFIX=/opt/my tools/", umask=0o077)
    tree = shutil.move(folder / "a stage/opt/my tools", folder / "moved here")
    assert (tree / DEMO).is_file()
    return tree
