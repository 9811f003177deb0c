"""The scripts of examples/, on each card. The stand-in judges, not the script's own word."""

from collections import Counter

import cards
import pytest
from cards import cases
from examples.inside import AWKWARD, STARTS, STOCK, inside, path_with, run_killed
from model.files import Tree
from product import PROJECT

PORT = "enp59s0f0np0"
# They have no key that steers and can be set.
KEYLESS = {"igb", "igc", "bnxt_en-old", "ena-fixed-key", "ena-no-key", "gve", "vmxnet3"}
KEYLESS |= {"virtio_net-hash-only", "virtio_net-no-rss"}
# Their interrupts have no name that a script could know, or are not listed.
UNPINNABLE = {"acme", "hv_netvsc"}


class Machine:
    def __init__(self, root, name, start="stock", **overrides):
        self.root, self.tree = root, Tree(root)
        self.tree.write("proc/sys/kernel/random/boot_id", "first-boot")
        self.tree.write("proc/sys/kernel/osrelease", "{}.{}.0".format(*cards.describe(name)["kernel"]))
        self.tree.write("proc/irq/9/smp_affinity_list", "0-23")
        self.tree.write("proc/interrupts", f"     CPU0\n   9:{0:11}  IO-APIC 9-fasteoi acpi")
        for cpu in range(24):
            (root / f"sys/devices/system/cpu/cpu{cpu}/topology").mkdir(parents=True)
            (root / f"sys/devices/system/node/node1/cpu{cpu}").mkdir(parents=True)
        self.card = cards.install(root, name, port=PORT, **overrides)
        STARTS[start](self.card)

    def run(self, name, **variables):
        script = PROJECT / f"examples/{name}.sh"
        variables = {"IFACE": "" if name == "undo" else PORT} | variables
        done = inside(self.root, script, SAVED=str(self.root / "saved"), **variables)
        assert not self.card.hung
        assert (done.returncode == 0 and "DRY_RUN" not in variables) == ("Verified" in done.stdout)
        return done

    def verified(self, name, **variables):
        done = self.run(name, **variables)
        assert (done.returncode, done.stderr) == (0, "")

    def verified_twice(self, name, **variables):
        self.verified(name, **variables)
        before = self.card.configuration(), self.card.resets
        self.verified(name, **variables)
        assert (self.card.configuration(), self.card.resets) == before

    def refused(self, name, cause, **variables):
        before = self.card.configuration()
        done = self.run(name, **variables)
        assert done.returncode == 1 and cause in done.stderr
        assert self.card.configuration() == before

    def state(self):
        """A table comes back with its shares, not slot for slot."""
        settings = self.card.configuration()
        other = (self.root / "proc/irq/9/smp_affinity_list").read_text()
        return settings | {"table": Counter(settings["table"]), "other interrupt": other}

    def place_interrupts(self, name, cpus, expected):
        if name in UNPINNABLE:
            self.refused("pin-interrupts", "has nothing for queue 0", CPUS=cpus)
        else:
            self.verified("pin-interrupts", CPUS=cpus)
            assert self.card.irq_cpus()[: len(expected)] == expected
        pinned = self.card.irq_cpus()
        self.verified("steer-interrupts", CPUS="0-1")
        assert self.card.irq_cpus() == pinned and self.state()["other interrupt"] == "0-1\n"


SYMMETRIC = [
    ("i40e", "uneven table"),
    ("ice", "rxhash off"),
    ("ice-irdma", "stock"),
    ("iavf", "transform"),
    ("ixgbe", "stock"),
    ("gve-rss", "stock"),
    ("mlx5_core-transform", "stock"),
    ("bnxt_en-old", "stock"),
    ("ena-fixed-key", "stock"),
    ("virtio_net-hash-only", "stock"),
]


@pytest.mark.parametrize(("name", "start"), cases(SYMMETRIC, STOCK + AWKWARD))
def test_a_port_gets_symmetric_queues_and_comes_back(tmp_path, name, start):
    machine = Machine(tmp_path, name, start)
    card, before = machine.card, machine.state()
    if name in KEYLESS:
        machine.refused("symmetric-rss", "use one queue", QUEUES="6")
        assert not (tmp_path / "saved").exists()
        return
    machine.verified_twice("symmetric-rss", QUEUES="6")
    assert card.symmetric() and card.receiving() == list(range(6)) and not card.steers_flows()
    assert card.configuration()["xfrm"] != "symmetric-xor"
    machine.place_interrupts(name, "2-7", ["3", "4", "5", "6", "7", "2"])
    machine.verified("undo")
    assert machine.state() == before


