"""What `check --suricata-version 8` says of a configuration."""

from model.sensor import Sensor
from product import PROJECT, as_json, assert_refused, suritune

ASK = ("check", "--only", "suricata.runmode", "--suricata-version", "8", "--from")


def effects(snapshot, *options):
    audit = as_json(*ASK, snapshot, *options)
    return {each["name"]: each["effect"] for each in audit["upgrade"]["changes"]}, audit["failed"]


def test_what_breaks_fails_and_comes_first(tmp_path):
    sensor = Sensor.tuned()
    before, failed = effects(sensor.write(tmp_path))
    assert (failed, before["affinity-list"]) == (False, "note")
    assert not {"sguil", "tpacket-v3", "max-regions", "region-size", "http-log"} & before.keys()
    sensor.suricata.config |= {
        "outputs.7.pcap-log.enabled": "true",
        "outputs.7.pcap-log.mode": "sguil",
        "outputs.8.http-log.enabled": "no",
        "stream.reassembly.max-regions": "300",
        "stream.reassembly.depth": "12mb",
    }
    snapshot = sensor.write(tmp_path)
    assert effects(snapshot) == (
        before | {"sguil": "breaks", "max-regions": "changes", "region-size": "changes"},
        True,
    )
    done = suritune(*ASK, snapshot)
    assert done.returncode == 1
    assert "Upgrade to Suricata 8\nBREAKS      pcap-log has no sguil mode" in done.stdout


def test_a_suricata_that_is_unseen_or_new_gets_no_list(tmp_path):
    (tmp_path / "proc").mkdir()
    assert effects(tmp_path) == ({"not-seen": "unknown"}, False)
    assert effects(PROJECT / "examples/lab-sensor.tar.gz")[0] == {"none": "note"}
    assert_refused(suritune("check", "--suricata-version", "9"), "the choices are 8")
    assert_refused(suritune("check", "--suricata-version", "8", "--format", "html"), "text or json")
