"""Read an experiment's file. docs/measurements.rst describes its keys."""

import hashlib
import json
import tomllib
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from .contender import read_contender
from .results import MEASURES

# A search is itself many probes.
REPETITIONS, SEARCHES = 5, 3
# Where an experiment runs, and the keys that a variant may have only there.
OWN_KEYS = {
    "namespace": {"mixed_rules", "commands", "batch", "neighbours"},
    "search": {"contender", "mix", "ceiling"},
    "paired": {"contender", "mix"},
    "lab": {"contender", "commands", "batch", "burst", "capture"},
    "hardware": {"card", "workers_on", "wake_microseconds"},
}
SPECIAL_KEYS = set[str]().union(*OWN_KEYS.values())


class ExperimentError(Exception):
    """The request or an experiment's file is wrong."""


@dataclass(frozen=True)
class Variant:
    """All that one run needs. The file's [common] table gives what a variant leaves out."""

    name: str
    traffic: str = ""
    settings: dict[str, object] = field(default_factory=dict)
    paused: bool = True
    pps: int = 0
    mtu: int = 1500
    entries: int = 1
    filler_rules: int = 0
    deep_marks: list[int] = field(default_factory=list)
    contender: str = ""
    mix: str = ""
    ceiling: bool = False
    mixed_rules: int = 0
    commands: str = ""
    batch: int = 0
    burst: str = ""
    capture: str = ""
    neighbours: list[int] = field(default_factory=list)
    card: dict[str, int] = field(default_factory=dict)
    workers_on: str = ""
    wake_microseconds: int = 0

    @property
    def set_up(self) -> tuple[str, dict[str, object]]:
        """What the virtual sensor must be started again to change."""
        return self.contender, self.settings

    def described(self) -> dict[str, object]:
        """For the result file: all that bears on a run, and so a contender's steps, but not its wording."""
        keys = {key: value for key, value in asdict(self).items() if value or key not in SPECIAL_KEYS}
        if self.contender:
            steps = replace(read_contender(self.contender), title="", about="", gives_up="", corrections=[])
            keys["steps"] = {key: value for key, value in asdict(steps).items() if value}
        return keys


@dataclass(frozen=True)
class Experiment:
    name: str
    title: str
    claim: str
    ids: list[str]
    setup: str
    variable: str
    measures: list[str]
    variants: list[Variant]
    repetitions: int = REPETITIONS
    runs_in: str = "namespace"

    @property
    def fingerprint(self) -> str:
        """Changes with what is run, and not with the wording."""
        text = json.dumps([variant.described() for variant in self.variants], sort_keys=True)
        return hashlib.sha256(text.encode()).hexdigest()[:16]


def read_experiment(file: Path) -> Experiment:
    try:
        table = tomllib.loads(file.read_text(encoding="utf-8-sig"))
        common = table.pop("common", {})
        variants = [
            Variant(**common | own | {"settings": common.get("settings", {}) | own.get("settings", {})})
            for own in table.pop("variants", [])
        ]
        experiment = Experiment(name=file.stem, variants=variants, **table)
        used = SPECIAL_KEYS & {key for variant in variants for key in variant.described()}
    except (ValueError, TypeError, FileNotFoundError) as error:
        raise ExperimentError(f"{file}: {error}") from error
    if experiment.runs_in not in OWN_KEYS:
        raise ExperimentError(f"{file}: runs_in must be one of {', '.join(OWN_KEYS)}")
    if stray := used - OWN_KEYS[experiment.runs_in]:
        raise ExperimentError(f"{file}: {min(stray)} does nothing where runs_in is {experiment.runs_in}")
    if len(variants) < 2 or len({variant.name for variant in variants}) < len(variants):
        raise ExperimentError(f"{file}: it needs two or more variants, each with a name of its own")
    if not experiment.measures or not set(experiment.measures) <= set(MEASURES):
        raise ExperimentError(f"{file}: its measures must be among {', '.join(MEASURES)}")
    if "mix" in OWN_KEYS[experiment.runs_in] and not all(each.mix and each.contender for each in variants):
        raise ExperimentError(f"{file}: each variant needs a mix and a contender")
    if experiment.repetitions < (least := SEARCHES if experiment.runs_in == "search" else REPETITIONS):
        raise ExperimentError(f"{file}: it needs at least {least} repetitions")
    return experiment


def read_experiments(folder: Path, only: list[str] | None = None) -> list[Experiment]:
    files = {file.stem: file for file in sorted(folder.glob("*.toml"))}
    if not files:
        raise ExperimentError(f"{folder} holds no experiment")
    for name in only or []:
        if name not in files:
            raise ExperimentError(f"there is no experiment '{name}'; there are: {', '.join(files)}")
    return [read_experiment(files[name]) for name in only or files]
