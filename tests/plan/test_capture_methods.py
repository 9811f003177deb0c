"""`plan --capture`, and what `plan`, `memory` and `drops` make of a sensor that uses AF_XDP or DPDK."""

import pytest
import yaml
from model.files import Tree
from model.methods import NIC, use_af_xdp, use_dpdk
from model.sensor import Sensor
from product import as_json, run, suritune

MIB = 1 << 20


def plan(sensor, folder, *arguments):
    return suritune("plan", "--from", sensor.write(folder), *arguments)


def planned_yaml(sensor, folder, *arguments):
    done = plan(sensor, folder, "--format", "yaml", *arguments)
    assert done.returncode == 0, done.stderr
    return yaml.safe_load(done.stdout)


def test_af_xdp_gets_a_worker_for_each_queue_and_its_interrupt(tmp_path):
    sensor = Sensor.tuned()
    document = as_json("plan", "--from", sensor.write(tmp_path), "--capture", "af-xdp")
    (port,) = document["interfaces"]
    assert (port["capture_method"], port["cluster_type"]) == ("af-xdp", None)
    assert port["queues"] == port["threads"] == 10
    assert port["irq_cpus"] == port["worker_cpus"]
    # Suricata overwrites these, and a revert can restore only what a step has set.
    flags = next(step["values"] for step in document["steps"] if step["kind"] == "link")
    assert flags == {"promisc": "on", "arp": "on", "multicast": "off"}
    entry = planned_yaml(sensor, tmp_path, "--capture", "af-xdp")["af-xdp"][0]
    assert (entry["interface"], entry["threads"]) == ("eth1", 10)


def test_dpdk_names_the_nic_by_address_and_no_step_binds_it(tmp_path):
    sensor = Sensor.tuned()
    document = as_json("plan", "--from", sensor.write(tmp_path), "--capture", "dpdk")
    assert f"driverctl set-override {sensor.port.pci} vfio-pci" in " ".join(document["notes"])
    commands = " ".join(command for step in document["steps"] for command in step["commands"])
    assert "node1/hugepages" in commands
    assert "driverctl" not in commands and "ethtool" not in commands
    section = planned_yaml(sensor, tmp_path, "--capture", "dpdk")["dpdk"]
    assert section["eal-params"] == {"proc-type": "primary"}
    assert section["interfaces"][0]["interface"] == sensor.port.pci


def test_a_fix_keeps_the_other_keys_of_a_dpdk_entry(tmp_path):
    sensor = Sensor.tuned()
    use_dpdk(sensor, {"promisc": "false", "rx-descriptors": 512})
    entries = planned_yaml(sensor, tmp_path, "--only", "dpdk.promisc")["dpdk"]["interfaces"]
    assert entries == [{"interface": NIC, "threads": 10, "promisc": True, "rx-descriptors": 512}]


@pytest.mark.parametrize("method", ["af-xdp", "dpdk"])
def test_the_script_is_valid_shell(tmp_path, method):
    done = plan(Sensor.tuned(), tmp_path, "--capture", method, "--format", "script")
    assert done.returncode == 0, done.stderr
    assert f"--{method}" in done.stdout
    (tmp_path / "tune.sh").write_text(done.stdout)
    assert run("bash", "-n", tmp_path / "tune.sh").returncode == 0


def with_filter(sensor):
    sensor.suricata.config["af-packet.0.bpf-filter"] = "not host 192.0.2.1"


def with_jumbo_frames(sensor):
    sensor.port.mtu = 9000


def with_two_interfaces(sensor):
    sensor.network.add_port("eth2")
    sensor.suricata.add_entry("eth2", {"threads": 2, "cluster-id": 7})


@pytest.mark.parametrize(
    ("change", "method", "reason"),
    [
        (with_filter, "dpdk", "has a capture filter"),
        (with_jumbo_frames, "af-xdp", "cannot capture jumbo frames"),
        (with_two_interfaces, "af-xdp", "only one interface"),
    ],
)
def test_a_method_that_would_lose_something_is_refused(tmp_path, change, method, reason):
    sensor = Sensor.tuned()
    change(sensor)
    done = plan(sensor, tmp_path, "--capture", method)
    assert done.returncode == 2 and reason in done.stderr


@pytest.mark.parametrize(("use", "size"), [(use_af_xdp, 10 * 16 * MIB), (use_dpdk, 65535 * 2368)])
def test_memory_counts_the_methods_own_buffers(tmp_path, use, size):
    sensor = Sensor.tuned()
    use(sensor)
    assert as_json("memory", "--from", sensor.write(tmp_path))["rings_bytes"] == pytest.approx(size, abs=10)


@pytest.mark.parametrize("use", [use_af_xdp, use_dpdk])
def test_a_polling_worker_is_not_saturated(tmp_path, use):
    sensor = Sensor.tuned()
    use(sensor)
    sensor.traffic.busy, sensor.traffic.loss = 100, 0.02
    report = as_json("drops", "--from", sensor.write(tmp_path))
    assert report["loss_percent"] == pytest.approx(2, abs=0.01)
    assert {worker["busy_percent"] for worker in report["workers"]} == {None}
    assert [cause["cause"] for cause in report["causes"]] == ["overflow"]


def test_huge_pages_are_planned_for_a_suricata_that_could_not_start(tmp_path):
    sensor = Sensor.tuned()
    suricata = use_dpdk(sensor)
    suricata.huge_pages, sensor.engine.instances = {0: 0, 1: 0}, []
    snapshot = sensor.write(tmp_path)
    suricata.write_method(Tree(snapshot))
    options = ["--capture", "dpdk", "--interface", NIC, "--only", "dpdk.hugepages"]
    (step,) = as_json("plan", "--from", snapshot, *options)["steps"]
    assert (step["kind"], step["target"]) == ("huge-pages", "1")
    assert int(step["values"]["2048"]) * 2 * MIB > 65535 * 2368
