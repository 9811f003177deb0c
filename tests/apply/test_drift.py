"""Tuning that is lost is a finding, and `apply --restore` puts it back. A managed file is never edited."""

import shutil
from pathlib import Path

import cards
import pytest
import yaml
from apply import fake_suricata, fake_traffic
from apply.fake_root import CONSENT, FULL_CONSENT, REVERT, FakeRoot
from apply.fake_suricata import CONFIG as MAIN
from apply.fake_suricata import UNIT
from apply.matrix import assert_tuned
from product import as_json, assert_refused, run

ID = "suricata.drift"
FROZEN = Path(__file__).parent / "frozen"
OURS, SETTINGS = "etc/suricata/suritune.yaml", "etc/suritune/settings"
DROP_IN = f"{UNIT}.d/zz-suritune-include.conf"
QUICK = ("--window", "1")
PROFILE = ("apply", "--profile", "symmetric-rss", *QUICK, *FULL_CONSENT)
KEYS = ("apply", "--only", "suricata.ring,suricata.memcaps", "--rate", "10G", *QUICK, *FULL_CONSENT)
RESTORE = ("apply", "--restore", *QUICK, *FULL_CONSENT)


def finding(root):
    [result] = root.audit("--only", ID, *QUICK)["results"]
    return result["verdict"], result["found"]


def restart(root):
    fake_suricata.stop(root.path)
    fake_suricata.start(root.path)


def managed(text):
    return text.replace("---\n", "---\n# Ansible managed\n", 1)


def run_template(root, text):
    (root.path / MAIN).write_text(text)
    restart(root)


@pytest.fixture(scope="module")
def untuned(tmp_path_factory, scripts):
    return FakeRoot.stock(tmp_path_factory.mktemp("untuned"), scripts, {"eth1": "i40e"}, small=True)


@pytest.fixture(scope="module")
def template(untuned):
    return untuned.read(MAIN)


@pytest.fixture(scope="module")
def applied(untuned, tmp_path_factory):
    root = untuned.copy(tmp_path_factory.mktemp("applied") / "root")
    root.succeed(*PROFILE, "--persist")
    return root


@pytest.fixture
def tuned(applied, tmp_path):
    return applied.copy(tmp_path / "root")


@pytest.fixture
def fresh(untuned, tmp_path):
    return untuned.copy(tmp_path / "root")


def test_a_template_that_takes_the_include_away_fails_until_it_is_restored(tuned, template, tmp_path):
    before, files = tuned.suricata["config"], (tuned.read(MAIN), tuned.read(OURS))
    # The boot line waits for a reboot.
    assert finding(tuned)[0] == "pass"
    (tuned.path / OURS).write_text(tuned.read(OURS) + "host-os-policy.10.77.9.9: windows\n")
    run_template(tuned, template)

    tuned.succeed("snapshot", "--output", f"{tmp_path}/snapshot/", *QUICK)
    audit = as_json("check", "--from", tmp_path / "snapshot", "--only", ID)
    [result] = audit["results"]
    assert audit["failed"] and "the tuning is gone" in result["found"]
    assert "af-packet.eth1.cluster-type is cluster_flow instead of cluster_qm" in result["found"]
    assert "10.77" not in (tmp_path / "snapshot/commands/drift").read_text()

    (tuned.path / OURS).unlink()
    tuned.succeed(*RESTORE)
    assert (tuned.suricata["config"], tuned.read(MAIN), tuned.read(OURS)) == (before, *files)


def test_settings_that_were_lost_or_changed_are_named_and_restored(tuned):
    tuned.card.set("-K", "rx", "on")
    (tuned.path / "etc/systemd/system/suritune-apply.service").unlink()
    verdict, found = finding(tuned)
    assert verdict == "warn"
    assert "offload of eth1 has rx on instead of off" in found
    assert "suritune-apply.service has been removed" in found
    tuned.card.set("-X", "hkey", ":".join(f"{byte:02x}" for byte in range(52)))
    verdict, found = finding(tuned)
    assert (verdict, "rss of eth1 has another key" in found) == ("fail", True)

    pid = tuned.suricata["pid"]
    tuned.succeed(*RESTORE)
    assert_tuned(tuned.suricata, "eth1", tuned.card, "symmetric-rss")
    assert (finding(tuned)[0], tuned.suricata["pid"]) == ("pass", pid)
    tuned.succeed(*REVERT)
    assert finding(tuned)[0] == "n/a"


