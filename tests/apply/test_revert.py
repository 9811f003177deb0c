"""Revert takes back what apply did, and nothing that someone else has done since."""

import os
import pty
import re

import pytest
from apply.fake_root import CONSENT, FULL_CONSENT, REVERT
from apply.fake_suricata import CONFIG
from apply.fake_traffic import splits_flows
from apply.matrix import assert_as_it_was
from product import assert_refused

PAUSE = ("apply", "--only", "nic.pause", *CONSENT)
PROFILE = ("apply", "--profile", "symmetric-rss", *CONSENT)
OTHER_KEY = ":".join(["3c:a7"] * 26)
GOVERNOR = "sys/devices/system/cpu/cpu8/cpufreq/scaling_governor"
# Kills the command just after its first command that matches.
KILL_AFTER = 'tool() {{ has_tool "$1" && "$@" && {{ [[ $* != {} ]] || kill -KILL $$; }}; }}'


def ring_of(size):
    return f'gather_steps() {{ pack_step line ring eth1 rx {size} && steps=("$line"); }}'


def ring(root):
    return root.card.configuration()["rings"]["rx"]


def test_a_value_that_was_only_noted_is_not_written(root):
    root.succeed(*PAUSE)
    root.card.set("-X", "hkey", OTHER_KEY)
    root.write(root.irq_file(3), "9")
    root.changes()
    root.succeed(*REVERT)
    assert root.changes() == ["ethtool -A eth1 autoneg off rx on tx on"]
    assert (root.card.symmetric(), root.card.irq_cpus()[3]) == (True, "9")


def test_values_changed_since_are_kept_and_named(root, start):
    root.succeed(*PROFILE)
    root.card.set("-X", "hkey", OTHER_KEY)
    root.card.set("-A", "tx", "on")
    root.write(root.irq_file(2), "1")
    root.write(GOVERNOR, "schedutil")
    shown = root.succeed(*REVERT)
    assert "Kept: irq of eth1 has changed since apply set it, so it is not reverted: 2 1.\n" in shown
    assert "Kept: rss of eth1" in shown and "not reverted: 8 schedutil." in shown
    # The old number of queues has reset the card, which loses both.
    assert (root.card.configuration()["key"], root.card.irq_cpus()[2]) == (OTHER_KEY, "1")
    changed = {key for key, value in root.state().items() if start[key] != value}
    assert changed == {"eth1 key", "eth1 irq_cpus", GOVERNOR}
    assert root.card.irq_cpus()[3:] == start["eth1 irq_cpus"][3:]


def test_a_value_set_between_two_runs_comes_back(root):
    root.succeed(*PAUSE, hook=ring_of(2048))
    root.card.set("-G", "rx", 1024)
    root.succeed(*PAUSE, hook=ring_of(4096))
    root.succeed(*REVERT)
    assert ring(root) == 1024


def test_a_value_that_the_driver_rounded_is_still_ours(root, start):
    root.succeed(*PAUSE, hook=ring_of(2040))
    assert ring(root) == 2048
    root.succeed(*REVERT)
    assert root.state() == start


def test_a_rounded_value_that_a_later_run_replaced_goes_all_the_way_back(root, start):
    root.succeed(*PAUSE, hook=ring_of(2040))
    root.succeed(*PAUSE, hook=ring_of(4096))
    root.succeed(*REVERT)
    assert root.state() == start


@pytest.mark.parametrize(
    ("path", "setting"),
    [
        ("sys/class/net/eth1/queues/rx-0/rps_cpus", "rps eth1 rx-0/rps_cpus"),
        ("sys/devices/virtual/workqueue/cpumask", "file /sys/devices/virtual/workqueue/cpumask value"),
    ],
)
def test_a_padded_mask_that_a_later_run_replaced_goes_all_the_way_back(root, path, setting):
    root.write(path, "000f00")
    for mask in "3", "c":
        root.succeed(*PAUSE, hook=f'gather_steps() {{ pack_step line {setting} {mask} && steps=("$line"); }}')
        # The kernel shows as many digits as its CPUs need.
        root.write(path, mask.zfill(6))
    root.succeed(*REVERT)
    assert root.read(path) == "000f00\n"


