"""One site file on sensors that differ: patterns, sections for hosts, and ports that a sensor lacks."""

import re
import shutil
from pathlib import Path

from apply.fake_root import FakeRoot
from model.sensor import Sensor
from product import PROJECT, as_json, assert_refused, shell, suritune

FROZEN = (Path(__file__).parent / "frozen" / "site-1-fleet.conf").read_text()
READ_AS = """import audit/site
for HOSTNAME in "${@:2}"; do
  (OPTION[site]=$1 && read_site '' && print_site | tail -n +2 && printf '%s\\n' "${SITE_DOUBTS[@]}") 2>&1
  printf '\\0'
done"""


def read_as(path, *hosts):
    return shell(READ_AS, path, *hosts).split("\0")[:-1]


def settings(records):
    return dict(re.findall(r"site-setting\x1f(.*?)\x1f(.*)", records))


def renamed(snapshot, folder, host):
    copy = shutil.copytree(snapshot, folder / host, symlinks=True)
    (copy / "manifest").write_text(re.sub(r"host=.*", f"host={host}", (copy / "manifest").read_text()))
    return copy


def verdicts(audit):
    return {(each["id"], each["subject"]): each["verdict"] for each in audit["results"]}


def test_each_host_gets_the_top_of_the_file_and_then_its_sections(site):
    path = site()
    path.write_text(FROZEN)
    other, branch, both, short = read_as(path, "ids5", "Branch-7.example.org", "ids2.example.org", "ids2")
    assert settings(other) == {
        "sections": "none for ids5",
        "ports": "ens* eth1",
        "reserve": "2",
        "rate": "2 Gbit/s",
    }
    assert settings(branch) == {"sections": "[host branch-*]", "ports": "ens* eth1", "rate": "200 Mbit/s"}
    assert settings(both) == {
        "sections": "[host ids[1-4]] [host ids2.example.org]",
        "ports": "eth1",
        "rate": "200 Mbit/s",
        "flows": "5000",
    }
    assert ("waiver\x1fbios.smt" in branch, "waiver\x1fbios.smt" in other) == (True, False)
    assert "flows" not in settings(short)
    assert "ids2.example.org (line 13) was not used, because this sensor's host name is only ids2" in short


def test_sections_as_people_type_them(site):
    headings = ["[Host: IDS1]", "[ hosts a,b , ids1 ]", '[host "ids1"]', "[host = ids1.]", "[host\tid?1] # x"]
    for heading in headings:
        assert settings(read_as(site(heading, "flows 7"), "ids1")[0])["flows"] == "7", heading


def test_a_mistake_in_another_hosts_section_is_refused_here(site):
    assert (
        "line 3: unknown recommendation 'nic.puase'"
        in read_as(site("[host b]", "waive nic.puase: x"), "a")[0]
    )


def test_a_snapshot_takes_its_own_hosts_sections(pausing, site, tmp_path):
    path = site()
    path.write_text(FROZEN)
    check = ("check", "--site", path, "--only", "nic.pause", "--from")
    general = as_json(*check, renamed(pausing, tmp_path, "ids9"))
    assert verdicts(general) == {("nic.pause", "eth1"): "waived"}
    assert [each["name"] for each in general["site_names"] if each["matches"]] == ["eth1"]
    # Its own waiver has expired, and the general one does not take over.
    own = as_json(*check, renamed(pausing, tmp_path, "ids2.example.org"))
    assert verdicts(own) == {("nic.pause", "eth1"): "fail"}
    assert [(each["line"], each["state"]) for each in own["waivers"]] == [(16, "expired")]


