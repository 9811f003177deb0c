"""After a refusal the run goes on, or gives way to a simpler design. Revert always comes to an end."""

import pytest
from apply.fake_root import CONSENT, FULL_CONSENT, REVERT
from apply.matrix import assert_as_it_was, assert_tuned
from product import assert_refused

SOME = ("apply", "--only", "nic.silent,nic.offloads,nic.pause", *CONSENT)
PROFILE = ("apply", "--profile", "symmetric-rss", *CONSENT)
NO_TURBO = "sys/devices/system/cpu/intel_pstate/no_turbo"
# As the kernel answers where the BIOS has turbo off.
FORBID_TURBO = """source <(declare -f write_kernel_file | sed '1s/^/real_/')
write_kernel_file() {
  [[ $1 != */no_turbo ]] || fail "$1: Operation not permitted" && real_write_kernel_file "$@"
}"""


def test_turbo_that_the_kernel_refuses_is_skipped_and_not_stored(root):
    root.write(NO_TURBO, 1)
    start = root.state()
    done = root.suritune(*PROFILE, "--persist", hook=FORBID_TURBO)
    assert done.returncode == 0
    assert f"skipped file of /{NO_TURBO}, which was refused" in done.stderr
    assert "Operation not permitted" in done.stderr
    assert_tuned(root.suricata, "eth1", root.card, "symmetric-rss")
    stored = root.read("etc/suritune/settings")
    assert "no_turbo" not in stored and "hkey" in stored

    again = root.succeed(*PROFILE, "--persist", hook=FORBID_TURBO)
    assert "This step was refused earlier" in again and again.endswith("Nothing to change.\n")
    root.succeed("apply", "--only", "isolation.governor", "--yes")
    assert root.read(NO_TURBO) == "0\n"
    root.succeed(*REVERT)
    assert root.state() == start


def test_a_refused_delay_puts_the_mode_back(root):
    root.lose(incurable=True)
    before = root.card.configuration()["coalesce"]
    root.write("fake/faults", "refuse ethtool -C eth1 rx-usecs*")
    done = root.suritune("apply", "--only", "nic.coalescing,nic.pause", *CONSENT)
    assert (done.returncode, root.card.pause()["rx"]) == (0, False)
    assert "Skipped because the driver or kernel refused them: coalesce of eth1." in done.stdout
    assert root.card.configuration()["coalesce"] == before


def test_pause_frames_go_off_where_only_the_negotiation_is_refused(sensor_with):
    root = sensor_with("acme", autoneg=True, pause=dict.fromkeys(("autoneg", "rx", "tx"), True))
    root.write("fake/faults", "refuse ethtool -A eth1 autoneg*")
    done = root.suritune("apply", "--only", "nic.pause", *CONSENT)
    assert (done.returncode, root.card.pause()) == (0, {"rx": False, "tx": False})
    assert "skipped pause of eth1" in done.stderr


def test_a_run_whose_every_step_is_refused_fails(root, start):
    root.write("fake/faults", "refuse ethtool -A*")
    done = root.suritune("apply", "--only", "nic.pause", *CONSENT)
    assert (done.returncode, "every step was refused" in done.stderr) == (1, True)
    assert root.state() == start


def test_a_refused_key_gives_way_to_one_queue_before_suricata_is_stopped(sensor_with):
    root = sensor_with("bnxt_en-old", small=True)
    root.lose()
    done = root.suritune("apply", *FULL_CONSENT)
    assert done.returncode == 0
    assert "could not set rss of eth1" in done.stderr
    attempt, _, rest = done.stdout.partition("The next best design is one queue.")
    assert "Stopping Suricata." not in attempt and "Profile single-queue" in rest
    assert_tuned(root.suricata, "eth1", root.card, "single-queue")
    assert "hkey" not in root.read("var/lib/suritune/journal")


def test_a_profile_that_was_asked_for_is_not_replaced(sensor_with):
    root = sensor_with("bnxt_en-old", small=True)
    start = root.state()
    done = root.suritune("apply", "--profile", "symmetric-rss", *FULL_CONSENT)
    assert done.returncode == 1
    assert_as_it_was(root, start)
    offered = done.stdout.split("To use it, give '")[1].split("'")[0].split()
    assert offered == ["--profile", "single-queue", "--cannot-set", "eth1:hash"]
    root.succeed("apply", *offered, *FULL_CONSENT)
    assert_tuned(root.suricata, "eth1", root.card, "single-queue")


