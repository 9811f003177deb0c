"""Loss past the capture, on a real Suricata. Small limits provoke it, so none depends on speed."""

import json
import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

from live.harness import configuration, wait_for, write_traffic
from live.pairs import PAIR, inline
from product import as_json, worst

ONE_WORKER = {"af-packet.0.ring-size": 20000, "af-packet.0.threads": 1}


def start(bench, changes, ports=("cap0",)):
    for port in ports:
        bench.add_port(port)
    suricata = bench.start(configuration(ports, ONE_WORKER | changes))
    wait_for(suricata.counters, "the first statistics")
    return suricata


def traffic(bench, *options):
    write_traffic(bench.folder / "flows.pcap", *options)
    return bench.folder / "flows.pcap"


def rules(bench, *lines):
    (bench.folder / "own.rules").write_text("\n".join(lines) + "\n")
    return {"rule-files": [str(bench.folder / "own.rules")]}


def counter(suricata, name):
    value = suricata.counters()
    for part in name.split("."):
        value = value.get(part, {})
    return value or 0


def snapshot_under(bench, suricata, pcap, growing, pps=1000):
    """A snapshot from a window in which this counter grew."""
    file = bench.folder / "snapshot.tar.gz"
    with bench.replaying(pcap, "cap0", pps):
        wait_for(lambda: counter(suricata, growing) >= 50, f"{growing} to grow")
        done = bench.suritune("snapshot", "--output", file)
    assert done.returncode == 0, done.stderr
    return file


def verdict(snapshot, identifier):
    return worst(as_json("check", "--from", snapshot, "--only", identifier), identifier)


def cause(report, name):
    return next((each for each in report["causes"] if each["cause"] == name), None)


def stage(report, name):
    return next(each for each in report["funnel"] if each["stage"] == name)


def test_reassembly_at_its_memcap(bench):
    pcap = traffic(bench, "--flows", "100", "--protocols", "http", "--body-bytes", "6000")
    suricata = start(bench, {"stream.reassembly.memcap": "128kb", "stream.reassembly.segment-prealloc": 512})
    snapshot = snapshot_under(bench, suricata, pcap, "tcp.insert_data_normal_fail")
    result = verdict(snapshot, "drops.memcaps")
    assert result["verdict"] == "fail", result
    assert "stream.reassembly.memcap (128kb)" in result["found"] and "TCP packets (" in result["found"]
    for source in (snapshot, suricata.folder / "stats.log", suricata.folder / "eve.json"):
        report = as_json("drops", "--from", source)
        assert report["failed"] and cause(report, "reassembly-memcap"), report["causes"]
        assert "in TCP reassembly" in report["summary"]
        assert stage(report, "reassembly")["percent"] > 10
        assert stage(report, "reassembly")["counter"] == "tcp.insert_data_normal_fail"


def test_a_full_fragment_pool(bench):
    pcap = traffic(bench, "--flows", "100", "--fragments", "1")
    suricata = start(bench, {"defrag.max-frags": 1, "af-packet.0.defrag": False})
    snapshot = snapshot_under(bench, suricata, pcap, "decoder.event.ipv4.frag_ignored")
    result = verdict(snapshot, "drops.memcaps")
    assert (result["verdict"], result["found"].split()[0]) == ("fail", "defrag.max-frags"), result
    report = as_json("drops", "--from", suricata.folder / "stats.log")
    assert report["failed"] and cause(report, "fragment-pool"), report["causes"]


def test_cut_packets_without_decoder_events_are_no_pass(bench):
    pcap = traffic(bench, "--flows", "100", "--protocols", "http", "--body-bytes", "6000")
    small_slots = {"af-packet.0.tpacket-v3": False, "default-packet-size": 200}
    suricata = start(bench, small_slots | {"stats.decoder-events": False})
    snapshot = snapshot_under(bench, suricata, pcap, "decoder.invalid")
    audit = as_json("check", "--from", snapshot, "--only", "drops")
    assert "stats.decoder-events is off" in worst(audit, "drops.truncation")["found"]
    assert [worst(audit, f"drops.{name}")["verdict"] for name in ("truncation", "decoding")] == [
        "unknown",
        "warn",
    ]
    report = as_json("drops", "--from", suricata.folder / "stats.log")
    assert [each["verdict"] for each in report["verdicts"] if each["id"] == "drops.truncation"] == ["unknown"]


def test_more_alerts_on_a_packet_than_it_can_hold(bench, pcap):
    broad = rules(bench, *(f"alert udp any any -> any 53 (dsize:>0; sid:{sid};)" for sid in range(1, 21)))
    suricata = start(bench, broad | {"outputs.0.eve-log.types": ["stats"]})
    wait_for(lambda: bench.replay(pcap, "cap0") or counter(suricata, "detect.alert_queue_overflow"), "it")
    report = as_json("drops", "--from", suricata.folder / "eve.json")
    assert report["failed"] and "Alerts are discarded" in report["summary"]
    assert "alerts (25%)" in cause(report, "alert-queue")["evidence"][0]


