"""Snapshots of the stock lab sensor: the first of format 1, which every release must open, and the demo's."""

import re
import tarfile

import pytest
from product import PROJECT, as_json, ids_with, worst

FROZEN = PROJECT / "tests/frozen/snapshot-1.tar.gz"
DEMO = PROJECT / "examples/lab-sensor.tar.gz"
PRIVATE = re.compile(
    rb"(?<![\w:])(\w\w:){5}\w\w(?![\w:])"  # a MAC address, which is shorter than an RSS key
    rb"|(?<![\w.])(\d{1,3}\.){3}\d{1,3}(?![\w.])|fe80:|\w{8}-\w{4}-\w{4}-\w{4}-\w{12}|serial",
    re.IGNORECASE,
)


def test_format_1_opens_and_gives_its_verdicts():
    audit = as_json("check", "--from", FROZEN)
    assert (audit["profile"], audit["versions"]["suricata"]) == ("basic", "8.0.8")
    assert [(port["name"], port["driver"], port["queues"]) for port in audit["ports"]] == [("cap0", "igb", 8)]
    assert set(ids_with(audit, "fail")) == {"nic.pause", "nic.rss-key"}
    assert worst(audit, "nic.silent")["verdict"] == "warn"
    assert worst(audit, "suricata.rules")["found"].startswith("only 6 rules loaded")
    for passing in (
        "nic.offloads",
        "nic.other-sniffers",
        "suricata.memory",
        "drops.traffic",
    ):
        assert worst(audit, passing)["verdict"] == "pass"


@pytest.mark.parametrize("snapshot", [FROZEN, DEMO], ids=["frozen", "demo"])
def test_it_holds_no_address_or_serial_number(snapshot):
    with tarfile.open(snapshot) as archive:
        files = {member.name: archive.extractfile(member).read() for member in archive if member.isfile()}
    assert "snapshot/manifest" in files
    assert {name: found[0] for name, text in files.items() if (found := PRIVATE.search(text))} == {}
