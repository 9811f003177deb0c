"""`lab/run --full` goes on where it stopped. These scenarios need no machine."""

import json
import os
import shutil
import signal
import subprocess

import pytest
from live.harness import wait_for
from product import PROJECT, assert_refused, run

RESULTS = [{"id": f"nic.{n}", "verdict": verdict} for n in range(45) for verdict in ("pass", "fail")]
AUDITS = 'mkdir "$LAB_RESULTS/audits"; cp audit.json "$LAB_RESULTS/audits"'
NO_EVIDENCE = '{"format": 1, "runs": {}, "ids": {}, "cannot_show": {}}'


class Lab:
    def __init__(self, path):
        self.path = path
        self.env = dict.fromkeys(("ONLY", "IMAGE", "PAGE", "FRESH", "LAB_EVIDENCE", "LAB_OUTPUT"), "")
        self.env["LAB_PYTEST"] = "./pytest"
        for name in "lab/scenarios", "docs/_ext", "scripts", "checks", "examples", "packaging", "tests":
            (path / name).mkdir(parents=True)
        for file in PROJECT.glob("lab/*"):
            if file.is_file():
                shutil.copy(file, path / "lab")
        shutil.copy(PROJECT / "docs/_ext/blocks.py", path / "docs/_ext")
        (path / ".venv").symlink_to(PROJECT / ".venv")
        for name in "Makefile", "Vagrantfile", "started":
            self.write(name, "")
        self.write("lab/evidence.json", NO_EVIDENCE)
        self.write("audit.json", json.dumps({"versions": {}, "results": RESULTS}))
        self.write("pytest", "#!/bin/sh\necho provoked >>started; echo '3 passed in 1s'\n").chmod(0o755)

    def write(self, name, text):
        (self.path / name).write_text(text)
        return self.path / name

    def scenario(self, name, body="true", more=""):
        test = f'@test "it" {{\necho "{name}$PAGE" >>started\n{body}\n}}\n'
        self.write(f"lab/scenarios/{name}.bats", f"# images: none\n# ci: no\n# deadline: 200\n{more}\n{test}")

    def page(self, name, prose, command):
        self.write(f"docs/{name}.rst", f"{prose}\n\n.. code-block:: sh\n   :run: lab\n\n   {command}\n")

    def run(self, *arguments, **variables):
        return run("lab/run", *arguments, cwd=self.path, env=self.env | variables)

    def started(self):
        names = (self.path / "started").read_text().split()
        self.write("started", "")
        return names

    def resume(self, *names, **variables):
        """The runs that it starts. What it prints is then in `said`."""
        done = self.run("--full", *names, **variables)
        self.said = done.stdout
        assert done.returncode == (0 if self.said.endswith(" 0 failed\n") else 1), done
        return self.started()

    def states(self):
        return {line[28:]: line[:15].strip() for line in self.run("--status").stdout.splitlines()[:-1]}

    @property
    def evidence(self):
        return json.loads((self.path / "lab/evidence.json").read_text())


@pytest.fixture
def lab(tmp_path):
    return Lab(tmp_path)


def test_after_a_failure_only_that_run_is_repeated_and_the_total_is_of_all(lab):
    lab.scenario("first", "test -e fixed")
    lab.scenario("second", AUDITS)
    assert lab.resume() == ["first", "second", "provoked"]
    assert lab.said.endswith("current inputs: first.\n5 passed, 1 failed\n")
    assert "complete_run" not in lab.evidence

    lab.write("fixed", "")
    lab.write(
        "lab/evidence.json", NO_EVIDENCE.replace('"runs": {}', '"runs": {"first-old": {"scenario": "first"}}')
    )
    lab.scenario("third")
    assert lab.resume() == ["third", "first"]
    assert "# Skipping second: " in lab.said and lab.said.endswith("\n7 passed, 0 failed\n")
    assert (list(lab.evidence["runs"]), len(lab.evidence["ids"])) == (["second-none"], 45)
    assert "complete_run" in lab.evidence


def test_another_checkout_resumes_an_unfinished_run_and_repeats_a_complete_one(lab):
    lab.scenario("first", AUDITS)
    lab.scenario("second", "test -e fixed")
    lab.scenario("third")
    lab.resume()
    assert set(lab.evidence["unfinished_run"]) == {"first-none", "third-none", "provoked-none"}

    shutil.rmtree(lab.path / "build")
    lab.write("fixed", "")
    lab.scenario("third", "echo edited")
    assert lab.resume() == ["second", "third"]
    assert lab.said.endswith("\n7 passed, 0 failed\n")
    assert list(lab.evidence["runs"]) == ["first-none"]
    assert "complete_run" in lab.evidence and "unfinished_run" not in lab.evidence

    shutil.rmtree(lab.path / "build")
    assert lab.resume() == ["first", "second", "third", "provoked"]


