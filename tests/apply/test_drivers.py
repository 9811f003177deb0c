"""With no --profile, a sensor that loses packets gets the best design that its cards allow."""

import cards
import pytest
from apply import fake_suricata
from apply.fake_root import DAY, FULL_CONSENT, REVERT
from apply.matrix import go_there_and_back

DRIVERS = [name for name in cards.names() if name == cards.describe(name)["driver"]]


@pytest.mark.parametrize("description", DRIVERS)
def test_a_card_is_tuned_and_put_back(sensor_with, description):
    go_there_and_back(sensor_with(description))


def test_two_ports_with_different_cards_are_tuned_together(sensor_with):
    go_there_and_back(sensor_with("ice", "ixgbe"))


def test_a_port_whose_name_is_cut_from_its_interrupts_is_tuned(sensor_with):
    go_there_and_back(sensor_with("bnxt_en-old", ports=["enp59s0f0np0"]))


def test_what_suricata_turns_off_as_it_ends_is_put_back(sensor_with):
    """Without ntuple filters, ixgbe steers flows by what the port sends."""
    root = sensor_with("ixgbe")
    card = root.cards["eth1"]
    fake_suricata.stop(root.path)
    card.set("-K", "lro", "on", "ntuple", "on")
    fake_suricata.start(root.path, DAY)
    kept = {"rx-ntuple-filter", "rx-hashing", "rx-vlan-hw-parse", "tx-vlan-hw-insert"}
    start = card.configuration()["features"]
    assert kept <= set(start)

    done = root.suritune("apply", "--profile", "symmetric-rss", *FULL_CONSENT)
    assert done.returncode == 0, done.stderr
    assert kept <= set(card.configuration()["features"])
    assert not card.steers_flows()
    assert root.suritune(*REVERT).returncode == 0
    assert card.configuration()["features"] == start
