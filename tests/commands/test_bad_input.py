"""Bad usage and damaged, partial or hostile snapshots."""

import os
import re
import shutil
import subprocess
import tarfile

import pytest
from model.sensor import Sensor
from product import PROJECT, SURITUNE, as_json, assert_refused, ids_with, run, suritune

COMMANDS = sorted(path.stem for path in (PROJECT / "scripts" / "commands").glob("*.sh"))


@pytest.fixture
def snapshot(tmp_path):
    return Sensor.tuned().write(tmp_path)


def verdicts(audit):
    return [(result["id"], result["subject"], result["verdict"]) for result in audit["results"]]


def text_files(snapshot):
    return [path for path in snapshot.rglob("*") if path.is_file() and not path.is_symlink()]


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_with_examples(command):
    done = suritune(command, "--help")
    assert (done.returncode, done.stderr) == (0, "")
    assert f"suritune {command}" in done.stdout.split("Examples:")[1]
    assert f"\n  {command} " in suritune("--help").stdout
    assert_refused(suritune(command, "--no-such-option"), "--no-such-option")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["chekc"], "unknown command 'chekc'"),
        (["../core/base"], "unknown command"),
        (["check", "--only", "nic.nope"], "nic.nope"),
        (["check", "--only", "core.base"], "core.base"),
        (["check", "--profile", "fast"], "single-queue"),
        (["check", "--format", "yaml"], "json"),
        (["check", "--window", "soon"], "whole number"),
        (["check", "--from"], "--from needs a value"),
        (["check", "--strict=yes"], "takes no value"),
        (["check", "eth1"], "unexpected argument 'eth1'"),
        (["check", "--from", "/no/such/file"], "no such file"),
        (["check", "--from", PROJECT / "docs"], "not a snapshot"),
        (["check", "--from", PROJECT / "LICENSE"], "not a snapshot"),
        (["snapshot", "--output", "/no/such/folder/file.tar.gz"], "/no/such/folder"),
        (["explain", "nic.nope"], "nic.nope"),
    ],
)
def test_bad_usage_names_its_cause(arguments, cause):
    assert_refused(suritune(*arguments), cause)


ANSWERS = [
    *(
        f"check --only bios --format {each} --from"
        for each in ("text", "json", "junit", "prometheus", "html")
    ),
    *(f"drops --format {each} --from" for each in ("text", "json", "html")),
    *(f"plan --format {each} --from" for each in ("text", "json", "script", "yaml", "svg")),
    "memory --from",
    "compare examples/lab-sensor.tar.gz",
    "report --max-age off",
]


@pytest.mark.parametrize("command", [*(f"{each} examples/lab-sensor.tar.gz" for each in ANSWERS), "explain"])
def test_an_answer_that_does_not_fit_the_disk_is_no_result(command):
    done = run("bash", "-c", f"scripts/suritune {command} >/dev/full", cwd=PROJECT)
    assert (done.returncode, done.stderr.splitlines()[-1]) == (2, "suritune: cannot write the report")


def test_a_reader_that_stops_early_changes_no_exit_status():
    reader, writer = os.pipe()
    os.close(reader)
    command = [SURITUNE, "check", "--from", PROJECT / "examples/lab-sensor.tar.gz", "--format", "junit"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, "")


def test_an_unknown_port_is_refused(snapshot):
    assert_refused(suritune("check", "--from", snapshot, "--interface", "eth9"), "eth9")


@pytest.mark.parametrize(("mode", "top"), [("w", "."), ("w:gz", "my sensor"), ("w:xz", ".")])
def test_an_archive_reads_like_its_folder(snapshot, tmp_path, mode, top):
    with tarfile.open(tmp_path / "sensor: one", mode) as archive:
        archive.add(snapshot, top)
    packed = as_json("check", "--from", "sensor: one", "--only", "nic", cwd=tmp_path)
    assert packed == as_json("check", "--from", snapshot, "--only", "nic")