def test_a_key_shown_in_another_byte_order_that_a_later_run_replaced_goes_all_the_way_back(root, start):
    for first, second in ("6d", "5a"), ("3c", "a7"):
        key = ":".join([first, second] * 26)
        root.succeed(
            *PAUSE, hook=f'gather_steps() {{ pack_step line rss eth1 hkey {key} && steps=("$line"); }}'
        )
        root.card.set("-X", "hkey", ":".join([second, first] * 26))
    root.succeed(*REVERT)
    assert root.state()["eth1 key"] == start["eth1 key"]


def test_a_table_is_not_restored_over_queues_that_someone_has_removed(root):
    root.succeed(*PROFILE)
    root.card.set("-L", "combined", 4)
    root.succeed(*REVERT)
    assert (root.card.queues, root.card.receiving()) == (4, [0, 1, 2, 3])


@pytest.mark.parametrize("killed", [False, True])
def test_what_its_own_reset_loses_is_put_back_as_it_was_just_before(sensor_with, killed):
    root = sensor_with("vmxnet3")
    root.succeed(*PAUSE, hook=ring_of(2048))
    root.card.set("-X", "equal", 2)
    if killed:
        assert root.suritune(*REVERT, hook=KILL_AFTER.format("*-G*")).returncode == -9
        assert root.card.receiving() != [0, 1]
        assert_refused(root.suritune(*PAUSE), "'suritune revert --last' finishes it")
    root.succeed(*REVERT, "--last")
    assert (ring(root), root.card.receiving()) == (1024, [0, 1])
    assert not (root.path / "var/lib/suritune").exists()


def test_an_edit_after_a_killed_apply_is_kept(root):
    assert root.suritune(*PROFILE, hook=KILL_AFTER.format("*-K*")).returncode == -9
    root.card.set("-X", "hkey", OTHER_KEY)
    root.write(root.irq_file(2), "1")
    root.succeed(*REVERT)
    assert (root.card.configuration()["key"], root.card.irq_cpus()[2]) == (OTHER_KEY, "1")


def test_a_killed_revert_and_a_reboot_leave_flows_whole(sensor_with):
    root = sensor_with("i40e")
    root.succeed("apply", "--profile", "symmetric-rss", *FULL_CONSENT)
    assert root.suritune(*REVERT, hook=KILL_AFTER.format("*disable*suritune-apply*")).returncode == -9
    root.reboot()
    assert not splits_flows(root.suricata, "eth1", root.card)


def test_it_needs_the_consents_that_apply_would_need_now(root):
    root.succeed(*PAUSE)
    root.write("fake/addresses", "3: eth1    inet 192.0.2.1/24 scope global eth1")
    root.changes()
    done = root.suritune("revert", "--yes")
    assert (done.returncode, root.changes()) == (2, [])
    assert "need --allow link-reset,addressed-port" in done.stderr

    ours, theirs = pty.openpty()
    os.write(ours, b"y\n")
    done = root.suritune(*REVERT, stdin=theirs)
    os.close(ours)
    os.close(theirs)
    assert "may carry your SSH session. Continue? [y/N]" in done.stderr
    assert (done.returncode, root.card.pause()["rx"]) == (0, True)


def test_a_restart_of_an_inline_pair_needs_consent_and_a_stopped_suricata_stays_so(sensor_with):
    root = sensor_with("i40e", "i40e")
    for at, peer in enumerate(("eth2", "eth1")):
        root.configure({f"af-packet.{at}.copy-mode": "ips", f"af-packet.{at}.copy-iface": peer})
    root.succeed("apply", "--profile", "symmetric-rss", *FULL_CONSENT, "--allow", "inline-outage")
    assert "need --allow link-reset,restart,inline-outage" in root.suritune("revert").stderr
    root.tool("systemctl", "stop", "suricata.service")
    root.succeed("revert", *CONSENT)
    assert root.suricata is None


def test_what_an_earlier_release_could_not_restore_is_tried_again(root, start):
    root.card.set("-G", "rx", 2048)
    lines = ["format 1", "run 2026-01-02T12:00:00Z first-boot host:fake", "was ring eth1 rx 512", "done"]
    root.write("var/lib/suritune/journal", "\n".join(line.replace(" ", "\t") + "\t." for line in lines))
    root.succeed(*REVERT)
    assert_as_it_was(root, start)


