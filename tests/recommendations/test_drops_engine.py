"""Loss inside Suricata, and what points to loss elsewhere."""

from pathlib import Path

import pytest
from cases import case
from model.sensor import Sensor
from product import as_json, ids_with, worst


@case("drops.memcaps", "fail", found="stream.memcap (4gb) was reached", fix="stream, set 'memcap: 16gb")
def test_stream_memcap(sensor):
    sensor.traffic.counters["tcp.ssn_memcap_drop"] = 700
    sensor.traffic.cured_by = lambda _: sensor.suricata.config["stream.memcap"] != "4gb"


@case("drops.memcaps", "fail", found="flow.emerg_mode_entered grew by 1", fix="no RAM to raise flow.memcap")
def test_flow_emergency_without_ram_to_spare(sensor):
    sensor.traffic.counters["flow.emerg_mode_entered"] = 1
    sensor.suricata.config["flow.memcap"] = "64gb"


@case("drops.memcaps", "warn", found="exception_policy.defrag.memcap.drop_packet grew by 3", then="warn")
def test_a_few_exceptions(sensor):
    sensor.traffic.counters["exception_policy.defrag.memcap.drop_packet"] = 3


@case("drops.memcaps", "pass")
def test_limits_that_version_8_reports_are_no_hits(sensor):
    sensor.traffic.counters |= {"host.memcap": 1 << 25, "memcap.pressure": 5}


@case(
    "drops.memcaps",
    "fail",
    found="3110400 of 4320000 TCP packets (72%)",
    fix="under stream.reassembly, set 'memcap",
)
def test_reassembly_that_cannot_store_data_at_its_memcap(sensor):
    sensor.suricata.config["stream.reassembly.memcap"] = "256mb"
    sensor.traffic.counters |= {"tcp.insert_data_normal_fail": 3_110_400, "tcp.reassembly_memuse": 255 << 20}
    sensor.traffic.cured_by = lambda _: sensor.suricata.config["stream.reassembly.memcap"] != "256mb"


@case("drops.memcaps", "fail", found="no more than 0% of its memcap", fix="max-regions")
def test_reassembly_that_fails_far_below_its_memcap_is_not_blamed_on_it(sensor):
    sensor.traffic.counters["tcp.insert_data_normal_fail"] = 90000


@case("drops.memcaps", "pass")
def test_a_few_streams_with_too_many_holes(sensor):
    sensor.traffic.counters["tcp.insert_data_normal_fail"] = 300


@case("drops.memcaps", "unknown", found="the use of its memcap is unknown")
def test_a_few_such_segments_without_the_gauge(sensor):
    sensor.traffic.counters["tcp.insert_data_normal_fail"] = 300
    sensor.traffic.absent = ("tcp.reassembly_memuse",)


@case("drops.memcaps", "warn", found="60 of 4800000 packets", then="warn")
def test_a_memcap_that_costs_less_than_the_limit_only_warns(sensor):
    sensor.traffic.counters["flow.memcap"] = 60


@case("drops.memcaps", "fail", found="400 of 1000 fragments (40%)", fix="'max-frags: 131070'", then="fail")
def test_version_7_shows_a_full_fragment_pool_only_as_an_event(sensor):
    sensor.traffic.counters |= {"defrag.ipv4.fragments": 1000, "decoder.event.ipv4.frag_ignored": 400}


@case("drops.memcaps", "fail", found="400 of 1000 fragments (40%)", then="fail")
def test_version_8_counts_each_of_those_fragments_twice(sensor):
    twice = dict.fromkeys(["decoder.event.ipv6.frag_ignored", "defrag.max_frags_reached"], 400)
    sensor.traffic.counters |= {"defrag.ipv6.fragments": 1000} | twice


@case("drops.memcaps", "unknown", found="stats.decoder-events is off")
def test_the_fragment_pool_cannot_be_seen_without_decoder_events(sensor):
    sensor.suricata.config["stats.decoder-events"] = "no"
    sensor.traffic.counters["defrag.ipv4.fragments"] = 1000


@case("drops.memcaps", "pass")
def test_the_fragment_pool_does_not_matter_without_fragments(sensor):
    sensor.suricata.config["stats.decoder-events"] = "no"


@case("drops.truncation", "unknown", found="stats.decoder-events is off")
def test_cut_packets_cannot_be_seen_without_decoder_events(sensor):
    sensor.suricata.config["stats.decoder-events"] = "no"


@case("drops.truncation", "unknown", found="stats.decoder-events is off")
def test_invalid_packets_without_an_event_show_that_the_events_are_off(sensor):
    sensor.traffic.counters["decoder.invalid"] = 90000


@case("drops.truncation", "fail", found="90000 of 4800000 packets")
def test_decoder_events_under_another_prefix(sensor):
    sensor.traffic.counters["events.ipv4.trunc_pkt"] = 90000


