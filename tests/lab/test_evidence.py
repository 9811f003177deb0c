"""lab/evidence.json, and how a run is merged into it."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from product import run

CHECKOUT = Path(__file__).parents[2]
CHAPTERS = ("hardware", "bios", "nic", "isolation", "suricata", "afxdp", "dpdk", "drops")
IDS = {f"{chapter}.{path.stem}" for chapter in CHAPTERS for path in CHECKOUT.glob(f"scripts/{chapter}/*.sh")}
EMPTY = {"format": 1, "runs": {}, "ids": {}, "cannot_show": {"bios.ddio": "No DDIO."}}


def test_every_id_was_seen_both_ways_or_has_a_reason():
    evidence = json.loads((CHECKOUT / "lab/evidence.json").read_text())
    both = {id for id, seen in evidence["ids"].items() if seen["pass"] and seen["warn_or_fail"]}
    assert both | set(evidence["cannot_show"]) == IDS
    assert set(evidence["ids"]) <= IDS
    assert len(both) >= 45


@pytest.fixture
def record(tmp_path):
    file = tmp_path / "evidence.json"
    file.write_text(json.dumps(EMPTY))
    environment = os.environ | {"LAB_EVIDENCE": str(file), "LAB_SCENARIOS": str(tmp_path)}

    def record_run(scenario, verdicts, kernel="7.3"):
        (tmp_path / f"{scenario}.bats").touch()
        audits = tmp_path / scenario
        audits.mkdir(exist_ok=True)
        results = [{"id": id, "verdict": verdict} for id, verdict in verdicts.items()]
        audit = {"versions": {"kernel": kernel, "suricata": "8.0.8"}, "results": results}
        (audits / "one.json").write_text(json.dumps(audit))
        command = [CHECKOUT / "lab/evidence", "record", scenario, "suricata8", audits]
        subprocess.run(command, env=environment, check=True)
        return file.read_text()

    return record_run


def test_a_run_replaces_its_own_results_and_keeps_the_others(record):
    record("stock", {"nic.pause": "fail", "nic.ring": "warn"})
    record("tuned", {"nic.pause": "pass", "nic.bond": "n/a", "nic.mtu": "unknown"})
    evidence = json.loads(record("stock", {"nic.pause": "warn"}, kernel="7.4"))
    assert evidence["ids"] == {
        "nic.pause": {"pass": ["tuned-suricata8"], "warn_or_fail": ["stock-suricata8"]}
    }
    assert [run["kernel"] for run in evidence["runs"].values()] == ["7.4", "7.3"]
    assert evidence["cannot_show"] == EMPTY["cannot_show"]


def test_the_order_of_runs_does_not_change_the_file(record):
    record("tuned", {"nic.ring": "pass", "nic.pause": "pass"})
    first = record("stock", {"nic.pause": "pass"})
    assert record("tuned", {"nic.pause": "pass", "nic.ring": "pass"}) == first


def test_a_scenario_that_is_gone_is_forgotten(record, tmp_path):
    record("old", {"nic.ring": "pass"})
    (tmp_path / "old.bats").unlink()
    assert list(json.loads(record("new", {"nic.pause": "pass"}))["ids"]) == ["nic.pause"]


def test_the_summary_claims_a_complete_run_only_after_one(record, tmp_path):
    def evidence(command):
        return run(
            CHECKOUT / "lab/evidence", command, env={"LAB_EVIDENCE": tmp_path / "evidence.json"}
        ).stdout

    record("stock", {"nic.ring": "warn"})
    assert evidence("summary").endswith("make lab-full: none yet\n")
    evidence("complete")
    day = json.loads(record("tuned", {"nic.ring": "pass"}))["complete_run"]
    assert [line.split()[-1] for line in evidence("summary").splitlines()] == ["2", "1", day]
