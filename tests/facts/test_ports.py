"""Ports and interrupts, against other people's machines."""

import lzma
import re
import shutil
from functools import cache

import pytest
from model.sensor import Sensor
from product import PROJECT, RECORDED, as_json, assert_refused, facts, needs_recorded, run, suritune

STAGES = ("machine", "topology", "ports", "interrupts")


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    """Unpacks each recorded topology once, which takes longer than reading it."""

    @cache
    def unpack(file):
        if file.endswith(".xml"):
            return RECORDED / "topologies" / file
        folder = tmp_path_factory.mktemp("topology")
        assert run("tar", "-xf", RECORDED / "topologies" / file, "-C", folder).returncode == 0
        return folder

    return unpack


def recorded_ports():
    """The ports that SOURCES.md lists, by topology: name, node and what it says of each in brackets."""
    if not RECORDED.is_dir():
        return []
    rows = re.findall(r"^\| `(\S+)` \|.*NIC -> (.*)$", (RECORDED / "SOURCES.md").read_text(), re.MULTILINE)
    return [
        pytest.param(file, re.findall(r"(\w+) -> (-?\d+) \(([^)]*)\)", text), id=file) for file, text in rows
    ]


@needs_recorded
@pytest.mark.parametrize(("file", "ports"), recorded_ports())
def test_ports_of_the_recorded_topologies(unpacked, file, ports, awk):
    found = facts(unpacked(file), *STAGES[:3], env=awk)
    nodes = found["MACHINE"]["topology_nodes"]
    named = [name for name in found["MACHINE"].get("all_ports", "").split() if not re.search(r"v\d+$", name)]
    assert sorted(named) == sorted(name for name, _, _ in ports)
    for name, node, details in ports:
        port = found[f"PORT/{name}"]
        assert port.get("node") == (node if node != "-1" else nodes if nodes.isdigit() else None)
        for detail in details.split(", "):
            if span := re.fullmatch(r"\d+ queue IRQs (\d+)-(\d+)", detail):
                assert port["irq_numbers"].split() == list(map(str, range(int(span[1]), int(span[2]) + 1)))
            elif ":" in detail:
                assert port["pci"] == detail
            else:
                assert port["driver"] == detail.replace("virtio-pci", "virtio_net")


I40E_94 = dict.fromkeys(["eth0", "enp195s0f1", "enp195s0f2", "enp195s0f3"], 94)
INTERRUPTS = {
    "1152cpu.txt.xz": (1034, I40E_94),
    "ixgbe-igb-2s.txt": (166, {"eth0": 8, "eth1": 8, "eth2": 32, "eth3": 32, "eth4": 32, "eth5": 32}),
    "i40e.txt": (27, {"eth0": 4, "eth3": 4}),
    "mlx5.txt": (27, {"ens1f0": 4, "ens1f1": 4}),
    "mlx4-bnx2.txt": (51, {"eth0": 8, "eth1": 8, "eth2": 8}),
    "virtio.txt": (16, {"ens3": 1}),
    "ena-aarch64.txt": (51, {"eth0": 8}),
}
# These drivers leave the port's name out of their interrupts', so sysfs has to tell.
DEVICES = {
    "ens1f0": ("0000:01:00.0", "mlx5_core"),
    "ens1f1": ("0000:01:00.1", "mlx5_core"),
    "ens3": ("0000:00:03.0/virtio0", "virtio_net"),
}


@needs_recorded
@pytest.mark.parametrize("name", INTERRUPTS)
def test_recorded_interrupts(tmp_path, name, awk):
    count, queues = INTERRUPTS[name]
    data = (RECORDED / "proc" / f"interrupts.{name}").read_bytes()
    (tmp_path / "proc").mkdir()
    (tmp_path / "proc/interrupts").write_bytes(lzma.decompress(data) if name.endswith(".xz") else data)
    for port in set(queues) & set(DEVICES):
        device = tmp_path / "sys/devices/pci0000:00" / DEVICES[port][0]
        (device / "net" / port).mkdir(parents=True)
        (device / "uevent").write_text(f"DRIVER={DEVICES[port][1]}\n")
    found = facts(tmp_path, *STAGES, env=awk)
    assert len(facts(tmp_path, "interrupts", env=awk)["MACHINE"]["interrupts"].split()) == count
    ports = found["MACHINE"]["all_ports"].split()
    assert {port: len(found[f"PORT/{port}"]["irq_numbers"].split()) for port in ports} == queues


@needs_recorded
def test_a_bare_dump_is_judged_on_what_it_shows(unpacked):
    dump = unpacked("xeon6330-2s-interleaved-ice.tar.xz")
    audit = as_json("check", "--from", dump, "--interface", "ens6f0", "--only", "nic")
    verdicts = {result["id"]: result for result in audit["results"]}
    assert "pinned (CPU 1,3,5,7," in verdicts["nic.irq-affinity"]["found"]
    assert "112 RX queues" in verdicts["nic.queues"]["found"]
    assert {verdicts[f"nic.{name}"]["verdict"] for name in ("rss-key", "offloads", "pause")} == {"unknown"}
    assert_refused(suritune("check", "--from", dump, "--interface", "eth9"), "no interface 'eth9'")


def test_a_new_driver_is_only_data(tmp_path):
    shutil.copytree(PROJECT / "scripts", tmp_path / "scripts")
    table = tmp_path / "scripts/data/drivers.tsv"
    sensor = Sensor.tuned()
    sensor.port.use_driver("tenth").key = b""
    arguments = ("check", "--from", sensor.write(tmp_path), "--only", "nic.rss-key", "--format", "json")
    assert '"unknown"' in run(tmp_path / "scripts/suritune", *arguments).stdout
    rows = (line for line in table.read_text().splitlines(keepends=True) if line.startswith("igb\t"))
    table.write_text(table.read_text() + "".join(rows).replace("igb", "tenth"))
    assert "hidden, random RSS key" in run(tmp_path / "scripts/suritune", *arguments).stdout


@pytest.mark.parametrize("damage", ["cut", "junk"])
def test_damaged_outputs_give_no_false_pass(tmp_path, damage, awk):
    sensor = Sensor.tuned()
    sensor.port.stock()
    sensor.port.offloads.add("gro")
    sensor.port.pause_tx = True
    snapshot = sensor.write(tmp_path)
    for file in (snapshot / "commands/ports/eth1").iterdir():
        text = file.read_bytes()
        file.write_bytes(
            text[: len(text) // 3] if damage == "cut" else re.sub(rb"\d+|on\b", b"x[$(id)]", text)
        )
    audit = as_json("check", "--from", snapshot, "--only", "nic", env=awk)
    verdicts = {result["id"]: result["verdict"] for result in audit["results"]}
    assert "pass" not in {
        verdicts[f"nic.{name}"] for name in ("rss-key", "offloads", "pause", "flow-director")
    }
    assert not any("bug in suritune" in result["found"] for result in audit["results"])
