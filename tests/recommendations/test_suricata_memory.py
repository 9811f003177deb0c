"""Rings, pools, memcaps, the flow table and the rules."""

import pytest
from cases import case
from model.machine import GIB
from model.sensor import Sensor
from model.suricata import Suricata
from model.suricata_config import LIBHTP
from product import as_json, ids_with

IDS = [
    f"suricata.{name}"
    for name in ("ring", "packet-size", "pending-packets", "memcaps", "memory", "flow-table")
]


def configure(sensor, **entry):
    sensor.suricata.config |= {f"af-packet.0.{key.replace('_', '-')}": value for key, value in entry.items()}


def audit(sensor, folder):
    return as_json("check", "--from", sensor.write(folder), "--only", ",".join(IDS))


@case("suricata.ring", "warn", found="393216 bytes takes 524288", fix="block-size: 524288")
def test_septuns_block_size(sensor):
    configure(sensor, block_size=393216)


@case("suricata.ring", "warn", found="ms at 3.8 Gbit/s", fix="ring-size: 32768")
def test_a_ring_too_short_for_the_load(sensor):
    configure(sensor, ring_size=2048, block_size=131072)


@case("suricata.ring", "warn", found="TPACKET v2", fix="tpacket-v3: yes")
def test_version_2_on_a_busy_passive_sensor(sensor):
    configure(sensor, tpacket_v3="no")


@case("suricata.ring", "warn", found="a ring overflowed", fix="ring-size")
def test_a_small_ring_that_overflows_under_a_light_load(sensor):
    sensor.traffic.packets_per_second, sensor.traffic.loss = 2000, 0.3
    configure(sensor, ring_size=4000, block_size=131072)


@case(
    "suricata.ring", "warn", found="truncates the largest", fix="block-size: 131072", profile="single-queue"
)
def test_blocks_too_small_for_a_reassembled_packet(sensor):
    configure(sensor, block_size=32768)


@case("suricata.ring", "pass", found="TPACKET v2")
def test_an_inline_port_keeps_version_2(sensor):
    configure(sensor, tpacket_v3="no", copy_mode="ips", copy_iface="eth2", ring_size=16384)


@case("suricata.ring", "warn", found="delays each packet by 480 ms", fix="ring-size: 4096")
def test_an_inline_ring_that_holds_half_a_second(sensor):
    configure(sensor, tpacket_v3="no", copy_mode="ips", copy_iface="eth2")


@case("suricata.ring", "warn", found="by 2000 ms at 4 kpps", fix="ring-size: 2048", then="n/a")
def test_an_inline_ring_that_slow_workers_keep_full(sensor):
    configure(sensor, tpacket_v3="no", copy_mode="ips", copy_iface="eth2", ring_size=8000)
    sensor.traffic.packets_per_second, sensor.traffic.loss, sensor.traffic.busy = 80_000, 0.5, 95


@case("suricata.ring", "warn", found="TPACKET v2 uses", fix="tpacket-v3: yes", then="n/a")
def test_a_stock_ring_whose_workers_are_saturated(sensor):
    configure(sensor, ring_size=2048, tpacket_v3="no")
    sensor.traffic.loss, sensor.traffic.busy = 0.08, 95


@case("suricata.ring", "warn", found=" ms at ", fix="ring-size", then="n/a")
def test_a_small_packed_ring_whose_workers_are_saturated(sensor):
    configure(sensor, ring_size=2048, block_size=131072)
    sensor.traffic.loss, sensor.traffic.busy = 0.08, 95


@case("suricata.ring", "n/a", found="a larger ring would not help")
def test_a_small_ring_whose_workers_wait_for_a_cpu(sensor):
    configure(sensor, ring_size=1024, block_size=131072, tpacket_v3="no")
    sensor.traffic.loss, sensor.traffic.waiting = 0.18, 69


