from cases import case
from model.sensor import Sensor
from product import as_json, ids_with, worst

ID = "suricata.drift"
APPLIED = ["applied\t\t2026-01-01T12:00:00Z", "compared\t\t12"]
GONE = "gone\t/etc/suricata/suritune.yaml\trunmode is autofp instead of workers"


@case(ID, "pass", found="no change in 12 values; the last apply was on 2026-01-01")
def test_tuning_that_holds(sensor):
    sensor.system.drift = APPLIED


@case(ID, "n/a", found="has made no change here")
def test_a_sensor_that_was_never_tuned(sensor):
    sensor.system.drift = []


@case(ID, "fail", found="the tuning is gone", fix="apply --restore")
def test_an_include_that_has_gone(sensor):
    sensor.system.drift = [*APPLIED, GONE]


@case(ID, "warn", found="rx 512 instead of 4096", fix="/etc/suritune/settings")
def test_a_value_that_was_changed(sensor):
    sensor.system.drift = [*APPLIED, "changed\teth1\tring of eth1 has rx 512 instead of 4096"]


@case(ID, "unknown", found="take a new snapshot")
def test_a_snapshot_without_the_comparison(sensor):
    sensor.system.drift = None


def test_a_quiet_hour_is_judged_by_the_sites_peak(tmp_path):
    sensor = Sensor.tuned("basic")
    sensor.traffic.packets_per_second = 1000
    sensor.suricata.config["af-packet.0.ring-size"] = 2048
    sensor.system.stock()
    snapshot, site = sensor.write(tmp_path), tmp_path / "site"
    ids = {"suricata.ring", "suricata.flow-table", "suricata.memcaps", "isolation.governor"}

    def audit(settings):
        site.write_text(f"format = 1\n{settings}")
        return as_json("check", "--from", snapshot, "--site", site, "--only", ",".join(ids))

    assert ids_with(audit(""), "warn", "fail") == set()
    at_peak = audit("rate = 10G\nflows = 5000000\n")
    assert ids_with(at_peak, "warn", "fail") == ids
    assert "a peak of 10 Gbit/s" in worst(at_peak, "suricata.ring")["found"]
    assert "a peak of 5000000 flows" in worst(at_peak, "suricata.flow-table")["found"]
