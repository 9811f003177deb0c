"""Facts from what is read twice."""

import re

import pytest
from model.files import Tree
from model.sensor import Sensor
from product import RECORDED, facts, needs_recorded, shell


@needs_recorded
@pytest.mark.parametrize(
    ("name", "totals"),
    [
        ("10col-480cpu", [95095, 0, 1]),
        ("10col-8cpu", [17669041612, 0, 1913]),
        ("11col-drops", [9907571, 41, 146]),
        ("13col-40cpu", [409767704, 0, 12]),
    ],
)
def test_recorded_softnet(name, totals, awk, tmp_path):
    reading = (RECORDED / f"proc/softnet_stat.{name}.txt").read_text()
    Tree(tmp_path).write("proc/net/softnet_stat", reading)
    assert "softnet_dropped" not in facts(tmp_path, "counters", env=awk)["MACHINE"]
    at_boot = "".join("00000000 " * 3 + line[27:] for line in reading.splitlines(keepends=True))
    Tree(tmp_path).write("commands/before/proc/net/softnet_stat", at_boot)
    machine = facts(tmp_path, "counters", env=awk)["MACHINE"]
    assert [int(machine[f"softnet_{kind}"]) for kind in ("processed", "dropped", "squeezed")] == totals


def port_facts(folder, driver, after, env):
    """What this `ethtool -S` says, a second after all its counters stood at zero."""
    tree = Tree(folder)
    tree.write("commands/counters/eth1.ethtool", after)
    tree.write("commands/before/counters/eth1.ethtool", re.sub(r": \d+$", ": 0", after, flags=re.M))
    for place in ("commands", "commands/before"):
        tree.write(f"{place}/counters/links", "eth1/statistics/rx_packets:5")
    script = """import facts/store; SNAPSHOT=$1 MACHINE[window_ms]=1000; set_fact PORT eth1 driver "$2"
    read_facts counters; use PORT eth1; for key in "${!PORT[@]}"; do echo "$key=${PORT[$key]}"; done"""
    return dict(line.split("=") for line in shell(script, folder, driver, env=env).splitlines())


@needs_recorded
@pytest.mark.parametrize(
    ("name", "driver", "known", "first_queue"),
    [
        ("bnxt_en", "bnxt_en", {"lost_host": "13"}, None),
        ("i40e-sfp", "i40e", {"lost_host": "0", "lost_card": "0", "lost_card_by": "port.rx_dropped"}, None),
        ("ice", "ice", {"lost_host": "3", "lost_host_by": "rx_dropped", "lost_card": "0"}, "620059326"),
        ("igb", "igb", {"lost_host": "0", "lost_card": "0", "lost_host_by": "rx_queue_N_drops"}, "0"),
        ("virtio_net", "virtio_net", {"lost_host": "0"}, "232850"),
    ],
)
def test_recorded_ethtool(name, driver, known, first_queue, awk, tmp_path):
    port = port_facts(tmp_path, driver, (RECORDED / f"ethtool/{name}.S.txt").read_text(), awk)
    assert known.items() <= port.items()
    assert port["queue_packets"].split()[0] == first_queue or first_queue is None


def test_names_that_repeat_for_each_queue_add_up(awk, tmp_path):
    queue = "     Rx Queue#: {}\n       ucast pkts rx: {}\n       pkts rx OOB: {}\n"
    port = port_facts(tmp_path, "vmxnet3", queue.format(0, 70, 2) + queue.format(1, 90, 3), awk)
    assert (port["lost_host"], port["queue_packets"]) == ("5", "70 90")


def test_each_rate_is_over_its_own_span(awk, tmp_path):
    sensor = Sensor.tuned()
    sensor.traffic.window, sensor.traffic.span = 5, 16
    snapshot = sensor.write(tmp_path)
    by_port = facts(snapshot, env=awk)
    assert by_port["CAPTURE/eth1"]["traffic_packets"] == str(16 * 600_000)
    assert by_port["PORT/eth1"]["traffic_packets"] == str(5 * 600_000)
    (snapshot / "commands/counters/links").unlink()
    # Without the card's counters, nothing shows that it loses no packets.
    for found, losing in (by_port, "no"), (facts(snapshot, env=awk), None):
        assert (found["MACHINE"]["packets_per_second"], found["MACHINE"].get("losing")) == ("600000", losing)


@pytest.mark.parametrize("damage", [lambda text: text[: len(text) // 2], lambda _: "", lambda _: "$(x)\t1\n"])
def test_a_damaged_reading_gives_no_window(damage, tmp_path):
    sensor = Sensor.tuned()
    snapshot = sensor.write(tmp_path)
    reading = snapshot / f"commands/counters/{sensor.suricata.pid}.stats"
    reading.write_text(damage(reading.read_text()))
    found = facts(snapshot)
    assert "window" not in found["COUNTER/suricata"]
    assert "losing" not in found["MACHINE"]
