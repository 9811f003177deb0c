"""What a site file does to an audit, a plan, a snapshot and `apply`."""

import json
import shutil

from apply.fake_root import CONSENT, FakeRoot
from model.network_port import RANDOM_KEY
from model.sensor import Sensor
from product import PROJECT, as_json, assert_refused, run, suritune, worst

REASON = 'café <b> "$(touch ran)" `id` 100%s \\n #7: *'
BY_DEFAULT = {"SURITUNE_SITE": ""}


def ids_of_steps(plan):
    return {step["id"] for step in plan["steps"]}


def test_a_waiver_shows_in_text_json_and_bats(pausing, site, tmp_path):
    path = site(f"waive nic.pause until 2026-01-01: {REASON}", "waive nic.mtu: spare", "waive bios.smt: x")
    check = ("check", "--from", pausing, "--site", path, "--only")
    audit = as_json(*check, "nic.pause", cwd=tmp_path)
    (result,) = audit["results"]
    assert (result["verdict"], result["steps"], audit["failed"]) == ("waived", [], False)
    assert result["waiver"] == {"reason": REASON, "expires": "2026-01-01", "verdict": "fail"}
    assert [waiver["id"] for waiver in audit["waivers"]] == ["nic.pause"]
    assert not (tmp_path / "ran").exists()

    done = suritune(*check, "nic")
    assert done.returncode == 0
    assert f"\nSite file  {path}\n" in done.stdout
    assert f"\nWAIVED nic.pause: eth1: {REASON} (until 2026-01-01)\n" in done.stdout
    assert "The waiver of nic.mtu (line 3) is unused" in done.stdout

    done = run("make", "-sC", PROJECT, "check", f"FROM={pausing}", f"SITE={path}", "ONLY=nic.pause")
    assert done.returncode == 0, done
    assert f"ok 1 nic.pause # skip waived: eth1: {REASON}" in done.stdout


def test_an_expired_waiver_waives_nothing(pausing, site):
    path = site("waive nic.pause until 2025-12-31: over")
    done = suritune("check", "--from", pausing, "--site", path, "--only", "nic.pause")
    assert done.returncode == 1
    assert "The waiver of nic.pause (line 2) expired on 2025-12-31: over" in done.stdout
    assert ids_of_steps(as_json("plan", "--from", pausing, "--site", path, "--only", "nic.pause")) == {
        "nic.pause"
    }


def test_a_waiver_covers_its_own_port_alone(tmp_path, site):
    sensor = Sensor.tuned()
    sensor.port.pause_tx = True
    sensor.network.add_port("eth10")
    path = site("ports = eth1 eth10", "waive nic.pause on eth1: x")
    audit = as_json("check", "--from", sensor.write(tmp_path), "--site", path, "--only", "nic.pause")
    assert [(each["subject"], each["verdict"]) for each in audit["results"]] == [
        ("eth1", "waived"),
        ("eth10", "fail"),
    ]


def test_a_bonds_waiver_covers_its_members(tmp_path, site):
    sensor = Sensor.tuned()
    sensor.port.pause_tx = True
    sensor.network.add_bond("bond0", ["eth1"])
    path = site("ports = bond0", "waive nic.pause on bond0: x")
    audit = as_json("check", "--from", sensor.write(tmp_path), "--site", path, "--only", "nic.pause")
    assert [(each["subject"], each["verdict"]) for each in audit["results"]] == [("eth1", "waived")]


def test_what_a_waived_cause_explains_is_still_reported_and_its_setting_kept(tmp_path, site):
    sensor = Sensor.tuned()
    sensor.suricata.config["af-packet.0.ring-size"], sensor.traffic.loss = 2048, 0.03
    snapshot = sensor.write(tmp_path)
    waived = ("--from", snapshot, "--site", site("waive suricata.ring: no RAM"))
    audit = as_json("check", *waived, "--only", "suricata.ring,drops.capture")
    assert worst(audit, "suricata.ring")["verdict"] == "waived"
    assert "caused_by" not in worst(audit, "drops.capture")
    assert audit["failed"]
    assert "ring-size" in json.dumps(worst(audit, "drops.capture")["steps"])
    plan = as_json("plan", *waived, "--only", "drops.capture")
    assert plan["steps"] == []
    assert [(each["id"], each["waiver"]["id"]) for each in plan["held_back"]] == [
        ("drops.capture", "suricata.ring")
    ]


