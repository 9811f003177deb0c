"""One run on this machine: start Suricata, play the traffic, let it finish, and count."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from rig.network import Network, replay_command
from rig.suricata import LiveSuricata, Tree, configuration, wait_for

from .alerts import count_alerts
from .definition import Variant
from .results import Run
from .workload import Workload

# A large rule set takes minutes to compile.
RULE_LOAD_SECONDS = 600
# The ring holds any experiment's traffic whole, unless the experiment is about the ring.
BASE_SETTINGS: dict[str, object] = {
    "af-packet.0.ring-size": 32768,
    "capture.disable-offloading": False,
    "stats.interval": 3600,
    "unix-command.enabled": False,
}
# Far longer than the 10 ms for which the kernel holds back a block.
IDLE_SECONDS = 0.25
BUSY_NANOSECONDS = 2_000_000
# A card does not wait for another process to give up its CPU.
LIKE_A_CARD = ["taskset", "--cpu-list", "0", "chrt", "--fifo", "1"]


def variant_configuration(variant: Variant, port: str) -> Tree:
    config = configuration([port], BASE_SETTINGS | variant.settings)
    config["af-packet"] *= variant.entries
    return config


def packet_threads(suricata: LiveSuricata) -> dict[Path, str]:
    states = suricata.thread_states().items()
    return {path: state for path, state in states if (path / "comm").read_text().startswith(("W#", "RX#"))}


def cpu_nanoseconds(suricata: LiveSuricata) -> int:
    return sum(int((thread / "schedstat").read_text().split()[0]) for thread in packet_threads(suricata))


def is_idle(suricata: LiveSuricata) -> bool:
    """A thread that only waits for a CPU is not asleep, so a busy machine cannot pass for an empty ring."""
    before = cpu_nanoseconds(suricata)
    time.sleep(IDLE_SECONDS)
    asleep = set(packet_threads(suricata).values()) == {"S"}
    return asleep and cpu_nanoseconds(suricata) - before < BUSY_NANOSECONDS


def resident_bytes(suricata: LiveSuricata) -> int:
    status = Path(f"/proc/{suricata.pid}/status").read_text()
    return int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) * 1024


@contextmanager
def kept_busy(network: Network, cpus: list[int]) -> Iterator[None]:
    loops = [network.spawn("taskset", "--cpu-list", cpu, "sh", "-c", "while :; do :; done") for cpu in cpus]
    yield
    for loop in loops:
        loop.kill()


def sender_command(pcap: Path, feed: str, pps: int, batch: int) -> list[object]:
    if not batch:
        return replay_command(pcap, feed, pps)
    return [*LIKE_A_CARD, *replay_command(pcap, feed, pps, 1, f"--pps-multi={batch}", "--preload-pcap")]


def run_trial(network: Network, port: str, feed: str, variant: Variant, workload: Workload, pps: int) -> Run:
    rules = network.folder / "experiment.rules"
    rules.write_text(workload.rules)
    config = variant_configuration(variant, port) | {"rule-files": [str(rules)]}
    suricata = LiveSuricata(network, config, ["--af-packet", "--init-errors-fatal"], ["suricata"])
    suricata.start(RULE_LOAD_SECONDS)
    cpu_before = cpu_nanoseconds(suricata)
    with suricata.paused() if variant.paused else nullcontext(), kept_busy(network, variant.neighbours):
        network.run(*sender_command(workload.pcap, feed, pps, variant.batch))
    wait_for(lambda: is_idle(suricata), "Suricata to empty its rings")
    cpu, resident = cpu_nanoseconds(suricata) - cpu_before, resident_bytes(suricata)
    suricata.finish()
    counters = suricata.counters()
    logs = [*suricata.folder.glob("eve.json"), *suricata.folder.glob("log.pcap*")]
    return {
        "alerts_planted": workload.alerts,
        **count_alerts(suricata.events("alert")),
        "sent": workload.packets,
        "packets": counters["capture"]["kernel_packets"],
        "drops": counters["capture"]["kernel_drops"],
        "decoded": counters["decoder"]["pkts"],
        "truncated": counters["decoder"]["event"]["ipv4"]["trunc_pkt"]
        + counters["decoder"]["event"]["ipv6"]["trunc_pkt"],
        "cpu_ns": cpu,
        "resident_bytes": resident,
        "log_bytes": sum(log.stat().st_size for log in logs),
    }
