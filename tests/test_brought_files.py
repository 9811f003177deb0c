"""Snapshots and plans as they arrive, and text in them that would steer a terminal."""

import copy
import gzip
import io
import json
import lzma
import subprocess
import tarfile
import zipfile

import pytest
from model.sensor import Sensor
from product import PROJECT, SURITUNE, assert_refused, run, shell, suritune

ARCHIVE = (PROJECT / "tests/frozen/snapshot-1.tar.gz").read_bytes()
BANNER = b"Authorised use only.\nLast login: Tue\n"
DIGEST = (
    'import collect/snapshot; open_snapshot "$1"; cd "$SNAPSHOT" && find . -type f | sort | xargs cat | cksum'
)


def through_terminal(content):
    return content.replace(b"\n", b"\r\n")


def repacked(*folders, extra=None):
    packed = io.BytesIO()
    with tarfile.open(fileobj=io.BytesIO(ARCHIVE)) as old, tarfile.open(fileobj=packed, mode="w") as new:
        if extra:
            new.addfile(tarfile.TarInfo(extra))
        for folder in folders:
            for member in old:
                moved = copy.copy(member)
                moved.name = f"{folder}/{member.name}"
                new.addfile(moved, old.extractfile(member) if member.isfile() else None)
    return packed.getvalue()


def zipped():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("snapshot/manifest", "format=1\n")
    return packed.getvalue()


ARRIVALS = {
    "banner": lambda: BANNER + ARCHIVE,
    "farewell": lambda: ARCHIVE + b"logout\n",
    "terminal": lambda: through_terminal(ARCHIVE),
    "all three": lambda: through_terminal(BANNER + ARCHIVE + b"Connection to sensor closed.\n"),
    "xz": lambda: through_terminal(BANNER + lzma.compress(gzip.decompress(ARCHIVE), preset=0) + b"logout\n"),
    "macOS": lambda: repacked(".", extra="__MACOSX/snapshot/commands/._tasks"),
    "deep": lambda: repacked("ticket/sensor"),
}


@pytest.mark.parametrize("way", ARRIVALS)
def test_a_snapshot_opens_as_the_clean_one_does(tmp_path, way):
    (tmp_path / "brought").write_bytes(ARRIVALS[way]())
    assert shell(DIGEST, tmp_path / "brought") == shell(DIGEST, PROJECT / "tests/frozen/snapshot-1.tar.gz")


@pytest.mark.parametrize("command", [("drops", "--from"), ("report", "--max-age=off")])
def test_other_commands_know_a_snapshot_after_a_banner(tmp_path, command):
    answers = []
    for content in (ARCHIVE, ARRIVALS["all three"]()):
        (tmp_path / "brought").write_bytes(content)
        done = suritune(*command, tmp_path / "brought")
        answers.append((done.returncode, done.stderr, done.stdout.splitlines()[2:]))
    assert answers[0] == answers[1]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: BANNER + b"suritune: will not write an archive to a terminal\r\n", "without ssh -t"),
        (lambda: b"sudo: a password is required\n", "a message: sudo: a password is required"),
        (lambda: ARCHIVE.decode("latin-1").encode("utf-16"), "PowerShell"),
        (lambda: BANNER + ARCHIVE[:-2000], "truncated"),
        (lambda: repacked("before", "after"), "2 separate directories"),
        (zipped, "unzip"),
    ],
)
def test_a_snapshot_that_is_lost_names_the_cause(tmp_path, make, cause):
    (tmp_path / "brought").write_bytes(make())
    assert_refused(suritune("check", "--from", tmp_path / "brought"), cause)


PLAN = {"format": 1, "profile": "basic", "options": {"only": "nic"}, "made_for": {}, "steps": [{"a": 1}]}
PLAN_TEXT = json.dumps(PLAN, indent=2) + "\n"