def test_a_run_that_fails_when_it_is_repeated_no_longer_counts_elsewhere(lab):
    lab.scenario("first", "test ! -e broken")
    lab.resume("first")
    shutil.rmtree(lab.path / "build")
    lab.write("broken", "")
    assert lab.resume("first") == []
    assert lab.resume("first", FRESH="1") == ["first"]
    shutil.rmtree(lab.path / "build")
    assert lab.states()["first"] == "not run"


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_run_that_is_stopped_ends_its_scenario_and_is_resumed_there(lab, stop):
    lab.scenario("first")
    lab.scenario("second", "test -e go || { echo $$ >pid.new; mv pid.new pid; sleep 190; }")
    command = ["env", "--default-signal=INT", "lab/run", "--full", "first", "second"]
    with subprocess.Popen(command, cwd=lab.path, env=os.environ | lab.env, start_new_session=True) as process:
        wait_for((lab.path / "pid").exists, "the second scenario")
        os.killpg(process.pid, stop)
        assert process.wait(timeout=120) != 0
    command_line = f"/proc/{int((lab.path / 'pid').read_text())}/cmdline"
    wait_for(lambda: not run("cat", command_line).stdout, "the scenario to end")
    lab.started()
    lab.write("go", "")
    assert lab.resume("first", "second") == ["second"]
    assert lab.said.endswith("\n2 passed, 0 failed\n")


def test_a_run_is_out_of_date_when_something_that_it_uses_has_changed(lab):
    lab.write("lab/outer.bash", 'source "${BASH_SOURCE[0]%/*}/inner.bash"\n')
    lab.write("lab/inner.bash", "")
    lab.write("scripts/suritune", "")
    lab.scenario("helped", more="load ../outer")
    lab.scenario("plain")
    lab.resume("helped", "plain")
    both = {"helped", "plain"}
    for name, changed in {
        "scripts/suritune": both,
        "lab/provision.sh": both,
        "lab/qemu.bash": both,
        "lab/inner.bash": {"helped"},
        "lab/scenarios/plain.bats": {"plain"},
        "lab/manual-page": set(),
        "lab/evidence.json": set(),
    }.items():
        text = (lab.path / name).read_text()
        lab.write(name, text + "\n")
        assert {run for run, state in lab.states().items() if state == "inputs changed"} == changed, name
        lab.write(name, text)
    (lab.path / "scripts/suritune").chmod(0o755)
    assert lab.resume("plain") == ["plain"]


def test_the_manual_is_resumed_page_by_page_and_its_prose_is_no_input(lab):
    lab.page("nic", "Prose.", "ethtool -l eth1")
    lab.page("rules", "Prose.", "suricata-update")
    lab.scenario("page-", AUDITS, more="# pages: each")
    lab.scenario("chapters", more="# pages: nic rules")
    assert lab.resume("page-", PAGE="nic") == ["page-nic"]
    assert lab.resume("page-", "chapters") == ["page-rules", "chapters"]
    assert [run["page"] for run in lab.evidence["runs"].values()] == ["nic", "rules"]
    lab.page("nic", "Other prose.\n\nMore of it.", "ethtool -l eth1")
    lab.page("rules", "Prose.", "suricata-update --quiet")
    assert lab.resume("page-", "chapters") == ["page-rules", "chapters"]
    assert_refused(lab.run("--full", PAGE="nick"), "no page 'nick'")


def test_a_run_that_skips_every_test_or_whose_product_is_edited_meanwhile_does_not_complete_it(lab):
    lab.scenario("first", AUDITS)
    lab.scenario("second", "echo >scripts/edited")
    lab.scenario("third", "skip")
    lab.resume()
    assert lab.said.endswith("current inputs: first, second, third.\n6 passed, 0 failed\n")
    assert "complete_run" not in lab.evidence
    assert list(lab.states().values()) == ["inputs changed", "inputs changed", "all skipped", "passed"]


def test_fresh_repeats_the_chosen_runs_and_the_times_give_an_estimate(lab):
    for name in "first", "second", "third":
        lab.scenario(name)
    lab.resume("first", "second")
    assert "# Runs left: 2. There is no time estimate" in lab.said
    lab.write("build/lab/times/first-none", "4000\n")
    assert lab.resume("first", "third", FRESH="1") == ["first", "third"]
    assert "# Runs left: 2. 1 of them took 1 h 7 min" in lab.said
    assert list(lab.states().values()) == ["passed", "passed", "passed", "not run"]
    assert_refused(lab.run("--full", FRESH="yes"), "FRESH must be 1 or 0")
