"""The text report, `make check` and `explain`."""

import os
import re
import shutil

import pytest
from model.sensor import Sensor
from product import PROJECT, SURITUNE, as_json, ids_with, run, suritune, worst


def make(*arguments, **options):
    return run("make", "--no-print-directory", "-C", PROJECT, *arguments, **options)


@pytest.fixture
def faulty(tmp_path):
    sensor = Sensor.tuned()
    sensor.port.pause_tx = True
    sensor.machine.cpu_flags = "fpu sse2"
    sensor.engine.instances[0].config["runmode"] = "autofp"
    snapshot = sensor.write(tmp_path)
    (snapshot / "proc" / "cmdline").unlink()
    return snapshot


def tap_verdicts(output):
    verdicts = {}
    for failed, identifier, skipped in re.findall(r"^(not )?ok \d+ (\S+)(?: # skip (\S+):)?", output, re.M):
        verdicts[identifier] = "fail" if failed else skipped or "pass"
    return verdicts | dict.fromkeys(re.findall(r"^# WARN ([a-z.0-9-]+)$", output, re.M), "warn")


def test_make_check_gives_the_verdicts_of_suritune_check(faulty):
    audit = as_json("check", "--from", faulty)
    done = make("check", f"FROM={faulty}")
    verdicts = tap_verdicts(done.stdout)
    assert verdicts == {result["id"]: worst(audit, result["id"])["verdict"] for result in audit["results"]}
    assert set(verdicts.values()) == {"pass", "warn", "fail", "unknown", "n/a"}
    assert done.returncode != 0
    assert "$ ethtool -A eth1 rx off tx off" in done.stdout


def test_make_variables_are_text(faulty, tmp_path):
    awkward = faulty.rename(tmp_path / "it's $(touch ran) `touch ran`")
    done = make("check", f"FROM={awkward}", "ONLY=nic.link,hardware.sockets", "IFACE=eth1", "PROFILE=per-cpu")
    assert (done.returncode, done.stderr) == (0, "")
    assert tap_verdicts(done.stdout) == {"nic.link": "pass", "hardware.sockets": "pass"}
    assert "the per-cpu profile. Reason: chosen with --profile" in done.stdout
    assert not (PROJECT / "ran").exists()


def test_a_bats_file_runs_on_its_own(faulty):
    done = run("bats", "--tap", PROJECT / "checks" / "hardware.bats", env={"FROM": str(faulty)})
    assert tap_verdicts(done.stdout)["hardware.cpu-features"] == "warn"
    assert done.returncode == 0


def test_make_check_works_without_bats(faulty, tmp_path):
    hidden = [
        "unshare",
        "--map-root-user",
        "--mount",
        "sh",
        "-c",
        'mount --bind "$1" "$2" && shift 2 && "$@"',
        "sh",
    ]
    (tmp_path / "empty").touch()
    command = [*hidden, tmp_path / "empty", os.path.realpath(shutil.which("bats"))]
    if run(*command, "true").returncode:
        pytest.skip("this user cannot make a mount namespace")
    done = run(*command, "make", "-sC", PROJECT, "check", f"FROM={faulty}", "ONLY=nic")
    assert "\nFAIL nic.pause: " in done.stdout
    assert tap_verdicts(done.stdout) == {}


def test_a_finding_says_what_where_and_how(faulty):
    done = suritune("check", "--from", faulty, "--only", "nic")
    assert (done.returncode, done.stderr) == (1, "")
    assert (
        "FAIL nic.pause: Turn pause frames (flow control) off\n"
        "  found     eth1: the NIC sends pause frames\n"
        "  expected  a NIC that does not send or obey pause frames\n"
        "  read from ethtool -a eth1\n"
        "  caution   the fix can reset the link of eth1, which loses some seconds of traffic\n"
        "  fix       $ ethtool -A eth1 rx off tx off\n"
    ) in done.stdout
    assert "\x1b" not in done.stdout


