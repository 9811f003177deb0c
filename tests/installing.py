"""What the tests under packaging/ share. That folder cannot be imported: a Python package has its name."""

import os
import shutil

from product import PROJECT, run

VERSION = (PROJECT / "scripts/VERSION").read_text().strip()
COMMANDS = sorted(path.stem for path in (PROJECT / "scripts/commands").glob("*.sh"))
DEMO = "share/doc/suritune/examples/lab-sensor.tar.gz"
# An outer make, and the machine's own journal and units, must not reach the scripts under test.
APART = {"MAKEFLAGS": "", "PREFIX": "", "DESTDIR": "", "SURITUNE_ROOT": "/nonexistent"}


def copy_of_project(folder):
    unwanted = shutil.ignore_patterns(".*", "__pycache__", "tests", "results")
    for name in "checks", "docs", "examples", "lab", "packaging", "scripts":
        shutil.copytree(PROJECT / name, folder / name, ignore=unwanted)
    for name in "LICENSE", "Makefile", "README.md":
        shutil.copy2(PROJECT / name, folder)
    return folder


def try_make(project, *arguments, env=None, **options):
    return run("make", "--silent", "-C", project, *arguments, env=APART | (env or {}), **options)


def make(project, *arguments, **options):
    done = try_make(project, *arguments, **options)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout + done.stderr
    return done.stdout


def built(project, target, **options):
    return project / make(project, target, **options).strip()


def paths_under(top):
    return {
        os.path.relpath(os.path.join(folder, name), top)
        for folder, folders, files in os.walk(top)
        for name in folders + files
    }


def assert_commands_work(call, prefix):
    """`call` runs the installed suritune, in some other folder."""
    demo = f"{prefix}/{DEMO}"
    for arguments, statuses, text in [
        (["--version"], [0], f"suritune {VERSION}"),
        (["check", "--from", demo], [1], "FAIL nic.pause"),
        (["plan", "--from", demo], [0], "cap0"),
        (["drops", "--from", demo], [0, 1], "cap0"),
        (["explain", "nic.pause"], [0], "ethtool -A eth1"),
    ]:
        done = call(*arguments)
        assert done.stderr == ""
        assert done.returncode in statuses
        assert text in done.stdout
