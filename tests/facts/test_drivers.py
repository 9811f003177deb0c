"""A driver is data: the table is whole, and no code knows a driver's name."""

import csv
import re

import pytest
from model.sensor import Sensor
from product import PROJECT, as_json, facts, worst

LINES = (PROJECT / "scripts/data/drivers.tsv").read_text().splitlines()
ROWS = list(csv.DictReader((line for line in LINES if not line.startswith("#")), delimiter="\t"))
DECLARED = {found[1] for line in LINES if (found := re.match(r"# ([a-z_]+): ", line))}
STAGES = ("machine", "topology", "ports")


def test_every_fact_is_declared_given_once_and_has_a_source():
    assert {row["fact"] for row in ROWS} == DECLARED
    assert len({(row["driver"], row["fact"]) for row in ROWS}) == len(ROWS)
    for row in ROWS:
        assert None not in row, row
        assert row["value"] not in ("", "-"), row
        assert re.match(r"[\w/-]+\.[ch]:\w+", row["source"] or ""), row


def test_each_card_has_a_known_driver_that_claims_it():
    lines = (PROJECT / "scripts/data/cards.tsv").read_text().splitlines()
    cards = list(csv.DictReader((line for line in lines if not line.startswith("#")), delimiter="\t"))
    known = {row["driver"] for row in ROWS if row["fact"] == "hash"}
    assert {card["driver"] for card in cards} == known - {"veth"}
    claimed = {row["driver"]: row["value"] for row in ROWS if row["fact"] == "pci_ids"}
    for card in cards:
        assert re.match(r"[\w/-]+\.[ch]:\w+", card["source"]), card
        if card["pci_id"] != "-":
            vendor, device = card["pci_id"].split(":")
            assert re.match(rf"{vendor}:.*{device}", claimed[card["driver"]]), card


def test_code_asks_only_for_declared_facts_of_a_driver():
    asking = re.compile(r'(?:\bcolumn\("|driver_fact\(\w+, "|driver_fact \w+ \S+ )([a-z_]+)')
    files = (file for file in (PROJECT / "scripts").rglob("*") if file.suffix in (".sh", ".awk"))
    asked = {name for file in files for name in asking.findall(file.read_text())}
    assert {"irq", "queue_packets", "key_redrawn"} <= asked <= DECLARED


def test_no_code_names_a_driver():
    names = {row["driver"] for row in ROWS} | {"mlx5", "bnxt", "netvsc", "irdma"}
    # sysfs has folders that are named after the bonding driver.
    folders = r"(?!(?<=/)bonding|bonding[/_])"
    named = re.compile(rf"(?<![a-z0-9]){folders}({'|'.join(names)})(?![a-z0-9])")
    # What DPDK can use a NIC through.
    bindings = r"igb_uio(\|mlx\[45\]_core\|mana)?"
    found = [
        f"{file}:{number}: {line}"
        for file in (PROJECT / "scripts").rglob("*")
        if file.is_file() and file.suffix != ".tsv"
        for number, line in enumerate(file.read_text().splitlines(), 1)
        if named.search(re.sub(rf"(^|\s)#.*|{bindings}", "", line))
    ]
    assert found == []


@pytest.mark.parametrize(
    ("driver", "bound", "locked_by"),
    [
        ("ice", "irdma", "irdma"),
        ("ice", "irdma.gen_2", "irdma"),
        ("ice", "", None),
        ("i40e", "irdma.gen_1", None),
    ],
)
def test_a_bound_rdma_driver_locks_the_queues_of_a_driver_that_minds(tmp_path, driver, bound, locked_by):
    sensor = Sensor.tuned()
    sensor.port.use_driver(driver).rdma_driver = bound
    assert facts(sensor.write(tmp_path), *STAGES)["PORT/eth1"].get("queues_locked_by") == locked_by


def test_a_driver_that_is_only_classified_is_not_known(tmp_path):
    sensor = Sensor.tuned()
    sensor.port.use_driver("vif")
    port = facts(sensor.write(tmp_path), *STAGES)["PORT/eth1"]
    assert (port["driver_known"], port["virtual"]) == ("no", "yes")


def test_firmware_that_was_not_compared_is_no_pass(tmp_path):
    sensor = Sensor.tuned()
    other = sensor.network.add_port("eth2", firmware="8.50 0x8000b6c5 1.3082.0")
    snapshot = sensor.write(tmp_path)
    next(snapshot.glob(f"sys/devices/*/*/{other.pci}/vendor")).unlink()
    audit = as_json("check", "--from", snapshot, "--only", "hardware.nic-model", "--interface", "eth1,eth2")
    assert worst(audit, "hardware.nic-model")["verdict"] == "unknown"