def test_a_waived_part_refuses_a_new_layout(tmp_path, site):
    sensor = Sensor.tuned("basic")
    sensor.port.rss_key, sensor.port.pause_tx = RANDOM_KEY, True
    plan = (
        "plan",
        "--from",
        sensor.write(tmp_path),
        "--site",
        site("profile symmetric-rss", "waive nic.rss-key: x"),
    )
    assert_refused(
        suritune(*plan, "--only", "nic.queues"),
        "line 3: nic.rss-key is waived, and the new symmetric-rss layout needs",
    )
    kept = as_json(*plan, "--profile", "basic", "--only", "nic")
    assert "nic.pause" in ids_of_steps(kept)
    assert "rss" not in {step["kind"] for step in kept["steps"]}
    assert "profile" not in kept["site_settings"]


def test_a_trade_off_that_is_opted_in_is_planned_and_missed(pausing, site):
    path = site("trade-offs = suricata.bypass")
    plan = as_json("plan", "--from", pausing, "--site", path, "--only", "suricata")
    assert ids_of_steps(plan) == {"suricata.bypass"}
    audit = as_json("check", "--from", pausing, "--site", path, "--only", "suricata.bypass")
    assert worst(audit, "suricata.bypass")["verdict"] == "warn"


def test_a_limit_moves_the_verdict_in_check_and_drops(tmp_path, site):
    sensor = Sensor.tuned()
    sensor.traffic.loss = 0.003
    snapshot = sensor.write(tmp_path)
    for limit, verdict in ("0.2%", "fail"), ("0.5%", "pass"):
        audit = as_json(
            "check", "--from", snapshot, "--site", site(f"loss-limit {limit}"), "--only", "drops.capture"
        )
        assert worst(audit, "drops.capture")["verdict"] == verdict
        assert f"under {limit} of packets" in worst(audit, "drops.capture")["expected"]
    assert not as_json("drops", "--from", snapshot, "--site", site("loss-limit 0.5%"))["failed"]
    assert as_json("drops", "--from", snapshot, "--site", site("waive drops.capture: x"))["failed"]


def test_a_sensor_keeps_its_own_file_and_lends_it_to_no_other(tmp_path, pausing):
    root = FakeRoot.build(tmp_path, shutil.copytree(PROJECT / "scripts", tmp_path / "scripts"))
    root.env |= BY_DEFAULT
    root.write("etc/suritune.conf", "format = 1\n# secret\nwaive nic.pause: the broker needs them")
    (root.path / "etc/suritune.conf").chmod(0o644)

    shown = root.succeed("apply", "--only", "nic.pause,nic.silent", *CONSENT)
    assert "nic.pause on eth1 is waived, so it is not changed: the broker needs them" in shown
    assert "ip link set dev eth1 arp off" in root.changes()
    assert root.card.pause()["tx"]

    root.succeed("snapshot", "--output", f"{tmp_path}/taken/")
    assert "secret" not in (tmp_path / "taken/etc/suritune.conf").read_text()
    pause = ("check", "--only", "nic.pause", "--from")
    audit = as_json(*pause, tmp_path / "taken", env=BY_DEFAULT)
    assert audit["site"] == f"/etc/suritune.conf in {tmp_path}/taken"
    assert [(waiver["line"], waiver["state"]) for waiver in audit["waivers"]] == [(3, "used")]
    assert as_json(*pause, tmp_path / "taken", "--site", "none", env=BY_DEFAULT)["failed"]

    other = as_json(*pause, pausing, env=root.env)
    assert (other["site"], other["failed"]) == (None, True)
    assert "was not used" in other["notes"][-1]
