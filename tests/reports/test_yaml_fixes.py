"""A fix in Suricata's configuration names the file and the place in it, and ends with the restart."""

import html
import re

import pytest
from model.sensor import Sensor
from product import PROJECT, as_json, run, suritune

FILE = "/etc/suricata/suricata.yaml"
RESTART = "Then restart Suricata."
EDITS = {
    "suricata.cluster-type": "in the af-packet entry for eth1, set 'cluster-type: cluster_flow'",
    "suricata.hyperscan": "at the top level, set 'mpm-algo: auto'",
    "suricata.detect": "under detect, set 'delayed-detect: no'",
}


def flat(text):
    return " ".join(text.split())


def fix_of(sensor, folder, identifier):
    [result] = as_json("check", "--from", sensor.write(folder), "--only", identifier)["results"]
    return result["fix"].splitlines()


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    sensor = Sensor.tuned()
    sensor.suricata.config |= {
        "af-packet.0.cluster-type": "cluster_rollover",
        "mpm-algo": "ac",
        "detect.delayed-detect": "yes",
    }
    return sensor.write(tmp_path_factory.mktemp("faulty"))


@pytest.mark.parametrize("form", ["text", "bats", "html"])
def test_each_format_gives_the_file_the_place_and_the_restart(faulty, form):
    only = ",".join(EDITS)
    if form == "bats":
        text = run("make", "-sC", PROJECT, "check", f"FROM={faulty}", f"ONLY={only}").stdout
        text = re.sub(r"(?m)^#", "", text)
    else:
        text = suritune("check", "--from", faulty, "--only", only, "--format", form).stdout
        text = html.unescape(re.sub("<[^>]*>", " ", text))
    for edit in EDITS.values():
        assert f"In {FILE}, {edit}. {RESTART}" in flat(text)


def test_a_fix_that_is_shortened_keeps_its_restart(tmp_path):
    sensor = Sensor.tuned()
    sensor.suricata.config |= {f"stream.turbo-{number}": "yes" for number in range(14)}
    command = ["check", "--from", sensor.write(tmp_path), "--only", "suricata"]
    assert f"which --verbose shows {RESTART}" in flat(suritune(*command).stdout)


def test_an_included_file_that_may_override_the_edit_is_named(tmp_path):
    sensor = Sensor.tuned()
    sensor.suricata.config["mpm-algo"] = "ac"
    sensor.suricata.process["included"] = ["/etc/suricata/a.yaml", "/etc/suricata/b.yaml"]
    edit, remark, restart = fix_of(sensor, tmp_path, "suricata.hyperscan")
    assert "/etc/suricata/a.yaml, /etc/suricata/b.yaml" in remark
    assert (edit, restart) == (f"In {FILE}, {EDITS['suricata.hyperscan']}.", RESTART)


def test_an_interface_without_an_entry_gets_one_first(tmp_path):
    sensor = Sensor.tuned()
    sensor.suricata.interfaces = ["eth1"]
    sensor.suricata.config |= {
        "af-packet.0.interface": "default",
        "af-packet.0.cluster-type": "cluster_rollover",
    }
    added, edit, _ = fix_of(sensor, tmp_path, "suricata.cluster-type")
    assert added == f"In {FILE}, under af-packet, add the entry '- interface: eth1'."
    assert edit.startswith(f"In {FILE}, in the af-packet entry for eth1, set 'cluster-type: ")
