"""What each driver's loss counters mean. The names and states are from the drivers' source."""

import pytest
from cases import case
from model.sensor import Sensor
from product import as_json, worst

CHECKS = ("nic.mtu", "nic.ring", "drops.nic-errors", "drops.nic-overflow")
IGB = dict.fromkeys(("rx_queue_0_drops", "rx_missed_errors", "rx_long_length_errors", "rx_crc_errors"), 0)


def audit(sensor, folder, without=""):
    """`without` is a counter that this kernel lacks."""
    snapshot = sensor.write(folder)
    for file in snapshot.glob("commands/**/eth1.ethtool"):
        lines = file.read_text().splitlines(keepends=True)
        file.write_text("".join(line for line in lines if f" {without}:" not in line))
    results = as_json("check", "--from", snapshot, "--only", ",".join(CHECKS))
    return {check: worst(results, check) for check in CHECKS}


def verdicts(results):
    return [results[check]["verdict"] for check in CHECKS]


def test_i40e_counts_long_frames_as_dropped(tmp_path):
    sensor = Sensor.tuned()
    sensor.traffic.nic["rx_dropped"] = 240_000
    results = audit(sensor, tmp_path)
    assert verdicts(results) == ["fail", "pass", "fail", "pass"]
    assert "too long for an MTU of 1500, by rx_dropped" in results["drops.nic-errors"]["found"]


@pytest.mark.parametrize(
    ("dropped", "expected"), [(240_000, ["unknown", "unknown", "unknown", "fail"]), (0, ["pass"] * 4)]
)
def test_an_older_i40e_has_one_counter_for_two_causes(tmp_path, dropped, expected):
    sensor = Sensor.tuned()
    sensor.traffic.nic["rx_dropped"] = dropped
    results = audit(sensor, tmp_path, without="rx_missed_errors")
    assert verdicts(results) == expected
    if dropped:
        assert "240000 of 5040000 packets" in results["drops.nic-overflow"]["found"]
        assert "too long or found no free descriptor" in results["drops.nic-overflow"]["found"]
        assert "MTU" in results["drops.nic-overflow"]["fix"]


@pytest.mark.parametrize(
    ("driver", "state", "at_ring"),
    [
        ("igb", {"queues": 1}, True),
        ("igb", {"pause_rx": True}, True),
        ("igb", {"pause_autoneg": True}, True),
        ("igb", {"pause_tx": True}, False),
        ("igb", {}, False),
        ("ixgbe", {"queues": 1}, True),
        ("ixgbe", {"pause_tx": True}, True),
        ("ixgbe", {"pause_rx": True}, False),
        ("ixgbe", {"queues": 1, "functions": 2}, False),
        ("igc", {}, True),
        ("e1000e", {}, True),
    ],
)
def test_a_full_ring_that_backs_up_into_the_card_is_still_a_full_ring(tmp_path, driver, state, at_ring):
    sensor = Sensor.tuned()
    vars(sensor.port.use_driver(driver)).update(state)
    sensor.traffic.nic = IGB | {"rx_missed_errors": 90_000}
    results = audit(sensor, tmp_path)
    overflow = results["drops.nic-overflow"]
    assert overflow["verdict"] == "fail"
    assert ("no free descriptor, by rx_missed_errors" in overflow["found"]) == at_ring
    assert ("ASPM" in overflow["fix"]) != at_ring
    assert results["nic.ring"]["verdict"] == ("warn" if at_ring else "pass")


@pytest.mark.parametrize(
    ("driver", "counter"),
    [("igc", "rx_queue_1_drops"), ("iavf", "rx_discards"), ("gve", "rx_no_buffers_posted[3]")]
    + [("hv_netvsc", "rx_no_memory")],
)
def test_the_loss_of_each_driver_is_seen(tmp_path, driver, counter):
    sensor = Sensor.tuned()
    sensor.port.use_driver(driver)
    for lost, verdict in (0, "pass"), (90_000, "fail"):
        sensor.traffic.nic = (IGB if driver == "igc" else {}) | {counter: lost}
        assert audit(sensor, tmp_path)["drops.nic-overflow"]["verdict"] == verdict


@case("nic.rss-key", "fail", found="hidden, random RSS key", then="n/a")
def test_the_hidden_key_of_igc(sensor):
    sensor.port.use_driver("igc")
    return ["--profile", "symmetric-rss"]


@pytest.mark.parametrize(("counter", "ring"), [("rx_out_of_buffer", "unknown"), ("rx_discards_phy", "pass")])
def test_an_absent_counter_is_not_zero(tmp_path, counter, ring):
    sensor = Sensor.tuned()
    sensor.port.use_driver("mlx5_core")
    results = audit(sensor, tmp_path, without=counter)
    assert (results["nic.ring"]["verdict"], results["drops.nic-overflow"]["verdict"]) == (ring, "unknown")


def test_an_unknown_driver_passes_nothing(tmp_path):
    sensor = Sensor.tuned()
    sensor.port.driver = "atlantic"
    sensor.traffic.link = {"rx_crc_errors": 1, "rx_missed_errors": 1}
    assert verdicts(audit(sensor, tmp_path)) == ["unknown"] * 4


@case("nic.mtu", "unknown", found="above its hardware limit")
def test_a_counter_that_ignores_the_mtu_does_not_vouch_for_it(sensor):
    sensor.port.use_driver("ice")


@case("nic.ring", "pass")
def test_a_few_lost_packets_in_millions_reset_no_link(sensor):
    sensor.traffic.nic["rx_missed_errors"] = 100


@pytest.mark.parametrize(
    ("driver", "ring", "most", "asked"),
    [("i40e", 4096, 8190, 8160), ("ena", 1024, 2000, None), ("bnxt_en", 1022, 2047, 2044)],
)
def test_a_larger_ring_is_one_that_the_driver_takes_unrounded(tmp_path, driver, ring, most, asked):
    sensor = Sensor.tuned()
    vars(sensor.port.use_driver(driver)).update(ring=ring, ring_max=most)
    sensor.traffic.nic = {"rx_missed_errors": 90_000, "rx_total_ring_discards": 90_000}
    sensor.traffic.link = {"rx_dropped": 90_000}
    result = audit(sensor, tmp_path)["nic.ring"]
    assert [step["values"] for step in result["steps"]] == ([{"rx": str(asked)}] if asked else [])
    assert result["verdict"] == ("warn" if asked else "n/a")