def test_tuning_that_has_moved_or_was_edited_in_its_own_file_is_no_finding(fresh, template):
    fresh.succeed("apply", "--only", "suricata.memcaps", "--rate", "10G", *QUICK, *FULL_CONSENT)
    values = yaml.safe_load(fresh.read(OURS)) | {"stream.memcap": "3gb"}
    heading = fresh.read(OURS).partition("\n\n")[0]
    fresh.write(OURS, f"{heading}\n{yaml.safe_dump(values)}")
    run_template(fresh, template + yaml.safe_dump(values))
    assert finding(fresh)[0] == "pass"


def test_a_run_that_is_not_stored_counts_until_the_next_reboot(fresh):
    fresh.succeed(
        "apply", "--only", "nic.ring,isolation.governor", "--rate", "10G", "--no-persist", *QUICK, *CONSENT
    )
    fresh.write("sys/devices/system/cpu/cpu3/cpufreq/scaling_governor", "powersave")
    assert "CPU 3 powersave instead of performance" in finding(fresh)[1]
    fresh.reboot()
    assert finding(fresh)[0] == "n/a"


def test_a_journal_of_the_first_release_is_compared_and_a_damaged_one_is_unknown(fresh):
    fresh.write("var/lib/suritune/journal", (FROZEN / "journal-1-configuration").read_text().rstrip("\n"))
    verdict, found = finding(fresh)
    assert verdict == "fail"
    assert "af-packet.eth1.ring-size is not set instead of 65536" in found
    fresh.succeed(*RESTORE)
    assert fresh.suricata["config"]["af-packet.0.ring-size"] == "65536"
    fresh.write("var/lib/suritune/journal", "format\t1\t.\nnonsense")
    assert finding(fresh) == ("unknown", "/var/lib/suritune/journal: line 2 is damaged")


def test_a_managed_file_is_tuned_through_the_unit_and_outlasts_its_template(fresh, template):
    command = f"/usr/bin/suricata -c /{MAIN} \\\n  $OPTIONS"
    fresh.write(
        UNIT, f"[Service]\n#ExecStart=/bin/false\nEnvironment=OPTIONS=--af-packet\nExecStart={command}"
    )
    run_template(fresh, managed(template))
    start = fresh.state()
    fresh.succeed(*KEYS)
    assert fresh.read(MAIN) == managed(template)
    assert fresh.read(DROP_IN).endswith(f" $OPTIONS --include /{OURS}\n")
    ring = fresh.suricata["config"]["af-packet.0.ring-size"]
    run_template(fresh, managed(template) + "pcre.match-limit: 3000\n")
    assert (fresh.suricata["config"]["af-packet.0.ring-size"], finding(fresh)[0]) == (ring, "pass")
    assert fresh.succeed(*KEYS).endswith("Nothing to change.\n")

    unit = fresh.read(UNIT)
    (fresh.path / UNIT).write_text(unit.replace("$OPTIONS", "$OPTIONS -v"))
    assert "drop-in still runs the old command" in finding(fresh)[1]
    # The loss shows before the restart that makes it felt.
    (fresh.path / DROP_IN).unlink()
    fresh.tool("systemctl", "daemon-reload")
    assert finding(fresh)[0] == "fail"
    fresh.succeed(*RESTORE)
    assert fresh.read(DROP_IN).endswith(f" $OPTIONS -v --include /{OURS}\n")

    (fresh.path / UNIT).write_text(unit)
    (fresh.path / MAIN).write_text(managed(template))
    fresh.succeed(*REVERT)
    assert fresh.state() == start
    assert "af-packet.0.ring-size" not in fresh.suricata["config"]