@pytest.mark.parametrize("form", ["text", "html"])
@pytest.mark.parametrize(("name", "resets"), [("nic.pause", True), ("suricata.runmode", False)])
def test_only_a_fix_that_can_reset_the_link_says_so(faulty, form, name, resets):
    done = suritune("check", "--from", faulty, "--only", name, "--format", form)
    assert done.returncode == 1
    assert ("the fix can reset the link of eth1" in done.stdout) == resets


def test_colour_is_for_a_terminal_that_wants_it(faulty):
    def on_terminal(**env):
        command = f"{SURITUNE} check --from {faulty} --only nic.pause"
        return run("script", "-qec", command, "/dev/null", env={"TERM": "xterm", "NO_COLOR": ""} | env).stdout

    assert "\x1b[1;31mFAIL" in on_terminal()
    assert "\x1b[1" not in on_terminal(NO_COLOR="1")


def test_strict_fails_on_a_required_item_that_is_unknown(tmp_path):
    snapshot = Sensor.tuned().write(tmp_path)
    shutil.rmtree(snapshot / "commands" / "before")
    arguments = ["check", "--from", snapshot, "--only", "drops"]
    assert suritune(*arguments).returncode == 0
    strict = suritune(*arguments, "--strict")
    assert strict.returncode == 1
    assert "UNKNOWN drops.capture" in strict.stdout


def test_a_check_that_crashes_is_unknown_and_the_rest_still_run(faulty, tmp_path):
    shutil.copytree(PROJECT / "scripts", tmp_path / "scripts")
    with (tmp_path / "scripts" / "nic" / "link.sh").open("a") as script:
        script.write('judge() { met "${PORT[no_such_fact]}"; }\n')
    done = run(tmp_path / "scripts" / "suritune", "check", "--from", faulty, "--only", "nic.link,nic.pause")
    assert "UNKNOWN nic.link" in done.stdout and "the check crashed" in done.stdout
    assert "FAIL nic.pause" in done.stdout


def test_explain_prints_the_manuals_section_without_markup():
    done = suritune("explain", "nic.pause")
    assert done.stdout.startswith("nic.pause: Turn pause frames (flow control) off\nLevel: required")
    assert "ethtool -A eth1" in done.stdout and "nic.html#nic-pause" in done.stdout
    for line in suritune("explain").stdout.splitlines():
        section = suritune("explain", line.split()[0]).stdout
        assert len(section.splitlines()) > 6
        assert not re.search(r"``|\*\*|:(rec|doc|ref):|^\.\. ", section, re.M), section


def stock(**machine):
    sensor = Sensor.tuned("basic")
    for part in (sensor.firmware, sensor.system, sensor.network, sensor.engine, sensor.traffic):
        part.stock()
    vars(sensor.machine).update(machine)
    return sensor


def test_a_healthy_gigabit_sensor_has_no_failure_and_few_warnings(tmp_path):
    sensor = stock(sockets=1, nodes=1, cores=4, memory=16 << 30, available=12 << 30)
    sensor.port.speed, sensor.port.node = 1000, 0
    # The driver's key and Suricata 7's packaged file each lose alerts, at any load.
    before = as_json("check", "--from", sensor.write(tmp_path))
    sensor.follow(worst(before, "nic.rss-key")["steps"] + worst(before, "suricata.defrag")["steps"])
    audit = as_json("check", "--from", sensor.write(tmp_path))
    assert ids_with(audit, "fail") == set()
    assert len(ids_with(audit, "warn")) <= 3
    assert "not needed at this load" in worst(audit, "suricata.affinity")["found"]


def test_loss_comes_first_and_one_cause_is_one_finding(tmp_path):
    sensor = stock()
    sensor.traffic.packets_per_second = 900_000
    sensor.traffic.loss = 0.1
    report = suritune("check", "--from", sensor.write(tmp_path)).stdout
    findings = re.findall(r"^(FAIL|WARN) (\S+):", report, re.M)
    assert findings[0] == ("FAIL", "drops.capture")
    assert findings == sorted(findings, key=lambda finding: finding[0])
    assert ("WARN", "suricata.affinity") in findings
    assert ("WARN", "isolation.cpus") not in findings
    assert len(report.splitlines()) <= 60  # one printed page
