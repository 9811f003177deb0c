"""The tables of BIOS settings and CPUs, against their sources."""

import csv
import json
import re

import pytest
from model.files import Tree
from product import PROJECT, RECORDED, facts, needs_recorded

FIRMWARE = RECORDED / "firmware"
EXPORTS = ["dell-r750", "dell-r6515", "hpe-dl385-gen10plus-v2", "lenovo-sr670v2", "supermicro-sys-821ge"]
# The values of those exports that the table does not accept, each of which the vendor's registry defines.
UNWANTED = {
    "preset": "PerfOptimized PerfPerWattOptimizedOs GeneralPowerEfficientCompute Efficiency_FavorPerformance",
    "pstates": "MaxPerf Autonomous",
    "cstates": "Disabled Autonomous",
    "linkpower": "Enabled Auto",
} | dict.fromkeys(["aspm", "vtx", "vtd", "sriov", "prefetch"], "Enabled Enable")


def table(name):
    """Its rows, and its sources by key."""
    lines = (PROJECT / "scripts/data" / name).read_text().splitlines()
    rows = list(csv.DictReader((line for line in lines if not line.startswith("#")), delimiter="\t"))
    return rows, dict(match.groups() for line in lines if (match := re.fullmatch(r"# \[(\S+)\] (.+)", line)))


def plain(name):
    return re.sub(r"[^a-z0-9]", "", re.sub(r"_[0-9A-F]{4}$", "", name).lower())


@pytest.mark.parametrize("name", ["bios.tsv", "cpus.tsv"])
def test_every_row_cites_a_listed_source(name):
    rows, sources = table(name)
    assert [row for row in rows if None in row or not all(row.values())] == []
    assert {key for row in rows for key in row["source"].split(",")} == set(sources)


def test_a_menu_comes_from_a_registry():
    rows, sources = table("bios.tsv")
    for row in rows:
        assert row["menu"] == "-" or any("registry" in sources[key] for key in row["source"].split(",")), row


@needs_recorded
@pytest.mark.parametrize("server", EXPORTS)
def test_an_export_holds_what_is_claimed_for_it(server):
    attributes = json.loads((FIRMWARE / f"redfish-bios.{server}.json").read_text())["Attributes"]
    values = {plain(name): str(value) for name, value in attributes.items()}
    claimed = [row for row in table("bios.tsv")[0] if server in row["source"].split(",")]
    assert len(claimed) > 10
    for row in claimed:
        known = [row["wanted"], *row["also"].split(","), *UNWANTED.get(row["setting"], "").split()]
        assert values.get(plain(row["attribute"])) in known, row


def limits(snapshot):
    seen = facts(snapshot, "machine", "topology", "firmware")
    channels = next(
        (table.get("channels") for name, table in seen.items() if name.startswith("DIMMS/")), None
    )
    return [channels, *(seen["MACHINE"].get(f"cpu_{key}") for key in ("slowest", "fastest", "ddio"))]


@needs_recorded
@pytest.mark.parametrize("path", sorted(FIRMWARE.glob("dmidecode.*")), ids=lambda path: path.name)
def test_a_recorded_server_stays_within_its_cpus_row(tmp_path, path):
    text = path.read_text()
    Tree(tmp_path).write("commands/dmidecode", text)
    channels, _, fastest, _ = limits(tmp_path)
    speeds = re.findall(r"Configured \w+ Speed: (\d+)", text)
    assert max(map(int, speeds)) <= int(fastest)
    slots = text.count("DMI type 17,") // text.count("Status: Populated")
    assert slots % int(channels) == 0


@pytest.mark.parametrize(
    ("model", "expected"),
    [
        ("Intel(R) Xeon(R) Gold 6428N", ["8", "4000", "4800", "yes"]),
        ("Intel(R) Xeon(R) CPU D-1529 @ 1.30GHz", ["2", "1600", "2400", None]),
        ("AMD EPYC 9555 64-Core Processor", ["12", None, None, None]),
    ],
)
def test_a_cpu_is_given_only_what_its_sources_say(tmp_path, model, expected):
    Tree(tmp_path).write("proc/cpuinfo", f"processor\t: 0\nmodel name\t: {model}")
    # With more slots than any CPU has channels, and names that tell nothing, the CPU's row decides.
    slot = "Handle 0x{0:04X}, DMI type 17, 92 bytes\nMemory Device\n\tSize: 16 GB\n\tLocator: Slot {0}\n\n"
    cpu = "Handle 0x0400, DMI type 4, 48 bytes\nProcessor Information\n\tStatus: Populated, Enabled\n\n"
    array = "Handle 0x1000, DMI type 16, 23 bytes\n\tNumber Of Devices: 24\n\n"
    Tree(tmp_path).write("commands/dmidecode", cpu + array + "".join(map(slot.format, range(24))))
    assert limits(tmp_path) == expected
