"""Settings with a surprising effect: what a real Suricata does with each, and what suritune says."""

import re

import pytest
from flows.conversations import tcp_exchange
from flows.wire import Endpoint, addressed, framed
from live.awkward import OVER_A_SLOT, add_jumbo_port
from live.harness import configuration, suricata_version, wait_for
from model.offline import MachineWithOfflineCpus
from model.sensor import Sensor
from product import as_json, suritune, worst
from scapy.layers.l2 import Ether
from scapy.utils import wrpcap


def is_7():
    return suricata_version().startswith("7.")


def judged(bench, identifier):
    return worst(bench.audit("--only", identifier, "--window", "1"), identifier)


def mend(bench, suricata, identifier):
    """Restarts it with the plan's file for that finding, and with no alerts."""
    plan = bench.suritune("plan", "--only", identifier, "--window", "1", "--format", "yaml")
    assert (plan.returncode, plan.stderr) == (0, "")
    (suricata.folder / "mended.yaml").write_text(plan.stdout)
    suricata.stop()
    (suricata.folder / "eve.json").unlink()
    suricata.arguments += ["--include", suricata.folder / "mended.yaml"]
    suricata.start()


def counted(suricata, name):
    value = suricata.counters()
    for part in name.split("."):
        value = value.get(part, {})
    return value or 0


def test_kernel_defrag_on_v2_cuts_datagrams_and_the_plan_mends_it(bench, awkward):
    add_jumbo_port(bench, "cap0")
    suricata = bench.start(configuration(["cap0"], {"af-packet.0.tpacket-v3": False}))
    awkward.play(bench, ["cap0"])
    awkward.assert_found(suricata, but=OVER_A_SLOT)
    # Both datagrams of the first case, and the answer of the second.
    wait_for(lambda: counted(suricata, "decoder.event.afpacket.trunc_pkt") == 15, "the cut datagrams")
    assert awkward.missed(suricata) == dict.fromkeys(OVER_A_SLOT, 5)
    result = judged(bench, "suricata.defrag")
    assert (result["verdict"], "at 9216 bytes" in result["found"]) == ("fail", True), result

    mend(bench, suricata, "suricata.defrag")
    awkward.play(bench, ["cap0"])
    awkward.assert_found(suricata)
    assert judged(bench, "suricata.defrag")["verdict"] not in ("fail", "warn")


def test_a_full_fragment_pool_is_seen(bench, awkward):
    add_jumbo_port(bench, "cap0")
    suricata = bench.start(configuration(["cap0"], {"af-packet.0.threads": 1, "defrag.max-frags": 4}))
    wait_for(suricata.counters, "the first statistics")
    with bench.replaying(awkward.pcap, "cap0", pps=300):
        result = worst(bench.audit("--only", "suricata.defrag", "--window", "3"), "suricata.defrag")
    assert (result["verdict"], "over the defrag.max-frags" in result["found"]) == ("warn", True), result
    assert "under defrag, set 'max-frags: 8" in result["fix"]


def start_pair(bench, mode, passive=()):
    ports = ["cap0", "cap1", *passive]
    for port in ports:
        add_jumbo_port(bench, port)
    config = configuration(ports)
    for entry, peer in zip(config["af-packet"], ("cap1", "cap0"), strict=False):
        entry |= {"copy-mode": mode, "copy-iface": peer, "tpacket-v3": False, "defrag": False}
    return bench.start(config)


def assert_flows_are_split_until_mended(bench, suricata, awkward):
    awkward.play(bench, ["cap0", "cap1"])
    # Each frame was inspected before it was sent on, and an alert is written at once.
    assert awkward.missed(suricata) == dict.fromkeys(awkward.cases, 5)
    result = judged(bench, "suricata.inline")
    assert (result["verdict"], "separate flows" in result["found"]) == ("fail", True), result
    mend(bench, suricata, "suricata.inline")
    awkward.play(bench, ["cap0", "cap1"])
    awkward.assert_found(suricata)


def test_a_pair_in_tap_mode_tracks_no_flow(bench, awkward):
    suricata = start_pair(bench, "tap")
    assert_flows_are_split_until_mended(bench, suricata, awkward)
    assert judged(bench, "suricata.inline")["verdict"] == "pass"


def test_a_passive_port_beside_an_ips_pair(bench, awkward):
    suricata = start_pair(bench, "ips", passive=["cap2"])
    if is_7():
        awkward.play(bench, ["cap0", "cap1"])
        awkward.assert_found(suricata)
        assert judged(bench, "suricata.inline")["verdict"] == "warn"
    else:
        assert_flows_are_split_until_mended(bench, suricata, awkward)
        assert "IPS mode off" in judged(bench, "suricata.inline")["found"]


def write_ssh(pcap):
    new_keys = b"\0\0\0\x0c\x0a\x15" + bytes(10)
    ignored = new_keys.replace(b"\x15", b"\x02")
    greeting = b"SSH-2.0-planted\r\n" + new_keys
    client, server = Endpoint(bytes([198, 18, 0, 1]), 40000), Endpoint(bytes([198, 19, 0, 1]), 22)
    frames = []
    for model in tcp_exchange(False, greeting, greeting + ignored * 2000, 1500):
        ends = (client, server) if model.to_server else (server, client)
        frames.append(Ether(framed(addressed(model.data, *ends), model.to_server, 0)))
    wrpcap(str(pcap), frames)
    return len(frames)


def test_stream_bypass_without_a_depth_skips_ssh_on_7_alone(bench, tmp_path):
    packets = write_ssh(tmp_path / "ssh.pcap")
    bench.add_port("cap0")
    changes = {"stream.bypass": True, "stream.reassembly.depth": 0, "app-layer.protocols.ssh.enabled": True}
    suricata = bench.start(configuration(["cap0"], changes))
    bench.replay(tmp_path / "ssh.pcap", "cap0", pps=500)
    wait_for(lambda: counted(suricata, "decoder.pkts") == packets, "the packets")
    assert counted(suricata, "app_layer.flow.ssh") == 1
    assert (counted(suricata, "flow_bypassed.local_pkts") > 0) == is_7()
    result = judged(bench, "suricata.bypass")
    assert (result["verdict"], "SSH" in result["found"]) == (("pass", True) if is_7() else ("warn", False))


@pytest.mark.parametrize("offline", [[2, 3, 4], [1, 2, 3, 4, 5, *range(12, 18)]])
def test_with_cpus_offline_suricata_picks_the_planned_ones(bench, tmp_path, offline):
    """The host may lack these CPUs, so the test goes by the numbers that Suricata logs."""
    sensor = Sensor.tuned("basic")
    sensor.machine = MachineWithOfflineCpus(offline=offline)
    sensor.suricata.version = suricata_version()
    arguments = ["plan", "--from", sensor.write(tmp_path), "--profile", "symmetric-rss"]
    arguments += ["--only", "suricata.affinity"]
    (tmp_path / "suritune.yaml").write_text(suritune(*arguments, "--format", "yaml").stdout)
    bench.add_port("eth1")
    bench.show_online_cpus(sensor.machine.cpus)
    config = configuration(["eth1"], {"logging.default-log-level": "perf"})
    suricata = bench.start(config, ["--af-packet", "--include", tmp_path / "suritune.yaml"])
    console = (suricata.folder / "console").read_text()
    picked = re.findall(r'thread "W#\d+-eth1" to cpu/core (\d+)', console)
    assert sorted(map(int, picked)) == as_json(*arguments)["interfaces"][0]["worker_cpus"]
    assert not re.search("upper bound|cpu_set does not contain", console)