@case("suricata.ring", "unknown", found="no packets were counted")
def test_an_idle_ring_shows_nothing(sensor):
    sensor.traffic.captured = False


@case("suricata.ring", "unknown", found="were not updated")
def test_a_ring_whose_drops_are_not_known(sensor):
    sensor.traffic.outcome = "stale"


@case("suricata.packet-size", "fail", found="truncates longer frames", fix="default-packet-size: 0")
def test_red_piranhas_packet_size_on_a_jumbo_link(sensor):
    sensor.port.mtu = 9000
    sensor.suricata.config["default-packet-size"] = 1574
    configure(sensor, tpacket_v3="no")


@case("suricata.packet-size", "warn", found="packet pools", fix="default-packet-size: 0")
def test_red_piranhas_packet_size_in_every_pooled_packet(sensor):
    sensor.suricata.config |= {"default-packet-size": 1574, "max-pending-packets": 65500}


@case("suricata.packet-size", "warn", found="far larger")
def test_jumbo_slots_on_an_ordinary_link(sensor):
    sensor.suricata.config["default-packet-size"] = 9024


@case("suricata.pending-packets", "warn", found="65500", fix="max-pending-packets: 1024")
def test_red_piranhas_pending_packets(sensor):
    sensor.suricata.config["max-pending-packets"] = 65500


@case("suricata.pending-packets", "warn", fix="ring-size")
def test_a_ring_derived_from_pending_packets_is_written_out(sensor):
    sensor.suricata.config["max-pending-packets"] = 65500
    sensor.suricata.remove("af-packet.0.ring-size")


@case("suricata.pending-packets", "pass")
def test_autofp_can_use_a_large_pool(sensor):
    sensor.suricata.config |= {"max-pending-packets": 65500, "runmode": "autofp"}


@case(
    "suricata.memcaps", "warn", found="stream.reassembly.memcap is 256 MiB", fix="reassembly, set 'memcap: "
)
def test_a_memcap_nearly_full(sensor):
    sensor.suricata.config["stream.reassembly.memcap"] = "256 MiB"
    sensor.traffic.counters["tcp.reassembly_memuse"] = 250 << 20


@case("suricata.memcaps", "warn", found="HTTP body limit is 0", fix="http, set 'memcap: ")
def test_http_bodies_without_any_limit(sensor):
    sensor.suricata.remove("app-layer.protocols.http.memcap")
    sensor.suricata.config[f"{LIBHTP}.response-body-limit"] = 0


@case("suricata.memcaps", "warn", found="16 GiB", fix="Add RAM")
def test_a_full_memcap_that_cannot_grow(sensor):
    sensor.machine.memory = 48 * GIB
    sensor.traffic.counters["tcp.reassembly_memuse"] = 15 * GIB


@case("suricata.memcaps", "unknown", found="do not include tcp.reassembly_memuse")
def test_a_gauge_that_is_not_reported(sensor):
    sensor.traffic.counters["tcp.reassembly_memuse"] = 0


@case("suricata.memcaps", "unknown", found="too few packets")
def test_memcaps_that_no_traffic_has_tried(sensor):
    sensor.traffic.packets_per_second = 0


@case("suricata.memcaps", "unknown", found="were not updated")
def test_stale_gauges(sensor):
    sensor.traffic.outcome = "stale"


@case("suricata.flow-table", "unknown", found="no active flow")
def test_a_flow_count_that_is_not_reported(sensor):
    sensor.traffic.counters["flow.active"] = 0


@case("suricata.memory", "fail", found="would not start again: flow.hash-size", fix="flow, set 'prealloc: ")
def test_more_preallocated_flows_than_the_memcap_allows(sensor):
    sensor.suricata.config["flow.prealloc"] = 20_000_000


@case("suricata.memory", "fail", found="host.memcap is only 32 MiB", fix="host, set 'memcap: ")
def test_more_preallocated_hosts_than_the_memcap_allows(sensor):
    sensor.suricata.config["host.prealloc"] = 1_000_000


