"""lab/run's choosing and counting, on scenarios that need no machine."""

import json
import os
import subprocess
from pathlib import Path

import pytest

RUNNER = Path(__file__).parents[2] / "lab" / "run"
PASSES = '@test "passes" { true; }\n'


@pytest.fixture
def scenario(tmp_path):
    def write(name, body, ci="yes", deadline=60):
        (tmp_path / f"{name}.bats").write_text(f"# images: none\n# ci: {ci}\n# deadline: {deadline}\n{body}")

    return write


@pytest.fixture
def evidence(tmp_path):
    file = tmp_path / "evidence.json"
    file.write_text('{"format": 1, "runs": {}, "ids": {}, "cannot_show": {}}')
    return file


@pytest.fixture
def run(tmp_path, evidence):
    provoked = tmp_path / "pytest"
    provoked.write_text('#!/bin/sh\necho "1 failed, 10 passed, 7 deselected in 3s"; exit 1\n')
    provoked.chmod(0o755)

    def run_lab(*arguments, **variables):
        paths = {"SCENARIOS": tmp_path, "OUTPUT": tmp_path / "out", "EVIDENCE": evidence, "PYTEST": provoked}
        folders = {f"LAB_{name}": str(path) for name, path in paths.items()}
        environment = os.environ | {"ONLY": "", "IMAGE": ""} | folders | variables
        return subprocess.run([RUNNER, *arguments], env=environment, capture_output=True, text=True)

    return run_lab


def outcome(result):
    return result.returncode, result.stdout.splitlines()[-1]


def test_ci_runs_its_own_scenarios_and_full_runs_all(scenario, run):
    scenario("quick", PASSES)
    scenario("slow", PASSES + '@test "fails" { false; }\n@test "skips" { skip; }\n', ci="no")
    assert outcome(run()) == (0, "1 passed, 0 failed")
    assert outcome(run("--full", IMAGE="none")) == (1, "2 passed, 1 failed")
    assert outcome(run(ONLY="slow")) == (1, "1 passed, 1 failed")


def audits(ids):
    """A test that leaves an audit in which that many ids both pass and fail."""
    results = [{"id": f"nic.{n}", "verdict": verdict} for n in range(ids) for verdict in ("pass", "fail")]
    audit = json.dumps({"versions": {}, "results": results})
    return f"""@test "audits" {{\ncd "$LAB_RESULTS"; mkdir audits; echo '{audit}' >audits/one.json\n}}\n"""


@pytest.mark.parametrize(("ids", "counts"), [(44, "11 passed, 2 failed"), (45, "12 passed, 1 failed")])
def test_a_whole_run_adds_the_provoked_tests_and_needs_45_ids(scenario, run, ids, counts):
    scenario("sees", audits(ids))
    assert outcome(run("--full")) == (1, counts)


def test_a_scenario_that_fails_leaves_no_evidence(scenario, run, evidence):
    scenario("good", audits(1))
    scenario("bad", audits(2) + '@test "fails" { false; }\n')
    run()
    assert list(json.loads(evidence.read_text())["runs"]) == ["good-none"]


def test_tests_cut_off_by_the_deadline_have_failed(scenario, run):
    scenario("hangs", '@test "hangs" { sleep 600; }\n' + PASSES, deadline=1)
    result = run()
    assert result.returncode == 1
    assert result.stdout.splitlines()[-1].startswith("0 passed, ")
    assert "stopped at its deadline" in result.stderr


@pytest.mark.parametrize("body", ["setup_file() { false; }\n" + PASSES, "if (\n" + PASSES])
def test_a_scenario_that_cannot_start_has_failed(scenario, run, body):
    scenario("broken", body)
    assert outcome(run()) == (1, "0 passed, 1 failed")


@pytest.mark.parametrize(
    ("variables", "cause"),
    [({"ONLY": "quick,typo"}, "no scenario 'typo'"), ({"IMAGE": "typo"}, "no scenario runs on")],
)
def test_a_choice_that_matches_nothing_is_refused(scenario, run, variables, cause):
    scenario("quick", PASSES)
    result = run(**variables)
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr


def test_a_scenario_must_declare_itself(scenario, run):
    scenario("vague", PASSES, ci="maybe")
    result = run()
    assert result.returncode == 2
    assert "must declare" in result.stderr