@case("drops.decoding", "warn", found="90000 of 4800000 packets (1.88%) could not be decoded")
def test_packets_that_the_decoder_gives_up_on(sensor):
    sensor.traffic.counters |= {"decoder.invalid": 90000, "decoder.event.gre.wrong_version": 90000}


@case("drops.decoding", "pass")
def test_cut_packets_are_not_reported_twice(sensor):
    sensor.traffic.counters |= {"decoder.invalid": 90000, "decoder.event.ipv4.trunc_pkt": 90000}


@case("drops.decoding", "fail", found="capture.errors grew by 90000")
def test_packets_that_suricata_could_not_take(sensor):
    sensor.traffic.counters["capture.errors"] = 90000


@case("drops.decoding", "warn", found="9000 of 20000 flows (45%): app_layer.error.http.parser")
def test_a_parser_that_gives_up_on_many_flows(sensor):
    sensor.traffic.counters |= {"app_layer.flow.http": 20000, "app_layer.error.http.parser": 9000}


@case("drops.decoding", "unknown", found="17 of 66 flows")
def test_a_parser_that_gives_up_on_many_of_a_few_flows(sensor):
    sensor.traffic.counters |= {"app_layer.flow.smtp": 66, "app_layer.error.smtp.parser": 17}


@case("drops.alerts", "fail", found="500 of 2000 alerts (25%)", fix="packet-alert-max")
def test_the_alert_queue_overflows(sensor):
    sensor.traffic.counters |= {"detect.alert": 1500, "detect.alert_queue_overflow": 500}


@case("drops.alerts", "warn", found="5 of 20 alerts")
def test_a_handful_of_lost_alerts(sensor):
    sensor.traffic.counters |= {"detect.alert": 15, "detect.alert_queue_overflow": 5}


@case("drops.alerts", "warn", found="detect.lua.errors grew by 900")
def test_a_rule_whose_script_fails(sensor):
    sensor.traffic.counters |= {"detect.lua.errors": 900, "detect.lua.memory_limit_errors": 900}


def test_what_any_real_link_shows_is_no_finding(tmp_path):
    sensor = Sensor.tuned()
    sensor.traffic.counters = {
        "decoder.invalid": 900,
        "decoder.unknown_ethertype": 50000,
        "decoder.event.ipv6.zero_len_padn": 90000,
        "decoder.event.tcp.opt_invalid_len": 900,
        "tcp.invalid_checksum": 9000,
        "tcp.overlap": 200000,
        "tcp.ack_unseen_data": 9000,
        "tcp.reassembly_gap": 700,
        "tcp.stream_depth_reached": 4000,
        "tcp.insert_data_normal_fail": 200,
        "flow.mgr.flows_evicted": 40000,
        "flow_bypassed.local_pkts": 900000,
        "app_layer.flow.tls": 30000,
        "app_layer.error.tls.parser": 600,
        "app_layer.error.tls.gap": 300,
        "detect.alerts_suppressed": 90000,
    }
    audit = as_json("check", "--from", sensor.write(tmp_path), "--only", "drops")
    assert ids_with(audit, "warn", "fail", "unknown") == set()


@pytest.mark.parametrize(
    ("identifier", "counter"),
    [
        ("drops.capture", "capture.kernel_drops"),
        ("drops.traffic", "tcp.synack"),
        ("drops.memcaps", "tcp.insert_data_normal_fail"),
        ("drops.truncation", "tcp.invalid_checksum"),
        ("drops.wrong-thread", "tcp.pkt_on_wrong_thread"),
        ("drops.gaps", "tcp.reassembly_gap"),
        ("drops.decoding", "decoder.invalid"),
        ("drops.alerts", "detect.alert_queue_overflow"),
    ],
)
def test_a_counter_that_is_absent_where_zeros_are_shown_is_not_zero(tmp_path, identifier, counter):
    sensor = Sensor.tuned()
    sensor.traffic.zeros_shown, sensor.traffic.absent = True, (counter,)
    audit = as_json("check", "--from", sensor.write(tmp_path), "--only", "drops")
    assert ids_with(audit, "warn", "fail", "unknown") == {identifier}
    assert worst(audit, identifier)["verdict"] == "unknown"
    assert counter in worst(audit, identifier)["found"]


@case("drops.memcaps", "unknown", found="the statistics lack flow.memcap")
def test_a_record_without_zeros_that_lacks_its_last_rows(sensor):
    sensor.traffic.absent = ("flow.memuse",)


@case("drops.wrong-thread", "unknown", found="only 30 TCP packets")
def test_too_few_packets_to_show_anything(sensor):
    sensor.traffic.counters["decoder.tcp"] = 30


