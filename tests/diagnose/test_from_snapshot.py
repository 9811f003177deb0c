"""`suritune drops` and `suritune compare` on modelled sensors."""

import json
import subprocess

import pytest
from model.network_port import RANDOM_KEY
from model.sensor import Sensor
from product import SURITUNE, as_json, assert_refused, suritune

CARD = {"rx_missed_errors": 9000, "port.rx_discards": 70_000, "port.rx_crc_errors": 20}


def drops(sensor, folder):
    return as_json("drops", "--from", sensor.write(folder))


def with_traffic(**changes):
    sensor = Sensor.tuned()
    vars(sensor.traffic).update(changes)
    return sensor


def causes(report):
    return [cause["cause"] for cause in report["causes"]]


def test_a_healthy_sensor_through_a_pipe(tmp_path):
    pack = ["tar", "-cz", "-C", Sensor.tuned().write(tmp_path), "."]
    archive = subprocess.run(pack, capture_output=True, check=True).stdout
    done = subprocess.run([SURITUNE, "drops", "--from", "-"], input=archive, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"No packet was lost" in done.stdout
    assert b"No cause of loss was found" in done.stdout


def test_the_funnel_adds_up_and_the_largest_loss_comes_first(tmp_path):
    report = drops(with_traffic(nic=CARD, loss=0.005, counters={"flow.memcap": 700}), tmp_path)
    assert [(stage["stage"], stage["packets_in"], stage["lost"]) for stage in report["funnel"]] == [
        ("feed", None, None),
        ("card", 4_879_020, 70_020),
        ("receive-ring", 4_809_000, 9000),
        ("backlog", 4_800_000, 0),
        ("capture-ring", 4_800_000, 24_000),
        ("memcaps", 4_776_000, 700),
        ("reassembly", 4_320_000, 0),
    ]
    assert report["funnel"][1]["counter"] == "port.rx_discards, port.rx_crc_errors"
    assert report["loss_percent"] == pytest.approx(100 * (1 - 4_775_300 / 4_879_020))
    assert causes(report) == ["card-overflow", "stall", "flow-memcap"]
    assert report["failed"]


@pytest.mark.parametrize(
    ("expected", "changes"),
    [
        (["backlog"], {"backlog_drops": 9000}),
        (["saturated"], {"loss": 0.2, "busy": 89}),
        (["elephant"], {"loss": 0.2, "first_busy": 90, "first_share": 0.6}),
        (["quota", "crowded"], {"loss": 0.2, "throttled": 60, "waiting": 50}),
        (["receive-ring"], {"nic": {"rx_missed_errors": 9000}}),
        (["one-way"], {"counters": {"tcp.reassembly_gap": 9000, "tcp.synack": 0}}),
        (["not-reading"], {"paused": True}),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_causes(tmp_path, expected, changes):
    report = drops(with_traffic(**changes), tmp_path)
    assert causes(report) == expected
    assert all(cause["evidence"] and cause["fix"] for cause in report["causes"])
    assert len({cause["fix"] for cause in report["causes"]}) == len(expected)


@pytest.mark.parametrize(
    "changes",
    [
        {"loss": 0.18, "busy": 20, "waiting": 69, "tasks": [(9901, "backup", 7, 60)]},
        {"loss": 0.18, "busy": 20, "waiting": 69},
        {"loss": 0.18, "busy": 89},
        {"nic": {"rx_missed_errors": 90000}, "busy": 5, "softirq": 95},
    ],
    ids=["crowded", "crowded-by-unseen", "saturated", "interrupts"],
)
def test_what_the_plan_leaves_to_the_operator_does_not_lead_back_to_it(tmp_path, changes):
    snapshot = with_traffic(**changes).write(tmp_path)
    left = {each["id"] for each in as_json("plan", "--from", snapshot)["operator"]}
    first = as_json("drops", "--from", snapshot)["causes"][0]
    assert first["id"] in left
    assert "plan" not in first["fix"]


def test_an_asymmetric_hash_explains_the_gaps(tmp_path):
    sensor = with_traffic(counters={"tcp.reassembly_gap": 9000})
    sensor.port.key = RANDOM_KEY
    (cause,) = drops(sensor, tmp_path)["causes"]
    assert (cause["cause"], cause["certainty"]) == ("asymmetric-hash", "certain")
    assert "9000 reassembly gaps" in cause["evidence"][-1]
    assert cause["commands"][0].startswith("ethtool -X eth1 hkey 6d:5a")


def test_what_was_not_seen_is_no_zero(tmp_path):
    sensor = with_traffic(outcome="silent")
    sensor.port.driver = "atlantic"
    report = drops(sensor, tmp_path)
    assert [stage["stage"] for stage in report["funnel"] if stage["lost"] is not None] == ["backlog"]
    assert all(stage["unseen"] for stage in report["funnel"] if stage["lost"] is None)
    assert report["loss_percent"] is None
    assert report["summary"].startswith("Loss cannot be told")


def test_a_damaged_history_is_only_data(tmp_path):
    sensor = Sensor.tuned()
    snapshot, here = sensor.write(tmp_path), tmp_path / "here"
    here.mkdir()
    (snapshot / f"commands/counters/{sensor.suricata.pid}.history").write_text("kept\nreading\t1\t$(id)\n")
    report = as_json("drops", "--from", snapshot, cwd=here)
    assert [run["packets"] for run in report["runs"]] == [9_600_000]
    assert list(here.iterdir()) == []


@pytest.fixture
def small_ring(tmp_path):
    sensor = with_traffic(loss=0.03)
    sensor.suricata.config["af-packet.0.ring-size"] = 512
    sensor.suricata.config["stream.midstream"] = "yes"
    sensor.port.pause_tx = True
    return sensor.write(tmp_path)


def test_a_change_that_worked(small_ring, tmp_path):
    report = as_json("compare", small_ring, with_traffic(packets_per_second=650_000).write(tmp_path))
    settings = {
        (each["subject"], each["key"]): (each["before"], each["after"]) for each in report["settings"]
    }
    assert settings == {
        ("eth1", "pause_tx"): ("on", "off"),
        ("eth1 capture", "ring_size"): ("512", "100000"),
        ("suricata.yaml", "af-packet.0.ring-size"): ("512", "100000"),
        ("suricata.yaml", "stream.midstream"): ("yes", None),
    }
    verdicts = {each["id"]: (each["before"], each["after"], each["change"]) for each in report["verdicts"]}
    assert verdicts["drops.capture"] == verdicts["nic.pause"] == ("fail", "pass", "better")
    ring = report["funnel"][4]
    assert (ring["before"]["percent"], ring["after"]["percent"]) == (3, 0)
    assert [cause["cause"] for cause in report["before"]["causes"]] == ["bursts"]
    assert (report["comparable"], report["warnings"], report["failed"]) == (True, [], False)


def test_a_change_for_the_worse_at_another_load(small_ring, tmp_path):
    done = suritune("compare", with_traffic(packets_per_second=100_000).write(tmp_path), small_ring)
    assert (done.returncode, done.stderr) == (1, "")
    text = " ".join(done.stdout.split())
    assert "The loads differ too much to compare loss: 100 kpps before and 600 kpps after" in text
    assert "AF_PACKET ring 0% (0 of 800,000) 3% (144,000 of 4,800,000)" in text
    assert "pass -> fail drops.capture on eth1" in text


def test_compare_does_not_call_idle_loss_comparable(tmp_path):
    for name, packets in (("before", 9000), ("after", 0)):
        capture = {"kernel_packets": packets, "kernel_drops": 0}
        (tmp_path / name).write_text(json.dumps({"uptime": 9, "capture": capture}) + "\n")
    report = as_json("compare", tmp_path / "before", tmp_path / "after")
    assert not report["comparable"]
    assert report["warnings"][0] == "No traffic was measured after, so loss cannot be compared."


def test_compare_refuses():
    assert_refused(suritune("compare", "one"), "name two snapshots")
    assert_refused(suritune("compare", "/nonexistent", "two"), "no such file")


def test_no_running_suricata_is_no_clean_bill_of_health(tmp_path):
    sensor = Sensor.tuned()
    sensor.engine.instances.clear()
    done = suritune("drops", "--from", sensor.write(tmp_path))
    assert (done.returncode, done.stderr) == (1, "")
    assert "no Suricata is running" in done.stdout
