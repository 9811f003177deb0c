"""What apply asks, what it changes, and what revert puts back."""

import json
import os
import pty
import subprocess

import pytest
from apply.fake_root import CONSENT, REVERT
from model.network_port import SYMMETRIC_KEY
from product import assert_refused, run, shell

PAUSE = ("apply", "--only", "nic.pause")


def refusal(done):
    assert done.returncode == 2, done
    return done.stderr


def test_a_profile_is_applied_once_and_reverted(root, start):
    shown = root.succeed("apply", "--profile", "symmetric-rss", *CONSENT)
    assert "  link reset  channels eth1: combined: 16 -> 10\n" in shown
    assert "Held back. The kernel command line is changed only with --persist." in shown
    assert root.changes()[:6] == [
        "systemctl disable --now irqbalance",
        "sysctl -w net/ipv6/conf/eth1/disable_ipv6=1",
        "ip link set dev eth1 arp off",
        "ethtool -L eth1 combined 10",
        "ethtool -X eth1 default",
        "ethtool -L eth1 combined 10",
    ]
    # The new queues have lost the key.
    assert root.card.configuration()["key"] == SYMMETRIC_KEY.hex(":")
    assert root.card.irq_cpus()[0] == "8"
    audit = json.loads(root.suritune("check", "--format", "json").stdout)
    assert [result["id"] for result in audit["results"] if result["verdict"] == "fail"] == []

    assert "Nothing to change." in root.succeed("apply", "--profile", "symmetric-rss", *CONSENT)
    assert "channels eth1: combined: 10 -> 16" in root.succeed(*REVERT, "--dry-run")
    assert root.changes() == []
    root.succeed(*REVERT)
    assert root.state() == start
    assert root.succeed(*REVERT) == "Nothing to revert.\n"


def test_a_dry_run_and_a_missing_consent_change_nothing(root, start):
    shown = root.succeed(*PAUSE, "--dry-run")
    assert "pause eth1: rx,tx: on -> off" in shown
    assert "(--allow link-reset)" in shown
    assert "need --allow link-reset" in refusal(root.suritune(*PAUSE, "--yes"))
    assert "give --yes" in refusal(root.suritune(*PAUSE, "--allow", "link-reset"))
    assert_refused(root.suritune(*PAUSE, "--allow", "everything"), "--allow takes")
    assert root.state() == start


def test_a_restart_and_an_inline_outage_each_need_consent():
    script = """import facts/store apply/consent
    declare -A consents=()
    touched_ports='' reset_ports='' restarted=suricata OPTION=([yes]=yes [allow]=$1)
    set_fact SURICATA suricata captures eth1
    set_fact CAPTURE eth1 interface eth1
    set_fact CAPTURE eth1 copy_mode ips
    find_consents
    (obtain_consents && echo given) 2>&1"""
    assert shell(script, "link-reset").endswith("need --allow restart,inline-outage")
    assert shell(script, "restart").endswith("need --allow inline-outage")
    assert shell(script, "restart inline-outage") == "given"


@pytest.mark.parametrize(("answers", "status", "pause"), [("y\nn\n", 2, True), ("y\nyes\n", 0, False)])
def test_the_prompt_asks_for_each_consent(root, answers, status, pause):
    ours, theirs = pty.openpty()
    os.write(ours, answers.encode())
    done = root.suritune(*PAUSE, stdin=theirs)
    os.close(ours)
    os.close(theirs)
    assert "Apply these steps? [y/N] This resets the link of eth1" in done.stderr
    assert (done.returncode, root.card.pause()["rx"]) == (status, pause)


def test_an_addressed_port_is_refused_unless_allowed(root):
    root.write("fake/addresses", "3: eth1    inet 192.0.2.1/24 scope global eth1")
    assert "need --allow addressed-port" in refusal(root.suritune(*PAUSE, *CONSENT))
    assert root.changes() == []
    root.succeed(*PAUSE, *CONSENT, "--allow", "addressed-port")
    assert not root.card.pause()["rx"]


def test_a_member_of_an_addressed_bond_is_refused(root):
    bond = "sys/devices/virtual/net/bond0"
    root.write(f"{bond}/bonding/slaves", "eth1")
    (root.path / "sys/class/net/bond0").symlink_to("../../devices/virtual/net/bond0")
    (root.path / bond / "lower_eth1").symlink_to("../../../../class/net/eth1")
    root.write("fake/addresses", "unicast default via 192.0.2.254 dev bond0")
    assert "need --allow addressed-port" in refusal(root.suritune(*PAUSE, *CONSENT))
    assert root.changes() == []


def test_only_an_approved_plan_for_an_unchanged_machine_runs(root, tmp_path):
    text = root.succeed("plan", "--only", "nic.pause,nic.offloads", "--format", "json")
    plan, file = json.loads(text), tmp_path / "plan.json"
    command = ("apply", "--plan", file, *CONSENT)

    file.write_text(text[: len(text) // 2])
    assert "not a complete plan" in refusal(root.suritune(*command))
    file.write_text(text.replace('"gro": "off"', '"rxhash": "off"'))
    assert "the step for offload of eth1 is not needed on this machine" in refusal(root.suritune(*command))
    assert root.changes() == []

    # The reviewer has struck a step out, and the ticket system has had its way with the file.
    plan["steps"] = [step for step in plan["steps"] if step["kind"] == "pause"]
    file.write_text("\ufeff" + json.dumps(plan, indent=2), newline="\r\n")
    root.succeed(*command)
    assert root.changes() == ["ethtool -A eth1 rx off tx off"]
    assert "eth1 pause rx was on, and is off" in refusal(root.suritune(*command))


def test_a_second_apply_at_once_is_refused(root):
    os.mkfifo(root.path / "fake/gate")
    root.write("fake/faults", "wait ethtool -A*")
    with root.spawn(*PAUSE, *CONSENT, stdout=subprocess.DEVNULL) as first:
        # Opening the gate returns once the first is in the middle of its write.
        with open(root.path / "fake/gate", "w") as gate:
            assert_refused(root.suritune(*PAUSE, *CONSENT), "another suritune apply or revert is running")
            assert_refused(root.suritune(*REVERT), "another suritune apply or revert is running")
            gate.write("\n")
        assert first.wait() == 0
    assert root.changes() == ["ethtool -A eth1 rx off tx off"]


def test_a_real_tool_is_never_run_for_a_fake_root(root):
    script = "import apply/step; tool true 2>&1 || tool ethtool -i eth1"
    assert shell(script, env=root.env).startswith(f"true is not installed in {root.path}\ndriver: i40e")
    assert run(root.path / "usr/sbin/ip", "monitor", env={"SURITUNE_ROOT": ""}).returncode != 0
    assert run(root.path / "usr/sbin/ethtool", "-i", "eth1", env={"SURITUNE_ROOT": ""}).returncode != 0


def test_an_interrupt_that_irqbalance_moves_while_apply_asks_is_moved_back(root):
    root.write("proc/irq/30/smp_affinity_list", "0")
    meanwhile = 'obtain_consents() { echo 8 >"$ROOT/proc/irq/30/smp_affinity_list"; }'
    root.succeed("apply", "--profile", "symmetric-rss", hook=meanwhile)
    assert root.read("proc/irq/30/smp_affinity_list") == "0-6,12-18\n"
