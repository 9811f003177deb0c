import pytest
from cases import case
from model.sensor import Sensor
from product import RECORDED, as_json, needs_recorded, run, worst


@case("hardware.sockets", "warn", found="4 sockets", fix="the socket that the NIC is connected to")
def test_four_sockets(sensor):
    sensor.machine.sockets = sensor.machine.nodes = 4


@case("hardware.l3-cache", "warn", found="no L3")
def test_no_l3(sensor):
    sensor.machine.l3_caches = 0


@case("hardware.l3-cache", "warn", found="32 MiB of L3 cache, for 80 MiB", fix="smaller RX rings")
def test_rings_larger_than_l3(sensor):
    sensor.port.ring = 4096


@case("hardware.l3-cache", "pass", found="split into 2 caches")
def test_split_l3(sensor):
    sensor.machine.l3_caches = 2


@case("hardware.cpu-features", "warn", found="no SSSE3", fix="host-passthrough", profile="basic")
def test_guest_with_a_generic_cpu(sensor):
    sensor.machine.virtual, sensor.machine.cpu_flags = True, "fpu sse2"


@case("hardware.cpu-features", "warn", found="no AVX2", fix="Haswell")
def test_old_cpu(sensor):
    sensor.machine.cpu_flags = "fpu sse2 ssse3 avx"


@case("hardware.memory-channels", "warn", found="CPU 1 has 8 DIMMs on 7 of its 8 channels")
def test_enough_dimms_in_the_wrong_slots(sensor):
    sensor.firmware.dimms |= {"A8": 0, "A9": 8}


@case("hardware.memory-channels", "warn", found="different DIMMs")
def test_sockets_differ(sensor):
    sensor.firmware.dimms |= {f"B{slot}": 16 for slot in range(1, 9)}


@case("hardware.memory-channels", "warn", found="only 1 of 2 sockets")
def test_socket_without_dimms(sensor):
    sensor.firmware.dimms |= {f"B{slot}": 0 for slot in range(1, 9)}


@case("hardware.memory-channels", "unknown", found="do not show the channels")
def test_channels_of_an_unknown_cpu(sensor):
    sensor.machine.cpu_model = "Intel(R) Xeon(R) Future 1"


@case("hardware.memory-channels", "unknown", found="sudo")
def test_dimms_without_root(sensor):
    sensor.firmware.dimms = None


@case("hardware.memory-speed", "warn", found="3200 MT/s run at 2400", fix="(MemFrequency) to MaxPerf")
def test_slow_memory(sensor):
    sensor.firmware.configured = 2400


@case("hardware.memory-speed", "unknown", found="does not know this CPU's limit")
def test_slow_memory_beside_a_cpu_whose_limit_is_unknown(sensor):
    sensor.machine.cpu_model, sensor.firmware.configured = "Intel(R) Xeon(R) Future 1", 2400


@case("hardware.memory-speed", "n/a", found="the highest speed that this CPU supports")
def test_a_bios_limit_that_the_cpu_cannot_reach(sensor):
    sensor.machine.cpu_model, sensor.firmware.configured = "Intel(R) Xeon(R) Silver 4310", 2666
    sensor.firmware.attributes["MemFrequency"] = "2666MHz"


@case("hardware.nic-model", "warn", found="eth1 uses atlantic", fix="yourself")
def test_unknown_driver(sensor):
    sensor.port.driver = "atlantic"


def _second_port(sensor, **changes):
    sensor.network.add_port("eth2", **changes)
    return ["--interface", "eth1,eth2"]


@case("hardware.nic-model", "warn", found="the same model", fix="the same firmware")
def test_like_cards_with_unlike_firmware(sensor):
    return _second_port(sensor, pci="0000:99:00.0", firmware="6.01")


@case("hardware.nic-per-node", "warn", found="socket 1 has too many", fix="to socket 0")
def test_two_cards_on_one_socket(sensor):
    return _second_port(sensor, pci="0000:99:00.0")


@case("hardware.nic-per-node", "pass", found="eth1, eth2 (0000:98:00) is on NUMA node 1")
def test_two_ports_of_one_card(sensor):
    return _second_port(sensor)


@case("hardware.nic-per-node", "warn", found="reports no NUMA node", fix="numa_node")
def test_card_without_a_node(sensor):
    sensor.port.node = -1


@case("hardware.pcie-link", "fail", found="runs at PCIe 8 GT/s x4", fix="supports 8 GT/s x8")
def test_link_trained_narrow(sensor):
    sensor.firmware.link = 8, 4


@case("hardware.pcie-link", "pass", found="enough for line rate")
def test_fast_card_in_an_older_slot(sensor):
    sensor.firmware.card, sensor.firmware.slot = (16, 8), (8, 8)


@case("hardware.pcie-link", "warn", found="line rate of 80 Gbit/s", fix="another NIC")
def test_two_ports_share_a_link(sensor):
    sensor.port.speed = 40000
    return _second_port(sensor)


@case("hardware.pcie-link", "fail", found="the traffic needs")
def test_load_near_the_limit(sensor):
    sensor.firmware.link = sensor.firmware.card = 2.5, 2


@pytest.mark.parametrize(("addressed", "verdict"), [(True, "unknown"), (False, "warn")])
def test_without_suricata_a_management_port_raises_no_alarm(tmp_path, addressed, verdict):
    sensor = Sensor.tuned()
    sensor.engine.instances.clear()
    sensor.port.addressed, sensor.firmware.link = addressed, (8, 4)
    audit = as_json("check", "--from", sensor.write(tmp_path), "--only", "hardware.pcie-link")
    assert worst(audit, "hardware.pcie-link")["verdict"] == verdict


@case("hardware.numa-visible", "fail", found="2 sockets appear as 1 NUMA node", fix="NodeInterleave")
def test_one_node_for_two_sockets(sensor):
    sensor.machine.nodes, sensor.port.node = 1, 0


@case("hardware.numa-visible", "fail", found="no distances", fix="SLIT")
def test_no_distances(sensor):
    sensor.machine.distances = False


def test_a_described_machine_is_not_failed_for_its_firmware(tmp_path):
    run("lstopo-no-graphics", "--input", "pack:2 numa:1 core:4 pu:2", tmp_path / "server.xml")
    audit = as_json("check", "--from", tmp_path / "server.xml", "--only", "hardware.numa-visible")
    assert worst(audit, "hardware.numa-visible")["verdict"] == "unknown"


NUMA = {
    "xeon-e5-2680v3-2s-offline-cpu0-node0": ("fail", "pass"),
    "ryzen1600-1s": ("n/a", "n/a"),
    "vm-kvm-icelake-12vcpu": ("n/a", "n/a"),
    "vm-kvm-skylake-2vcpu-virtio": ("n/a", "n/a"),
}


@needs_recorded
@pytest.mark.parametrize("path", sorted(RECORDED.glob("topologies/*")), ids=lambda path: path.name)
def test_recorded_topology(path):
    audit = as_json("check", "--from", path, "--only", "hardware,bios")
    verdicts = tuple(
        worst(audit, id)["verdict"] for id in ("hardware.numa-visible", "bios.node-interleaving")
    )
    assert verdicts == NUMA.get(path.name.removesuffix(".tar.xz"), ("pass", "pass"))
    assert worst(audit, "hardware.pcie-link")["verdict"] not in ("warn", "fail")
    assert not [result for result in audit["results"] if "bug in suritune" in result["found"]]
