"""The highest rate at which a contender loses nothing, by a search in the manner of RFC 2544."""

import json
import math
import os
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from rig.network import Namespace, replay_command, run
from rig.suricata import LiveSuricata, Tree, wait_for

from .alerts import alerts_since, count_alerts
from .contender import Contender, read_contender
from .definition import ExperimentError, Variant
from .machine import memory_bytes
from .results import Run
from .sensors import NamespaceSensor
from .trial import RULE_LOAD_SECONDS, cpu_nanoseconds, is_idle, resident_bytes
from .workload import Workload, Workloads

STOCK_YAML = Path("/etc/suricata/suricata.yaml")
SURITUNE = Path(__file__).resolve().parents[2] / "scripts" / "suritune"
# The port that the stock file names.
PORT = "eth0"
LEAST_PPS, MOST_PPS, PROBES, PROBE_SECONDS = 4_000, 256_000, 6, 2
# A ring large enough would hold a whole probe, so work left this long after its end is loss too.
GRACE_SECONDS = 0.1
BACKLOG_NANOSECONDS = 10_000_000
# A sender that is this far behind has not offered the rate.
KEPT_UP = 0.95
# A card delivers packets in batches, and does not wait for a worker to give up its CPU.
BATCH = 16
LIKE_A_CARD = ["taskset", "--cpu-list", "0", "chrt", "--fifo", "1"]


def search(probe: Callable[[int, int], Run]) -> list[Run]:
    """Halves the range of rates, by ratio, at each probe. `probe` takes its number and the rate."""
    held, lost, probes = float(LEAST_PPS), float(MOST_PPS), []
    for number in range(PROBES):
        rate = math.sqrt(held * lost)
        probes.append(probe(number, round(rate)))
        held, lost = (rate, lost) if probes[-1]["loss_free"] else (held, rate)
    return probes


class SearchSensor(NamespaceSensor):
    procedure = (
        "Contenders take turns, and each round starts one later. Each run starts a new Suricata on the "
        f"stock file with the contender's settings, and makes {PROBES} probes of {PROBE_SECONDS} s between "
        f"{LEAST_PPS} and {MOST_PPS} packets a second, each with flows of its own, halving the range by "
        f"ratio. A probe is loss-free with no drop, no missed alert, and no backlog {GRACE_SECONDS} s after "
        f"its last packet. The sender runs on CPU 0 ahead of all else, in batches of {BATCH}. A run gives "
        "the figures of its fastest loss-free probe, or of its last with a rate of 0."
    )

    def __init__(self) -> None:
        self.planned_yaml: str | None = None

    def objection(self, variant: Variant) -> str | None:
        verified = run("sh", "-c", "dpkg --verify suricata", check=False)
        if verified.returncode or str(STOCK_YAML) in verified.stdout:
            return f"it starts from Debian's own {STOCK_YAML}, which is changed or missing here"
        return None

    def measure(self, variant: Variant, workloads: Workloads, repetition: int) -> Run:
        contender = read_contender(variant.contender)
        traffic = [workloads.of(variant, number) for number in range(PROBES)]
        settings = self.plan(traffic[0]) if contender.planned else scaled_yaml(contender)
        with started(settings, traffic[0].rules) as (namespace, suricata):
            probes = search(lambda number, pps: probe(namespace, suricata, traffic[number], pps))
            resident = resident_bytes(suricata)
        held = [each for each in probes if each["loss_free"]]
        best = held[-1] if held else probes[-1] | {"pps": 0}
        return best | {"resident_bytes": resident, "probes": probes, "settings": settings}

    def plan(self, workload: Workload) -> str:
        """The stock sensor is read while it gets all that a sender can offer. A plan changes nothing."""
        if self.planned_yaml is None:
            with started("", workload.rules) as (namespace, _):
                flood = replay_command(workload.pcap, namespace.feed(PORT), MOST_PPS // 4, loops=10_000)
                namespace.spawn(*flood)
                self.planned_yaml = namespace.run(SURITUNE, "plan", "--format", "yaml").stdout
        return self.planned_yaml.partition("---\n")[2]


def scaled_yaml(contender: Contender) -> str:
    """A veth has one queue and no hash, so only `cluster_flow` spreads its packets."""
    cpus = os.cpu_count() or 1
    first = int(bool(contender.paper and contender.paper.housekeeping and cpus > 1))
    layout: dict[str, int | str] = {
        "workers": cpus - first,
        "fanout": "cluster_flow",
        "worker_cpus": f"{first}-{cpus - 1}",
        "management_cpus": 0,
    }
    return contender.suricata_yaml(PORT, memory_bytes(), layout)


@contextmanager
def started(settings: str, rules: str) -> Iterator[tuple[Namespace, LiveSuricata]]:
    with Namespace() as namespace:
        namespace.add_port(PORT)
        (namespace.folder / "suricata.rules").write_text(rules)
        places = f"default-rule-path: {namespace.folder}\nunix-command.filename: {namespace.folder}/socket\n"
        suricata = LiveSuricata(
            namespace, STOCK_YAML.read_text() + places + settings, ["--af-packet"], ["suricata"]
        )
        suricata.start(RULE_LOAD_SECONDS)
        yield namespace, suricata


def port_counters(namespace: Namespace) -> Tree:
    done = namespace.run("suricatasc", "-c", f"iface-stat {PORT}", namespace.folder / "socket")
    counters: Tree = json.loads(done.stdout)["message"]
    return counters


def probe(namespace: Namespace, suricata: LiveSuricata, workload: Workload, pps: int) -> Run:
    loops = max(round(pps * PROBE_SECONDS / workload.packets), 1)
    command = replay_command(workload.pcap, namespace.feed(PORT), pps, loops, f"--pps-multi={BATCH}", "-K")
    with (suricata.folder / "eve.json").open() as eve:
        eve.seek(0, os.SEEK_END)
        before, cpu_before, began = port_counters(namespace), cpu_nanoseconds(suricata), time.time()
        rated = re.search(r"([\d.]+) pps", namespace.run(*LIKE_A_CARD, *command).stdout)
        time.sleep(GRACE_SECONDS)
        cpu_at_end = cpu_nanoseconds(suricata)
        wait_for(lambda: is_idle(suricata), "Suricata to empty its rings")
        cpu_when_idle = cpu_nanoseconds(suricata)
        counts = count_alerts(alerts_since(eve, began))
    if not rated:
        raise ExperimentError("tcpreplay did not say at what rate it sent")
    sent, planted, offered = workload.packets * loops, workload.alerts * loops, float(rated[1])
    wait_for(
        lambda: port_counters(namespace)["pkts"] >= before["pkts"] + sent, "Suricata to count its packets"
    )
    after = port_counters(namespace)
    drops, backlog = after["drop"] - before["drop"], cpu_when_idle - cpu_at_end
    whole = not drops and counts["alerts_found"] >= planted and backlog < BACKLOG_NANOSECONDS
    return {
        "pps": pps,
        "offered_pps": round(offered),
        "loss_free": whole and offered >= KEPT_UP * pps,
        "alerts_planted": planted,
        "alerts_found": counts["alerts_found"],
        "sent": sent,
        "packets": after["pkts"] - before["pkts"],
        "drops": drops,
        "backlog_ns": backlog,
        "cpu_ns": cpu_when_idle - cpu_before,
    }