def test_interrupts_and_threads_that_the_boot_moved_again_go_back(root):
    root.succeed(*PROFILE)
    root.reboot()
    assert root.read("proc/irq/30/smp_affinity_list") == "0-6,12-18\n"
    root.succeed(*REVERT)
    assert root.read("proc/irq/30/smp_affinity_list") == "8\n"
    assert root.read("proc/15/status").split() == ["Cpus_allowed_list:", "0-23"]


def test_an_interrupt_that_two_runs_moved_in_two_boots_goes_all_the_way_back(sensor_with):
    root = sensor_with("i40e", small=True)
    root.succeed("apply", "--profile", "per-cpu", *FULL_CONSENT)
    root.reboot()
    assert root.read("proc/irq/30/smp_affinity_list") == "0-2\n"
    root.succeed("apply", "--profile", "symmetric-rss", *FULL_CONSENT)
    assert root.read("proc/irq/30/smp_affinity_list") == "0\n"
    root.succeed(*REVERT)
    assert root.read("proc/irq/30/smp_affinity_list") == "4\n"


def test_the_interrupts_of_a_port_that_was_captured_only_later_go_back(sensor_with):
    root = sensor_with("ena-fixed-key", "ena-fixed-key", small=True)
    both, start = root.read(CONFIG), root.cards["eth2"].irq_cpus()
    (entry,) = re.findall(r"  - interface: eth2\n(?:    .*\n)+", both)
    root.write(CONFIG, both.replace(entry, ""))
    root.configure({})
    root.succeed("apply", "--profile", "single-queue", *FULL_CONSENT)
    root.write(CONFIG, root.read(CONFIG).replace("\naf-packet:\n", f"\naf-packet:\n{entry}"))
    root.configure({})
    root.succeed("apply", "--profile", "single-queue", *FULL_CONSENT)
    root.succeed(*REVERT)
    assert root.cards["eth2"].irq_cpus() == start


def test_a_new_interrupt_on_the_one_housekeeping_cpu_is_not_taken_for_an_edit(sensor_with):
    root = sensor_with("acme", small=True)
    start = root.card.irq_cpus()
    command = ("apply", "--profile", "single-queue", *FULL_CONSENT)
    assert root.suritune(*command, hook=KILL_AFTER.format("ethtool\\ -L*")).returncode == -9
    assert root.card.irq_cpus() == ["0"]
    root.succeed(*REVERT)
    assert root.card.irq_cpus() == start


def test_idle_queues_that_a_reload_put_on_the_one_housekeeping_cpu_go_back(sensor_with):
    root = sensor_with("vmxnet3", small=True)
    start = root.card.irq_cpus()
    root.succeed("apply", "--profile", "single-queue", *FULL_CONSENT)
    root.reload_driver("eth1")
    assert root.card.irq_cpus()[1:] == ["0"] * 5
    assert root.suritune(*REVERT, hook=KILL_AFTER.format("taskset*")).returncode == -9
    root.succeed(*REVERT)
    assert root.card.irq_cpus() == start


def test_both_kinds_of_vlan_stripping_go_back_together_after_a_kill(sensor_with):
    root = sensor_with("bnxt_en", small=True)
    root.card.set("-K", "rxvlan", "off")
    command = ("apply", "--profile", "single-queue", *FULL_CONSENT)
    assert root.suritune(*command, hook=KILL_AFTER.format("ethtool\\ -L*")).returncode == -9
    root.reboot()
    root.succeed(*REVERT)
    assert "rx-vlan-offload: off" in root.card.ethtool("-k").stdout


def test_a_table_that_the_driver_deals_in_blocks_is_not_taken_for_an_edit(sensor_with):
    root = sensor_with("igb-key", small=True)
    start = root.card.configuration()
    for profile in "per-cpu", "symmetric-rss":
        root.succeed("apply", "--profile", profile, *FULL_CONSENT)
    root.succeed(*REVERT)
    assert root.card.configuration() == start


def test_one_interrupt_put_on_the_housekeeping_cpu_after_a_kill_stays(sensor_with):
    root = sensor_with("ena-no-key", small=True)
    command = ("apply", "--profile", "single-queue", *FULL_CONSENT)
    assert root.suritune(*command, hook=KILL_AFTER.format("sysctl*")).returncode == -9
    root.write(root.irq_file(1), "0")
    root.succeed(*REVERT)
    assert root.card.irq_cpus()[1] == "0"