SINGLE = [
    ("ice", "transform"),
    ("ixgbe-fcoe", "uneven table"),
    ("bnxt_en-old", "stock"),
    ("virtio_net-no-rss", "stock"),
    ("vmxnet3", "stock"),
]


@pytest.mark.parametrize(("name", "start"), cases(SINGLE, STOCK + AWKWARD))
def test_a_port_is_prepared_gets_one_queue_and_comes_back(tmp_path, name, start):
    machine = Machine(tmp_path, name, start)
    card, before = machine.card, machine.state()
    machine.verified("prepare-port")
    machine.verified_twice("single-queue")
    assert card.receiving() == [0] and not card.merges() and not any(card.pause().values())
    machine.place_interrupts(name, "2", ["2"])
    machine.verified("undo")
    assert machine.state() == before


def test_what_cannot_be_symmetric_is_refused_before_any_change(tmp_path):
    Machine(tmp_path / "a", "ixgbe").refused("symmetric-rss", "cannot hash to 20", QUEUES="20")
    Machine(tmp_path / "b", "mlx5_core-transform", ethtool=(6, 1)).refused(
        "symmetric-rss", "transform", QUEUES="4"
    )
    machine = Machine(tmp_path / "c", "i40e")
    machine.refused("symmetric-rss", "cannot hash to 30", QUEUES="30")
    machine.card.set("-N", "rx-flow-hash", "udp6", "sdf")
    machine.refused("symmetric-rss", "udp6 is hashed on the source or the destination alone", QUEUES="4")
    machine.card.set("-N", "flow-type", "udp4", "dst-port", 53, "action", 2)
    machine.refused("symmetric-rss", "flow rule", QUEUES="4")
    machine.refused("single-queue", "flow rule")


@pytest.mark.parametrize("name", ["prepare-port", "single-queue", "symmetric-rss"])
def test_a_dry_run_shows_the_changes_and_makes_none(tmp_path, name):
    machine = Machine(tmp_path, "i40e")
    before = machine.state()
    assert "Would run: ethtool" in machine.run(name, QUEUES="4", DRY_RUN="yes").stdout
    assert (machine.state(), machine.card.resets) == (before, 0) and not (tmp_path / "saved").exists()


def test_undoing_one_script_keeps_what_the_others_set_through_its_reset(tmp_path):
    machine = Machine(tmp_path, "iavf")
    card = machine.card
    machine.verified("prepare-port", MTU="9000")
    machine.verified("symmetric-rss", QUEUES="4")
    machine.verified("pin-interrupts", CPUS="2-5")
    before = machine.state()
    assert "Would set" in machine.run("undo", SCRIPT="prepare-port.sh", DRY_RUN="yes").stdout
    assert machine.state() == before
    machine.verified("undo", SCRIPT="prepare-port.sh", IFACE=PORT)
    assert card.merges() and card.symmetric() and card.receiving() == [0, 1, 2, 3]
    assert card.irq_cpus() == ["3", "4", "5", "2"]


@pytest.mark.parametrize(
    ("name", "option"), [("prepare-port", "-K"), ("single-queue", "-L"), ("symmetric-rss", "-L")]
)
def test_a_script_that_is_killed_midway_is_undone(tmp_path, name, option):
    machine = Machine(tmp_path, "i40e")
    before, given = machine.state(), {"IFACE": PORT, "QUEUES": "4", "SAVED": str(tmp_path / "saved")}
    run_killed(tmp_path, option, PROJECT / f"examples/{name}.sh", **given)
    assert machine.state() != before
    if name == "symmetric-rss":
        machine.verified(name, QUEUES="4")
    machine.verified("undo", SCRIPT=name, IFACE=PORT)
    assert machine.state() == before and not list(tmp_path.glob("saved*"))


