"""A recommendation's evidence, in words, from the result files alone."""

import json
from dataclasses import dataclass
from pathlib import Path

from measurements import experiments, finished_result
from tested_hardware import real_results

FINDINGS = {"warn", "fail"}


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'s' if count > 1 else ''}"


@dataclass(frozen=True)
class Evidence:
    measured: dict[str, list[str]]
    """By id, as are the others: its experiments that have a current result."""
    in_vm: dict[str, dict[str, list[str]]]
    """The lab's runs in which it passed, and those in which it warned or failed."""
    recorded: dict[str, dict[str, list[str]]]
    """For each verdict, the recordings of real machines that get it."""
    on_hardware: list[dict[str, dict[str, str | None]]]
    """For each real machine that passed `make acceptance`, the verdicts at each of its stages."""

    def label(self, identifier: str) -> str:
        """What the advice rests on, then what its check has been tested on."""
        links = [f":ref:`{name} <experiment-{name}>`" for name in self.measured.get(identifier, [])]
        basis = f"measured ({', '.join(links)})" if links else "cited or estimated, not measured"
        return f"{basis}. Its check is {self.tests(identifier)}."

    def tests(self, identifier: str) -> str:
        seen = [set(stages.get(identifier, {}).values()) for stages in self.on_hardware]
        machines = sum("pass" in verdicts and bool(verdicts & FINDINGS) for verdicts in seen)
        runs = self.in_vm.get(identifier, {})
        recordings = {name for names in self.recorded.get(identifier, {}).values() for name in names}
        places = []
        if machines:
            places.append(f"on hardware ({counted(machines, 'machine')})")
        if runs.get("pass") and runs.get("warn_or_fail"):
            places.append("in the VM")
        if recordings:
            places.append(f"on recorded output ({counted(len(recordings), 'sample')})")
        words = f"tested {' and '.join(places)}" if places else "tested on a model only"
        if bool(runs.get("pass")) != bool(runs.get("warn_or_fail")):
            words += f"; the VM has only seen it {'pass' if runs.get('pass') else 'find a fault'}"
        return words


def read_evidence(lab: Path, measurements_lab: str, hardware: Path) -> Evidence:
    measured: dict[str, list[str]] = {}
    for name, experiment in experiments(measurements_lab).items():
        if finished_result(measurements_lab, experiment):
            for identifier in experiment.ids:
                measured.setdefault(identifier, []).append(name)
    return Evidence(
        measured,
        json.loads((lab / "evidence.json").read_text())["ids"],
        json.loads((lab / "recorded-verdicts.json").read_text())["ids"],
        [result["verdicts"] for _, result in real_results(hardware) if not result["failed"]],
    )
