"""Cards that someone has changed before, and what each driver does to a setting beside the one asked for."""

import pytest
from apply.fake_root import CONSENT, FULL_CONSENT, REVERT
from apply.matrix import assert_as_it_was, go_there_and_back

KEY_52 = ":".join(["6d:5a"] * 26)


def test_more_queues_get_a_table_that_reaches_them(sensor_with):
    root = sensor_with("i40e")
    root.card.set("-L", "combined", 4)
    root.card.set("-X", "hkey", KEY_52)
    go_there_and_back(root, "symmetric-rss")


def test_a_table_of_one_queue_is_not_widened_over_a_random_key(root):
    root.card.set("-X", "default")
    root.card.set("-L", "combined", 10)
    root.card.set("-X", "equal", 1)
    root.succeed("apply", "--only", "nic.rss-table", *CONSENT)
    assert (root.card.receiving(), root.card.symmetric()) == (list(range(10)), True)


@pytest.mark.parametrize("description", ["i40e", "ice"])
def test_receive_hashing_is_turned_on_for_a_driver_that_empties_its_table(sensor_with, description):
    root = sensor_with(description, small=True)
    root.card.set("-K", "rxhash", "off")
    go_there_and_back(root, "symmetric-rss")


def test_a_key_keeps_the_table_that_the_driver_would_rebuild(root):
    table = root.card.configuration()["table"]
    plan = f'gather_steps() {{ pack_step line rss eth1 hkey {KEY_52} && steps=("$line"); }}'
    root.succeed("apply", "--only", "nic.rss-key", *CONSENT, hook=plan)
    assert (root.card.symmetric(), root.card.configuration()["table"]) == (True, table)


def test_a_transform_and_hash_fields_outlast_a_change_of_queues(sensor_with):
    root = sensor_with("ice", small=True)
    root.card.set("-X", "xfrm", "symmetric-xor")
    root.card.set("-N", "rx-flow-hash", "udp6", "sd")
    go_there_and_back(root, "symmetric-rss")


def test_a_table_set_by_hand_does_not_block_fewer_queues_on_an_82599(sensor_with):
    root = sensor_with("ixgbe")
    root.card.set("-X", "equal", 16)
    go_there_and_back(root, "single-queue")


def test_rdma_is_named_and_the_queues_are_not_asked_for(sensor_with):
    root = sensor_with("ice-irdma")
    shown = root.succeed("apply", "--profile", "symmetric-rss", *FULL_CONSENT)
    assert "while irdma is bound" in shown.partition("Stopping Suricata.")[0]
    assert not [command for command in root.changes() if command.startswith("ethtool -L")]
    assert (root.card.queues, root.card.receiving()) == (24, list(range(10)))


@pytest.mark.parametrize("description", ["mlx5_core-old", "bnxt_en-old"])
def test_a_delay_is_set_apart_from_its_mode(sensor_with, description):
    root = sensor_with(description, small=True)
    root.card.ethtool("-C", "adaptive-rx", "on")
    root.lose()
    root.succeed("apply", "--profile", "single-queue", *FULL_CONSENT)
    shown = root.card.ethtool("-c").stdout
    assert "Adaptive RX: off" in shown and "\nrx-usecs:" in shown
    assert shown.split("\nrx-usecs:")[1].split()[0] == "100"


def test_a_table_that_a_reset_loses_is_stored(sensor_with):
    root = sensor_with("vmxnet3", small=True)
    command = ("apply", "--only", "nic.rss-key", *CONSENT)
    assert "this run are not stored" in root.succeed(*command, "--dry-run", "--no-persist")
    root.succeed(*command)
    root.card.set("-G", "rx", 2048)
    assert root.card.receiving() != [0]
    root.link_event("eth1")
    assert root.card.receiving() == [0]


@pytest.mark.parametrize("description", ["ena-fixed-key", "virtio_net-hash-only", "virtio_net-no-rss"])
def test_a_hash_that_cannot_be_seen_is_unknown_and_gets_one_queue(sensor_with, description):
    root = sensor_with(description, small=True)
    start = root.state()
    assert [each["verdict"] for each in root.audit("--only", "nic.rss-key")["results"]] == ["unknown"]
    root.succeed("apply", "--only", "nic.rss-key", *CONSENT)
    assert root.card.receiving() == [0]
    root.succeed(*REVERT)
    assert_as_it_was(root, start)


def test_a_symmetric_key_that_steers_nothing_is_no_pass(sensor_with):
    root = sensor_with("virtio_net-hash-only", small=True)
    root.card.set("-X", "hkey", KEY_52[: 40 * 3 - 1])
    assert [each["verdict"] for each in root.audit("--only", "nic.rss-key")["results"]] == ["unknown"]


def test_fields_that_the_host_ignores_are_not_offered(sensor_with):
    root = sensor_with("hv_netvsc", small=True)
    root.succeed("apply", "--profile", "symmetric-rss", *FULL_CONSENT)
    assert not [command for command in root.changes() if "rx-flow-hash" in command]
    assert [each["verdict"] for each in root.audit("--only", "nic.rss-fields")["results"]] == ["n/a"]


def test_an_unknown_driver_is_named_and_its_key_is_tried_only_on_request(sensor_with):
    root = sensor_with("acme")
    root.lose()
    shown = root.succeed("apply", "--dry-run")
    assert "single-queue" in shown and "does not know the driver of eth1 (acme)" in shown
    assert "hkey" in root.succeed("apply", "--dry-run", "--profile", "symmetric-rss")


def test_a_small_change_of_a_large_ring_is_not_taken_for_rounding(root):
    root.card.set("-G", "rx", 3712)
    plan = 'gather_steps() { pack_step line ring eth1 rx 4096 && steps=("$line"); }'
    assert "rx: 3712 -> 4096" in root.succeed("apply", "--only", "nic.ring", *CONSENT, hook=plan)


@pytest.mark.parametrize("turned_off", ["before apply", "before revert"])
def test_vlan_stripping_stays_off_on_a_driver_that_toggles_it(sensor_with, turned_off):
    root = sensor_with("bnxt_en", small=True)
    for command in ("apply", "--profile", "symmetric-rss", *FULL_CONSENT), REVERT:
        if command[0] in turned_off:
            root.card.set("-K", "rxvlan", "off")
        root.succeed(*command)
    assert "rx-vlan-offload: off" in root.card.ethtool("-k").stdout


def test_a_pinned_interrupt_outlasts_a_change_to_fewer_queues(sensor_with):
    root = sensor_with("ena-no-key", small=True)
    root.write(root.irq_file(0), "2")
    root.succeed("apply", "--profile", "basic", "--only", "nic", *CONSENT)
    assert root.card.irq_cpus() == ["2"]
