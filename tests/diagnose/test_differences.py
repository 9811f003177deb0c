"""The counts of successive stages add up, or the report says why they do not."""

import json

import pytest
from model.sensor import Sensor
from product import as_json, suritune


def sensor_with(**changes):
    sensor = Sensor.tuned()
    vars(sensor.traffic).update(changes)
    return sensor


def two_interfaces(folder):
    sensor = Sensor.tuned()
    sensor.network.add_port("eth2")
    sensor.suricata.config |= {
        "af-packet.1.interface": "eth2",
        "af-packet.1.cluster-id": 98,
        "af-packet.1.threads": 2,
    }
    return sensor.write(folder)


def differences(*arguments):
    """By stage. Each is also worked out here, from the counts that the report shows."""
    counted = [each for each in as_json("drops", *arguments)["funnel"] if each["packets_in"] is not None]
    assert counted[0]["difference"] is None
    found = {}
    for before, stage in zip(counted, counted[1:], strict=False):
        more = stage["packets_in"] - before["packets_in"] + (before["lost"] or 0)
        told = stage["difference"] or {"packets": 0, "previous_stage": before["stage"]}
        assert (told["packets"], told["previous_stage"]) == (more, before["stage"])
        if more:
            found[stage["stage"]] = told["reasons"]
    return found


def test_counts_that_add_up_have_no_difference(tmp_path):
    sensor = sensor_with(nic={"rx_missed_errors": 9000, "port.rx_discards": 700}, loss=0.005)
    assert differences("--from", sensor.write(tmp_path)) == {"reassembly": ["tcp-only"]}


def test_windows_of_two_lengths_are_named_in_the_text_and_the_page(tmp_path):
    snapshot = sensor_with(span=16).write(tmp_path)
    assert differences("--from", snapshot)["capture-ring"] == ["window"]
    for form in ("text", "html"):
        text = " ".join(suritune("drops", "--from", snapshot, "--format", form).stdout.split())
        assert "4,800,000 more packets than the 4,800,000 that left the previous stage" in text
        assert "counters cover 16 s" in text


@pytest.mark.parametrize(
    ("config", "reasons"),
    [({"af-packet.0.bpf-filter": "port 53"}, ["filter", "window"]), ({}, ["window", "unexplained"])],
    ids=["with a filter", "without one"],
)
def test_packets_that_never_reach_suricata_are_not_put_down_to_timing(tmp_path, config, reasons):
    sensor = sensor_with(captured=False)
    sensor.suricata.config |= config
    assert differences("--from", sensor.write(tmp_path))["capture-ring"] == reasons


def test_an_interface_that_is_left_out_still_counts_in_the_engine(tmp_path):
    snapshot = two_interfaces(tmp_path)
    assert "memcaps" not in differences("--from", snapshot)
    assert differences("--from", snapshot, "--interface", "eth1")["memcaps"] == ["unselected"]


def test_an_interface_without_counters_is_named_as_the_reason(tmp_path):
    snapshot = two_interfaces(tmp_path)
    (file,) = (
        each
        for each in snapshot.glob("commands/before/**/*")
        if each.is_file() and b"eth2/statistics" in each.read_bytes()
    )
    file.write_text(file.read_text().replace("eth2/statistics", "eth9/statistics"))
    assert differences("--from", snapshot)["capture-ring"][0] == "unavailable"


@pytest.mark.parametrize(("decoded", "reason"), [(899_000, "in-flight"), (400_000, "unexplained")])
def test_only_a_little_can_wait_in_the_ring(tmp_path, decoded, reason):
    stats = {
        "uptime": 90,
        "capture": {"kernel_packets": 900_000, "kernel_drops": 0},
        "decoder": {"pkts": decoded},
    }
    (tmp_path / "stats").write_text(json.dumps(stats) + "\n")
    assert differences("--from", tmp_path / "stats")["memcaps"] == [reason]
