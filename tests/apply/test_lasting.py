"""With default flags, a profile lasts whole or not at all."""

import pytest
from apply.fake_root import CONSENT, FULL_CONSENT, REVERT
from apply.matrix import assert_tuned
from product import assert_refused

PROFILE = ("apply", "--profile", "symmetric-rss", *FULL_CONSENT)
SETTINGS = "etc/suritune/settings"
OTHER_KEY = ":".join(["3c:a7"] * 26)


@pytest.mark.parametrize(("card", "profile"), [("i40e", "symmetric-rss"), ("ixgbe", "per-cpu")])
def test_a_plain_apply_outlasts_a_reboot_and_a_driver_reload(sensor_with, card, profile):
    root = sensor_with(card, small=True)
    boot_line = root.read("boot/grub/grub.cfg")
    root.succeed("apply", "--profile", profile, *FULL_CONSENT)
    root.reboot()
    assert_tuned(root.suricata, "eth1", root.card, profile)
    root.reload_driver("eth1")
    assert_tuned(root.suricata, "eth1", root.card, profile)
    assert root.read("boot/grub/grub.cfg") == boot_line
    assert not list((root.path / "etc/systemd/network").iterdir())


def test_the_parts_that_were_set_by_hand_are_stored_with_it(sensor_with):
    root = sensor_with("i40e")
    root.card.set("--set-priv-flags", "flow-director-atr", "off")
    root.card.set("-L", "combined", 10)
    root.card.set("-X", "hkey", OTHER_KEY)
    root.succeed(*PROFILE)
    root.reboot()
    assert_tuned(root.suricata, "eth1", root.card, "symmetric-rss")
    assert (root.card.queues, root.card.configuration()["key"]) == (10, OTHER_KEY)


def test_other_runs_and_one_that_declines_store_nothing(root):
    root.succeed("apply", "--only", "nic.pause", *CONSENT)
    assert "lost at the next reboot" in root.succeed(*PROFILE, "--no-persist")
    assert not (root.path / SETTINGS).exists()
    assert (root.path / "etc/systemd/system/multi-user.target.wants/irqbalance.service").exists()
    # As after an upgrade from a release whose plain apply stored nothing.
    root.succeed("apply", *FULL_CONSENT)
    root.reboot()
    assert_tuned(root.suricata, "eth1", root.card, "symmetric-rss")


def test_without_systemd_a_profile_that_a_reboot_would_break_is_refused(sensor_with):
    root = sensor_with("i40e")
    root.remove("run/systemd/system")
    assert_refused(root.suritune(*PROFILE), "without systemd this profile cannot be stored")
    assert root.changes() == []
    assert "rss eth1" in root.succeed(*PROFILE, "--no-persist", "--dry-run")


def test_the_watcher_leaves_what_someone_has_set(root):
    root.succeed(*PROFILE)
    tuned = root.card.irq_cpus()
    root.card.set("-A", "rx", "on")
    root.card.set("-X", "hkey", OTHER_KEY)
    root.write(root.irq_file(0), "1")
    root.write(root.irq_file(1), "0-23")
    # This driver hints at that CPU, and does not set it.
    root.write(root.irq_file(2), "2")
    root.link_event("eth1")
    assert (root.card.pause()["rx"], root.card.configuration()["key"]) == (True, OTHER_KEY)
    assert root.card.irq_cpus() == ["1", tuned[1], "2", *tuned[3:]]


def test_an_edit_of_the_stored_settings_is_set_aside_by_the_next_run(root):
    root.succeed("apply", "--only", "nic.rss-key", *CONSENT)
    root.write(SETTINGS, root.read(SETTINGS) + "# the operator's")
    assert "has been edited" in root.suritune("apply", "--only", "nic.pause", *CONSENT).stderr
    root.succeed(*REVERT)
    assert root.read(f"{SETTINGS}.suritune-edited").endswith("# the operator's\n")