def test_a_log_disk_that_fills_and_is_then_full(bench, pcap):
    disk = bench.folder / "disk"
    disk.mkdir()
    bench.run("mount", "-t", "tmpfs", "-o", "size=1m", "tmpfs", disk)
    alerts = {"fast": {"enabled": True, "filename": str(disk / "fast.log")}}
    start(bench, {"outputs": [*configuration([])["outputs"], alerts]})

    def fill(kilobytes):
        bench.run("dd", "if=/dev/zero", f"of={disk}/other", "bs=1k", f"count={kilobytes}", check=False)
        return bench.suritune("check", "--only", "drops.log-disk", "--window", "1", "--format", "json")

    result = worst(json.loads(fill(960).stdout), "drops.log-disk")
    assert (result["verdict"], "fast.log has 64 KiB of 1 MiB free" in result["found"]) == ("warn", True), (
        result
    )
    assert fill(2000).returncode == 1
    with bench.replaying(pcap, "cap0"):
        done = bench.suritune("drops", "--format", "json")
    assert done.returncode == 1
    assert "The log disk is full" in json.loads(done.stdout)["summary"]
    assert bench.run("cat", disk / "fast.log").stdout == ""


def test_an_inline_pair_that_blocks_by_no_rule(bench):
    # Without their SYNs, all these flows are picked up in the middle.
    pcap = traffic(bench, "--flows", "100", "--protocols", "http", "--one-way", "to-client")
    suricata = start(bench, inline(), PAIR)
    snapshot = snapshot_under(bench, suricata, pcap, "ips.blocked")
    result = verdict(snapshot, "drops.forwarding")
    assert result["verdict"] == "fail" and "midstream-policy" in result["fix"], result
    for source in (snapshot, suricata.folder / "stats.log"):
        report = as_json("drops", "--from", source)
        forwarding = stage(report, "forwarding")
        assert forwarding["percent"] > 90 and forwarding["state"] == "losing"
        assert {each["reason"] for each in forwarding["reasons"] if each["fault"]} >= {"blocked-midstream"}
        assert "blocked for another reason than a rule" in report["summary"]


def test_an_inline_pair_that_blocks_by_rule_until_it_cannot_send(bench):
    pcap = traffic(bench, "--flows", "100", "--protocols", "dns", "--ipv6", "0.5")
    changes = inline() | rules(bench, "drop udp 198.18.0.0/16 any -> any 53 (dsize:>0; sid:1;)")
    suricata = start(bench, changes | {"livedev.use-for-tracking": False}, PAIR)
    result = verdict(snapshot_under(bench, suricata, pcap, "ips.drop_reason.rules"), "drops.forwarding")
    assert result["verdict"] == "pass" and "rules blocked 0 " not in result["found"], result
    bench.run("ip", "link", "set", "cap1", "mtu", "68")
    wait_for(
        lambda: bench.replay(pcap, "cap0") or counter(suricata, "capture.afpacket.send_errors") > 50, "it"
    )
    report = as_json("drops", "--from", suricata.folder / "eve.json")
    assert report["failed"] and cause(report, "unsent"), report["causes"]


def test_the_idle_port_of_a_pair_is_not_blamed_for_the_other_ones_loss(bench, pcap):
    suricata = start(bench, inline() | {"af-packet.0.ring-size": 64, "max-pending-packets": 32}, PAIR)
    with suricata.paused():
        bench.replay(pcap, "cap0")
    wait_for(lambda: counter(suricata, "capture.kernel_drops"), "the drops to be counted")
    # Without a refresh in the window, there are no figures by thread.
    audit = bench.audit("--only", "drops.capture", "--window", "3")
    findings = [each["subject"] for each in audit["results"] if each["verdict"] in ("warn", "fail")]
    assert findings == ["cap0"], audit["results"]


@contextmanager
def hogging(bench, cpu):
    """A task with a name of its own, which wants all of this CPU."""
    hog = bench.folder / "nightly-backup"
    hog.symlink_to("/bin/sh")
    process = bench.spawn("taskset", "-c", cpu, hog, "-c", "while :; do :; done", stdout=subprocess.DEVNULL)
    yield process
    process.kill()


def test_the_task_that_takes_a_workers_cpu_is_named(bench, pcap):
    cpu = max(os.sched_getaffinity(0))
    short_ring = {"af-packet.0.ring-size": 64, "af-packet.0.tpacket-v3": False, "max-pending-packets": 32}
    suricata = start(bench, short_ring)
    threads = Path(f"/proc/{suricata.pid}/task").iterdir()
    (worker,) = (int(each.name) for each in threads if (each / "comm").read_text().startswith("W#"))
    os.sched_setaffinity(worker, {cpu})
    os.sched_setscheduler(worker, os.SCHED_IDLE, os.sched_param(0))
    with hogging(bench, cpu) as hog:
        snapshot = snapshot_under(bench, suricata, pcap, "capture.kernel_packets", pps=3000)
    crowded = cause(as_json("drops", "--from", snapshot), "crowded")
    assert f"nightly-backup (process {hog.pid})" in crowded["evidence"][0]
    assert "plan" not in crowded["fix"] + verdict(snapshot, "drops.capture")["fix"]
