"""Set up and load the contenders of an experiment on the real workload."""

import os
import subprocess
from contextlib import ExitStack
from pathlib import Path

from rig.network import run
from rig.sender import PARTS
from rig.suricata import Tree

from .contender import Contender, read_contender
from .definition import ExperimentError, Variant
from .entrant import PORT, SENDER_CPU, STOCK_YAML, SURICATA_CPU, Entrant, SetUp, new_flows, on_the_senders_cpu
from .machine import memory_bytes
from .mix import Mix
from .results import Run
from .sensors import NamespaceSensor

SURITUNE = Path(__file__).resolve().parents[2] / "scripts" / "suritune"
FIRST_PPS, FIRST_PARTS = 60_000, 3
# As in the virtual sensor, a plan is made for a sensor that is losing packets.
OVERLOAD = 1.25
ONE_WORKER: dict[str, int | str] = {
    "workers": 1,
    "fanout": "cluster_flow",
    "worker_cpus": SURICATA_CPU,
    "management_cpus": SURICATA_CPU,
}


def first_replay(entrant: Entrant, mix: Mix, ceiling: bool = False) -> float:
    """Warms it up on the start of the mix. Returns about the rate that would take its whole CPU."""
    new_flows(mix.capture, [entrant])
    left_out = mix.bypassable if ceiling else None
    with entrant.awake(), entrant.counting() as counts:
        mix.capture.replay([entrant.feed], FIRST_PPS, left_out, lambda parts, _: parts < FIRST_PARTS)
    handled = len(mix.capture) * FIRST_PARTS / PARTS * (1 - counts["drops"] / counts["arrived"])
    return float(1e9 * handled / counts["cpu_ns"])


class FieldSensor(NamespaceSensor):
    """Loading real rules takes longer than many probes, so all variants are loaded once, and side by side."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.mixes: dict[str, Mix] = {}

    def mix(self, variant: Variant) -> Mix:
        return self.mixes.setdefault(variant.mix, Mix(self.folder, variant.mix))

    def workload(self, variants: list[Variant]) -> Tree:
        return {
            name: mix.described() for name, mix in {each.mix: self.mix(each) for each in variants}.items()
        }

    def objection(self, variant: Variant) -> str | None:
        if not {SENDER_CPU, SURICATA_CPU} <= os.sched_getaffinity(0):
            return f"it needs CPUs {SENDER_CPU} and {SURICATA_CPU}"
        verified = run("sh", "-c", "dpkg --verify suricata", check=False)
        if verified.returncode or str(STOCK_YAML) in verified.stdout:
            return f"it starts from Debian's own {STOCK_YAML}, which is changed or missing here"
        return self.mix(variant).objection(read_contender(variant.contender).tuned)

    def measure_all(self, variants: list[Variant], repetitions: int) -> list[Run]:
        """Every run, each with its `variant`."""
        raise NotImplementedError

    def load(self, stack: ExitStack, variants: list[Variant]) -> dict[str, Entrant]:
        """By variant. A contender with the same settings for several mixes has one Suricata for them all."""
        planned = [each for each in variants if read_contender(each.contender).planned]
        loaded: dict[tuple[object, ...], Entrant] = {}
        entrants: dict[str, Entrant] = {}

        def load_all(these: list[Variant], snapshots: dict[str, Path]) -> None:
            begun = len(loaded)
            for variant in these:
                mix = self.mix(variant)
                own = set_up(read_contender(variant.contender), mix, snapshots.get(variant.mix))
                key = variant.contender, own.described(), mix.rules
                entrants[variant.name] = loaded[key] = loaded.get(key) or Entrant(stack, own, mix.rules)
            for entrant in list(loaded.values())[begun:]:
                entrant.get_ready()

        print("  loading the rules", flush=True)
        with ExitStack() as planning:
            mixes = list(dict.fromkeys(map(self.mix, planned)))
            stock = (
                Entrant(planning, SetUp("stats.interval: 1\n"), mixes[0].rules, timeouts="")
                if mixes
                else None
            )
            load_all([each for each in variants if each not in planned], {})
            if stock:
                stock.get_ready()
                load_all(planned, {mix.name: snapshot_under_load(stock, mix) for mix in mixes})
        return entrants


def snapshot_under_load(stock: Entrant, mix: Mix) -> Path:
    snapshot = stock.namespace.folder / f"{mix.name}.tar"
    with on_the_senders_cpu():
        pps = OVERLOAD * first_replay(stock, mix)
        with stock.awake(), stock.counting() as counts:
            new_flows(mix.capture, [stock])
            mix.capture.replay([stock.feed], pps)
            command = SURITUNE, "snapshot", "--window", "2", "--site", "none", "--output", snapshot
            taking = stock.namespace.spawn(*command, stdout=subprocess.DEVNULL)
            while taking.poll() is None:
                new_flows(mix.capture, [stock])
                mix.capture.replay([stock.feed], pps)
    if taking.returncode:
        raise ExperimentError(f"suritune snapshot ended with status {taking.returncode}")
    print(f"  {mix.name}: the plan is for a sensor that dropped {counts['drops'] / counts['arrived']:.1%}")
    return snapshot


def set_up(contender: Contender, mix: Mix, snapshot: Path | None) -> SetUp:
    if not (contender.planned or contender.tuned):
        return SetUp(contender.suricata_yaml(PORT, memory_bytes(), ONE_WORKER))
    tried = {each["name"]: each for each in mix.tuned["candidates"]} if contender.tuned else {}
    # tune does not try to bypass a protocol that the mix lacks.
    trade_offs = [name for name in contender.trade_offs if name in tried]
    if untried := [name for name in contender.trade_offs if name in mix.untried]:
        raise ExperimentError(f"{mix.tuned_file} has no trial of {min(untried)}: give tune a larger budget")
    command: list[object] = ["tune", "--from", mix.tuned_file]
    if contender.planned:
        command = ["plan", "--from", snapshot, *(["--tuned", mix.tuned_file] if contender.tuned else [])]
    command += [word for name in trade_offs for word in ("--with", name)]
    # Only `apply` writes the file of a trade-off's rule. Here the rule joins the others instead.
    rules = [rule for name in trade_offs for rule in tried[name]["add_rules"]]
    lines = run(SURITUNE, *command, "--format", "yaml").stdout.partition("---\n")[2].splitlines(keepends=True)
    yaml = "".join(line for line in lines if line.strip() and not line.startswith(("#", "rule-files.")))
    together = (mix.tuned["together"] if contender.tuned else None) or {}
    return SetUp(yaml, together.get("environment", {}), "\n".join(rules))
