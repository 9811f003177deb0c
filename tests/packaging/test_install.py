"""make install and make uninstall."""

import shutil
import stat
from pathlib import Path

import pytest
from installing import APART, DEMO, assert_commands_work, copy_of_project, make, paths_under, try_make
from product import PROJECT, run

FROZEN = Path(__file__).parent / "frozen"


def assert_make_refuses(done, cause):
    assert done.returncode == 2
    assert cause in done.stderr.splitlines()[0]


def test_a_moved_tree_works_from_any_folder(installed):
    assert_commands_work(lambda *words: run(installed / "bin/suritune", *words, cwd="/"), installed)


@pytest.mark.integration
def test_the_installed_checks_run_under_bats(installed):
    checks = installed / "share/suritune/checks"
    done = run(checks / "run", env={"FROM": str(installed / DEMO), "ONLY": "nic.pause"}, cwd="/")
    assert done.returncode == 1
    assert "not ok 1 nic.pause" in done.stdout
    assert "takes no argument" in run(checks / "run", "--from", installed / DEMO).stderr
    assert "name the capture interface" in run(checks / "acceptance/run", env={"IFACE": ""}).stderr


def test_the_tree_is_whole_and_only_its_owner_can_change_it(source, installed):
    for folder in "scripts", "checks":
        assert paths_under(installed / "share/suritune" / folder) == paths_under(source / folder)
    paths = paths_under(installed)
    assert {
        "share/man/man8/suritune.8",
        "share/bash-completion/completions/suritune",
        "share/doc/suritune/examples/prepare-port.sh",
        "share/doc/suritune/examples/suritune.conf",
        "lib/systemd/system/suritune-audit.timer",
    } <= paths
    assert paths_under(installed / "share/doc/suritune/monitoring") == paths_under(
        source / "packaging/monitoring"
    )
    assert {path.split("/")[0] for path in paths} == {"bin", "lib", "share"}
    assert not [path for path in paths if "/ansible/" in path or path.endswith("/html")]
    assert {stat.S_IMODE((installed / path).stat().st_mode) for path in paths} == {0o644, 0o755}
    assert not (source / "build").exists()


def test_the_service_names_the_program_under_its_prefix(installed):
    service = (installed / "lib/systemd/system/suritune-audit.service").read_text()
    assert "\nExecStart=/opt/my\\x20tools/bin/suritune " in service
    assert "/usr/bin/suritune" not in service


@pytest.mark.integration
def test_an_upgrade_leaves_nothing_stale_and_uninstall_takes_only_its_own(source, tmp_path):
    older, prefix = copy_of_project(tmp_path / "older"), tmp_path / "a prefix"
    shutil.copy(older / "scripts/nic/pause.sh", older / "scripts/nic/withdrawn.sh")
    shutil.copy(older / "scripts/commands/explain.sh", older / "scripts/commands/withdrawn.sh")
    (older / "build/html").mkdir(parents=True)
    (older / "build/html/index.html").write_text("the manual")
    (prefix / "share/man").mkdir(parents=True, mode=0o750)

    def mentions():
        return sum("withdrawn" in run(prefix / "bin/suritune", word).stdout for word in ("explain", "--help"))

    make(older, "install", f"PREFIX={prefix}")
    assert mentions() == 2
    assert (prefix / "share/doc/suritune/html/index.html").read_text() == "the manual"
    make(source, "install", f"PREFIX={prefix}")
    assert mentions() == 0
    assert not (prefix / "share/doc/suritune/html").exists()

    (prefix / "bin/theirs").touch()
    make(source, "uninstall", f"PREFIX={prefix}")
    assert paths_under(prefix) == {"bin", "bin/theirs", "share", "share/man"}
    assert stat.S_IMODE((prefix / "share/man").stat().st_mode) == 0o750


def test_a_moved_and_damaged_tree_uninstalls_itself(installed, tmp_path):
    tree = shutil.copytree(installed, tmp_path / "tree", symlinks=True)
    shutil.rmtree(tree / "share/suritune/scripts/apply")
    assert run(tree / "share/suritune/uninstall", "--help", env=APART).returncode == 2
    assert run(tree / "share/suritune/uninstall", env=APART).returncode == 0
    assert not tree.exists()


def test_a_file_that_is_not_ours_is_not_replaced(source, tmp_path):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/suritune").write_text("theirs")
    assert_make_refuses(
        try_make(source, "install", f"PREFIX={tmp_path}"), "bin/suritune was not installed by"
    )
    assert_make_refuses(try_make(source, "uninstall", f"PREFIX={tmp_path}"), "has installed nothing under")
    assert paths_under(tmp_path) == {"bin", "bin/suritune"}


@pytest.mark.parametrize(
    ("prefix", "cause"), [("opt", "must start with /"), ("/opt/$(shell touch ran)", "cannot contain")]
)
def test_a_bad_prefix_is_refused(source, tmp_path, prefix, cause):
    assert_make_refuses(try_make(source, "install", f"PREFIX={prefix}", f"DESTDIR={tmp_path}"), cause)
    assert paths_under(tmp_path) == set()
    assert not (source / "ran").exists()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("", "", None),
        ("format 1", "format 2", "has format 2"),
        ("file bin/", "file ../", "line 2 is damaged"),
        ("format 1\n", "", "line 1 is damaged"),
    ],
)
def test_a_manifest_of_format_1_is_followed_and_no_other(source, tmp_path, old, new, cause):
    for name in "bin/suritune", "share/suritune/scripts/commands/old name.sh":
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).touch()
    (tmp_path / "share/suritune/manifest").write_text((FROZEN / "manifest-1").read_text().replace(old, new))
    before = paths_under(tmp_path)
    done = try_make(source, "uninstall", f"PREFIX={tmp_path}")
    if cause:
        assert_make_refuses(done, cause)
    assert paths_under(tmp_path) == (before if cause else {"bin"})


@pytest.mark.integration
@pytest.mark.skipif(not (PROJECT / ".git").exists(), reason="this is no git checkout")
def test_it_installs_from_a_git_url_and_outlives_the_clone(tmp_path):
    clone, prefix = tmp_path / "clone", tmp_path / "prefix"
    run("git", "clone", "--quiet", "--depth=1", PROJECT.as_uri(), clone, check=True)
    make(clone, "install", f"PREFIX={prefix}")
    shutil.rmtree(clone)
    assert_commands_work(lambda *words: run(prefix / "bin/suritune", *words, cwd="/"), prefix)


@pytest.mark.integration
@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_systemd_finds_the_program_under_an_odd_prefix(source, tmp_path):
    prefix = tmp_path / "100% R&D"
    make(source, "install", f"PREFIX={prefix}")
    verify = ["systemd-analyze", "verify", "--man=no", prefix / "lib/systemd/system/suritune-audit.service"]
    assert run(*verify).returncode == 0
    (prefix / "bin/suritune").unlink()
    assert f"{prefix}/bin/suritune is not executable" in run(*verify).stderr
