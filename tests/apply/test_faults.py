"""Whatever stops an apply, the machine can be put back."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from apply.fake_root import CONSENT, REVERT
from live.harness import wait_for
from product import assert_refused, run

FROZEN = Path(__file__).parent / "frozen"
SOME = ("apply", "--only", "nic.silent,nic.offloads,nic.pause", *CONSENT)

# Plans once, then runs the steps again for each number that it reads, and is killed at that point: before
# each step, within those that make two changes, and after the last.
KILL = r"""
rename() { source <(declare -f "$1" | sed "1s/^/real_/"); }
rename run_steps && rename carry_out_step && rename journal
point() { ((--points >= 0)) || kill -KILL "$BASHPID"; }
carry_out_step() { [[ -n ${seen[$line]-} ]] || { seen[$line]=yes && point; } && real_carry_out_step; }
journal() { [[ $1 != done ]] || point && real_journal "$@"; }
tool() { [[ $* != 'ethtool -L'* ]] || point && has_tool "$1" && "$@"; }
mv() { [[ $* != *@(settings|.cfg) ]] || point && command mv "$@"; }
declare -A seen=()
run_steps() {
  exec 9>&-
  while echo "ended ${status-}" && read -r points; do
    (real_run_steps) >/dev/null
    status=$?
  done 2>/dev/null
  exit
}
"""


def test_killed_at_each_point_it_is_reverted(root, start):
    command = ("apply", "--profile", "symmetric-rss", "--persist", *CONSENT)
    with root.spawn(*command, hook=KILL, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as apply:
        statuses = (line.split()[1:] for line in apply.stdout if line.startswith("ended "))
        next(statuses)
        for point in range(100):
            print(point, file=apply.stdin, flush=True)
            if (status := next(statuses)) == ["0"]:
                break
            assert status == ["137"]
            if point == 1:
                assert_refused(root.suritune(*command), "did not finish")
            root.succeed(*REVERT)
            assert root.state() == start, f"killed at point {point}"
    assert point > 25


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("refuse ethtool -K eth1 gro off*", "could not set offload of eth1: netlink error: Invalid argument"),
        ("ignore ethtool -K*", "could not set offload of eth1: gro was accepted, but a different value"),
    ],
)
def test_a_write_that_does_not_take_undoes_the_run(root, start, fault, cause):
    root.write("fake/faults", fault)
    done = root.suritune(*SOME)
    assert done.returncode == 1
    assert cause in done.stderr
    assert "ip link set dev eth1 arp off" in root.changes()
    assert root.state() == start


def test_a_revert_that_fails_keeps_the_journal(root, start):
    root.write("fake/faults", "busy ethtool -K*")
    root.write("fake/active/busy", "")
    root.succeed(*SOME)
    root.write("fake/faults", "refuse ethtool -A*")
    done = root.suritune(*REVERT)
    assert (done.returncode, root.card.merges(), root.card.pause()["rx"]) == (1, True, False)
    assert "could not restore pause of eth1" in done.stderr
    root.write("fake/faults", "")
    root.succeed(*REVERT)
    assert root.state() == start


@pytest.mark.parametrize(
    ("size", "status", "cause"), [("4k", 2, "is the disk full?"), ("64k", 1, "No space left on device")]
)
def test_a_full_disk_leaves_the_machine_as_it_was(root, start, size, status, cause):
    if run("unshare", "--mount", "true").returncode:
        pytest.skip("mount namespaces cannot be made here")
    script = """mount -n -t tmpfs -o size=$2 tmpfs "$1" && echo >"$1/other" && "${@:3}"
    status=$?; ls -A "$1" >&2; exit $status"""
    command = root.command(*SOME, "--persist")
    done = run(
        "unshare", "--mount", "bash", "-c", script, "-", root.path / "var/lib", size, *command, env=root.env
    )
    assert done.returncode == status
    assert cause in done.stderr
    assert done.stderr.splitlines()[-1:] == ["other"]
    assert "suritune\n" not in done.stderr
    assert root.state() == start


def test_a_run_that_is_not_confirmed_is_reverted_after_its_session_is_lost(root, start):
    hang_up = "say_what_is_next() { kill -KILL 0; }"
    done = root.suritune(*SOME, "--revert-after", "1", hook=hang_up, start_new_session=True)
    assert done.returncode == -9
    log = root.path / "run/suritune-revert.log"
    wait_for(lambda: log.exists() and "Reverted" in log.read_text(), "the revert")
    assert any(change.startswith("ethtool -K eth1 gro off") for change in root.changes())
    assert root.state() == start
    assert root.suritune("confirm").returncode == 1


def test_a_confirmed_run_stays(root):
    root.succeed(*SOME, "--revert-after", "600")
    assert_refused(root.suritune(*SOME), "waiting for 'suritune confirm'")

    def watchdogs():
        return run("pgrep", "-f", f"{root.scripts}/apply/watchdog").stdout

    wait_for(watchdogs, "the timer to start")
    assert root.succeed("confirm") == "Confirmed: the changes stay.\n"
    wait_for(lambda: not watchdogs(), "the timer to end")
    assert not root.card.merges()


def test_a_journal_of_format_1_is_reverted_run_by_run(root, start):
    root.card.set("-G", "rx", 4096)
    root.card.set("-K", "gro", "off")
    root.card.set("-A", "rx", "off", "tx", "off")
    root.write("etc/suritune/settings", "format\t1")
    os.mkdir(root.path / "var/lib/suritune")
    journal = Path(shutil.copy(FROZEN / "journal-1", root.path / "var/lib/suritune/journal"))
    whole = journal.read_text()

    journal.write_text(whole.replace("format\t1", "format\t2"))
    assert_refused(root.suritune(*REVERT), "has format 2")
    journal.write_text(whole.replace("gro\ton\t.", "gro\to"))
    assert_refused(root.suritune(*REVERT), "line 3 is damaged")

    # A run whose first line was cut off had changed nothing.
    journal.write_text(whole + "run\t2026-01-03T")
    root.succeed(*REVERT, "--last")
    assert (root.card.configuration()["rings"]["rx"], root.card.merges()) == (512, False)
    root.succeed(*REVERT)
    assert root.state() == start
