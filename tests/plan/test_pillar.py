"""A plan as Security Onion's pillar, whose af-packet is one entry and whose CPU sets are a map."""

import yaml
from product import PROJECT, suritune

PLAN = (
    "plan",
    "--from",
    PROJECT / "examples/lab-sensor.tar.gz",
    "--rate",
    "5G",
    "--profile",
    "symmetric-rss",
)


def test_the_pillar_has_the_values_of_the_include_file_in_security_onions_form():
    pillar = yaml.safe_load(suritune(*PLAN, "--format", "pillar").stdout)["suricata"]["config"]
    include = yaml.load(suritune(*PLAN, "--format", "yaml").stdout, yaml.BaseLoader)
    entry = pillar["af-packet"]
    assert entry["cluster-type"] == "cluster_qm"
    assert {key: str(value) for key, value in entry.items()}.items() <= include["af-packet"][0].items()
    # A bare yes would reach Suricata as True.
    assert pillar["threading"]["set-cpu-affinity"] == "yes"
    for name, cpus in pillar["threading"]["cpu-affinity"].items():
        assert cpus["cpu"] == include["threading"]["cpu-affinity"][name]["cpu"]
    assert pillar["stream"]["reassembly"]["memcap"] == include["stream.reassembly.memcap"]
