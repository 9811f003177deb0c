"""docs/json.rst names exactly the fields that the commands print."""

import json
import re

from model.methods import use_dpdk
from model.network_port import RANDOM_KEY
from model.sensor import Sensor
from product import PROJECT, as_json, suritune

TERM = re.compile(r"( *)(``[\w\[\]]+``(?:, ``[\w\[\]]+``)*)")
VARYING = "KEY"
SITE = """format = 1
gap-limit = 2%
waive nic.pause: in force
waive nic.mtu until 2020-01-01: expired
[host *, no-such-host]
waive bios: a whole chapter
"""


def documented_fields():
    """The paths of the nested definition lists, such as ("check", "results[]", "id")."""
    lines = (PROJECT / "docs" / "json.rst").read_text().splitlines()
    fields = set()
    for line, below in zip(lines, lines[1:], strict=False):
        if set(below) == {"-"}:
            fields.add((line,))
            parents = {0: [(line,)]}
        elif (term := TERM.fullmatch(line)) and below.startswith(term[1] + " "):
            depth, names = len(term[1]), re.findall(r"[\w\[\]]+", term[2])
            parents[depth + 3] = [(*parent, name) for parent in parents[depth] for name in names]
            fields.update(parents[depth + 3])
    return fields


def printed_fields(value, documented, path=()):
    if isinstance(value, list):
        for element in value:
            yield from printed_fields(element, documented, path)
    elif isinstance(value, dict):
        for key, inner in value.items():
            name = VARYING if (*path, VARYING) in documented else key
            field = (*path, name + "[]" * isinstance(inner, list))
            yield field
            yield from printed_fields(inner, documented, field)


def fleet_report(audit, folder):
    """Three sensors, of which one stands out, and a file that is no result."""
    folder.mkdir()
    for host, profile in (("a", "basic"), ("b", "basic"), ("c", "per-cpu")):
        (folder / f"{host}.json").write_text(json.dumps(audit | {"host": host, "profile": profile}))
    (folder / "empty.json").touch()
    return json.loads(suritune("report", folder, "--format", "json").stdout)


def outputs(folder):
    """On sensors so faulty that no array of objects is empty, and no optional field is absent."""
    site = folder / "site.conf"
    site.write_text(SITE)
    site.chmod(0o644)
    sensor = Sensor.tuned()
    vars(sensor.traffic).update(loss=0.2, busy=89, counters={"tcp.reassembly_gap": 9000})
    sensor.traffic.counters |= {"ips.blocked": 900, "ips.drop_reason.rules": 900}
    before = sensor.write(folder)
    (before / "proc" / "cmdline").unlink()
    sensor.port.key = RANDOM_KEY
    sensor.port.pause_tx = True
    sensor.engine.instances[0].config["runmode"] = "autofp"
    sensor.suricata.process |= {"live_memcaps": "stream.memcap=48gb", "socket": "/run/a.socket"}
    after = sensor.write(folder)
    with_dpdk = Sensor.tuned()
    use_dpdk(with_dpdk)
    memory = as_json("memory", "--from", after)
    memory["instances"] += as_json("memory", "--from", with_dpdk.write(folder))["instances"]
    audit = as_json("check", "--from", after, "--site", site, "--suricata-version", "8")
    return {
        "check": audit,
        "plan": as_json("plan", "--from", after, "--site", site, "--rate", "10G"),
        "drops": as_json("drops", "--from", after),
        "diagnose": as_json("diagnose", after),
        "compare": as_json("compare", before, after),
        "memory": memory,
        "tune": as_json("tune", "--from", PROJECT / "tests/frozen/tune-1.json"),
        "report": fleet_report(audit, folder / "results"),
    }


def test_the_page_and_the_output_name_the_same_fields(tmp_path):
    documented = documented_fields()
    printed = set(printed_fields(outputs(tmp_path), documented))
    assert sorted(printed - documented) == [], "printed, and missing from docs/json.rst"
    assert sorted(documented - printed) == [], "in docs/json.rst, and not printed"


def test_every_command_that_prints_json_is_on_the_page():
    commands = (PROJECT / "scripts" / "commands").glob("*.sh")
    offering = {file.stem for file in commands if re.search(r"^# +--format F .*json", file.read_text(), re.M)}
    assert offering == {field[0] for field in documented_fields()}
