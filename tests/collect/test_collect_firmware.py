"""The firmware collector, on a fake root. The real lspci reads it, and the real dmidecode its table."""

import os
import shutil
import struct

import pytest
from model.files import Tree
from product import shell

CARD = "sys/devices/pci0000:00/0000:00:02.0/0000:01:00.0"
COLLECT = r"""
import collect/collect collect/firmware; make_work_folder; SNAPSHOT=$1 COLLECTED_PCI=(0000:01:00.0)
mkdir -p "$SNAPSHOT"/{proc,commands}; echo "$2" >"$SNAPSHOT/proc/cpuinfo"
collect_firmware
"""


def smbios_dump():
    """One DIMM of 8 GB in slot A1, with a serial number and an asset tag."""
    fields = (17, 27, 0x1100, 0x1000, 0xFFFE, 72, 64, 8192, 9, 0, 1, 0, 0x1A, 0x80, 3200, 0, 2, 3, 0)
    table = struct.pack("<BBHHHHHHBBBBBHHBBBB", *fields) + b"A1\0SECRET1\0SECRET2\0\0" + b"\x7f\x04\0\0\0\0"
    entry = bytearray(struct.pack("<5s7BIQ", b"_SM3_", 0, 24, 3, 2, 0, 1, 0, len(table), 32))
    entry[5] = -sum(entry) % 256
    return bytes(entry).ljust(32, b"\0") + table


def config_space():
    """An Ethernet function at 8 GT/s x4 of x8, with L1 on and a serial number."""
    space = bytearray(4096)
    struct.pack_into("<HHHHI", space, 0, 0x8086, 0x1572, 6, 0x10, 0x02000000)
    space[0x34] = 0x40
    struct.pack_into("<BBH8xIHH", space, 0x40, 0x10, 0, 2, 0x883, 2, 0x43)
    struct.pack_into("<IQ", space, 0x100, 0x10003, 0xABABABABABABABAB)
    return space


@pytest.fixture
def collect(tmp_path):
    root, tools = Tree(tmp_path / "root"), Tree(tmp_path / "bin")
    card = {"vendor": "0x8086", "device": "0x1572", "class": "0x020000", "irq": 0, "max_link_width": 8}
    for name, value in (card | {"resource": "0x0 0x0 0x0\n" * 7, "../max_link_width": 16}).items():
        root.write(f"{CARD}/{name}", value)
    (root.root / CARD / "config").write_bytes(config_space())
    root.link("sys/bus/pci/devices/0000:01:00.0", f"../../../../{CARD}")
    root.write("sys/firmware/dmi/tables/DMI", "")
    root.write("sys/firmware/acpi/tables/DMAR", "")
    for name, value in {"NodeInterleave": "Disabled", "Asset": "SECRET3", "SvcTag": "SECRET4"}.items():
        root.write(f"sys/class/firmware-attributes/dell/attributes/{name}/current_value", value)
    root.write("sys/devices/system/cpu/online", "0-3")
    root.write("sys/devices/system/cpu/isolated", "0-1")
    for cpu in range(4):
        root.write(f"dev/cpu/{cpu}/msr", "\0" * 0x1A4 + chr(cpu) + "\0" * 7)
    (tmp_path / "dmi").write_bytes(smbios_dump())
    dmidecode = shutil.which("dmidecode", path=f"{os.environ['PATH']}:/usr/sbin")
    tools.write("dmidecode", f'#!/bin/sh\nexec {dmidecode} --from-dump {tmp_path}/dmi "$@"')
    (tools.root / "dmidecode").chmod(0o755)

    def run(cpuinfo):
        out = tmp_path / "snapshot"
        env = {"SURITUNE_ROOT": str(root.root), "PATH": f"{tools.root}:{os.environ['PATH']}"}
        shell(COLLECT, out, cpuinfo, env=env)
        return {str(path.relative_to(out)): path.read_text() for path in out.rglob("*") if path.is_file()}

    return run


def test_it_keeps_what_the_checks_need_and_no_identifier(collect):
    files = collect("GenuineIntel")
    assert "\tSize: 8 GB\n\tLocator: A1\n" in files["commands/dmidecode"]
    assert "ASPM L1 Enabled" in files["commands/lspci"]
    assert "Width x4" in files["commands/lspci"]
    assert files[f"{CARD.rpartition('/')[0]}/max_link_width"] == "16\n"
    assert files["sys/class/firmware-attributes/dell/attributes/NodeInterleave/current_value"] == "Disabled\n"
    assert "iommus=0\niommu_tables=1\n" in files["commands/platform"]
    assert int(files["commands/prefetch-msr"], 16) == 2  # the first CPU that is not isolated
    assert "SECRET" not in str(files)
    assert "ab-ab" not in str(files)


def test_it_reads_nothing_in_a_guest(collect):
    assert list(collect("flags : fpu hypervisor")) == ["proc/cpuinfo"]
