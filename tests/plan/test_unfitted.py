"""A sensor can be planned before it is bought."""

import json

import pytest
from product import PROJECT, as_json, assert_refused, run, suritune

STOCK = PROJECT / "examples/lab-sensor.tar.gz"


@pytest.fixture(scope="module")
def quote(tmp_path_factory):
    """The start of a command. Each socket has seven cores for workers, which two interfaces cannot halve."""
    file = tmp_path_factory.mktemp("quote") / "quote.xml"
    run("lstopo-no-graphics", "--input", "pack:2 [numa(memory=64GiB)] l3:1(size=36MiB) core:8 pu:2", file)
    return ["plan", "--from", file, "--rate", "25G"]


def values(plan, kind, target):
    steps = [step for step in plan["steps"] if (step["kind"], step["target"]) == (kind, target)]
    return {key: value for step in reversed(steps) for key, value in step["values"].items()}


def test_equal_ports_on_one_node_get_equal_workers(quote):
    plan = as_json(*quote, "--interface", "a:0,b:0")
    assert [(port["threads"], len(port["worker_cpus"])) for port in plan["interfaces"]] == [(6, 6), (6, 6)]


def test_the_key_of_an_unknown_card_is_as_long_as_the_card_says(quote, tmp_path):
    plan = as_json(*quote, "--interface", "a:0")
    assert "6d:5a:6d" not in json.dumps(plan)
    [command] = next(step["commands"] for step in plan["steps"] if "hkey" in step["values"])
    card = 'ethtool() { [[ $1 == -X ]] && echo "$*" || printf "RSS hash key:\\n01:02:03:04:05:06\\n"; }'
    assert run("bash", "-c", f"{card}; {command}").stdout == "-X a hkey 6d:5a:6d:5a:6d:5a equal 14\n"
    script = suritune(*quote, "--interface", "a:0", "--format", "script").stdout
    assert 'set_rss a hkey "$(symmetric_key a)"' in script


@pytest.mark.parametrize(("driver", "key_bytes"), [("ice", 52), ("ixgbe", 40)])
def test_the_driver_gives_the_length_of_the_key(quote, driver, key_bytes):
    plan = as_json(*quote, "--interface", "a:0", "--driver", driver)
    assert values(plan, "rss", "a")["hkey"] == ":".join(["6d:5a"] * (key_bytes // 2))
    assert not any("hash symmetrically" in note for note in plan["notes"])


@pytest.mark.parametrize("driver", ["e1000e", "vmxnet3", "mlx5"])
def test_a_driver_without_a_key_to_rely_on_gets_one_queue(quote, driver):
    plan = as_json(*quote, "--interface", "a:0", "--driver", driver)
    assert (plan["profile"], plan["interfaces"][0]["queues"]) == ("single-queue", 1)
    assert "hkey" not in json.dumps(plan["steps"])
    assert any("mlx5_core" in note for note in plan["notes"]) == (driver == "mlx5")


def test_an_inline_pair_forwards_both_ways_and_its_rings_follow_the_mtu(quote):
    usual, jumbo = (as_json(*quote, "--inline", "a:0,b:1", *mtu) for mtu in ([], ["--mtu", "9000"]))
    for port, peer in ("ab", "ba"):
        entry = values(jumbo, "af-packet", port)
        expected = {
            "copy-mode": "ips",
            "copy-iface": peer,
            "tpacket-v3": "no",
            "defrag": "no",
            "threads": "14",
        }
        assert expected.items() <= entry.items()
        assert (values(usual, "mtu", port), values(jumbo, "mtu", port)) == ({}, {"mtu": "9000"})
    assert jumbo["memory"]["ceiling_bytes"] > usual["memory"]["ceiling_bytes"]


def test_both_outputs_of_a_tap_reach_the_same_workers(quote):
    options = [*quote, "--interface", "a:0,b:0", "--tap", "a,b", "--driver", "i40e"]
    plan = as_json(*options)
    a, b = plan["interfaces"]
    assert a["capture"] == b["capture"] == "bond0"
    assert a["worker_cpus"] == b["worker_cpus"] == list(range(2, 16))
    assert values(plan, "rss", "a") == values(plan, "rss", "b")
    assert "copy-mode" not in json.dumps(plan["steps"])
    assert any("'ip link set b master bond0'" in note for note in plan["notes"])
    assert "need_port bond0" in suritune(*options, "--format", "script").stdout


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--inline a:0", "takes two interfaces"),
        ("--inline a:0,b:0 --tap b,c", "b is named twice"),
        ("--inline a:0,b:0 --interface c:1", "also capture c passively"),
        ("--interface a:0 --mtu 20", "--mtu takes"),
        ("--interface a:0 --driver a/b", "--driver takes"),
    ],
)
def test_bad_options_are_refused(quote, options, cause):
    assert_refused(suritune(*quote, *options.split()), cause)


@pytest.mark.parametrize("options", [["--driver", "ice"], ["--mtu", "9000"]])
def test_what_was_read_from_a_card_is_not_overruled(options):
    assert_refused(suritune("plan", "--from", STOCK, *options), "not installed yet")
