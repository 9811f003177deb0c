"""What is read from `suricata --dump-config`."""

import json

import pytest
from product import PROJECT, run

PROGRAM = """include "parse/dump"; include "parse/output-keys";
dumped_values as $values | {"outputs.eve-log.types.dns.enabled": "no"} | with_positions($values)"""


@pytest.mark.parametrize("item", ["dns", "dns:", "dns: {version: 2}"])
def test_a_type_of_eve_is_found_however_it_is_listed(tmp_path, item):
    config = tmp_path / "suricata.yaml"
    lines = [
        "outputs:",
        "- eve-log:",
        "    enabled: yes",
        "    types:",
        "    - alert",
        f"    - {item}",
        "    - flow",
    ]
    config.write_text("%YAML 1.1\n---\n" + "\n".join(lines) + "\n")
    dump = run("suricata", "--dump-config", "-c", config).stdout
    found = run("jq", "-L", PROJECT / "scripts", "-Rs", PROGRAM, input=dump).stdout
    assert json.loads(found) == {"outputs.0.eve-log.types.1.dns.enabled": "no"}
