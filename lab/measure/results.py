"""A result file, and the medians and spreads that are drawn from it."""

import json
import statistics
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

FORMAT = 1
MIB = 1 << 20

Run = dict[str, Any]
Result = dict[str, Any]


class ResultError(Exception):
    """A file is not a result that this version can read."""


@dataclass(frozen=True)
class Measure:
    label: str
    of: Callable[[Run], float]


def kept_percent(run: Run) -> float:
    return float(100 * (run["packets"] - run["drops"]) / run["sent"])


MEASURES = {
    "alerts": Measure("Alerts found, % of planted", lambda r: 100 * r["alerts_found"] / r["alerts_planted"]),
    "absorbed": Measure("Packets kept, % of sent", kept_percent),
    "burst": Measure("Burst absorbed, % of sent", lambda r: kept_percent(r["burst"])),
    "rate": Measure("Loss-free rate, 1,000 packets/s", lambda r: r["pps"] / 1000),
    "inspected": Measure("Inspections of each packet", lambda r: r["decoded"] / r["sent"]),
    "dropped": Measure("Drops reported, % of sent", lambda r: 100 * r["drops"] / r["sent"]),
    "truncated": Measure("Packets truncated, % of sent", lambda r: 100 * r["truncated"] / r["sent"]),
    "cpu": Measure("CPU time per packet, µs", lambda r: r["cpu_ns"] / 1000 / r["sent"]),
    "speedup": Measure(
        "Worker's speed, % of stock", lambda r: 100 * r["baseline_cpu_ns"] / r["worker_cpu_ns"]
    ),
    "predicted": Measure("Predicted speed, % of stock", lambda r: 100 * r["predicted"]),
    "idle": Measure("A worker's CPU use without traffic, %", lambda r: r["idle_percent"]),
    "memory": Measure("Resident memory, MiB", lambda r: r["resident_bytes"] / MIB),
    "logs": Measure("Logs written, MiB", lambda r: r["log_bytes"] / MIB),
}


@dataclass(frozen=True)
class Spread:
    values: list[float]

    @property
    def median(self) -> float:
        return statistics.median(self.values)

    def __str__(self) -> str:
        median, least, most = (_rounded(value) for value in (self.median, min(self.values), max(self.values)))
        return median if least == most else f"{median} ({least} to {most})"


def _rounded(value: float) -> str:
    """One decimal, except that a near miss of 100% must not read as 100."""
    return f"{value:.{2 if 99.9 < value < 100 else 1}f}".removesuffix(".0")


def spreads(result: Result, measure: str) -> dict[str, Spread]:
    """By variant, in the experiment's order."""
    value = MEASURES[measure].of
    names = [variant["name"] for variant in result["method"]["variants"]]
    return {name: Spread([value(run) for run in result["runs"] if run["variant"] == name]) for name in names}


def read_result(file: Path) -> Result | None:
    """None where there is no file."""
    try:
        result = json.loads(file.read_bytes())
    except FileNotFoundError:
        return None
    except ValueError as error:
        raise ResultError(f"{file} is damaged ({error}); remove it to run afresh") from error
    keys = {"complete", "machine", "versions", "method", "runs"}
    if not isinstance(result, dict) or result.get("format") != FORMAT or not keys <= set(result):
        raise ResultError(f"{file} is not a result of format {FORMAT}; remove it to run afresh")
    return result


def write_result(file: Path, result: Result) -> None:
    """All or nothing, so that an interruption leaves the runs so far."""
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_suffix(".draft")
    draft.write_text(json.dumps(result, indent=1) + "\n")
    draft.replace(file)
