"""A memcap is raised in a real Suricata, with no restart."""

import json
import os
import time

from live.harness import configuration
from live.test_apply import sensor  # noqa: F401

MIB = 1 << 20
RAISE = ("apply", "--only", "suricata.memcaps", "--flows", "200000", "--window", "1", "--yes")


def memcaps(bench):
    """Each one's value, and the configuration's where that differs."""
    [instance] = json.loads(bench.suritune("memory", "--format", "json").stdout)["instances"]
    return {cap["name"]: (cap["limit_bytes"], cap.get("configured_bytes")) for cap in instance["memcaps"]}


def findings(bench):
    audit = bench.audit("--only", "suricata.running,suricata.drift", "--window", "1")
    return [result["id"] for result in audit["results"] if result["verdict"] not in ("pass", "n/a")]


def test_a_memcap_is_raised_and_lowered_in_the_running_suricata(sensor, both_versions):  # noqa: F811
    suricata = sensor.start(configuration(["cap0"]))
    original, before = suricata.config_file.read_bytes(), memcaps(sensor)
    assert before["stream.memcap"] == (64 * MIB, None)
    assert {configured for _, configured in before.values()} == {None}

    done = sensor.suritune(*RAISE)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    assert suricata.process.poll() is None
    after = memcaps(sensor)
    assert after["stream.memcap"][0] > 64 * MIB
    assert {configured for _, configured in after.values()} == {None}
    assert findings(sensor) == []

    suricata.config = suricata.config_file.read_text()
    suricata.restart()
    assert memcaps(sensor) == after

    done = sensor.suritune("revert")
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    assert suricata.process.poll() is None
    assert (suricata.config_file.read_bytes(), memcaps(sensor)) == (original, before)
    assert findings(sensor) == []

    # Any other edit still needs a restart.
    later = time.time() + 5
    os.utime(suricata.config_file, (later, later))
    assert findings(sensor) == ["suricata.running"]
