"""A plan changes a ring or a memcap only for a finding, and the step belongs to that finding."""

import re

import pytest
from model.sensor import Sensor
from product import as_json

SIZE = re.compile(r"ring-size|memcap|hash-size|prealloc")


@pytest.fixture
def sensor():
    """Stock sizes, and 530 Mbit/s on a link of 10 Gbit/s."""
    made = Sensor.tuned("basic")
    made.engine.stock()
    made.traffic.packets_per_second = 83_000
    made.suricata.config |= {"af-packet.0.threads": 2, "af-packet.0.tpacket-v3": "yes"}
    return made


def sizes(sensor, folder, *options):
    """{key: (value, the id that asks for it)}"""
    plan = as_json("plan", "--from", sensor.write(folder), *options)
    changes = ((key, value, step["id"]) for step in plan["steps"] for key, value in step["values"].items())
    return {key: (value, asker) for key, value, asker in changes if SIZE.search(key)}


@pytest.mark.parametrize("cause", [{"waiting": 69}, {"throttled": 60}])
def test_loss_that_no_ring_would_cure_changes_no_size(sensor, tmp_path, cause):
    vars(sensor.traffic).update(cause, loss=0.18)
    assert sizes(sensor, tmp_path) == {}


def test_a_saturated_worker_gets_a_ring_that_carries_it_over_the_peaks(sensor, tmp_path):
    vars(sensor.traffic).update(busy=95, loss=0.18)
    assert sizes(sensor, tmp_path) == {"ring-size": ("8192", "suricata.ring")}


def test_a_new_layout_for_a_sensor_without_loss_changes_no_size(sensor, tmp_path):
    assert sizes(sensor, tmp_path, "--profile", "symmetric-rss") == {}


@pytest.mark.parametrize("when", [{"loss": 0.03}, {"history": [(600, 5100, 3000)]}])
def test_bursts_raise_the_ring_alone(sensor, tmp_path, when):
    vars(sensor.traffic).update(when)
    ((key, (value, asker)),) = sizes(sensor, tmp_path).items()
    assert (key, asker) == ("ring-size", "suricata.ring")
    assert int(value) >= 8192


def test_a_full_memcap_raises_no_other(sensor, tmp_path):
    sensor.traffic.counters["tcp.reassembly_memuse"] = 255 << 20
    sensor.suricata.config["flow-timeouts.udp.established"] = 60
    assert sizes(sensor, tmp_path) == {"stream.reassembly.memcap": ("1gb", "suricata.memcaps")}


def test_a_given_rate_raises_what_it_needs(sensor, tmp_path):
    askers = {key: asker for key, (_, asker) in sizes(sensor, tmp_path, "--rate", "10G").items()}
    assert askers["ring-size"] == "suricata.ring"
    assert askers["stream.reassembly.memcap"] == "suricata.memcaps"
    assert askers["flow.hash-size"] == "suricata.flow-table"
    assert set(sizes(sensor, tmp_path, "--rate", "1G")) == {"ring-size"}


def test_fewer_workers_keep_the_frames_of_the_old_rings(sensor, tmp_path):
    sensor.suricata.config |= {"af-packet.0.threads": 24, "af-packet.0.ring-size": 1000}
    plan = as_json("plan", "--from", sensor.write(tmp_path), "--profile", "single-queue")
    (size,) = (int(step["values"]["ring-size"]) for step in plan["steps"] if "ring-size" in step["values"])
    assert 24_000 <= size * plan["interfaces"][0]["threads"] < 48_000


@pytest.mark.parametrize(("options", "most"), [([], 4096), (["--rate", "10G"], 16384)])
def test_an_inline_ring_grows_only_as_far_as_latency_allows(sensor, tmp_path, options, most):
    sensor.suricata.config |= {"af-packet.0.copy-mode": "ips", "af-packet.0.copy-iface": "eth2"}
    sensor.traffic.loss = 0.03
    value, _ = sizes(sensor, tmp_path, "--only", "suricata.ring", *options)["ring-size"]
    assert int(value) == most


def test_failed_reassembly_raises_its_memcap_though_the_gauge_has_fallen(sensor, tmp_path):
    sensor.traffic.counters |= {"tcp.reassembly_memuse": 160 << 20, "tcp.insert_data_normal_fail": 400_000}
    assert sizes(sensor, tmp_path) == {"stream.reassembly.memcap": ("1gb", "suricata.memcaps")}


def test_rules_without_room_starve_no_memcap(sensor, tmp_path):
    sensor.suricata.limit_memory, sensor.suricata.resident = 1200 << 20, 600 << 20
    assert sizes(sensor, tmp_path) == {}
