"""What an experiment on real hardware changes for one run. All of it is put back when the run ends."""

import re
import struct
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from rig.network import run

from .definition import Variant

# A variant's `card` key: ethtool's flag to read it, the line that shows it, and the words that set it.
CARD = {"ring": ("-g", "RX", ("-G", "rx")), "rx_usecs": ("-c", "rx-usecs", ("-C", "rx-usecs"))}
SYSFS = Path("/sys")
# The kernel honours a limit for as long as this file stays open.
WAKE_LIMIT = Path("/dev/cpu_dma_latency")


def card_value(port: str, key: str) -> str | None:
    """The last such line: ethtool gives the largest rings before the present ones."""
    flag, label, _ = CARD[key]
    found = re.findall(rf"^{label}:\s*(\d+)$", run("ethtool", flag, port, check=False).stdout, re.MULTILINE)
    return found[-1] if found else None


def worker_cpus(port: str, where: str) -> str | None:
    """The CPUs of the card's own node (`local`), or of the first other one (`remote`)."""
    file = SYSFS / "class/net" / port / "device/numa_node"
    own = f"node{file.read_text().strip()}" if file.exists() else None
    lists = sorted(SYSFS.glob("devices/system/node/node*/cpulist"))
    nodes = {file.parent.name: cpus for file in lists if (cpus := file.read_text().strip())}
    if own not in nodes or len(nodes) < 2:
        return None
    return next(cpus for node, cpus in nodes.items() if (node == own) == (where == "local"))


def objection(port: str, variant: Variant) -> str | None:
    for key in variant.card:
        if card_value(port, key) is None:
            return f"the driver of {port} has no {key} to set"
    if variant.workers_on and not worker_cpus(port, variant.workers_on):
        return f"it needs two NUMA nodes, and {port} on one of them"
    if variant.wake_microseconds and not any(SYSFS.glob("devices/system/cpu/cpu0/cpuidle/state*")):
        return "this machine shows no idle states"
    return None


def placement(port: str, variant: Variant) -> dict[str, object]:
    """Suricata's settings for `workers_on`."""
    if not variant.workers_on:
        return {}
    workers = {"cpu": str(worker_cpus(port, variant.workers_on)).split(","), "mode": "balanced"}
    return {"threading": {"set-cpu-affinity": True, "cpu-affinity": [{"worker-cpu-set": workers}]}}


@contextmanager
def changed(port: str, variant: Variant) -> Iterator[None]:
    with ExitStack() as undo:
        for key, value in variant.card.items():
            (flag, word), old = CARD[key][2], card_value(port, key)
            if old != str(value):
                run("ethtool", flag, port, word, value)
                undo.callback(run, "ethtool", flag, port, word, old)
        if variant.wake_microseconds:
            limit = undo.enter_context(WAKE_LIMIT.open("wb", buffering=0))
            limit.write(struct.pack("i", variant.wake_microseconds))
        yield