def adopt(path, content):
    path.write_bytes(content)
    script = f"""source {PROJECT}/scripts/core/base.sh; import core/cli apply/approved; make_work_folder
    OPTION[plan]=$1; adopt_approved_plan; cat "$WORK/approved.json" """
    return run("bash", "-c", script, "bash", path)


@pytest.mark.parametrize(
    "content",
    [
        PLAN_TEXT.replace("\n", "\r\n").encode("utf-16"),
        PLAN_TEXT.encode("utf-16-le"),
        ("Please run:\n\n" + PLAN_TEXT).replace("\n", "\n    ").encode(),
        gzip.compress(PLAN_TEXT.encode(), mtime=0),
        f"$ suritune plan\n{json.dumps(PLAN)}\n$ ".encode("utf-8-sig"),
    ],
    ids=["utf-16", "unmarked", "indented", "gzip", "prompts"],
)
def test_a_saved_plan_reads_as_the_clean_one_does(tmp_path, content):
    assert json.loads(adopt(tmp_path / "plan", content).stdout) == PLAN


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        (PLAN_TEXT[:-20], "truncated"),
        (PLAN_TEXT * 2, "2 JSON documents"),
        ("Plan for sensor\n", "no JSON"),
        ("{}", "not a complete plan"),
    ],
)
def test_a_plan_that_cannot_be_used_names_the_cause(tmp_path, text, cause):
    assert_refused(adopt(tmp_path / "plan", text.encode()), cause)


CONTROLS = [character.encode() for character in "\x9b\x85\u202e\u2066\u200f\u061c\u2028\u2029"]
STEERING = b"<" + b"".join(CONTROLS) + b"\x9b\xe0\x82\x9b>" + "Łódź€😀".encode()


def shown(*arguments):
    """All that a command prints. It must be UTF-8, and hold none of the controls."""
    done = subprocess.run([SURITUNE, *arguments], stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assert [control for control in CONTROLS if control in done.stdout] == []
    return done.stdout.decode()


@pytest.fixture(scope="module")
def steering(tmp_path_factory):
    folder = tmp_path_factory.mktemp("steering")
    sensor = Sensor.tuned("basic")
    sensor.suricata.config["af-packet.0.ring-size"] = "PLACE"
    snapshot = sensor.write(folder).rename(folder / "snapshot")
    dump = snapshot / f"commands/suricata/{sensor.suricata.pid}/dump-config"
    dump.write_bytes(dump.read_bytes().replace(b"PLACE", STEERING))
    (snapshot / "manifest").write_bytes(b"format=1\nhost=" + STEERING + b"\n")
    (folder / "site").write_bytes(b"format = 1\nwaive suricata.ignored-keys: " + STEERING + b"\n")
    (folder / "site").chmod(0o600)
    return folder


@pytest.mark.parametrize(
    "command",
    [
        "check --verbose --only suricata.ignored-keys --site {}/site --from",
        "check --only suricata.ignored-keys --format json --from",
        "check --only suricata.ignored-keys --format junit --from",
        "plan --format json --from",
        "drops --from",
        "report",
    ],
)
def test_controls_in_a_report_are_replaced(steering, command):
    text = shown(*command.format(steering).split(), steering / "snapshot")
    assert "????????" in text
    assert "Łódź€😀" in text


def test_controls_and_stray_bytes_in_a_message_are_replaced():
    assert f"<{'?' * 12}>Łódź€😀: no such file" in shown("check", "--from", STEERING)


def test_controls_in_a_step_are_replaced():
    assert shell("import apply/show; show_lines $'a\\xc2\\x9b\\xe2\\x80\\xae\\x9bb'").strip() == "a???b"


def test_a_manifest_that_runs_together_is_refused(tmp_path):
    (tmp_path / "commands").mkdir()
    (tmp_path / "manifest").write_bytes(b"format=1\rhost=sensor\r")
    assert_refused(suritune("check", "--from", tmp_path), "manifest is damaged")
