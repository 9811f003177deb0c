"""The scripts of `suritune plan`, run on each card. The stand-in judges, not the script's own word."""

import pytest
from apply.fake_suricata import CONFIG
from apply.matrix import Abilities, assert_tuned
from cards import cases
from examples.inside import (
    AWKWARD,
    OVERFLOWING,
    STARTS,
    STOCK,
    inside,
    narrow_table,
    path_with,
    run_killed,
    set_rss,
)
from product import suritune

PROFILES = ("basic", "single-queue", "symmetric-rss", "per-cpu")
USUAL = [
    ("i40e", "four symmetric queues", "symmetric-rss"),
    ("ixgbe-fcoe", "uneven table", "per-cpu"),
    ("ice", "rxhash off", "symmetric-rss"),
    ("hv_netvsc", "stock", "symmetric-rss"),
    ("virtio_net-no-rss", "stock", "single-queue"),
]


def script_for(root, *options, hook=""):
    return root.succeed("plan", "--format", "script", *options, hook=hook)


def run_script(root, script, **variables):
    return inside(root.path, "bash", "-c", script, **{"ALLOW": "link-reset,half-profile"} | variables)


def suricata_files(root):
    return {file.name: file.read_text() for file in (root.path / "etc/suricata").iterdir()}


def assert_sound_twice(root, script):
    first = run_script(root, script)
    assert first.returncode in (0, 3) and first.stderr == ""
    root.changes()
    state = root.state()
    second = run_script(root, script)
    assert (second.returncode, second.stderr) == (first.returncode, "")
    assert (root.changes(), root.state()) == ([], state)
    assert not root.card.hung


@pytest.mark.parametrize(
    ("card", "start", "profile"),
    cases(USUAL, [(*each, profile) for each in STOCK + AWKWARD for profile in PROFILES]),
)
def test_a_script_tunes_the_card_and_then_changes_nothing(sensor_with, card, start, profile):
    root = sensor_with(card)
    if profile not in Abilities.of(root.copy(root.path.with_name("spare")).card).profiles:
        pytest.skip("the card does not allow that profile")
    STARTS[start](root.card)
    refusals = ["--cannot-set", "eth1:hash"] * (card == "bnxt_en-old")
    assert_sound_twice(root, script_for(root, "--profile", profile, *refusals))
    root.configure({})
    assert_tuned(root.suricata, "eth1", root.card, profile)
    assert root.card.pause() == {"rx": False, "tx": False}


def test_a_script_has_a_dry_run_asks_for_consent_and_undoes_itself(sensor_with):
    root = sensor_with("i40e")
    script, state = script_for(root, "--profile", "symmetric-rss"), root.state()
    dry = run_script(root, script, DRY_RUN="yes", ALLOW="")
    assert (dry.returncode, dry.stderr) == (0, "") and "would do nic.queues" in dry.stdout
    for given, lacking in ("half-profile", "link-reset"), ("link-reset", "half-profile"):
        done = run_script(root, script, ALLOW=given)
        assert done.returncode == 2 and f"add {lacking} to ALLOW" in done.stderr
    assert root.state() == state

    assert run_script(root, script).returncode == 3
    tuned = root.state()
    assert run_script(root, script, ALLOW="").returncode == 3
    assert "Would set channels eth1" in run_script(root, script, UNDO="yes", DRY_RUN="yes").stdout
    assert "add link-reset" in run_script(root, script, UNDO="yes", ALLOW="").stderr
    assert "add half-profile" in run_script(root, script, UNDO="yes", IFACE="eth1", ALLOW="link-reset").stderr
    assert root.state() == tuned
    done = run_script(root, script, UNDO="yes", ALLOW="link-reset")
    assert (done.returncode, done.stderr) == (0, "")
    assert root.state() == state


def test_a_script_that_is_killed_midway_is_undone(sensor_with):
    root = sensor_with("i40e")
    script, state = script_for(root, "--profile", "symmetric-rss"), root.state()
    run_killed(root.path, "-K", "bash", "-c", script, ALLOW="link-reset,half-profile")
    assert root.state() != state
    done = run_script(root, script, UNDO="yes")
    assert (done.returncode, done.stderr) == (0, "")
    assert root.state() == state