@pytest.mark.parametrize(
    ("faults", "profile", "queues"),
    [
        ("refuse ethtool -L*", "symmetric-rss", 6),
        ("ignore ethtool -X*hkey*", "single-queue", 1),
        ("refuse ethtool -L*\nrefuse ethtool -X*hkey*", "single-queue", 6),
    ],
)
def test_each_refusal_leads_to_the_next_design(sensor_with, faults, profile, queues):
    root = sensor_with("i40e", small=True)
    root.lose()
    start = root.state()
    root.write("fake/faults", faults)
    done = root.suritune("apply", *FULL_CONSENT)
    assert (done.returncode, root.card.queues) == (0, queues), done.stdout + done.stderr
    assert_tuned(root.suricata, "eth1", root.card, profile)
    root.succeed(*REVERT)
    assert_as_it_was(root, start)


def test_what_cannot_be_set_is_vetted(root):
    assert_refused(root.suritune("plan", "--cannot-set", "eth1:everything"), "--cannot-set takes")
    assert_refused(
        root.suritune("plan", "--cannot-set", "eth7:hash"), "eth7 is not one of the capture interfaces"
    )
    both = ("--cannot-set", "eth1:queues,eth1:table")
    assert_refused(root.suritune("plan", *both, "--profile", "single-queue"), "'--profile basic' works")


def test_what_revert_cannot_restore_is_named_and_blocks_nothing(root, start):
    root.succeed(*SOME)
    root.write("fake/faults", "refuse ethtool -A*")
    done = root.suritune(*REVERT)
    assert (done.returncode, root.card.merges()) == (1, True)
    assert "suritune:   ethtool -A eth1 autoneg off rx on tx on" in done.stderr
    assert "'suritune revert --forget' to abandon" in done.stderr

    root.succeed("apply", "--only", "nic.offloads", "--persist", *CONSENT)
    assert "pause" not in root.read("etc/suritune/settings")
    assert root.suritune(*REVERT, "--forget").returncode == 1
    assert root.succeed(*REVERT) == "Nothing to revert.\n"
    root.card.set("-A", "rx", "on", "tx", "on")
    assert root.state() == start


def test_a_failed_run_that_cannot_be_undone_blocks_nothing(root):
    root.write("fake/faults", "refuse ip link set dev eth1 arp on\nignore ethtool -K*")
    done = root.suritune(*SOME)
    assert done.returncode == 1
    assert "ip link set dev eth1 arp on" in done.stderr
    root.succeed("apply", "--only", "nic.pause", *CONSENT)


def test_a_journal_with_a_key_that_the_driver_never_took_is_reverted(sensor_with):
    root = sensor_with("bnxt_en-old")
    start = root.state()
    key = root.card.ethtool("-x").stdout.split("RSS hash key:\n")[1].split()[0]
    lines = [
        "format 1",
        "run 2026-01-02T12:00:00Z first-boot host:fake",
        f"was channels eth1 combined {root.card.queues}",
        f"was rss eth1 hkey {key} hfunc toeplitz table default",
        "set channels eth1 combined 1",
    ]
    root.card.set("-L", "combined", 1)
    root.write("var/lib/suritune/journal", "\n".join(line.replace(" ", "\t") + "\t." for line in lines))
    root.succeed(*REVERT)
    assert_as_it_was(root, start)


def test_a_skipped_offload_leaves_the_other_offloads_stored(sensor_with):
    root = sensor_with("ixgbe")
    root.write("fake/faults", "refuse ethtool -K eth1 *tx off*")
    done = root.suritune("apply", "--profile", "symmetric-rss", "--persist", *FULL_CONSENT)
    assert (done.returncode, "skipped offload of eth1" in done.stderr) == (0, True)
    (offloads,) = (line for line in root.read("etc/suritune/settings").splitlines() if "offload\t" in line)
    assert "\tntuple\ton" in offloads and "\ttx\toff" not in offloads