def test_patterns_waive_what_they_match_and_the_narrowest_is_shown(tmp_path, site):
    sensor = Sensor.tuned()
    sensor.port.pause_tx = True
    sensor.network.add_port("ens1.5")
    sensor.network.add_port("ens105")
    path = site(
        "ports = eth1 ens1.5 ens105",
        "waive nic on ens?.5: wide",
        "waive nic.p* on ens1.*: narrow",
        "waive bios until 2020-01-01: over",
        "waive hardware.*: never judged",
    )
    check = ("check", "--from", sensor.write(tmp_path), "--site", path, "--only", "nic.pause,bios.smt")
    audit = as_json(*check)
    reasons = {each["subject"]: each.get("waiver", {}).get("reason") for each in audit["results"]}
    assert reasons == {"machine": None, "eth1": None, "ens1.5": "narrow", "ens105": None}
    # The wide one might be used by an id that --only left out.
    assert [(each["id"], each["state"]) for each in audit["waivers"]] == [
        ("nic.p*", "used"),
        ("bios", "expired"),
    ]
    assert "bios.smt" in audit["waivers"][1]["ids"]
    assert suritune(*check).stdout.count("expired on 2020-01-01") == 1


def test_a_plan_leaves_alone_what_a_pattern_waives(pausing, site):
    plan = as_json("plan", "--from", pausing, "--site", site("waive nic.* on e*: x"), "--only", "nic.pause")
    assert plan["steps"] == []
    assert [(each["id"], each["waiver"]["id"]) for each in plan["held_back"]] == [("nic.pause", "nic.pause")]


def test_a_pattern_of_ports_never_takes_one_that_suricata_does_not_read(tmp_path, site):
    sensor = Sensor.tuned()
    sensor.network.add_port("eth0")
    audit = as_json(
        "check", "--from", sensor.write(tmp_path), "--site", site("ports eth*"), "--only", "nic.mtu"
    )
    assert ([port["name"] for port in audit["ports"]], audit["notes"]) == (["eth1"], [])


def test_a_port_that_the_sensor_lacks_is_named_and_stops_nothing(pausing, site):
    given = ("--from", pausing, "--site", site("ports = ens1f0, eth1, eno*"))
    for answer in (
        as_json("check", *given, "--only", "nic.pause"),
        as_json("plan", *given, "--only", "nic.pause"),
    ):
        assert "matches ens1f0 and eno* in the site file's 'ports' setting (line 2)" in " ".join(
            answer["notes"]
        )
    assert [step["target"] for step in answer["steps"]] == ["eth1"]
    assert answer["options"]["interface"] == "eth1"
    assert "matches ens1f0" in " ".join(as_json("drops", *given)["notes"])


def test_a_typo_in_the_ports_hides_no_fault_and_changes_no_other_port(pausing, site):
    given = ("--from", pausing, "--site", site("ports = eht1"), "--only", "nic.pause")
    audit = as_json("check", *given)
    assert verdicts(audit) == {("nic.pause", "eth1"): "fail"}
    assert "may be a typo, so the audit also covers eth1" in " ".join(audit["notes"])
    assert_refused(suritune("plan", *given), "line 2: no interface 'eht1'")
    assert_refused(suritune("check", *given, "--interface", "eth9"), "no interface 'eth9'")


def test_a_sensor_collects_without_the_absent_port_and_keeps_no_other_hosts_name(tmp_path):
    root = FakeRoot.build(tmp_path, shutil.copytree(PROJECT / "scripts", tmp_path / "scripts"))
    root.env |= {"SURITUNE_SITE": "", "HOSTNAME": "ids1"}
    lines = ["format 1", "ports ens1f0 eth1", "[host vault, ids*]", "flows 7", "[host vault]", "flows 9"]
    root.write("etc/suritune.conf", "\n".join(lines))
    (root.path / "etc/suritune.conf").chmod(0o644)
    root.succeed("snapshot", "--output", f"{tmp_path}/taken/")
    assert "vault" not in (tmp_path / "taken/etc/suritune.conf").read_text()
    audit = as_json("check", "--only", "nic.pause", "--from", tmp_path / "taken", env={"SURITUNE_SITE": ""})
    assert audit["site_settings"] == {"sections": "[host ids*]", "ports": "ens1f0 eth1", "flows": "7"}
