"""`make acceptance` on the fake root. The lab runs it on a real kernel."""

import json
import os
import pty
import runpy
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from apply.fake_root import CONSENT, REVERT, TOOLS
from live.harness import wait_for
from product import PROJECT, assert_refused, run
from sphinx.errors import ExtensionError

FROZEN = json.loads((Path(__file__).parent / "frozen/acceptance-1.json").read_text())
NAMED = {"IFACE": "eth1", "CONFIRM": "eth1"}


@pytest.fixture(autouse=True)
def checkout(root):
    """A copy of the project that runs on the fake root's clock, as tools/suritune does."""
    for folder in "scripts", "checks":
        shutil.copytree(PROJECT / folder, root.path.parent / folder)
    with open(root.path.parent / "scripts/collect/collect.sh", "a") as file:
        file.write((TOOLS / "clock.bash").read_text())


def accept(root, stdin=subprocess.DEVNULL, **variables):
    return run("checks/acceptance/run", env=root.env | NAMED | variables, cwd=root.path.parent, stdin=stdin)


def result_of(root):
    (file,) = root.path.parent.glob("acceptance-*.json")
    return json.loads(file.read_text())


def test_the_cycle_passes_and_restores_the_start(root):
    # The kernel would pad whichever form is written. test_revert.py has masks that it has padded.
    root.write("sys/class/net/eth1/queues/rx-0/rps_cpus", 0)
    start = root.state()
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"eth1\n")
    done = accept(root, terminal, CONFIRM="")
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "19 passed, 0 failed"), (
        done.stdout + done.stderr
    )
    assert root.state() == start
    result = result_of(root)
    assert result["verdicts"]["nic.rps"] == {"start": "pass", "broken": "fail", "applied": "pass"}
    assert "eth1" not in str(result)
    assert os.uname().nodename not in str(result)
    for part in "machine", "card", "versions":
        assert result[part].keys() >= FROZEN[part].keys()
    assert result.keys() >= FROZEN.keys()


def test_a_fix_that_the_driver_ignores_fails_and_a_fault_that_it_refuses_is_left_out(root, start):
    root.write("fake/faults", "ignore ethtool -K eth1 gro off*\nrefuse ethtool -C eth1 rx-usecs 0")
    done = accept(root)
    assert done.returncode == 1
    assert "nic.coalescing is left out" in done.stdout
    assert {"name": "apply fixes nic.offloads", "passed": False} in result_of(root)["tests"]
    assert root.state() == start


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGHUP, signal.SIGKILL])
def test_an_interrupted_run_is_undone(root, start, stop):
    os.mkfifo(root.path / "fake/gate")
    root.write("fake/faults", "wait ethtool -X eth1 weight 384 128")
    process = subprocess.Popen(
        "checks/acceptance/run",
        env=os.environ | root.env | NAMED,
        cwd=root.path.parent,
        start_new_session=True,
        preexec_fn=lambda: [signal.signal(each, signal.SIG_DFL) for each in (signal.SIGINT, signal.SIGHUP)],
    )
    with open(root.path / "fake/gate", "w"):
        assert root.card.configuration()["coalesce"]["rx-usecs"] == 0
        root.write("fake/faults", "")
        os.killpg(process.pid, stop)
    assert process.wait(timeout=120) != 0
    if stop == signal.SIGKILL:
        wait_for(lambda: root.suritune(*REVERT).returncode == 0, "the lock")
    assert root.state() == start


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"IFACE": ""}, "name the capture interface"),
        ({"IFACE": "eth1 eth2"}, "one interface"),
        ({"IFACE": "eth9", "CONFIRM": "eth9"}, "no interface 'eth9'"),
        ({"CONFIRM": "yes"}, "CONFIRM must be"),
        ({"CONFIRM": ""}, "no terminal"),
    ],
)
def test_the_port_must_be_named_and_confirmed(root, variables, cause):
    assert_refused(accept(root, **variables), cause)
    assert root.changes() == []


def test_a_wrong_answer_changes_nothing(root):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"y\n")
    assert accept(root, terminal, CONFIRM="").returncode == 2
    assert root.changes() == []


def test_an_addressed_port_is_refused(root):
    root.write("fake/addresses", "3: eth1    inet 192.0.2.7/24 scope global eth1")
    assert_refused(accept(root), "has an address")
    assert root.changes() == []


def test_an_earlier_apply_is_refused_and_kept(root):
    root.succeed("apply", "--only", "nic.pause", *CONSENT)
    applied = root.state()
    assert_refused(accept(root), "an earlier 'suritune apply'")
    assert root.state() == applied


def test_an_inline_port_is_refused(root):
    root.configure({"af-packet.0.copy-mode": "ips", "af-packet.0.copy-iface": "eth2"})
    assert_refused(accept(root), "carries traffic inline")
    assert root.changes() == []


def test_the_manual_lists_hardware_and_never_a_virtual_machine(tmp_path):
    def listing(**changes):
        (tmp_path / "result.json").write_text(json.dumps(FROZEN | changes))
        return hardware_list(tmp_path)

    hardware_list = runpy.run_path(PROJECT / "docs/_ext/tested_hardware.py")["hardware_list"]
    assert listing(virtual=False)[0].startswith("{driver} ({pci_id}) in ".format(**FROZEN["card"]))
    assert listing() == []
    assert listing(virtual=None) == []
    assert listing(virtual=False, card=FROZEN["card"] | {"virtual": True}) == []
    with pytest.raises(ExtensionError, match="result.json"):
        listing(format=2)
