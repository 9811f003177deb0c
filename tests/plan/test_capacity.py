"""With a peak rate, a plan says what that needs and whether the machine has it."""

import pytest
import tuned
from product import PROJECT, as_json, run, suritune

PAPER = PROJECT / "examples/red-piranha/machine.xml"


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    """The start of a command for a machine with 8 cores for workers, no SMT, and 16 GiB."""
    file = tmp_path_factory.mktemp("small") / "small.xml"
    run("lstopo-no-graphics", "--input", "pack:1 [numa(memory=16GiB)] core:9 pu:1", file)
    return ["plan", "--from", file, "--interface", "a:0", "--profile", "symmetric-rss", "--only", "nic.link"]


# tune's worker inspects 1 Gbit/s. It gains a quarter, and live capture costs a quarter.
@pytest.mark.parametrize(
    ("options", "least", "most", "cpus", "memory"),
    [
        ("--rate 5G", 5, 8, "enough", "enough"),
        ("--rate 8G", 8, 12, "doubtful", "enough"),
        ("--rate 40G", 40, 58, "short", "short"),
        ("--rate 8G --with bypass-encrypted,no-flow-log", 5, 8, "enough", "enough"),
    ],
)
def test_a_result_of_tune_gives_the_workers(small, tmp_path, options, least, most, cpus, memory):
    file = tuned.save(tmp_path, tuned.result("tcmalloc"))
    sizing = as_json(*small, "--tuned", file, *options.split())["sizing"]
    found = [sizing[name] for name in ("basis", "workers_least", "workers_most", "workers", "cpus", "memory")]
    assert found == ["tune", least, most, 8, cpus, memory]


def test_a_result_that_was_not_judged_is_not_sized_from(small, tmp_path):
    file = tuned.save(tmp_path, tuned.result() | {"judged": False})
    text = " ".join(suritune(*small, "--tuned", file, "--rate", "40G").stdout.split())
    assert "This plan has 8 on 8 cores, which is too few." in text
    assert "This machine has 16 GiB, which is too little." in text
    assert "On other sensors" in text


def test_the_fastest_published_sensor_is_at_the_low_end_of_its_own_range():
    options = ["--interface", "a:0,b:1", "--rate", "30G", "--only", "nic.link", "--suricata-version", "8"]
    sizing = as_json("plan", "--from", PAPER, *options)["sizing"]
    assert (sizing["basis"], sizing["rate"], sizing["cpus"]) == ("published", 60 * 10**9, "doubtful")
    assert (
        (sizing["cores_least"], sizing["workers_least"]) == (sizing["cores"], sizing["workers"]) == (34, 68)
    )
    assert sizing["cores_most"] > 2 * 34


def test_the_memory_that_is_needed_does_not_depend_on_the_memory_that_there_is(small):
    tight, ample = (as_json(*small, "--rate", "10G", "--memory", size)["sizing"] for size in ("4G", "256G"))
    assert tight["memory_bytes"] == ample["memory_bytes"]
    assert (tight["memory"], ample["memory"]) == ("short", "enough")
