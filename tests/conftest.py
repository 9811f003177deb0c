import contextlib
import functools
import os
import shutil
import subprocess

import pytest

pytest.register_assert_rewrite("cases", "product")

from product import PROJECT, RECORDED  # noqa: E402  Its assertions are rewritten only if imported after that.

COSTS = PROJECT / "build/test-cpu.tsv"

# This machine's own /etc/suritune.conf is no part of any test.
os.environ["SURITUNE_SITE"] = "none"


@pytest.fixture(params=["mawk", "gawk"])
def awk(request, tmp_path_factory):
    """An environment in which `awk` is each of the two in turn; pass it as `env=`."""
    folder = tmp_path_factory.mktemp("awk")
    (folder / "awk").symlink_to(shutil.which(request.param))
    return {"PATH": f"{folder}:/usr/bin:/bin"}


@pytest.fixture(scope="session")
def unpacked(tmp_path_factory):
    """Gives the path of a recorded topology; an archive is unpacked once."""

    @functools.cache
    def unpack(name):
        path = RECORDED / "topologies" / name
        if path.suffix == ".xml":
            return path
        folder = tmp_path_factory.mktemp("topology")
        subprocess.run(["tar", "-xf", path, "-C", folder], check=True)
        return next(folder.iterdir())

    return unpack


def pytest_collection_modifyitems(items):
    """Tests of a live Suricata mostly wait, so they start first and the others fill the CPUs meanwhile."""
    items.sort(key=lambda item: item.path.parent.name != "live")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    """Notes each test's CPU seconds, which unlike its duration do not depend on the machine's load."""
    before = sum(os.times()[:4])
    try:
        return (yield)
    finally:
        with contextlib.suppress(OSError):
            COSTS.parent.mkdir(exist_ok=True)
            with COSTS.open("a") as file:
                print(f"{sum(os.times()[:4]) - before:.2f}", item.nodeid, sep="\t", file=file)