@case("drops.gaps", "warn", found="loss in the NIC of eth1 is unknown")
def test_gaps_beside_a_card_whose_loss_is_not_known(sensor):
    sensor.port.driver = "unheard_of"
    sensor.traffic.counters["tcp.reassembly_gap"] = 9000


@case("drops.gaps", "warn", found="9000 reassembly gaps", fix="packet broker")
def test_gaps_without_local_loss(sensor):
    sensor.traffic.counters["tcp.reassembly_gap"] = 9000


@case("drops.gaps", "fail", found="14000 reassembly gaps for 48000")
def test_gaps_in_over_a_quarter_of_the_sessions(sensor):
    sensor.traffic.counters["tcp.reassembly_gap"] = 14000


@case("drops.gaps", "n/a", found="can explain")
def test_gaps_that_the_card_explains(sensor):
    sensor.traffic.counters["tcp.reassembly_gap"] = 9000
    sensor.traffic.nic["rx_missed_errors"] = 20000


@case("drops.wrong-thread", "fail", found="cluster_qm follows the NIC", fix="Flow Director")
def test_flows_change_queue(sensor):
    sensor.traffic.counters["tcp.pkt_on_wrong_thread"] = 90000


@case("drops.wrong-thread", "unknown", found="too few for a result")
def test_a_few_packets_on_the_wrong_worker_of_a_quiet_sensor(sensor):
    sensor.traffic.packets_per_second = 150
    sensor.traffic.counters["tcp.pkt_on_wrong_thread"] = 41


@case("drops.wrong-thread", "fail", found="two interfaces or tunnels", profile="single-queue")
def test_flows_move_under_the_kernels_hash(sensor):
    sensor.traffic.counters["tcp.pkt_on_wrong_thread"] = 90000


@case("drops.balance", "warn", found="W#01-eth1, one of 10 workers, got 2880000")
def test_elephant_flow(sensor):
    sensor.traffic.first_share = 0.6


@case("drops.balance", "warn", found="queue 0, one of 10 queues")
def test_elephant_flow_seen_only_by_queue(sensor):
    sensor.traffic.first_share, sensor.traffic.threads_shown = 0.6, False


@case("drops.balance", "n/a", found="harmless at this load", profile="basic")
def test_one_download_on_a_quiet_link(sensor):
    sensor.traffic.stock()
    sensor.traffic.first_share = 0.9


@case("drops.truncation", "fail", found="did not fit a slot", fix="GRO")
def test_merged_packets_are_cut(sensor):
    sensor.traffic.counters["decoder.event.afpacket.trunc_pkt"] = 90000


@case("drops.truncation", "fail", found="bad checksum", fix="tx off")
def test_offloaded_checksums(sensor):
    sensor.traffic.counters["tcp.invalid_checksum"] = 900000


@case("drops.cache-misses", "warn", found="15% of L3 loads miss on CPU 7", profile="single-queue")
def test_interrupt_cpu_misses_the_cache(sensor):
    sensor.traffic.cache_misses = 0.15


@case("drops.cache-misses", "n/a", found="virtual machine")
def test_guest_without_counters(sensor):
    sensor.machine.virtual, sensor.traffic.cache_misses = True, "<not supported>"


@case("drops.cache-misses", "unknown", found="perf is not installed")
def test_without_perf(sensor):
    sensor.traffic.cache_misses = None


def test_without_root_the_missing_figures_are_not_blamed_on_the_configuration(tmp_path):
    sensor = Sensor.tuned("single-queue")
    sensor.traffic.threads_shown = False
    manifest = Path(sensor.write(tmp_path)) / "manifest"
    manifest.write_text(manifest.read_text().replace("user=0", "user=1000"))
    result = worst(as_json("check", "--from", manifest.parent, "--only", "drops.balance"), "drops.balance")
    assert result["verdict"] == "unknown"
    assert "sudo" in result["found"]


def test_workers_that_never_had_a_packet_still_count(tmp_path):
    sensor = Sensor.tuned()
    sensor.traffic.first_share = 1.0
    snapshot = sensor.write(tmp_path)
    for path in snapshot.glob("commands/**/*.stats"):
        path.write_text("".join(line for line in path.read_text().splitlines(True) if "polls" not in line))
    result = worst(as_json("check", "--from", snapshot, "--only", "drops.balance"), "drops.balance")
    assert result["verdict"] == "warn"
    assert "W#01-eth1, one of 10 workers" in result["found"]


def test_packets_on_the_wrong_worker_are_traced_to_an_asymmetric_key(tmp_path):
    sensor = Sensor.tuned("symmetric-rss")
    sensor.port.key = bytes(range(1, 53))
    sensor.traffic.counters["tcp.pkt_on_wrong_thread"] = 90000
    audit = as_json("check", "--from", sensor.write(tmp_path), "--only", "nic.rss-key", "--only", "drops")
    assert worst(audit, "drops.wrong-thread")["caused_by"] == "nic.rss-key"
