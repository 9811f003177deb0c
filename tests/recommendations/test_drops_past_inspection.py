"""Packets that an inline pair does not pass on, and logs that cannot be written."""

import pytest
from cases import case
from model.sensor import Sensor
from model.traffic import LogDisk
from product import as_json, suritune, worst

GIB = 1 << 30


def inline(sensor, **reasons):
    """Of 4,800,000 packets, these are blocked."""
    blocked = sum(reasons.values())
    sensor.traffic.counters |= {f"ips.drop_reason.{reason}": count for reason, count in reasons.items()}
    sensor.traffic.counters |= {"ips.blocked": blocked, "ips.accepted": 4_800_000 - blocked}


@case("drops.forwarding", "n/a", found="forwards nothing")
def test_a_passive_sensor(sensor):
    sensor.traffic.outcome = "stale"


@case("drops.forwarding", "fail", found="1584000 of 4800000 packets (33%)", fix="midstream-policy")
def test_flows_blocked_for_a_missing_handshake(sensor):
    inline(sensor, stream_midstream=84_000, flow_drop=1_500_000)


@case("drops.forwarding", "fail", found="1584000 of 4800000 packets (33%)", fix="error-policy")
def test_version_8_counts_the_flows_of_policies_apart_from_those_of_rules(sensor):
    inline(sensor, applayer_error=84_000, exception_policy_flow_drop=1_500_000, rules=900, flow_drop=90_000)


@case("drops.forwarding", "pass", found="0 of 4800000 packets (0%) were unsent or blocked by no rule")
def test_what_rules_block_is_no_fault(sensor):
    inline(sensor, rules=400_000, flow_drop=2_000_000, threshold_detection_filter=9000)


@case("drops.forwarding", "pass")
def test_the_strays_of_a_real_link_are_no_fault(sensor):
    inline(sensor, stream_error=14_000, stream_midstream=4000, rules=90_000, flow_drop=300_000)


@case("drops.forwarding", "warn", found="96000 as invalid", fix="stream.drop-invalid")
def test_more_strays_than_usual(sensor):
    inline(sensor, stream_error=96_000)


@case("drops.forwarding", "warn", found="about 930000 of 4800000")
def test_flows_that_either_a_rule_or_a_policy_blocked_are_not_certain(sensor):
    inline(sensor, stream_midstream=30_000, rules=10_000, flow_drop=1_200_000)


@case("drops.forwarding", "fail", found="ips.drop_reason.flow_memcap grew by 9000", fix="memcap-policy")
def test_packets_blocked_at_a_memcap(sensor):
    inline(sensor, flow_memcap=9000)


@case("drops.forwarding", "fail", found="9000 of 4800000 packets (0.19%) could not be sent", fix="copy-iface")
def test_packets_that_the_other_port_refuses(sensor):
    inline(sensor)
    sensor.traffic.counters["capture.afpacket.send_errors"] = 9000


@case("drops.forwarding", "unknown", found="a reason that the statistics do not give")
def test_blocked_packets_without_a_reason(sensor):
    inline(sensor, tunnel_packet_drop=900_000)


def test_a_packet_that_meets_a_memcap_and_is_blocked_is_lost_once(tmp_path):
    sensor = Sensor.tuned()
    inline(sensor, flow_memcap=480_000)
    sensor.traffic.counters["flow.memcap"] = 480_000
    snapshot = sensor.write(tmp_path)
    report, audit = (
        as_json("drops", "--from", snapshot),
        as_json("check", "--from", snapshot, "--only", "drops"),
    )
    assert (report["loss_percent"], audit["lost_packets"]) == (10, 480_000)
    assert [cause["cause"] for cause in report["causes"]] == ["flow-memcap"]
    assert worst(audit, "drops.forwarding")["caused_by"] == "drops.memcaps"


def test_the_report_says_why_packets_were_held_back(tmp_path):
    sensor = Sensor.tuned()
    inline(sensor, stream_error=600_000, rules=200_000)
    text = " ".join(suritune("drops", "--from", sensor.write(tmp_path)).stdout.split())
    assert "12.5% of packets were lost, all in forwarding" in text
    assert "4,000,000 packets were passed on" in text
    assert "600,000 blocked as invalid; 200,000 blocked by rules, which is no loss" in text


@case("drops.log-disk", "fail", found="eve.json has 0 B of 500 GiB free", fix="logrotate")
def test_a_full_disk(sensor):
    sensor.traffic.log_disk = LogDisk(free=0, written=0)


@case("drops.log-disk", "fail", found="it is full")
def test_a_disk_that_root_has_filled(sensor):
    sensor.traffic.log_disk = LogDisk(free=0, reserved=16 << 20, written=0)


@case("drops.log-disk", "warn", found="is full in 7 h")
def test_root_still_writes_to_the_reserved_blocks(sensor):
    sensor.traffic.log_disk = LogDisk(free=0, reserved=25 * GIB)


@case("drops.log-disk", "warn", found="is full in 34 min")
def test_a_disk_that_suricata_fills_within_the_hour(sensor):
    sensor.traffic.log_disk = LogDisk(free=100 * GIB, written=400 << 20)


@case("drops.log-disk", "warn", found="512 MiB of 500 GiB free")
def test_little_room_at_a_quiet_time(sensor):
    sensor.traffic.log_disk = LogDisk(free=GIB // 2, written=0)


@case("drops.log-disk", "pass")
def test_a_burst_of_another_program_on_a_roomy_disk(sensor):
    sensor.traffic.log_disk = LogDisk(written_by_others=4 * GIB)


@case("drops.log-disk", "pass")
def test_a_ring_of_captures_that_keeps_a_large_disk_nearly_full(sensor):
    sensor.traffic.log_disk = LogDisk(free=25 * GIB, written=GIB, written_by_others=-GIB)


@case("drops.log-disk", "warn", found="no inode left")
def test_no_inodes(sensor):
    sensor.traffic.log_disk = LogDisk(free_inodes=0)


@case("drops.log-disk", "warn", found="eve.json, which was deleted", fix="kill -HUP")
def test_a_log_that_was_rotated_away(sensor):
    sensor.traffic.log_disk = LogDisk(deleted=True)


@case("drops.log-disk", "warn", found="file_store.fs_errors grew by 7")
def test_extracted_files_that_cannot_be_written(sensor):
    sensor.suricata.config["outputs.5.file-store.enabled"] = "yes"
    sensor.traffic.counters["file_store.fs_errors"] = 7


@case("drops.log-disk", "unknown", found="were not updated")
def test_extracted_files_without_statistics(sensor):
    sensor.suricata.config["outputs.5.file-store.enabled"] = "yes"
    sensor.traffic.outcome = "stale"


@pytest.mark.parametrize("reading", ["commands/before", "commands"])
def test_a_snapshot_without_both_readings_of_the_disks_is_no_pass(tmp_path, reading):
    snapshot = Sensor.tuned().write(tmp_path)
    next(snapshot.glob(f"{reading}/counters/*.logs")).unlink()
    audit = as_json("check", "--from", snapshot, "--only", "drops.log-disk")
    assert worst(audit, "drops.log-disk")["verdict"] == "unknown"
