"""docs/json.rst names exactly the fields that the commands print."""

import re

import pytest
from model.network_port import RANDOM_KEY
from model.sensor import Sensor
from product import PROJECT, as_json

TERM = re.compile(r"( *)(``[\w\[\]]+``(?:, ``[\w\[\]]+``)*)")
VARYING = "KEY"


def documented_fields():
    """By command, the paths of its nested definition lists, such as ("results[]", "id")."""
    lines = (PROJECT / "docs" / "json.rst").read_text().splitlines()
    commands = {}
    for line, below in zip(lines, lines[1:], strict=False):
        if set(below) == {"-"}:
            fields = commands[line] = set()
            parents = {0: [()]}
        elif (term := TERM.fullmatch(line)) and below.startswith(term[1] + " "):
            depth, names = len(term[1]), re.findall(r"[\w\[\]]+", term[2])
            parents[depth + 3] = [(*parent, name) for parent in parents[depth] for name in names]
            fields.update(parents[depth + 3])
    return commands


DOCUMENTED = documented_fields()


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


@pytest.fixture(scope="module")
def arguments(tmp_path_factory):
    """For each command, a run in which no array is empty and no optional field is absent."""
    folder = tmp_path_factory.mktemp("sensors")
    sound = Sensor.tuned().write(folder / "sound")
    (sound / "proc" / "cmdline").unlink()
    sensor = Sensor.tuned()
    sensor.port.key = RANDOM_KEY
    sensor.port.pause_tx = True
    sensor.engine.instances[0].config["runmode"] = "autofp"
    vars(sensor.traffic).update(loss=0.2, busy=89, counters={"tcp.reassembly_gap": 9000})
    faulty = sensor.write(folder / "faulty")
    return {
        "check": ["--from", faulty],
        "plan": ["--from", faulty, "--rate", "10G"],
        "drops": ["--from", faulty],
        "compare": [sound, faulty],
        "memory": ["--from", faulty],
    }


@pytest.mark.parametrize("command", DOCUMENTED)
def test_the_page_and_the_output_name_the_same_fields(command, arguments):
    documented = DOCUMENTED[command]
    printed = set(printed_fields(as_json(command, *arguments[command]), documented))
    assert sorted(printed - documented) == [], "printed, and missing from docs/json.rst"
    assert sorted(documented - printed) == [], "in docs/json.rst, and not printed"


def test_every_command_that_prints_json_is_on_the_page():
    commands = (PROJECT / "scripts" / "commands").glob("*.sh")
    offering = {file.stem for file in commands if re.search(r"^# +--format F .*json", file.read_text(), re.M)}
    assert offering == set(DOCUMENTED)