@case("suricata.memory", "fail", found="flow.memcap is only 0 B", fix="flow, set 'memcap: ")
def test_a_flow_memcap_of_zero_is_not_unlimited(sensor):
    sensor.suricata.config["flow.memcap"] = 0


@case("suricata.memory", "fail", found="two rule sets of a reload", fix="load fewer rules", then="fail")
def test_no_room_for_a_reload(sensor):
    sensor.engine.stock()
    sensor.traffic.stock()
    sensor.suricata.limit_memory, sensor.suricata.resident = 1200 << 20, 600 << 20


@case("suricata.memory", "fail", found="of other memory in use", fix="flow timeouts", then="fail")
def test_a_process_that_has_outgrown_its_cgroup(sensor):
    sensor.engine.stock()
    sensor.traffic.stock()
    sensor.suricata.limit_memory, sensor.suricata.resident = 4 * GIB, 3900 << 20


@case("suricata.memory", "unknown", found="already uses")
def test_a_process_larger_than_its_settings_explain(sensor):
    sensor.suricata.resident = 40 * GIB


@case("suricata.memory", "unknown", found="number of rules is unknown")
def test_rules_that_could_not_be_counted(sensor):
    sensor.suricata.rules_loaded = None


@case("suricata.rules", "warn", found="only 3 rules loaded", fix="suricata-update")
def test_a_handful_of_rules(sensor):
    sensor.suricata.rules_loaded = 3


@case("suricata.rules", "warn", found="written 730 days ago", fix="every day")
def test_an_old_rule_file_that_was_just_reloaded(sensor):
    sensor.suricata.rule_ages = {"written": 730 * 86400, "loaded": 60}


@case("suricata.rules", "warn", found="last loaded its rules 90 days ago", fix="reload-rules")
def test_a_new_rule_file_that_was_never_loaded(sensor):
    sensor.suricata.uptime, sensor.suricata.rule_ages["loaded"] = 91 * 86400, 90 * 86400


@case("suricata.rules", "unknown", found="age of the rule files is unknown")
def test_rules_of_unknown_age(sensor):
    sensor.suricata.rule_ages = {}


@case("suricata.rules", "unknown", found="last reload is unknown")
def test_a_long_run_whose_last_reload_is_not_known(sensor):
    sensor.suricata.uptime, sensor.suricata.rule_ages = 90 * 86400, {"written": 60}


@case("suricata.memory", "fail", found="more than the 32 GiB of RAM", fix="ring-size")
def test_septuns_jumbo_rings(sensor):
    sensor.machine.memory, sensor.port.mtu = 32 * GIB, 9000
    configure(sensor, ring_size=400000, block_size=393216)


@case("suricata.memory", "fail", found="of all instances", fix="memcap")
def test_two_instances_that_each_fit_alone(sensor):
    sensor.machine.memory = 48 * GIB
    second = sensor.suricata.config | {"af-packet.0.interface": "eth2", "af-packet.0.cluster-id": 98}
    sensor.engine.instances.append(Suricata(second, pid=5000))


@case("suricata.memory", "fail", found="cgroup", fix="under stream.reassembly, set 'memcap")
def test_memcaps_past_the_containers_limit(sensor):
    sensor.suricata.limit_memory = 8 * GIB


@case("suricata.memory", "fail", found="on NUMA node 1", fix="ring-size")
def test_rings_that_fit_the_machine_but_not_their_node(sensor):
    sensor.machine.memory, sensor.port.mtu = 64 * GIB, 9000
    sensor.suricata.config["stream.reassembly.memcap"] = "1gb"
    configure(sensor, ring_size=400000)


@case("suricata.memory", "fail", found="may lock only 8 MiB", fix="mmap-locked: no")
def test_rings_past_the_lock_limit(sensor):
    sensor.suricata.can_lock = False
    configure(sensor, mmap_locked="yes")


