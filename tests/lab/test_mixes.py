"""The real workload's generator, judged by scapy and by a real Suricata."""

import json
import shutil
import sys
from pathlib import Path

import pytest
from measure.alerts import flow_of
from product import PROJECT, run
from scapy.layers.inet import IP, UDP
from scapy.layers.l2 import Ether
from scapy.utils import RawPcapReader, wrpcap
from workload.attacks import ATTACKS
from workload.mixes import MIXES, write_mix
from workload.sources import DEFAULT_FOLDER, PROFILE, SourceError, read_sources

STOCK_YAML = Path("/etc/suricata/suricata.yaml")
needs_suricata = pytest.mark.skipif(
    not (shutil.which("suricata") and STOCK_YAML.exists()), reason="Suricata's package is not installed"
)


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    folder, empty = tmp_path_factory.mktemp("mixes"), tmp_path_factory.mktemp("empty")
    done = run(
        sys.executable, PROJECT / "lab/mixes.py", "--out", folder, "--sources", empty, "--packets", "20000"
    )
    assert done.returncode == 0
    assert done.stderr.count("own small set") == 2
    return folder


def inspect(pcap, rules, logs, *options):
    places = ["-r", pcap, "-S", rules, "-l", logs, "--set", "unix-command.enabled=no"]
    done = run("suricata", "-c", STOCK_YAML, "--runmode", "single", "-k", "all", *places, *options)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in (logs / "eve.json").read_text().splitlines()]


def missed(answer, events):
    found = {(each["alert"]["signature_id"], flow_of(each)) for each in events if "alert" in each}
    return [each for each in answer["planted"] if (each["sid"], flow_of(each["flow"])) not in found]


@needs_suricata
@pytest.mark.parametrize("mix", MIXES)
def test_stock_suricata_finds_every_planted_attack_and_no_bad_checksum(small, mix, tmp_path):
    answer = json.loads((small / f"{mix}.json").read_text())
    events = inspect(small / f"{mix}.pcap", small / "small.rules", tmp_path)
    assert {each["attack"] for each in answer["planted"]} == {attack.name for attack in ATTACKS}
    assert missed(answer, events) == []
    assert events[-1]["stats"]["tcp"]["invalid_checksum"] == 0
    assert events[-1]["stats"]["decoder"]["pkts"] == answer["packets"]
    named = {flow_of(each) for each in events if "sni" in each.get("tls", each.get("quic", {}))}
    assert {flow_of(each) for each in answer["long_encrypted_flows"]} <= named


@needs_suricata
def test_bypass_at_the_stream_depth_loses_the_late_attacks_alone(small, tmp_path):
    answer = json.loads((small / "sfr.json").read_text())
    events = inspect(small / "sfr.pcap", small / "small.rules", tmp_path, "--set", "stream.bypass=yes")
    assert missed(answer, events) == [each for each in answer["planted"] if each["late"]] != []


def test_long_flows_have_most_bytes_and_frames_are_in_order_within_the_mtu(small):
    answer = json.loads((small / "encrypted.json").read_text())
    frames = list(RawPcapReader(str(small / "encrypted.pcap")))
    share = sum(each["bytes"] for each in answer["long_encrypted_flows"]) / sum(
        len(data) for data, _ in frames
    )
    assert share == pytest.approx(0.85, abs=0.01)
    assert max(len(data) for data, _ in frames) == 1514
    times = [(meta.sec, meta.usec) for _, meta in frames]
    assert times == sorted(times)
    assert all(each["src_ip"].startswith("10.") for each in answer["long_encrypted_flows"])


def test_a_seed_decides_the_bytes(small, tmp_path):
    sources = read_sources(tmp_path)
    for seed, same in ((1, True), (2, False)):
        write_mix("sfr", sources, tmp_path, 20000, seed)
        assert ((tmp_path / "sfr.pcap").read_bytes() == (small / "sfr.pcap").read_bytes()) == same


def test_a_users_templates_are_drawn_by_their_rates_and_only_their_rules_are_owed(tmp_path):
    for port in (7001, 7002):
        question = Ether(src="02:00:00:00:00:01", dst="02:00:00:00:00:02") / IP(src="1.1.1.1", dst="2.2.2.2")
        wrpcap(
            str(tmp_path / f"{port}.pcap"), [Ether(bytes(question / UDP(dport=port) / (b"x" * 40)) + b"tail")]
        )
    listed = [{"name": "avl/7001.pcap", "cps": 3}, {"name": "avl/7002.pcap", "cps": 1}]
    (tmp_path / PROFILE).write_text(json.dumps([{"cap_info": listed}]))
    rule = "alert ip any any -> any any (sid:{};)\n"
    (tmp_path / "suricata.rules").write_text(rule.format(2014169) + "# " + rule.format(2060836))
    answer = write_mix("sfr", read_sources(tmp_path), tmp_path, 7000, 1)
    assert {each["sid"] for each in answer["planted"]} == {2014169}
    frames = [data for data, _ in RawPcapReader(str(tmp_path / "sfr.pcap"))]
    often, seldom = (
        [data for data in frames if data[36:38] == port.to_bytes(2, "big")] for port in (7001, 7002)
    )
    assert len(often) / len(seldom) == pytest.approx(3, abs=0.01)
    assert {len(data) for data in often} == {82}


@pytest.mark.parametrize(
    ("profile", "cause"),
    [("- {}", "not a TRex profile"), ("- cap_info: [{name: a.pcap, cps: 1}]", "a.pcap")],
)
def test_a_faulty_template_is_named(tmp_path, profile, cause):
    (tmp_path / PROFILE).write_text(profile)
    (tmp_path / "a.pcap").write_text("not a capture")
    with pytest.raises(SourceError, match=cause):
        read_sources(tmp_path)


@needs_suricata
@pytest.mark.skipif(not DEFAULT_FOLDER.is_dir(), reason="the ET Open rules and SFR templates are not here")
def test_the_planted_attacks_set_off_their_et_open_rules_among_sfr_flows(tmp_path):
    sources = read_sources(DEFAULT_FOLDER)
    answer = write_mix("sfr", sources, tmp_path, 10000, 1)
    assert (answer["templates"], len({each["sid"] for each in answer["planted"]})) == ("sfr", len(ATTACKS))
    marks = {f"sid:{attack.et_open_sid};" for attack in ATTACKS}
    rules = [rule for rule in sources.rules.splitlines() if not marks.isdisjoint(rule.split())]
    (tmp_path / "few.rules").write_text("\n".join(rules))
    assert missed(answer, inspect(tmp_path / "sfr.pcap", tmp_path / "few.rules", tmp_path)) == []
