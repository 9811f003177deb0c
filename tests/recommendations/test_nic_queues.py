"""Queues, their hash and their interrupts."""

import pytest
from cases import case
from model.network_port import RANDOM_KEY, SYMMETRIC_KEY
from model.sensor import Sensor
from product import as_json, ids_with

KEY_40, KEY_52 = (SYMMETRIC_KEY[:length].hex(":") for length in (40, 52))


@case("nic.queues", "fail", found="24 RX queues for 10 workers", fix="ethtool -L eth1 combined 10")
def test_more_queues_than_workers(sensor):
    sensor.port.queues = 24


@case("nic.queues", "fail", found="can use only 16", fix="combined 10")
def test_more_queues_than_an_82599_can_hash_to(sensor):
    sensor.port.use_driver("ixgbe").queues = 20


@case("nic.queues", "fail", found="has 4 RX queues", fix="combined 1", profile="single-queue")
def test_several_queues_in_the_single_queue_profile(sensor):
    sensor.port.queues, sensor.port.key = 4, RANDOM_KEY
    return ["--profile", "single-queue"]


@case("nic.rss-key", "fail", found="reach different workers", fix=f"hkey {KEY_52}", profile="per-cpu")
def test_leblond_with_the_default_key(sensor):
    sensor.port.key = RANDOM_KEY


@case("nic.rss-key", "fail", found="not symmetric for IPv6", fix=f"hkey {KEY_40}")
def test_key_that_is_symmetric_for_ipv4_alone(sensor):
    sensor.port.use_driver("ixgbe").key = SYMMETRIC_KEY[:16] + RANDOM_KEY[:24]


@case("nic.rss-key", "pass", found="symmetric for IPv4 and IPv6")
def test_another_symmetric_key(sensor):
    sensor.port.key = bytes.fromhex("9c37") * 26


@case("nic.rss-key", "fail", found="only a few of the", fix="hkey 6d:5a")
def test_key_of_zeros(sensor):
    sensor.port.key = bytes(52)


@case("nic.rss-key", "pass", found="with any key")
def test_mlx5_with_a_random_key(sensor):
    sensor.port.use_driver("mlx5_core").key = RANDOM_KEY[:40]


@case("nic.rss-key", "fail", found="key is not symmetric")
def test_mlx5_with_its_transform_turned_off(sensor):
    sensor.port.use_driver("mlx5_core").key = RANDOM_KEY[:40]
    sensor.port.transform, sensor.machine.kernel = "none", "6.15.2"


@case("nic.rss-key", "pass", found="symmetric-xor")
def test_ice_with_a_transform(sensor):
    sensor.port.use_driver("ice")
    sensor.port.key, sensor.port.transform = RANDOM_KEY, "symmetric-xor"


@case("nic.rss-key", "fail", found="only a few of the", fix="xfrm none")
def test_a_symmetric_key_under_the_xor_transform_hashes_every_flow_to_zero(sensor):
    sensor.port.use_driver("ice")
    sensor.port.transform = "symmetric-xor"


@case("nic.rss-key", "fail", found="hidden, random", fix="combined 1", profile="basic", then="n/a")
def test_igb_hides_its_key(sensor):
    sensor.port.use_driver("igb").stock()


@case("nic.rss-key", "fail", fix="ethtool -X eth1 equal 1", profile="basic")
def test_vmxnet3_can_change_neither_key_nor_queues(sensor):
    sensor.port.use_driver("vmxnet3").stock()


@case("nic.rss-key", "unknown", found="does not show its RSS hash", profile="basic")
def test_virtio_leaves_the_hash_to_the_host(sensor):
    sensor.port.use_driver("virtio_net")
    sensor.port.queues = sensor.port.queues_max = 4


@case("nic.rss-table", "fail", found="only 4 of the 10 RX queues", fix="ethtool -X eth1 equal 10")
def test_table_leaves_queues_out(sensor):
    sensor.port.table = [0, 1, 2, 3]


@case("nic.rss-table", "fail", found="from 46 to 94")
def test_uneven_table(sensor):
    sensor.port.table = [0, *range(10)]