@case(
    "suricata.flow-table",
    "warn",
    found="prealloc-sessions, multiplied by the number of workers",
    fix="sessions: 2048",
)
def test_leblonds_preallocated_sessions(sensor):
    sensor.suricata.config |= {"stream.memcap": "12gb", "stream.prealloc-sessions": 10_000_000}


@case("suricata.flow-table", "warn", found="Suricata uses 6 s", fix="emergency-established: 20")
def test_red_piranhas_timeouts(sensor):
    sensor.suricata.config |= {f"flow-timeouts.{name}.established": 60 for name in ("default", "udp", "icmp")}


@case("suricata.flow-table", "warn", found="900000 flows share 65536 buckets", fix="hash-size: 1048576")
def test_a_hash_too_small_for_the_flows(sensor):
    sensor.suricata.config["flow.hash-size"] = 65536
    sensor.traffic.counters["flow.active"] = 900_000


@pytest.mark.parametrize("version", ["7.0.10", "8.0.6"])
def test_the_stock_configuration_passes_on_a_small_quiet_sensor(version, tmp_path):
    sensor = Sensor.tuned("basic")
    sensor.machine.sockets, sensor.machine.nodes, sensor.machine.cores = 1, 1, 1
    sensor.machine.memory, sensor.port.node, sensor.port.speed = GIB, 0, 1000
    sensor.engine.stock()
    sensor.traffic.stock()
    sensor.suricata.version, sensor.suricata.rules_loaded, sensor.suricata.resident = version, 5000, 200 << 20
    assert ids_with(audit(sensor, tmp_path), "pass") == set(IDS)


def test_following_one_fix_breaks_no_other_check(tmp_path):
    def strained():
        sensor = Sensor.tuned()
        sensor.machine.memory = 8 * GIB
        sensor.suricata.remove("af-packet.0.ring-size")
        sensor.suricata.remove("app-layer.protocols.http.memcap")
        sensor.suricata.config |= {"max-pending-packets": 65500, "default-packet-size": 9000}
        sensor.suricata.config |= {"flow.memcap": "128mb", "flow.hash-size": 65536, "flow.prealloc": 10000}
        sensor.suricata.config |= {"stream.memcap": "256mb", "stream.reassembly.memcap": "256mb"}
        sensor.traffic.counters |= {"flow.active": 300_000, "flow.memuse": 100 << 20, "tcp.memuse": 99 << 20}
        sensor.traffic.counters["tcp.reassembly_memuse"] = 250 << 20
        return sensor

    before = audit(strained(), tmp_path)
    findings = ids_with(before, "warn", "fail")
    assert len(findings) >= 4
    for result in before["results"]:
        if result["id"] in findings:
            sensor = strained()
            sensor.follow(result["steps"])
            assert ids_with(audit(sensor, tmp_path), "warn", "fail") <= findings - {result["id"]}


@pytest.mark.parametrize("value", ["0", "9" * 15, "x[$(false)]"])
def test_absurd_values_crash_no_check(value, tmp_path):
    sensor = Sensor.tuned()
    for key in sensor.suricata.config:
        if any(word in key for word in ("memcap", "prealloc", "hash-size", "pending", "established")):
            sensor.suricata.config[key] = value
    sensor.suricata.config |= {"default-packet-size": value, "flow.managers": value}
    assert not ids_with(audit(sensor, tmp_path), "unknown")


def test_a_lack_of_ram_does_not_hide_cut_frames(tmp_path):
    sensor = Sensor.tuned("symmetric-rss")
    configure(sensor, tpacket_v3="no")
    sensor.suricata.config |= {"default-packet-size": 600, "stream.memcap": "900gb"}
    audit = as_json("check", "--from", sensor.write(tmp_path), "--only", "suricata")
    failures = {each["id"]: each.get("caused_by") for each in audit["results"] if each["verdict"] == "fail"}
    assert failures == {"suricata.memory": None, "suricata.packet-size": None}
