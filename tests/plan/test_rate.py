"""A running sensor that is quiet while it is planned still gets rings for its peak."""

import pytest
from product import PROJECT, as_json, run

STOCK = PROJECT / "examples/lab-sensor.tar.gz"


def ring_sizes(snapshot, *options):
    plan = as_json("plan", "--from", snapshot, "--profile", "single-queue", *options)
    return [int(step["values"]["ring-size"]) for step in plan["steps"] if "ring-size" in step["values"]]


def test_rings_grow_with_the_rate():
    (slow,), (fast,) = ring_sizes(STOCK, "--rate", "1G"), ring_sizes(STOCK, "--rate", "4G")
    assert slow < fast


@pytest.mark.parametrize("options", [["--rate", "1G"], []])
def test_a_new_layout_gets_its_rings_though_no_traffic_was_seen(tmp_path, options):
    run("tar", "-C", tmp_path, "-xf", STOCK, "--exclude=before")
    assert as_json("check", "--from", tmp_path)["packets_per_second"] is None
    assert ring_sizes(tmp_path, *options) == ring_sizes(STOCK, "--rate", "1G")


def test_the_peak_of_the_site_file_gives_the_same_steps_as_the_options(tmp_path):
    site = tmp_path / "site.conf"
    site.write_text("format = 1\nrate = 4G\nflows = 900000\n")
    site.chmod(0o644)
    quiet, by_site, by_options = (
        as_json("plan", "--from", STOCK, *options)["steps"]
        for options in ([], ["--site", site], ["--rate", "4G", "--flows", "900000"])
    )
    assert quiet != by_site == by_options