@case("nic.rss-table", "fail", found="rxhash is off", fix="ethtool -K eth1 rxhash on")
def test_i40e_without_rxhash(sensor):
    sensor.port.offloads.remove("rxhash")


@case("nic.rss-fields", "fail", found="tcp6 on sf", fix="rx-flow-hash tcp6 sdfn")
def test_hash_on_the_source_alone(sensor):
    sensor.port.fields["tcp6"] = "sf"


@case("nic.rss-fields", "warn", found="fragments", fix="rx-flow-hash udp4 sd")
def test_ports_hashed_on_fragmented_traffic(sensor):
    sensor.traffic.counters["defrag.ipv4.fragments"] = 200_000


@case("nic.flow-director", "warn", found="ATR is on", fix="ethtool -K eth1 ntuple on")
def test_ixgbe_with_ntuple_off(sensor):
    sensor.port.use_driver("ixgbe").offloads.remove("ntuple")


@case("nic.flow-director", "fail", found="forwarded", fix="flow-director-atr off")
def test_atr_inline(sensor):
    sensor.port.flags["flow-director-atr"] = True
    entry = sensor.suricata.entry("eth1")
    sensor.suricata.config |= {f"{entry}.copy-mode": "ips", f"{entry}.copy-iface": "eth2"}


@case("nic.flow-director", "fail", found="rule 2045", fix="ethtool -N eth1 delete 2045")
def test_rule_that_steers(sensor):
    sensor.port.rules = {2045: "Direct to queue 3"}


@case("nic.irq-affinity", "fail", found="off by one", fix="echo 8 >/proc/irq/300/smp_affinity_list")
def test_red_piranha_pins_queue_n_to_worker_n(sensor):
    sensor.port.irq_cpus = list(sensor.design.worker_cpus)


@case("nic.irq-affinity", "fail", found="queues 0,4 are equal modulo 5", profile="per-cpu")
def test_cpus_that_are_equal_modulo_the_workers(sensor):
    sensor.port.irq_cpus = [7, 8, 9, 10, 22]
    sensor.suricata.pin(sensor.port.irq_cpus)
    # The fix for the workers belongs to another id.
    write = sensor.write

    def follow_the_interrupts(folder):
        sensor.suricata.pin(sorted(sensor.port.irq_cpus))
        return write(folder)

    sensor.write = follow_the_interrupts


@case("nic.irq-affinity", "fail", found="shares CPU 8 with a worker", profile="single-queue")
def test_single_queue_interrupt_on_a_worker(sensor):
    sensor.port.irq_cpus = [8]


@case("nic.irq-affinity", "fail", found="not on the NIC's NUMA node", profile="single-queue")
def test_interrupt_on_the_other_node(sensor):
    sensor.port.irq_cpus = [1]


@case("nic.irq-affinity", "fail", found="queues 0-9, the interrupt is not pinned")
def test_interrupts_never_pinned(sensor):
    sensor.port.irq_cpus = []


@case("nic.irq-affinity", "warn", found="not yet on the configured CPU", profile="single-queue")
def test_affinity_asked_for_but_not_in_effect(sensor):
    sensor.port.irq_effective = [0]


@pytest.mark.parametrize(
    ("driver", "profile"),
    [
        ("i40e", "symmetric-rss"),
        ("ixgbe", "per-cpu"),
        ("mlx5_core", "symmetric-rss"),
        ("igb", "single-queue"),
    ],
)
def test_all_the_fixes_together_mend_a_stock_card(tmp_path, driver, profile):
    sensor = Sensor.tuned(profile)
    sensor.port.use_driver(driver).stock()

    def audit():
        return as_json("check", "--from", sensor.write(tmp_path), "--only", "nic")

    before = audit()
    assert {"nic.queues", "nic.irq-affinity"} <= ids_with(before, "fail")
    steps = {repr(step): step for result in before["results"] for step in result["steps"]}
    sensor.follow(steps.values())
    assert ids_with(audit(), "fail", "warn") == set()
