"""`suritune report --expect`."""

import json

import pytest
from product import PROJECT, as_json, assert_refused, run, suritune

INI = """\
; the sensors
lone.example.org:2222
[paris]
ids[08:10].paris.example.org  # a rack
tap-[a:c] ansible_user=root note="a b"
[rome]
r[1:5:2]-[0:1]
nick ansible_host=192.0.2.7
[rome:vars]
port=eth1
[sensors:children]
paris
rome
[web]
www
"""
SENSORS = {f"ids{number}.paris.example.org" for number in ("08", "09", "10")}
SENSORS |= {"tap-a", "tap-b", "tap-c", "r1-0", "r1-1", "r3-0", "r3-1", "r5-0", "r5-1", "nick"}


@pytest.fixture
def expect(fleet):
    return lambda inventory, *options: as_json("report", fleet, "--expect", "-", *options, input=inventory)


def test_ini_with_ranges_and_groups(save, expect):
    save("other")
    report = expect(INI)
    assert set(report["missing"]) == SENSORS | {"lone.example.org", "www"}
    assert report["failed"] and report["sensors"][0]["expected"] is False
    assert set(expect(INI, "--group", "sensors")["missing"]) == SENSORS


@pytest.mark.integration
def test_ansible_reads_that_inventory_alike(save, expect, tmp_path):
    save("other")
    (tmp_path / "hosts.ini").write_text(INI)
    listing = run(
        PROJECT / ".venv/bin/ansible-inventory", "-i", tmp_path / "hosts.ini", "--list", input=""
    ).stdout
    assert expect(listing)["missing"] == expect(INI)["missing"]
    assert set(expect(listing, "--group", "sensors")["missing"]) == SENSORS


@pytest.mark.parametrize(
    "inventory",
    [
        "\ufeffA \r\n\r\nroot@b\r\n",
        "me@desk:~$ ansible all --list-hosts\n  hosts (2):\n    a\n    b\nme@desk:~$ \n",
        '$ ansible-inventory --list\n{\n  "all": {"children": ["g"]},\n  "g": {"hosts": ["a", "b"]}\n}\n',
    ],
)
def test_lists_as_people_save_them(save, expect, inventory):
    save("a")
    assert expect(inventory)["missing"] == ["b"]


def test_short_and_full_names_addresses_and_file_names_meet(save, expect):
    save("short"), save("full.example.org"), save("real.example.org")
    save("debian", file="192.0.2.1.json"), save("debian", file="192.0.2.2/audit.json")
    save("twin", file="twin.rome.example.json"), save("short.example.org", age=70)
    hosts = ["192.0.2.1", "192.0.2.2", "full", "nick", "short.example.org", "twin.rome.example"]
    variables = {"nick": {"ansible_host": "real.example.org"}}
    report = expect(
        json.dumps({"g": {"hosts": [*hosts, "twin.paris.example"]}, "_meta": {"hostvars": variables}})
    )
    assert [sensor["name"] for sensor in report["sensors"]] == hosts
    assert report["missing"] == ["twin.paris.example"]
    assert not any(sensor["stale"] for sensor in report["sensors"])


def test_no_sensor_stands_in_for_another(save, expect):
    save("twin"), save("a.rome.example"), save("192"), save("b", file="c.json"), save("x", file="d/x.json")
    save("e.rome.example"), save("e.oslo.example", {"nic.pause": "fail"}, age=5)
    absent = ["192.0.2.1", "a.paris.example", "c", "d", "twin.paris.example", "twin.rome.example"]
    report = expect("\n".join([*absent, "b", "e"]))
    assert report["missing"] == absent
    assert [sensor["name"] for sensor in report["sensors"] if sensor["failed"]] == ["e.oslo.example"]


@pytest.mark.parametrize(
    ("inventory", "cause"),
    [
        ("# none\n", "names no host"),
        ("all:\n  hosts:\n    a:\n", "line 1 is YAML"),
        ("a\nb c\n", "line 2 is not one host"),
        ("a[9:1]\n", "line 1 is not one host"),
        ("a[0:99999999999]\n", "at most 100000"),
        ("a[0:999][0:999][0:999]\n", "at most 100000"),
        ('{\n  "g": {"hosts": ["a",', "truncated"),
        ('{"format": 1}', "no inventory"),
    ],
)
def test_a_bad_inventory_is_refused(fleet, inventory, cause):
    assert_refused(suritune("report", fleet, "--expect", "-", input=inventory), cause)


def test_an_unknown_group_is_refused(fleet):
    assert_refused(
        suritune("report", fleet, "--expect", "-", "--group", "oslo", input=INI), "no group 'oslo'"
    )
