"""lab/recorded-verdicts.json holds the verdicts on recordings of real machines, for the evidence labels."""

import json
import shutil

import pytest
from product import PROJECT, RECORDED, as_json, needs_recorded

KEPT = PROJECT / "lab" / "recorded-verdicts.json"
FRESH = PROJECT / "build" / KEPT.name


def audits(folder):
    """Each recording, and the results on it alone."""
    for path in RECORDED.glob("topologies/*"):
        yield path, as_json("check", "--from", path)["results"]
    for path in [*RECORDED.glob("firmware/dmidecode.*"), *RECORDED.glob("firmware/redfish-bios.*")]:
        snapshot = folder / path.name
        (snapshot / "commands").mkdir(parents=True)
        if path.suffix == ".txt":
            shutil.copy(path, snapshot / "commands" / "dmidecode")
        bios = ["--bios", path] if path.suffix == ".json" else []
        yield path, as_json("check", "--from", snapshot, "--only", "hardware,bios", *bios)["results"]
    for path in RECORDED.glob("suricata/*"):
        if path.suffix != ".yaml":
            yield path, as_json("drops", "--from", path)["verdicts"]


@needs_recorded
@pytest.mark.integration
def test_the_verdicts_on_recorded_output_are_those_kept(tmp_path):
    ids = {}
    for path, results in sorted(audits(tmp_path), key=lambda audit: audit[0]):
        for identifier, verdict in {(result["id"], result["verdict"]) for result in results}:
            if verdict in ("pass", "warn", "fail"):
                ids.setdefault(identifier, {}).setdefault(verdict, []).append(path.name)
    found = {"format": 1, "ids": ids}
    FRESH.parent.mkdir(exist_ok=True)
    FRESH.write_text(json.dumps(found, indent=1, sort_keys=True) + "\n")
    assert found == json.loads(KEPT.read_text()), f"if the new verdicts are right, copy {FRESH} to {KEPT}"
