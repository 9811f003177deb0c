"""What each command prints, and its exit status, against the files in expected/.

After a change that users are meant to see, run `make golden` and read the diff.
"""

import difflib
import os
import re
import shutil
from pathlib import Path

import pytest
from apply.fake_root import CONSENT, FakeRoot
from golden.sensors import LOGS, SENSORS, build
from product import PROJECT, suritune

EXPECTED = Path(__file__).parent / "expected"
REFRESH = bool(os.environ.get("SURITUNE_TEST_REFRESH"))
FILES = {
    "lab-sensor.tar.gz": "examples/lab-sensor.tar.gz",
    "paste.txt": "examples/paste.txt",
    "septun.xml": "examples/septun/machine.xml",
    "snapshot-1.tar.gz": "tests/frozen/snapshot-1.tar.gz",
    "result-1.json.gz": "tests/reports/frozen/result-1.json.gz",
    "site-1.conf": "tests/audit/frozen/site-1.conf",
}
COMMANDS = sorted(path.stem for path in PROJECT.glob("scripts/commands/*.sh"))
DIAGNOSED = "overloaded one-queue per-cpu two-ports inline split-feed bond cloud ips no-traffic restarted"
DIAGNOSED += " recovered no-suricata gaps.json losing.json"
REPORTED = "--max-age off result-1.json.gz"

# By the name of its file, the arguments of each run.
RUNS = {
    "help/suritune": "--help",
    **{f"help/{command}": f"{command} --help" for command in COMMANDS},
    "check/json": "check --from overloaded --format json",
    "check/one-queue": "check --from one-queue --verbose",
    "check/two-ports": "check --from two-ports",
    "check/nfqueue": "check --from nfqueue --verbose",
    "check/per-cpu": "check --from per-cpu --site site-1.conf",
    "check/inline": "check --from inline",
    "check/no-suricata": "check --from no-suricata",
    "check/split-feed": "check --from split-feed --only hardware --only nic --only suricata",
    "check/bond": "check --from bond --only nic.bond --only drops.traffic",
    "check/ips": "check --from ips --only hardware.nic-model --only drops.gaps --strict",
    "check/two-instances": "check --from no-traffic --only suricata.cluster-id",
    "check/junit": "check --from stock --only isolation --format junit",
    "check/html": "check --from stock --only nic.pause --only drops.capture --format html",
    "check/refused": "check --from tuned --only nic.pase",
    "metrics/snapshot-1": "metrics --from snapshot-1.tar.gz written.prom",
    **{f"drops/{name}": f"drops --from {name}" for name in DIAGNOSED.split()},
    "drops/json": "drops --from stock --format json",
    "drops/html": "drops --from periodic.log --format html",
    "diagnose/text": "diagnose paste.txt losing.json site-1.conf",
    "diagnose/json": "diagnose losing.json --format json",
    "diagnose/html": "diagnose paste.txt --format html",
    "plan/two-ports": "plan --from two-ports",
    "plan/inline": "plan --from inline",
    "plan/per-cpu": "plan --from per-cpu --profile per-cpu",
    "plan/json": "plan --from stock --profile single-queue --format json",
    "plan/script": "plan --from overloaded --format script",
    "plan/yaml": "plan --from lab-sensor.tar.gz --profile basic --format yaml",
    "plan/svg": "plan --from septun.xml --interface p1p1,p3p1 --rate 10G --format svg",
    "memory/text": "memory --from two-ports",
    "memory/json": "memory --from lab-sensor.tar.gz --format json",
    "compare/text": "compare stock tuned",
    "compare/json": "compare losing.json periodic.log --format json",
    "report/text": f"report {REPORTED}",
    "report/json": f"report {REPORTED} --format json",
    "report/html": f"report {REPORTED} --format html",
    "explain/all": "explain",
    "explain/chapter": "explain nic",
    "explain/one": "explain nic.pause",
}
ON_A_FAKE_ROOT = [
    ("apply", "--dry-run", "--persist", "--profile", "symmetric-rss"),
    ("apply", "--only", "nic.pause", *CONSENT),
    ("revert", "--dry-run"),
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("inputs")


def provide(folder, name):
    """Puts the input of this name in the folder, so that no run names a path."""
    if (folder / name).exists():
        return
    if name in SENSORS:
        build(name).write(folder).rename(folder / name)
    elif name in LOGS:
        (folder / name).write_text(LOGS[name])
    elif name in FILES:
        shutil.copy(PROJECT / FILES[name], folder / name)


def transcript(arguments, done):
    errors = f"[standard error]\n{done.stderr}" if done.stderr else ""
    return f"$ suritune {' '.join(arguments)}\n{done.stdout}{errors}[exit status {done.returncode}]\n"


def assert_golden(name, text):
    text = text.replace(str(PROJECT), "CHECKOUT")
    file = EXPECTED / f"{name}.txt"
    if REFRESH:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
    elif text != (expected := file.read_text()):
        lines = difflib.unified_diff(expected.split("\n"), text.split("\n"), name, "now", n=2, lineterm="")
        pytest.fail("\n".join([*list(lines)[:60], "If this is meant, run `make golden`."]), pytrace=False)


@pytest.mark.parametrize("name", RUNS)
def test_output(name, folder):
    arguments = RUNS[name].split()
    for word in arguments:
        provide(folder, word)
    done = suritune(*arguments, cwd=folder, env={"SURITUNE_MANUAL": "https://example.org/manual"})
    text = transcript(arguments, done)
    if arguments[0] == "report":
        text = re.sub(r'(?m)(^  "time": |"age": |suritune report, )[^,<]+', r"\1NOW", text)
    if "written.prom" in arguments:
        text += (folder / "written.prom").read_text()
    assert_golden(name, text)


def test_apply_and_revert(tmp_path):
    root = FakeRoot.build(tmp_path, shutil.copytree(PROJECT / "scripts", tmp_path / "scripts"))
    text = "".join(transcript(arguments, root.suritune(*arguments)) for arguments in ON_A_FAKE_ROOT)
    text = text.replace(str(root.path), "ROOT").replace(str(tmp_path), "CHECKOUT")
    text = re.sub(r"\d{4}-\d\d-\d\dT[\d:]{8}Z", "TIME", text)
    text = re.sub(r"(program-|digest:? (none -> )?)[0-9a-f]{12}", r"\1DIGEST", text)
    assert_golden("apply/stock", re.sub(r"DIGEST/\S*/(reapply|watch)", r"DIGEST/FOLDER/\1", text))