@pytest.mark.parametrize("mode", ["w", "w:gz", "w:xz"])
def test_a_cut_off_archive_is_refused(snapshot, tmp_path, mode):
    path = tmp_path / "cut"
    with tarfile.open(path, mode) as archive:
        archive.add(snapshot, "snapshot")
    whole = path.read_bytes()
    # A plain tar file can be cut between two entries, where tar itself notices nothing.
    for length in (len(whole) // 2 + 7, len(whole) // 1024 * 512):
        path.write_bytes(whole[:length])
        assert_refused(suritune("check", "--from", path), "truncated")


def entry(name, kind=tarfile.REGTYPE, target="", size=0):
    info = tarfile.TarInfo(name)
    info.type, info.linkname, info.size = kind, target, size
    return info


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ([entry("../escaped")], "leads outside"),
        ([entry("sys/../../escaped")], "leads outside"),
        ([entry("/escaped")], "leads outside"),
        ([entry("proc/cmdline", tarfile.LNKTYPE, "../../escaped")], "leads outside"),
        ([entry("proc/cmdline", tarfile.SYMTYPE, "/etc/passwd")], "points outside"),
        ([entry("sys/a", tarfile.SYMTYPE, ".."), entry("sys/b", tarfile.SYMTYPE, "a/..")], "points outside"),
        ([entry("proc/cmdline", tarfile.FIFOTYPE)], "device or a pipe"),
        ([entry("proc/interrupts", size=1 << 32)], "limit of 256 MiB"),
    ],
)
def test_a_hostile_archive_is_refused(tmp_path, entries, cause):
    path = tmp_path / "hostile.tar"
    path.write_bytes(b"".join(info.tobuf() for info in entries) + bytes(10240))
    (work := tmp_path / "work").mkdir()
    assert_refused(suritune("check", "--from", path, env={"TMPDIR": str(work)}), cause)
    assert list(work.iterdir()) == []


def test_a_newer_format_is_refused(snapshot):
    (snapshot / "manifest").write_text("format=2\n")
    assert_refused(suritune("check", "--from", snapshot), "format 2")


def test_a_snapshot_that_passed_through_windows_reads_the_same(snapshot, awk):
    clean = as_json("check", "--from", snapshot)
    for path in text_files(snapshot):
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert as_json("check", "--from", snapshot, env=awk)["results"] == clean["results"]


@pytest.mark.parametrize("part", ["sys", "proc", "commands", "commands/hwloc.xml", "commands/before"])
def test_what_a_snapshot_lacks_is_unknown_and_no_alarm(snapshot, part):
    path = snapshot / part
    shutil.rmtree(path) if path.is_dir() else path.unlink()
    audit = as_json("check", "--from", snapshot)
    assert ids_with(audit, "unknown")
    assert ids_with(audit, "fail") == set()


def test_nothing_about_suricata_or_traffic_passes_without_one(tmp_path):
    sensor = Sensor.tuned()
    sensor.engine.instances.clear()
    audit = as_json("check", "--from", sensor.write(tmp_path), "--interface", "eth1")
    assert ids_with(audit, "fail") >= {"suricata.running"}
    assert {"hardware.sockets", "nic.pause"} <= ids_with(audit, "pass")
    engine = ("suricata.", "drops.traffic", "drops.capture", "drops.memcaps", "drops.gaps", "drops.wrong")
    assert [name for name in ids_with(audit, "pass") if name.startswith(engine)] == []


@pytest.mark.parametrize("damage", ["empty", "halved", "noise"])
def test_damaged_files_crash_nothing(snapshot, awk, damage):
    for path in text_files(snapshot):
        if path.name != "manifest":
            data = path.read_bytes()
            path.write_bytes({"empty": b"", "halved": data[: len(data) // 2], "noise": data[::-1]}[damage])
    audit = as_json("check", "--from", snapshot, env=awk)
    assert [result for result in audit["results"] if "bug in suritune" in result["found"]] == []


@pytest.mark.parametrize("pattern", [r"(?<![\w.])\d+(?![\w.])", r"(?<=[:=] )\S+$", r"^\S+$"])
def test_text_in_a_snapshot_is_never_run(snapshot, tmp_path, pattern):
    payload = "a[$(>ran)]`>ran`"
    for path in text_files(snapshot):
        if path.name not in ("manifest", "hwloc.xml"):
            path.write_text(re.sub(pattern, payload, path.read_text(), flags=re.M))
    (here := tmp_path / "here").mkdir()
    assert suritune("check", "--from", snapshot, "--verbose", cwd=here).returncode in (0, 1)
    assert list(here.iterdir()) == []


def test_a_hostname_stays_text(snapshot):
    name = '$(id) `id` "quoted" <b> \\n'
    (snapshot / "manifest").write_text(f"format=1\nhost={name}\x1b[2J\n")
    assert as_json("check", "--from", snapshot, "--only", "nic.pause")["host"] == f"{name}?[2J"


def test_a_jq_module_in_the_current_folder_is_not_run(snapshot, tmp_path):
    (tmp_path / "core").mkdir()
    (tmp_path / "core/records.jq").write_text("not jq (")
    there = as_json("memory", "--from", snapshot, cwd=tmp_path, env={"TMPDIR": "."})
    assert there == as_json("memory", "--from", snapshot)
