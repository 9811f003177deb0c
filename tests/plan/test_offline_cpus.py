"""Suricata pins threads only to CPU numbers below the count of online CPUs."""

import pytest
from model.files import expand
from model.offline import MachineWithOfflineCpus
from model.sensor import Sensor
from product import as_json, assert_refused, suritune, worst


def affinity(sensor, folder):
    return worst(
        as_json("check", "--from", sensor.write(folder), "--only", "suricata.affinity"), "suricata.affinity"
    )


def stock_with_offline(offline):
    sensor = Sensor.tuned("basic")
    sensor.machine = MachineWithOfflineCpus(offline=expand(offline))
    return sensor


@pytest.mark.parametrize("profile", ["single-queue", "symmetric-rss", "per-cpu"])
def test_every_planned_worker_gets_its_cpu(tmp_path, profile):
    sensor = stock_with_offline("2-4")
    plan = as_json(
        "plan", "--from", sensor.write(tmp_path), "--profile", profile, "--only", "suricata.affinity"
    )
    sensor.follow(plan["steps"])
    placed = [worker.cpus for worker in sensor.suricata.workers(sensor)]
    assert placed == [[cpu] for cpu in plan["interfaces"][0]["worker_cpus"]]
    [step] = [step for step in plan["steps"] if step["kind"] == "cpu-affinity"]
    assert max(expand(step["values"]["management"])) < 21
    assert any("only to CPU numbers below 21" in note for note in plan["notes"])
    assert affinity(sensor, tmp_path)["verdict"] == "pass"


def test_a_card_whose_cpus_are_all_out_of_reach_gets_no_pinning(tmp_path):
    sensor = stock_with_offline("1-5,12-23")
    sensor.traffic.loss = 0.1
    arguments = ["plan", "--from", sensor.write(tmp_path), "--only", "suricata.affinity"]
    assert_refused(suritune(*arguments, "--profile", "symmetric-rss"), "the CPUs from 7 up")
    plan = as_json(*arguments[:3])
    assert (plan["profile"], plan["interfaces"][0]["worker_cpus"]) == ("basic", [])


@pytest.mark.parametrize(("offline", "ignored"), [("2-4", "CPUs 21-23"), ("1-5,12-17", "CPUs 19-23")])
def test_workers_pinned_out_of_reach_fail_and_the_plan_moves_them(tmp_path, offline, ignored):
    sensor = Sensor.tuned("symmetric-rss")
    sensor.machine = MachineWithOfflineCpus(offline=expand(offline))
    result = affinity(sensor, tmp_path)
    assert result["verdict"] == "fail"
    assert f"Suricata ignores {ignored} in worker-cpu-set" in result["found"]
    sensor.follow(as_json("plan", "--from", sensor.write(tmp_path), "--only", "suricata.affinity")["steps"])
    assert affinity(sensor, tmp_path)["verdict"] == "pass"
