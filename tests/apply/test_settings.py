"""Each kind's old value really comes back."""

import pytest
from apply.fake_root import REVERT
from cards.standin.port import Port
from product import shell

# Carries out one step, prints the card, and restores what the reader found.
THERE_AND_BACK = r"""
import apply/undo
make_work_folder
pack_step line "$@" && unpack_step "$line" && read_step || echo "$trouble"
pack_step old "$kind" "$target" "${was[@]}"
[[ -z $lacking$unrestorable ]] || { echo "${unrestorable:-lacking}" && exit; }
carry_out_step || echo "$trouble"
step_holds && echo held
undoing=yes last_try=yes linked='' RUN_SET=("$line"$'\n') RUN_WAS=()
((${#was[@]} == 0)) || undo_step "$old"
"""


def there_and_back(root, *step):
    return shell(THERE_AND_BACK, *step, env=root.env)


def test_each_setting_is_made_and_restored(root, start):
    for step in (
        "coalesce eth1 adaptive-rx off rx-usecs 100",
        "offload eth1 tso off",
        "hash-fields eth1 udp4 sd udp6 sd",
        "mtu eth1 mtu 9000",
        "link eth1 promisc off",
        "link-state eth1 state down",
        "rps eth1 rx-2/rps_cpus 00000300 rx-2/rps_flow_cnt 64",
        "rss eth1 equal 4",
    ):
        assert there_and_back(root, *step.split()) == "held", step
        assert root.state() == start, step


@pytest.mark.parametrize(
    ("table", "recipe"),
    [
        ("0 1 2 0 1 2 0 1", "equal 3"),
        ("0 0 0 0", "equal 1"),
        ("2 3 2 3", "start 2 equal 2"),
        ("0 0 0 2 2 3", "weight 3 0 2 1"),
        ("0 2 1 3", "none"),
        ("0 1 0 11", "none"),
    ],
)
def test_a_table_is_told_as_ethtool_would_build_it(table, recipe):
    script = (
        'import settings/shared/settings settings/rss; table_recipe words "$1" || words=none; echo "$words"'
    )
    assert shell(script, table) == recipe


def test_what_cannot_be_set_or_restored_is_known_beforehand(root):
    root.reset_card(lacks=["-a"])
    card = Port.load(str(root.path), "eth1")
    card.table[:4] = 0, 2, 1, 3
    card.save()
    assert there_and_back(root, "pause", "eth1", "rx", "off") == "lacking"
    assert there_and_back(root, "private-flag", "eth1", "rx_cqe_compress", "on") == "lacking"
    assert there_and_back(root, "ring", "eth7", "rx", "64") == "lacking"
    assert "cannot recreate its current RSS table" in there_and_back(root, "rss", "eth1", "equal", "2")


def test_a_thread_that_will_not_move_is_no_failure(root, start):
    root.write("fake/faults", "refuse taskset*")
    assert there_and_back(root, "task", "rcu", "15", "0", "700", "0", "9999", "0") == "held"
    assert root.changes() == ["taskset -pc 0 15"]
    assert root.state() == start


def test_an_interrupt_that_will_not_move_is_no_failure_and_is_tried_once(root):
    script = """import apply/step
    make_work_folder
    write_kernel_file() { echo "$1" >>"$WORK/tried" && false; }
    unpack_step $'other-irqs\\tmachine\\t30\\t0'
    carry_out_step && carry_out_step && cat "$WORK/tried" """
    assert shell(script, env=root.env) == "/proc/irq/30/smp_affinity_list"


def test_a_file_comes_back_byte_for_byte_through_its_link(root):
    file = root.path / "etc/real"
    file.write_bytes(b"\xef\xbb\xbfa\\n\t$(b) %s\r\n\n\xff")
    file.chmod(0o640)
    (root.path / "etc/link").symlink_to("real")
    before = root.state()
    assert there_and_back(root, "owned-file", "/etc/link", "content", "") == "held"
    assert root.state() == before


def test_a_reset_does_not_lose_what_no_step_names(root):
    root.card.set("-G", "rx", 4096)
    root.write("sys/class/net/eth1/queues/rx-1/rps_cpus", "c")
    before = root.state()
    plan = 'gather_steps() { pack_step line ring eth1 rx 512 && steps=("$line"); }'
    root.succeed("apply", "--only", "nic.ring", "--yes", "--allow", "link-reset", hook=plan)
    assert root.card.configuration()["rings"]["rx"] == 512
    assert root.card.irq_cpus()[3] == "5"
    assert root.read("sys/class/net/eth1/queues/rx-1/rps_cpus") == "c\n"
    root.succeed(*REVERT)
    assert root.state() == before


@pytest.mark.parametrize(("driver", "resets"), [("igb", 1), ("i40e", 0)])
def test_only_igb_is_reset_to_forget_its_pause_frames(sensor_with, driver, resets):
    root = sensor_with(driver)
    root.card.set("-A", "autoneg", "off", "rx", "on", "tx", "on")
    assert there_and_back(root, "pause", "eth1", "autoneg", "off", "rx", "off", "tx", "off") == "held"
    assert root.read("fake/log").count("ethtool -r eth1") == resets
