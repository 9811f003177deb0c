"""What an upgrade or a removal does to a sensor, which is a fake root."""

import fcntl
import shutil

import pytest
from apply.fake_root import CONSENT, FakeRoot
from installing import copy_of_project, make, try_make
from product import assert_refused, run


@pytest.fixture
def tree(installed, tmp_path):
    return shutil.copytree(installed, tmp_path / "root/usr/local", symlinks=True)


def uninstall(tree):
    return run(tree / "share/suritune/uninstall", env={"SURITUNE_ROOT": str(tree.parent.parent)})


def test_nothing_is_replaced_or_removed_under_an_unfinished_apply(source, tree):
    root = tree.parent.parent
    (root / "run").mkdir()
    with open(root / "run/suritune.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        assert_refused(uninstall(tree), "is running")
    (root / "var/lib/suritune").mkdir(parents=True)
    (root / "var/lib/suritune/unconfirmed").touch()
    assert_refused(uninstall(tree), "suritune confirm")
    upgrade = try_make(source, "install", f"PREFIX={tree}", env={"SURITUNE_ROOT": str(root)})
    assert upgrade.returncode == 2
    assert "suritune confirm" in upgrade.stderr
    assert (tree / "bin/suritune").exists()


@pytest.mark.parametrize(("prefix", "stays"), [("/usr/local", False), ("/usr", True)])
def test_removal_disables_the_timer_of_this_tree_alone(tree, prefix, stays):
    root = tree.parent.parent
    link = root / "etc/systemd/system/timers.target.wants/suritune-audit.timer"
    service = (tree / "lib/systemd/system/suritune-audit.service").read_text()
    metrics = root / service.split("Environment=FOLDER=/")[1].split()[0] / "suritune.prom"
    for path in link, metrics:
        path.parent.mkdir(parents=True)
    link.symlink_to(f"{prefix}/lib/systemd/system/suritune-audit.timer")
    metrics.touch()
    assert uninstall(tree).returncode == 0
    assert (link.is_symlink(), metrics.exists()) == (stays, stays)


@pytest.mark.integration
def test_stored_tuning_outlasts_an_upgrade_and_a_removal_and_can_still_be_reverted(source, tmp_path):
    prefix = tmp_path / "prefix"
    make(source, "install", f"PREFIX={prefix}")
    root = FakeRoot.build(tmp_path, prefix / "share/suritune/scripts")
    start = root.state()
    persist = ("apply", "--only", "nic.pause", "--persist", *CONSENT)
    root.succeed(*persist)

    def unit():
        return root.read("etc/systemd/system/suritune-apply.service")

    newer = copy_of_project(tmp_path / "newer")
    (newer / "scripts/VERSION").write_text("99.0.0\n")
    tuned, first_unit = root.state(), unit()
    upgrade = try_make(newer, "install", f"PREFIX={prefix}", env=root.env)
    assert upgrade.returncode == 0
    assert "the next 'suritune apply' switches" in upgrade.stderr
    assert root.state() == tuned
    root.succeed(*persist)
    assert unit() != first_unit
    make(newer, "install", f"PREFIX={prefix}", env=root.env)

    tuned = root.state()
    removal = try_make(newer, "uninstall", f"PREFIX={prefix}", env=root.env)
    assert not prefix.exists()
    assert root.state() == tuned

    root.reset_card()
    at_boot = unit().split("ExecStart=/bin/bash /")[1].split()[0]
    assert run("bash", root.path / at_boot, env=root.env).returncode == 0
    assert not root.card.pause()["rx"]

    copy, command = removal.stderr.split("sudo bash /")[1].split()
    # At a terminal, it would ask for this consent.
    assert run("bash", root.path / copy, command, "--allow", "link-reset", env=root.env).returncode == 0
    assert root.state() == start
