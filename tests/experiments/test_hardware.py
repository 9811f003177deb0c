"""Experiments for real hardware, on a written sysfs and a stand-in for ethtool."""

import os
import struct

import pytest
from experiment import choose_sensor
from measure import hardware
from measure.definition import Variant, read_experiment
from product import PROJECT

ETHTOOL = r"""#!/bin/sh
cd "${0%/*}"
case $1 in
  -g) printf 'Pre-set maximums:\nRX:\t4096\nCurrent hardware settings:\nRX:\t%s\nRX Mini:\tn/a\n' \
    "$(cat ring)" ;;
  -G) echo "$4" >ring ;;
  *) exit 1 ;;
esac
"""


@pytest.fixture
def machine(tmp_path, monkeypatch):
    files = {"ethtool": ETHTOOL, "ring": "1024", "wake": "", "class/net/eth1/device/numa_node": "2"}
    files |= {
        f"devices/system/node/node{node}/cpulist": cpus for node, cpus in enumerate(["", "0-3,8", "4-7"])
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    (tmp_path / "ethtool").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    monkeypatch.setattr(hardware, "SYSFS", tmp_path)
    monkeypatch.setattr(hardware, "WAKE_LIMIT", tmp_path / "wake")
    return tmp_path


def test_the_card_is_put_back_after_an_interrupted_run(machine):
    variant = Variant("v", "", card={"ring": 512}, wake_microseconds=1)
    with pytest.raises(KeyboardInterrupt), hardware.changed("eth1", variant):
        assert (machine / "ring").read_text() == "512\n"
        assert (machine / "wake").read_bytes() == struct.pack("i", 1)
        raise KeyboardInterrupt
    assert (machine / "ring").read_text() == "1024\n"


@pytest.mark.parametrize(("where", "cpus"), [("local", ["4-7"]), ("remote", ["0-3", "8"])])
def test_workers_go_on_a_node_that_has_cpus(machine, where, cpus):
    settings = hardware.placement("eth1", Variant("v", "", workers_on=where))
    assert settings["threading"]["cpu-affinity"][0]["worker-cpu-set"]["cpu"] == cpus


def test_what_the_machine_lacks_is_named(machine):
    assert hardware.objection("eth1", Variant("v", "", card={"ring": 512}, workers_on="remote")) is None
    assert "no rx_usecs" in hardware.objection("eth1", Variant("v", "", card={"rx_usecs": 0}))
    assert "two NUMA nodes" in hardware.objection("eth9", Variant("v", "", workers_on="local"))
    assert "no idle states" in hardware.objection("eth1", Variant("v", "", wake_microseconds=1))


@pytest.mark.parametrize(("ports", "named"), [(None, True), (object(), False)])
def test_it_runs_only_when_it_and_the_ports_are_named(ports, named):
    experiment = read_experiment(PROJECT / "lab/experiments/descriptor-ring.toml")
    assert "name it in ONLY" in choose_sensor(experiment, ports, named, PROJECT)
