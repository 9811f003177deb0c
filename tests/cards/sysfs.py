"""Puts a card's device into a root, in the place of whatever the port had."""

import os
import sys
from functools import cache
from pathlib import Path

from cards.standin import interrupts
from cards.standin.files import read, remove, write
from cards.standin.port import Port

VMBUS = "sys/devices/LNXSYSTM:00/LNXSYBUS:00/ACPI0004:00/VMBUS:00"
# -I -S leave out most of Python's start, and -B keeps it from writing outside the root.
LAUNCHER = """#!/bin/sh
answers=$SURITUNE_ROOT/fake/cards/$2.answers
[ ! -f "$answers" ] || command . "$answers"
exec "{python}" -ISB -c 'import sys
sys.path.insert(0, "{folder}")
from standin.command import main
main()' "$0" "$@"
"""


def link(path, target):
    remove(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.symlink_to(os.path.relpath(target, path.parent))


def install(root, facts, name, pci, node, cpus):
    _add_basics(root, cpus)
    _drop_interrupts(root, name, pci)
    entry = root / "sys/class/net" / name
    ifindex = int(read(entry / "ifindex", 3 + len(list(entry.parent.iterdir()))))
    device, parent = _add_device(root, facts, pci, node, ifindex)

    folder = parent / "net" / name
    folder.parent.mkdir(parents=True, exist_ok=True)
    if entry.exists() and (old := entry.resolve()) != folder:
        old.rename(folder)
        if old.parent.parent.name.startswith("virtio"):
            remove(old.parent.parent)
    for file, value in {"ifindex": ifindex, "mtu": 1500, "flags": "0x1003"}.items():
        write(folder / file, read(folder / file, value))
    link(entry, folder)
    link(folder / "device", parent)

    auxiliary = _add_auxiliary(root, facts, device, ifindex)
    port = Port(str(root), facts=facts, name=name, pci=pci, node=node, cpus=cpus, ifindex=ifindex)
    port.device, port.auxiliary = str(device.relative_to(root)), auxiliary
    port.vectors, port.handlers, port.resets, port.boots, port.hung = [], {}, 0, 0, False
    port.write_link(port.up)
    port.probe()
    port.save()
    write(root / f"fake/cards/{name}.maxmtu", facts["max_mtu"])


@cache
def _launcher():
    import compileall  # here, as it would slow each start of the fake sensor

    folder = Path(__file__).parent
    compileall.compile_dir(folder / "standin", quiet=1)
    return LAUNCHER.format(python=os.path.realpath(sys.executable), folder=str(folder))


def _add_basics(root, cpus):
    for folder in "fake/cards", "proc/irq", "sys/class/net":
        (root / folder).mkdir(parents=True, exist_ok=True)
    if not (root / "proc/interrupts").exists():
        write(root / "proc/interrupts", " " * 11 + "".join(f"CPU{cpu:<8}" for cpu in range(cpus)))
    for name in "ethtool", "fake-card":
        tool = root / "usr/sbin" / name
        remove(tool)
        write(tool, _launcher())
        tool.chmod(0o755)


def _drop_interrupts(root, name, pci):
    old = set()
    if (root / "fake/cards" / name).exists():
        old.update(Port.load(str(root), name).vectors)
    for line in read(root / "proc/interrupts").splitlines()[1:]:
        if pci in line or name in line.split()[-1].split("-"):
            old.add(int(line.partition(":")[0]))
    for irq in old:
        remove(root / f"proc/irq/{irq}")
    interrupts.rewrite_table(str(root), old, {})


def _add_device(root, facts, pci, node, ifindex):
    """Returns the device that has the interrupts, and the one that the port belongs to."""
    if facts["bus"] == "vmbus":
        device = root / VMBUS / f"f8615163-0000-1000-2000-{ifindex:012x}"
        _bind(root, device, "vmbus", facts["driver"], facts["id"])
        write(device / "numa_node", node)
        return device, device
    places = [*root.glob(f"sys/devices/pci*/*/{pci}"), *root.glob(f"sys/devices/pci*/{pci}")]
    device = places[0] if places else root / f"sys/devices/pci{pci[:7]}" / pci
    on_virtio = facts["bus"] == "virtio"
    _bind(root, device, "pci", "virtio-pci" if on_virtio else facts["driver"], facts["id"])
    write(device / "numa_node", node)
    remove(device / "msi_irqs")
    if not on_virtio:
        return device, device
    _bind(root, device / f"virtio{ifindex}", "virtio", facts["driver"], "1af4:0001")
    return device, device / f"virtio{ifindex}"


def _bind(root, device, bus, driver, identity=None):
    device.mkdir(parents=True, exist_ok=True)
    link(root / f"sys/bus/{bus}/devices" / device.name, device)
    if identity:
        for file, value in zip(("vendor", "device"), identity.split(":"), strict=True):
            write(device / file, f"0x{value}")
    if driver:
        folder = root / f"sys/bus/{bus}/drivers" / driver
        write(folder / "bind", "")
        link(device / "driver", folder)


def _add_auxiliary(root, facts, device, ifindex):
    for old in device.glob("*.roce.*"):
        remove(root / "sys/bus/auxiliary/devices" / old.name)
        remove(old)
    if not facts["auxiliary"]:
        return None
    folder = device / f"{facts['auxiliary']}.{ifindex}"
    driver = facts["auxiliary_driver"]
    _bind(root, folder, "auxiliary", driver)
    if driver:
        module = root / "sys/module" / driver.partition(".")[0]
        write(module / "initstate", "live")
        link(root / "sys/bus/auxiliary/drivers" / driver / "module", module)
    return str(folder.relative_to(root))
