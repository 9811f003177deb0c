"""suricata.cluster-type, cluster-id, duplicate-interface, defrag and inline."""

from cases import case
from model.sensor import Sensor
from model.suricata import Sniffer, Suricata
from model.suricata_config import stock_config
from product import as_json, worst

LOPSIDED_KEY = bytes(range(1, 53))


def set_entry(sensor, values, interface="eth1"):
    prefix = sensor.suricata.entry(interface)
    sensor.suricata.config |= {f"{prefix}.{key}": value for key, value in values.items()}


def first_entry(sensor):
    config = sensor.suricata.config
    return {key.split(".")[2]: config[key] for key in config if key.startswith("af-packet.0.")}


def make_inline(sensor):
    """A sound pair of eth1 and eth2, which is returned."""
    set_entry(sensor, {"copy-mode": "ips", "copy-iface": "eth2", "tpacket-v3": "no", "defrag": "no"})
    back = {"interface": "eth2", "copy-iface": "eth1", "cluster-id": 98}
    sensor.suricata.add_entry("eth2", first_entry(sensor) | back)
    return sensor.network.add_port("eth2")


@case("suricata.cluster-type", "fail", found="cluster_round_robin sends", profile="basic")
def test_round_robin(sensor):
    set_entry(sensor, {"cluster-type": "cluster_round_robin"})


@case("suricata.cluster-type", "fail", found="one queue", fix="cluster_flow", profile="basic")
def test_queue_fanout_on_one_queue(sensor):
    set_entry(sensor, {"cluster-type": "cluster_qm"})


@case("suricata.cluster-type", "fail", found="one queue")
def test_queue_fanout_on_a_table_that_names_one_queue(sensor):
    sensor.port.table = [0]


@case("suricata.cluster-type", "fail", found="not symmetric", profile="per-cpu")
def test_cpu_fanout_with_the_default_key(sensor):
    sensor.port.key = LOPSIDED_KEY


@case("suricata.cluster-type", "fail", found="reach only 4", profile="per-cpu")
def test_interrupt_cpus_alike_modulo_the_workers(sensor):
    sensor.port.irq_cpus = [7, 8, 9, 10, 22]


@case("suricata.cluster-type", "warn", found="flow_cpu", profile="basic")
def test_a_type_that_does_not_exist(sensor):
    set_entry(sensor, {"cluster-type": "flow_cpu"})


@case("suricata.cluster-id", "fail", found="also used by eth1", fix="cluster-id: 101")
def test_a_copied_entry(sensor):
    sensor.network.add_port("eth2")
    sensor.suricata.add_entry("eth2", first_entry(sensor) | {"interface": "eth2"})


@case("suricata.cluster-id", "fail", found="also used by eth1")
def test_a_second_instance_with_the_stock_id(sensor):
    sensor.network.add_port("eth2")
    sensor.engine.instances.append(Suricata(stock_config() | {"af-packet.0.interface": "eth2"}, pid=5000))


@case("suricata.cluster-id", "fail", found="another program")
def test_an_id_that_zeek_holds(sensor):
    sensor.engine.sniffers.append(Sniffer("zeek", 900, fanout_id=99))


@case("suricata.cluster-id", "unknown", found="af_packet_diag")
def test_another_capture_whose_group_cannot_be_seen(sensor):
    sensor.engine.sniffers.append(Sniffer("zeek", 900, fanout_id=99))
    sensor.engine.packet_diag = False


@case("suricata.cluster-id", "pass", found="nothing else uses")
def test_a_capture_on_another_port_raises_no_doubt(sensor):
    sensor.network.add_port("eth2")
    sensor.engine.sniffers.append(Sniffer("tcpdump", 900, interface="eth2"))
    sensor.engine.packet_diag = False


@case("suricata.cluster-id", "pass", found="cluster-id is not used", profile="basic")
def test_lone_workers_share_no_group(sensor):
    set_entry(sensor, {"threads": 1})
    sensor.network.add_port("eth2")
    sensor.suricata.add_entry("eth2", {"threads": 1, "cluster-id": 99})


@case("suricata.duplicate-interface", "fail", found="inspected 2 times", profile="basic")
def test_two_entries_of_one_thread(sensor):
    set_entry(sensor, {"threads": 1})
    sensor.suricata.add_entry("eth1", first_entry(sensor))


@case("suricata.duplicate-interface", "fail", found="inspected 2 times", profile="basic")
def test_two_entries_without_an_id_or_the_sockets(sensor):
    sensor.engine.packet_diag = False
    sensor.suricata.remove("af-packet.0.cluster-id")
    sensor.suricata.add_entry("eth1", first_entry(sensor))


@case("suricata.duplicate-interface", "fail", found="'ring-size: 2048', but its workers", profile="basic")
def test_a_repeated_entry_that_differs(sensor):
    sensor.suricata.add_entry("eth1", first_entry(sensor) | {"ring-size": 2048})


@case("suricata.duplicate-interface", "pass", profile="basic")
def test_identical_entries_in_one_group(sensor):
    sensor.suricata.add_entry("eth1", first_entry(sensor))


@case(
    "suricata.duplicate-interface",
    "fail",
    found="also captures the underlying interface eth1",
    profile="basic",
)
def test_a_bond_and_its_member(sensor):
    sensor.network.add_bond("bond0", ["eth1"])
    sensor.suricata.add_entry("bond0", {"cluster-id": 98})


@case("suricata.defrag", "warn", found="kernel defrag is off", profile="basic")
def test_version_7_without_the_defrag_key(sensor):
    sensor.suricata.remove("af-packet.0.defrag")


@case(
    "suricata.defrag",
    "fail",
    found="v2 truncates reassembled datagrams at 9216 bytes",
    fix="tpacket-v3: yes",
    profile="basic",
)
def test_kernel_defrag_on_tpacket_v2(sensor):
    set_entry(sensor, {"tpacket-v3": "no", "block-size": 32768})


