"""What `apply --tuned` writes takes effect in a real Suricata."""

import json

import pytest
import tuned
from live.harness import SURICATA, configuration, suricata_version, wait_for
from live.test_apply import CONSENT, sensor, suricatas

__all__ = ["sensor"]


def event_types(folder):
    lines = (line for file in folder.glob("eve.*.json") for line in file.read_text().split("\n")[:-1])
    return {json.loads(line)["event_type"] for line in lines}


def only_tuned(folder, document):
    return "--only", "tune", "--tuned", tuned.save(folder, document)


@pytest.mark.usefixtures("both_versions")
def test_keys_under_outputs_take_effect_wherever_the_output_stands(sensor, pcap, tmp_path):
    config = configuration(["cap0"], {"outputs.0.eve-log.types": ["alert", "flow", "netflow", "stats"]})
    config["outputs"] = [{"fast": {"enabled": False}}, *reversed(config["outputs"])]
    suricata = sensor.start(config)
    document = tuned.result("threaded-logs", "larger-tables", version=suricata_version())
    options = (*only_tuned(tmp_path, document), "--with", "no-flow-log", *CONSENT)
    done = sensor.suritune("apply", *options)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout + done.stderr
    assert "Nothing to change." in sensor.suritune("apply", *options).stdout

    sensor.replay(pcap, "cap0", pps=500)
    wait_for(lambda: {"alert", "stats"} <= event_types(suricata.folder), "records in the threads' own files")
    lines = (
        line for file in suricata.folder.glob("eve.*.json") for line in file.read_text().split("\n")[:-1]
    )
    stats = next(json.loads(line)["stats"] for line in lines if '"event_type":"stats"' in line)
    assert stats["flow"]["memuse"] > 262144 * 64 + 50000 * 250
    # Suricata logs every open flow as it ends.
    done = sensor.suritune("revert", "--allow", "link-reset,restart")
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    assert event_types(suricata.folder) == {"alert", "netflow", "stats"}


def test_an_allocator_is_seen_in_force_and_left_to_whoever_starts_suricata_by_hand(sensor, tmp_path):
    document = tuned.result("heap", version=suricata_version())
    options = (*only_tuned(tmp_path, document), "--window", "1")
    suricata = sensor.start(configuration(["cap0"]))
    done = sensor.suritune("apply", *options, *CONSENT)
    assert done.returncode == 3 and f"Start Suricata with GLIBC_TUNABLES={tuned.CACHES}" in done.stdout
    assert suricatas(sensor) == [suricata.pid]
    suricata.stop()
    sensor.start(configuration(["cap0"]), command=["env", f"GLIBC_TUNABLES={tuned.CACHES}", *SURICATA])
    assert json.loads(sensor.suritune("plan", *options, "--format", "json").stdout)["steps"] == []