def test_xdp_counts_as_capture_and_an_unreadable_configuration_as_inline(tmp_path):
    machine = Machine(tmp_path, "igb")
    files = {
        "7/comm": "Suricata-Main",
        "7/cmdline": "suricata\0",
        "7/maps": "",
        "7/cwd/x": "",
        "net/packet": "",
    }
    for name, text in files.items():
        machine.tree.write(f"proc/{name}", text)
    machine.tree.write(f"sys/class/net/{PORT}/ifindex", 3)
    assert "This needs" not in machine.run("single-queue", DRY_RUN="yes").stdout
    path = path_with(tmp_path, "ip", 'real "$@" | sed "s/ qdisc/ xdp&/"')
    path_with(tmp_path, "suricata", "exit 1")
    machine.refused("single-queue", "add link-reset", PATH=path)
    machine.refused("single-queue", "add inline-outage", PATH=path, ALLOW="link-reset")
    path_with(tmp_path, "suricata", f"echo af-packet.0.interface = {PORT}")
    machine.verified("single-queue", PATH=path, ALLOW="link-reset")


def test_undo_keeps_and_names_a_key_that_was_set_by_hand(tmp_path):
    machine = Machine(tmp_path, "i40e")
    card, queues, key = machine.card, machine.card.queues, ":".join(["ab:cd"] * 26)
    machine.verified("symmetric-rss", QUEUES="4")
    card.set("-X", "hkey", key)
    assert f"Keeping rss {PORT} hkey" in machine.run("undo").stdout
    assert (card.configuration()["key"], card.queues) == (key, queues)


def test_symmetry_is_verified_from_the_fields_that_the_card_hashes_at_the_end(tmp_path):
    machine = Machine(tmp_path, "i40e")
    path = path_with(tmp_path, "ethtool", '[ "$3" != rx-flow-hash ] && real "$@"')
    assert (
        "tcp4 udp4 tcp6 udp6, so those are not" in machine.run("symmetric-rss", QUEUES="4", PATH=path).stdout
    )
    path_with(tmp_path, "ethtool", '[ $1 != -L ] || real -N $2 rx-flow-hash udp4 sdf\nreal "$@"')
    assert (
        "udp4 is hashed on the source or the destination alone"
        in machine.run("symmetric-rss", QUEUES="6", PATH=path).stderr
    )


LOSSES = {
    "i40e": "rx_missed_errors",
    "ice": "rx_dropped.nic",
    "ixgbe": "rx_no_dma_resources",
    "igb": "rx_queue_1_drops",
    "iavf": "rx_discards",
    "mlx5_core": "rx_out_of_buffer",
    "bnxt_en": "[1]: rx_discards",
    "gve": "rx_no_buffers_posted[1]",
    "vmxnet3": "pkts rx OOB@1",
    "hv_netvsc": "rx_no_memory",
    "ena": "statistics/rx_dropped",
}


@pytest.mark.parametrize(("name", "counter"), LOSSES.items())
def test_watching_sees_a_cards_loss(tmp_path, name, counter):
    machine, statistics = Machine(tmp_path, name), f"sys/class/net/{PORT}/statistics"
    machine.tree.write("proc/net/softnet_stat", "00000001 00000000 00000000")
    for file in "rx_packets", "rx_dropped":
        machine.tree.write(f"{statistics}/{file}", 0)
    # While the script sleeps, packets arrive and the card becomes one that has lost some.
    state = tmp_path / "fake/cards" / PORT
    sound = state.read_bytes()
    if counter.startswith("statistics/"):
        losing = f"echo 7 >/sys/class/net/{PORT}/{counter}"
    else:
        machine.card.set_counters({counter: 7})
        state.rename(tmp_path / "lossy")
        state.write_bytes(sound)
        losing = f"cp lossy {state}"
    machine.tree.write("usr/sbin/suricatasc", "#!/bin/sh\nexit 1")
    machine.tree.write("usr/sbin/sleep", f'#!/bin/sh\necho 100 >/{statistics}/rx_packets; eval "$MORE"')
    for tool in "sleep", "suricatasc":
        (tmp_path / "usr/sbin" / tool).chmod(0o755)
    machine.verified("watch-drops", COUNT="1")
    done = machine.run("watch-drops", COUNT="1", MORE=losing)
    assert "+7]" in done.stdout and "packets were lost" in done.stderr