def test_a_script_that_only_writes_files_is_short_and_undoes_them_after_a_kill(sensor_with):
    root = sensor_with("igb")
    options = "--interface eth1:1 --suricata-version 7 --profile single-queue --only isolation.governor"
    script = suritune(
        "plan", "--format", "script", "--from", root.path / "commands/hwloc.xml", *options.split()
    ).stdout
    assert not [word for word in ("ethtool", "systemctl", "taskset", "suricata -T") if word in script]
    assert script.count("\n") <= 255
    state = root.state()
    # It runs sed after a write, to note the new value.
    path = path_with(root.path, "sed", "kill -9 $PPID")
    assert inside(root.path, "bash", "-c", 'bash -c "$0"; exit', script, PATH=path).returncode == 137
    assert root.state() != state
    assert run_script(root, script).returncode == 0
    assert run_script(root, script, UNDO="yes").stderr == "" and root.state() == state


def test_a_script_loses_no_edit_and_leaves_no_configuration_that_fails(sensor_with):
    root = sensor_with("igb")
    script, main = script_for(root, "--profile", "single-queue"), root.path / CONFIG
    sound = main.read_text()
    main.write_text(sound + "host.memcap: plenty\n")
    files = suricata_files(root)
    assert run_script(root, script).returncode == 1 and suricata_files(root) == files
    main.write_text(sound)
    assert run_script(root, script).returncode == 3
    (included,) = main.parent.glob("suritune-*.yaml")
    included.write_text(included.read_text() + "# ours\n")
    files = suricata_files(root)
    run_script(root, script)
    assert "Keeping include" in run_script(root, script, UNDO="yes").stdout
    assert suricata_files(root) == files


def test_a_refused_key_changes_nothing_on_any_port(sensor_with):
    root = sensor_with("bnxt_en", "bnxt_en-old", ports=("enp59s0f0np0", "enp59s0f1np1"))
    script, state = script_for(root, "--profile", "symmetric-rss"), root.state()
    done = run_script(root, script)
    assert done.returncode == 2 and "suritune plan --cannot-set enp59s0f1np1:hash" in done.stderr
    assert root.state() == state


def test_a_failed_step_of_the_layout_keeps_suricatas_settings(sensor_with):
    root = sensor_with("i40e")
    script, files = script_for(root, "--profile", "symmetric-rss"), suricata_files(root)
    faults = {
        "refuse ethtool -L*": "queues",
        "ignore ethtool --set-priv*": "hash",
        "ignore ethtool -X*": "hash",
    }
    for fault, limit in faults.items():
        root.write("fake/faults", fault)
        done = run_script(root, script)
        assert done.returncode == 1 and f"--cannot-set eth1:{limit}'" in done.stderr
        assert "FAILED" in done.stdout and suricata_files(root) == files


def test_a_refused_step_that_the_layout_can_do_without_is_passed_over(sensor_with):
    root = sensor_with("igb")
    root.write("fake/faults", "refuse ethtool -A*")
    done = run_script(root, script_for(root, "--profile", "single-queue", "--only", "nic"))
    assert done.returncode == 1 and "FAILED   nic.pause" in done.stdout
    assert "is set   Change Suricata's settings" in done.stdout


@pytest.mark.parametrize("card", cases(["iavf"], ["ixgbe", "vmxnet3"]))
def test_what_a_reset_loses_is_set_again(sensor_with, card):
    root = sensor_with(card)
    narrow_table(root.card)
    before = root.card.configuration()
    assert_sound_twice(root, script_for(root, "--only", "nic.ring", hook=OVERFLOWING))
    after = root.card.configuration()
    assert after.pop("rings")["rx"] == 2 * before.pop("rings")["rx"]
    assert after == before


@pytest.mark.parametrize("card", cases(["ice"], ["i40e"]))
def test_a_script_made_without_the_card_at_hand_fits_it(sensor_with, card):
    root = sensor_with(card)
    set_rss(root.card, "equal", 16)
    made = suritune(
        "plan",
        "--from",
        root.path / "commands/hwloc.xml",
        "--interface",
        "eth1:1",
        "--suricata-version",
        "7",
        "--profile",
        "symmetric-rss",
        "--format",
        "script",
    )
    assert_sound_twice(root, made.stdout)
    assert root.card.symmetric() and root.card.receiving() == list(range(10))