@case(
    "suricata.defrag",
    "fail",
    found="v3 truncates reassembled datagrams at 32768 bytes",
    profile="single-queue",
)
def test_kernel_defrag_on_small_blocks(sensor):
    set_entry(sensor, {"block-size": 32768})


@case("suricata.defrag", "pass", profile="basic")
def test_v2_slots_that_hold_any_datagram(sensor):
    set_entry(sensor, {"tpacket-v3": "no"})
    sensor.suricata.config["default-packet-size"] = 65549


@case("suricata.defrag", "warn", found="kernel defrag is off", fix="tpacket-v3: yes", profile="basic")
def test_kernel_defrag_comes_with_tpacket_v3(sensor):
    set_entry(sensor, {"tpacket-v3": "no", "defrag": "no"})


@case("suricata.defrag", "warn", fix="workers run mode", profile="basic", then="warn")
def test_kernel_defrag_stays_off_where_v3_cannot_run(sensor):
    set_entry(sensor, {"defrag": "no"})
    sensor.suricata.config["runmode"] = "autofp"


@case("suricata.defrag", "warn", found="5000 fragments were over", fix="defrag, set 'max-frags: 131070")
def test_the_fragment_pool_runs_out_on_7(sensor):
    sensor.traffic.counters |= {
        "decoder.event.ipv4.frag_ignored": 3000,
        "decoder.event.ipv6.frag_ignored": 2000,
    }
    sensor.traffic.cured_by = lambda sensor: sensor.suricata.config["defrag.max-frags"] != "65535"


@case("suricata.defrag", "unknown", found="stats.decoder-events")
def test_the_fragment_pool_is_not_counted(sensor):
    sensor.suricata.config["stats.decoder-events"] = "no"
    sensor.traffic.counters["defrag.ipv6.fragments"] = 9000


@case("suricata.defrag", "unknown")
def test_fragments_without_statistics(sensor):
    sensor.traffic.outcome = "silent"


@case("suricata.defrag", "warn", found="no tracker", fix="defrag, set 'memcap: 1024mb")
def test_trackers_run_out(sensor):
    sensor.traffic.counters |= {"defrag.max_frag_hits": 5000, "defrag.ipv4.fragments": 20000}
    sensor.traffic.cured_by = lambda sensor: sensor.suricata.config["defrag.memcap"] != "512mb"


@case("suricata.defrag", "n/a", found="inline", profile="basic")
def test_defrag_is_not_advised_inline(sensor):
    make_inline(sensor)


@case("suricata.inline", "pass", profile="basic")
def test_a_sound_pair(sensor):
    make_inline(sensor)


@case("suricata.inline", "fail", found="kernel defrag", fix="tpacket-v3: no", profile="basic")
def test_passive_settings_on_a_pair(sensor):
    make_inline(sensor)
    set_entry(sensor, {"tpacket-v3": "yes", "defrag": "yes"})


@case(
    "suricata.inline",
    "fail",
    found="separate flows",
    fix="livedev, set 'use-for-tracking: false",
    profile="basic",
)
def test_a_pair_in_tap_mode(sensor):
    make_inline(sensor)
    for port in ("eth1", "eth2"):
        set_entry(sensor, {"copy-mode": "tap"}, port)


@case("suricata.inline", "fail", found="separate flows", profile="basic")
def test_ips_mode_before_7_0_5(sensor):
    make_inline(sensor)
    sensor.suricata.version = "7.0.4"


@case("suricata.inline", "fail", found="IPS mode off", fix="separate Suricata", profile="basic", then="fail")
def test_a_passive_port_beside_a_pair_on_8(sensor):
    make_inline(sensor)
    sensor.suricata.version = "8.0.6"
    sensor.suricata.add_entry(sensor.network.add_port("eth3").name, {"cluster-id": 97})


@case("suricata.inline", "warn", found="treats eth3 as inline", profile="basic")
def test_a_passive_port_beside_a_pair_on_7(sensor):
    make_inline(sensor)
    sensor.suricata.add_entry(sensor.network.add_port("eth3").name, {"cluster-id": 97})


@case("suricata.inline", "fail", found="IPS mode off", fix="copy-mode: ips", profile="basic")
def test_one_side_in_tap_mode_on_8(sensor):
    make_inline(sensor)
    sensor.suricata.version = "8.0.6"
    set_entry(sensor, {"copy-mode": "tap"}, "eth2")


@case("suricata.inline", "fail", found="does not copy back", profile="basic")
def test_a_one_way_pair(sensor):
    make_inline(sensor)
    sensor.suricata.remove(f"{sensor.suricata.entry('eth2')}.copy-mode")


@case("suricata.inline", "fail", found="must be equal", fix="ip link set dev eth2 mtu 1500", profile="basic")
def test_unequal_threads_and_mtus(sensor):
    make_inline(sensor).mtu = 1400
    set_entry(sensor, {"threads": 2}, "eth2")


@case("suricata.inline", "fail", found="forwards nothing", profile="basic")
def test_a_copy_mode_without_a_peer(sensor):
    set_entry(sensor, {"copy-mode": "ips"})


def test_unequal_mtus_do_not_hide_a_pairs_other_faults(tmp_path):
    sensor = Sensor.tuned("basic")
    make_inline(sensor).mtu = 1400
    set_entry(sensor, {"tpacket-v3": "yes"})
    audit = as_json(
        "check", "--from", sensor.write(tmp_path), "--only", "nic.mtu", "--only", "suricata.inline"
    )
    assert worst(audit, "nic.mtu")["verdict"] == "fail"
    assert "caused_by" not in worst(audit, "suricata.inline")