def test_tuning_that_a_template_took_away_comes_back_through_the_unit(tuned, template):
    before = tuned.suricata["config"]
    run_template(tuned, template)
    assert "Run 'suritune apply --restore'" in tuned.succeed(*KEYS, "--dry-run")
    tuned.succeed(*RESTORE, "--managed")
    assert (tuned.read(MAIN), tuned.suricata["config"], finding(tuned)[0]) == (template, before, "pass")


def test_tuning_that_cannot_reach_a_managed_file_ends_with_status_3(fresh, template):
    run_template(fresh, managed(template))
    fresh.write(UNIT, "[Service]\nExecStart=/etc/init.d/suricata start")
    done = fresh.suritune(*KEYS, "--dry-run")
    assert (done.returncode, "was not tuned" in done.stderr) == (3, True)
    assert "through another program" in done.stdout and f"'--include /{OURS}'" in done.stdout


def replace_card(root, driver):
    device = (root.path / "sys/class/net/eth1/device").resolve()
    shutil.rmtree(device)
    (root.path / "sys/class/net/eth1").unlink()
    cards.install(root.path, driver, pci=device.name, node=0, cpus=6)


def test_another_card_of_the_same_name_gets_none_of_the_stored_settings(tuned):
    replace_card(tuned, "ixgbe")
    tuned.changes()
    tuned.reboot()
    as_it_starts = tuned.card.configuration()
    assert "a different NIC (ixgbe 8086:" in tuned.read("var/log/units.log")
    assert "a different NIC" in tuned.reload_driver("eth1")
    assert not [change for change in tuned.changes() if change.startswith("ethtool")]
    verdict, found = finding(tuned)
    assert (verdict, "the NIC that was tuned (i40e 8086:" in found) == ("fail", True)
    assert_refused(tuned.suritune(*RESTORE), "creates a plan for the new NIC")

    tuned.succeed(*PROFILE)
    assert "flow-director-atr" not in tuned.read(SETTINGS)
    tuned.reboot()
    assert_tuned(tuned.suricata, "eth1", tuned.card, "symmetric-rss")
    assert finding(tuned)[0] == "pass"
    assert "Left out: eth1 is now a different NIC" in tuned.succeed(*REVERT)
    assert tuned.card.configuration()["channels"] == as_it_starts["channels"]


def test_stored_settings_of_format_2_go_to_a_spare_of_the_same_model_only(root):
    reapply, text = root.scripts / "apply/reapply", (FROZEN / "settings-2").read_text()
    root.write(SETTINGS, text.replace("8086:1572", "8086:158b"))
    assert (run(reapply, env=root.env).returncode, root.changes()) == (1, ["taskset -pc 0-1 15"])
    root.write(SETTINGS, text)
    root.write("sys/class/net/eth1/address", "02:00:00:00:00:99")
    assert (run(reapply, env=root.env).returncode, root.changes()) == (0, ["ethtool -G eth1 rx 1024"])


def test_a_dead_card_blocks_neither_apply_nor_revert_and_costs_no_running_suricata(sensor_with):
    root = sensor_with("i40e", "i40e", small=True)
    template = root.read(MAIN)
    only = ("apply", "--only", "nic.rss-key,suricata.memcaps", *QUICK, *FULL_CONSENT)
    root.succeed(*only, "--flows", "2000000")
    pid = root.suricata["pid"]
    (root.path / "sys/class/net/eth2").unlink()
    fake_traffic.save(root.path, fake_traffic.load(root.path) | {"ports": ["eth1"]})
    assert finding(root) == ("warn", "eth2 was tuned, but no longer exists")

    done = root.suritune(*only, "--flows", "9000000", "--interface", "eth1")
    assert (done.returncode, "interface eth2 no longer exists" in done.stdout) == (3, True)
    assert "eth2" not in root.read(SETTINGS) + root.read("etc/systemd/system/suritune-apply.service")
    done = root.suritune(*REVERT)
    assert (done.returncode, "would not start again without eth2" in done.stdout) == (0, True)
    assert (root.read(MAIN), root.suricata["pid"]) == (template, pid)
    assert not (root.path / "var/lib/suritune").exists()
