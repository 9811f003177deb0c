"""The deb, the rpm and the tarball, with the programs that read them and on a clean Debian root."""

import os
import re
import shutil

import pytest
from installing import DEMO, VERSION, assert_commands_work, built, copy_of_project, make, paths_under
from product import PROJECT, run

pytestmark = pytest.mark.integration

# Nothing that is mounted or started outlives the command.
PRIVATE = ["unshare", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc"]
ENTER = """
mount --bind "$0" "$0" && mount -t proc -o ro proc "$0/proc" && mount -t sysfs -o ro sysfs "$0/sys" &&
exec chroot "$0" env -i -C /var PATH=/usr/local/bin:/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive "$@"
"""
# Stands in for a running systemd, which cannot be started on a machine whose kernel is not ours to tune.
SYSTEMCTL = """#!/bin/sh
for last; do :; done
if [ "$1" = show ]; then echo "/usr/lib/systemd/system/$last"; else echo "$*" >>/var/log/systemctl.log; fi
"""
TIMER_LINK = "etc/systemd/system/timers.target.wants/suritune-audit.timer"


class Debian:
    def __init__(self, path):
        self.path = path

    def run(self, *command):
        return run(*PRIVATE, "sh", "-c", ENTER, self.path, *command)

    def succeed(self, *command):
        done = self.run(*command)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def take(self, package):
        shutil.copy(package, self.path / "tmp")
        return f"/tmp/{package.name}"

    def paths_of_ours(self):
        passing = ("tmp/", "var/cache/")
        return {
            path for path in paths_under(self.path) if "suritune" in path and not path.startswith(passing)
        }

    def orders_to_systemd(self, *command):
        """Runs the command as if systemd were running."""
        log, running = self.path / "var/log/systemctl.log", self.path / "run/systemd/system"
        stand_in = self.path / "usr/bin/systemctl"
        log.write_text("")
        running.mkdir(parents=True)
        stand_in.write_text(SYSTEMCTL)
        stand_in.chmod(0o755)
        self.succeed(*command)
        running.rmdir()
        stand_in.unlink()
        return log.read_text().splitlines()


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """With the HTML manual, if `make html` has built it."""
    project = copy_of_project(tmp_path_factory.mktemp("packages") / "a project")
    if (PROJECT / "build/html").is_dir():
        shutil.copytree(PROJECT / "build/html", project / "build/html")
    return project


@pytest.fixture(scope="module")
def older(tmp_path_factory):
    project = copy_of_project(tmp_path_factory.mktemp("older") / "project")
    (project / "scripts/VERSION").write_text("0.0.1\n")
    shutil.copy(project / "scripts/nic/pause.sh", project / "scripts/nic/withdrawn.sh")
    return project


@pytest.fixture(scope="module")
def deb(project):
    return built(project, "deb")


@pytest.fixture(scope="module")
def rpm(project):
    return built(project, "rpm")


@pytest.fixture(scope="module")
def debian(deb, tmp_path_factory):
    """A clean Debian 13, on which apt has installed what the deb depends on. Tests leave it so."""
    if os.geteuid() != 0:
        pytest.skip("a Debian root needs root")
    sources = run("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian").stdout.split()
    mirror = os.environ.get("LAB_MIRROR") or sources[0]
    root = Debian(tmp_path_factory.mktemp("debian") / "root")
    options = ["--mode=root", "--variant=apt", "--dpkgopt=force-unsafe-io", "--skip=cleanup/apt/lists"]
    done = run(*PRIVATE, "mmdebstrap", *options, "trixie", root.path, f"deb {mirror} trixie main")
    assert done.returncode == 0, done.stderr
    (root.path / "usr/sbin/policy-rc.d").write_text("#!/bin/sh\nexit 101\n")
    (root.path / "usr/sbin/policy-rc.d").chmod(0o755)
    root.succeed("apt-get", "install", "--yes", "--no-install-recommends", root.take(deb))
    root.succeed("dpkg", "--purge", "suritune")
    yield root
    shutil.rmtree(root.path)


def test_the_deb_works_on_a_clean_debian_and_leaves_only_the_operators_files(debian, deb):
    before = paths_under(debian.path)
    debian.succeed("dpkg", "--install", debian.take(deb))
    added = paths_under(debian.path) - before
    assert {path.split("/")[0] for path in added if not path.startswith("var/lib/dpkg/")} == {"usr"}
    assert debian.succeed("dpkg", "--verify", "suritune") == ""
    assert_commands_work(lambda *words: debian.run("suritune", *words), "/usr")
    as_nobody = ["setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups"]
    assert "FAIL nic.pause" in debian.run(*as_nobody, "suritune", "check", "--from", f"/usr/{DEMO}").stdout

    live = debian.run("suritune", "check", "--interface", "lo", "--window", "1", "--verbose")
    assert (live.returncode in (0, 1), live.stderr) == (True, "")
    assert set(re.findall(r"(\S+) is not installed", live.stdout)) <= {"dmidecode", "perf"}

    (debian.path / "etc/suritune.conf").write_text("the operator's")
    debian.succeed("apt-get", "purge", "--yes", "suritune")
    assert debian.paths_of_ours() == {"etc/suritune.conf"}
    (debian.path / "etc/suritune.conf").unlink()
    assert {path for path in paths_under(debian.path) - before if not path.startswith("var/")} == set()


@pytest.mark.parametrize("kind", ["deb", "rpm"])
def test_a_package_is_upgraded_and_removed_but_not_under_a_waiting_apply(debian, older, kind, request):
    old, new = debian.take(built(older, kind)), debian.take(request.getfixturevalue(kind))
    if kind == "deb":
        install, remove = ["dpkg", "--install"], ["dpkg", "--purge", "suritune"]
    else:
        # Debian's rpm knows of no package, so what ours requires is not looked for.
        debian.succeed("apt-get", "install", "--yes", "--no-install-recommends", "rpm")
        install, remove = ["rpm", "--upgrade", "--nodeps"], ["rpm", "--erase", "suritune"]

    assert debian.orders_to_systemd(*install, old) == ["daemon-reload"]
    assert not (debian.path / TIMER_LINK).is_symlink()
    (debian.path / TIMER_LINK).parent.mkdir(parents=True, exist_ok=True)
    (debian.path / TIMER_LINK).symlink_to("/usr/lib/systemd/system/suritune-audit.timer")

    state = debian.path / "var/lib/suritune"
    state.mkdir()
    (state / "unconfirmed").touch()
    for command in [*install, new], remove:
        done = debian.run(*command)
        assert done.returncode != 0
        assert "suritune confirm" in done.stderr
        assert "nic.withdrawn" in debian.succeed("suritune", "explain", "nic")
    shutil.rmtree(state)

    assert debian.orders_to_systemd(*install, new) == ["daemon-reload"]
    assert "nic.withdrawn" not in debian.succeed("suritune", "explain", "nic")
    assert (debian.path / TIMER_LINK).is_symlink()

    orders = debian.orders_to_systemd(*remove)
    assert [order.split()[-1] for order in orders if order.startswith("stop")] == [
        "suritune-audit.timer",
        "suritune-audit.service",
    ]
    assert orders[-1].endswith("daemon-reload")
    assert debian.paths_of_ours() == set()


def test_lintian_finds_nothing(deb):
    done = run("lintian", "--allow-root", "--fail-on", "error,warning", deb)
    assert (done.returncode, done.stdout) == (0, "")


def test_the_rpm_holds_what_the_deb_does(deb, rpm):
    listing = run("rpm", "-qp", "--qf", "[%{FILEMODES:perms} %{FILEUSERNAME} %{FILENAMES}\n]", rpm).stdout
    in_rpm = {tuple(line.split()) for line in listing.splitlines() if line[0] != "d"}
    rows = [line.split() for line in run("dpkg-deb", "--contents", deb).stdout.splitlines() if line[0] != "d"]
    in_deb = {(row[0], row[1].split("/")[0], row[5][1:]) for row in rows}
    assert {path for _, _, path in in_rpm - in_deb} == {"/usr/share/licenses/suritune/LICENSE"}
    assert {path for _, _, path in in_deb - in_rpm} == {
        "/usr/share/doc/suritune/changelog.gz",
        "/usr/share/doc/suritune/copyright",
        "/usr/share/lintian/overrides/suritune",
    }
    assert {owner for _, owner, _ in in_rpm} == {"root"}


def test_the_packages_name_all_that_make_deps_installs(deb, rpm):
    table = (PROJECT / "packaging/install-deps").read_text().split("SENSOR_TOOLS='")[1].split("'")[0]
    _, debs, rpms = zip(*(line.split() for line in table.strip().splitlines()), strict=True)
    in_every_debian = {"mawk", "util-linux", "findutils", "tar", "gzip"}
    needed, wanted = (run("dpkg-deb", "--field", deb, field).stdout for field in ("Depends", "Recommends"))
    assert set(debs) - in_every_debian - set(re.split(r"[\s,]+", needed + wanted)) == {"bats"}
    needed, wanted = (run("rpm", "-qp", field, rpm).stdout for field in ("--requires", "--recommends"))
    assert set(rpms) - set((needed + wanted).split()) == {"bats"}
    assert "bpftrace" not in needed


@pytest.mark.skipif(not (PROJECT / ".git").exists(), reason="this is no git checkout")
def test_the_tarball_installs_without_git_and_builds_the_same_packages(tmp_path):
    clone, offline = tmp_path / "clone", tmp_path / "offline"
    run("git", "clone", "--quiet", "--depth=1", PROJECT.as_uri(), clone, check=True)
    tarball = built(clone, "dist")
    make(clone, "deb", "rpm")
    checked = run("sha256sum", "--check", "SHA256SUMS", cwd=tarball.parent)
    assert (checked.returncode, checked.stdout.count(": OK")) == (0, 3)
    first = tarball.read_bytes()
    (clone / "README.md").touch()
    assert built(clone, "dist").read_bytes() == first

    offline.mkdir()
    run("tar", "-xf", tarball, "--no-same-permissions", "-C", offline, check=True, umask=0o077)
    release = offline / f"suritune-{VERSION}"
    assert not (release / ".git").exists()
    assert paths_under(release / "packaging") == paths_under(clone / "packaging")
    for target in "deb", "rpm":
        package = built(release, target, umask=0o077)
        assert package.read_bytes() == (tarball.parent / package.name).read_bytes()
    make(release, "install", f"PREFIX={tmp_path}/prefix")
    assert run(tmp_path / "prefix/bin/suritune", "--version").stdout == f"suritune {VERSION}\n"
