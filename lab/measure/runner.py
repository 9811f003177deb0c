"""Run an experiment's variants in turn, and save the result after each run."""

import statistics
import time
from pathlib import Path

from .definition import Experiment, Variant
from .field import FieldSensor
from .machine import Neighbours
from .results import FORMAT, MEASURES, Result, Run, read_result, spreads, write_result
from .sensors import Sensor
from .trial import BASE_SETTINGS
from .workload import SEED, Workloads

# Other work that takes more of a CPU than this makes the machine a shared one.
SHARED_CPUS = 0.25


def schedule(experiment: Experiment, repetitions: int) -> list[tuple[Variant, int]]:
    """Each round starts one variant later, so that none always runs first.

    The virtual sensor takes minutes to start, so there the variants with one set-up are run together.
    """
    variants, count = experiment.variants, len(experiment.variants)
    turns = [(variants[(turn + at) % count], turn) for turn in range(repetitions) for at in range(count)]
    if experiment.runs_in == "lab":
        set_ups = [variant.set_up for variant in variants]
        turns.sort(key=lambda each: set_ups.index(each[0].set_up))
    return turns


def empty_result(experiment: Experiment, sensor: Sensor, repetitions: int) -> Result:
    return {
        "format": FORMAT,
        "experiment": experiment.name,
        "complete": False,
        "date": "",
        "machine": sensor.machine(),
        "conditions": {},
        "versions": sensor.versions(),
        "method": {
            "procedure": sensor.procedure,
            "repetitions": repetitions,
            "seed": SEED,
            "fingerprint": experiment.fingerprint,
            "base_settings": {} if experiment.runs_in in ("lab", "search", "paired") else BASE_SETTINGS,
            "variants": [variant.described() for variant in experiment.variants],
        },
        "runs": [],
    }


def conditions(result: Result) -> dict[str, object]:
    machine, runs = result["machine"], result["runs"]
    loads = [run["load_average"] for run in runs]
    # The guest is no child of the runner, so its CPU is among the others'.
    others = statistics.median(run["cpus_used_by_others"] for run in runs) - ("guest" in machine)
    shared = others > SHARED_CPUS
    kind = "vCPU virtual machine" if machine["virtual"] else "CPU machine"
    return {
        "description": f"{'a shared' if shared else 'an otherwise idle'} {machine['cpus']}-{kind}",
        "load_average": {"least": min(loads), "median": statistics.median_low(loads), "most": max(loads)},
    }


def add_run(result: Result, variant: str, run: Run) -> None:
    if "settings" in run:
        result.setdefault("settings", {})[variant] = run.pop("settings")
    if "probes" in run:
        result.setdefault("searches", []).append({"variant": variant, "probes": run.pop("probes")})
    result["runs"].append({"variant": variant} | run)


def save(file: Path, result: Result, complete: bool) -> None:
    result.update(
        complete=complete, date=time.strftime("%Y-%m-%d", time.gmtime()), conditions=conditions(result)
    )
    write_result(file, result)


def run_experiment(
    experiment: Experiment, sensor: Sensor, workloads: Workloads, file: Path, repetitions: int, label: str
) -> Result:
    """Goes on from the file's runs, unless they are of another machine, version or method."""
    result, earlier = empty_result(experiment, sensor, repetitions), read_result(file)
    if isinstance(sensor, FieldSensor):
        result["method"]["workload"] = sensor.workload(experiment.variants)
    if earlier and all(earlier[part] == result[part] for part in ("machine", "versions", "method")):
        result = earlier
    turns = schedule(experiment, repetitions)
    if result["complete"]:
        print(f"{label}: already measured; remove {file.name} to run it afresh")
    elif isinstance(sensor, FieldSensor):
        print(f"{label}: {len(turns)} runs, side by side", flush=True)
        neighbours = Neighbours()
        runs = sensor.measure_all(experiment.variants, repetitions)
        for run in runs:
            add_run(result, run["variant"], run | neighbours.so_far())
        save(file, result, complete=True)
    for variant, repetition in turns[len(result["runs"]) :]:
        print(f"{label}: run {len(result['runs']) + 1} of {len(turns)}, {variant.name}", flush=True)
        neighbours = Neighbours()
        add_run(result, variant.name, sensor.measure(variant, workloads, repetition) | neighbours.so_far())
        save(file, result, complete=len(result["runs"]) == len(turns))
    return result


def summary(experiment: Experiment, result: Result) -> str:
    lines = []
    for measure in experiment.measures:
        lines.append(f"  {MEASURES[measure].label}: median (least to most)")
        lines += [f"    {name:<32} {spread}" for name, spread in spreads(result, measure).items()]
    return "\n".join(lines)
