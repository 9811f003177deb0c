"""The window, on a real Suricata."""

import os
import threading

import pytest
from live.harness import configuration, wait_for
from product import worst

STATS_LOG = {"stats": {"enabled": True, "filename": "stats.log", "threads": True}}
EVE = {"eve-log": {"enabled": True, "filename": "eve.json", "types": ["alert", "flow", "stats"]}}
SOURCES = {
    "dump-counters": {"outputs": []},
    "stats.log": {"unix-command.enabled": False, "outputs": [STATS_LOG]},
    "eve.json": {"unix-command.enabled": False, "outputs": [EVE]},
}
SMALL_RING = {"af-packet.0.ring-size": 200, "af-packet.0.tpacket-v3": False, "max-pending-packets": 128}


def start(bench, changes=()):
    bench.add_port("cap0")
    return bench.start(configuration(["cap0"], changes))


def drops(bench, *arguments):
    audit = bench.audit("--only", "drops", *arguments)
    return audit, worst(audit, "drops.traffic"), worst(audit, "drops.capture")


@pytest.mark.parametrize("source", SOURCES)
def test_steady_traffic_passes_by_each_source(bench, pcap, source):
    start(bench, SOURCES[source] | {"af-packet.0.ring-size": 20000})
    with bench.replaying(pcap, "cap0", pps=2000):
        audit, traffic, capture = drops(bench)
    assert (traffic["verdict"], capture["verdict"]) == ("pass", "pass"), (traffic, capture)
    assert source in capture["source"]
    assert audit["packets_per_second"] > 0


def test_a_pause_is_reported_while_it_lasts_and_its_loss_afterwards(bench, pcap):
    suricata = start(bench, SMALL_RING)
    wait_for(suricata.counters, "the first statistics")
    with suricata.paused():
        bench.replay(pcap, "cap0", loops=3)
        _, traffic, capture = drops(bench)
        assert (traffic["verdict"], capture["verdict"]) == ("fail", "unknown")
        assert f"kill -CONT {suricata.pid}" in traffic["fix"]
    lost = wait_for(lambda: suricata.counters()["capture"]["kernel_drops"], "the drops to be logged")
    _, _, capture = drops(bench, "--window", "1")
    assert capture["verdict"] in ("warn", "fail"), (capture, lost)
    assert "dropped" in capture["found"]


def test_a_window_without_a_refresh_is_neither_a_pass_nor_no_traffic(bench, pcap):
    start(bench, {"stats.interval": 3600})
    with bench.replaying(pcap, "cap0"):
        _, traffic, capture = drops(bench, "--window", "1")
    assert (traffic["verdict"], capture["verdict"]) == ("unknown", "unknown")


def test_an_idle_port_fails(bench):
    start(bench)
    _, traffic, capture = drops(bench)
    assert (traffic["verdict"], capture["verdict"]) == ("fail", "unknown")
    assert "no packets arrived" in traffic["found"]


def test_a_log_that_is_no_longer_written_is_stale(bench):
    suricata = start(bench, SOURCES["stats.log"])
    log, rotated = suricata.folder / "stats.log", suricata.folder / "stats.log.1"
    # The newest record may be half written, and the first is too near the start to be dated to this run.
    wait_for(lambda: log.read_text().count("Date: ") >= 4, "whole records")
    os.rename(log, rotated)
    log.write_text(rotated.read_text())
    _, traffic, capture = drops(bench)
    assert (traffic["verdict"], capture["verdict"]) == ("fail", "unknown"), traffic
    assert "were not updated" in traffic["found"]


def test_an_end_within_the_window_is_said(bench, tmp_path):
    suricata = start(bench)

    def stop_once_the_window_is_open():
        wait_for(lambda: list(tmp_path.glob("*/snapshot/commands/before/proc/stat")), "the window")
        suricata.stop()

    stopper = threading.Thread(target=stop_once_the_window_is_open)
    stopper.start()
    audit = bench.audit("--only", "drops", prefix=["env", f"TMPDIR={tmp_path}"])
    stopper.join()
    assert "during the measurement" in worst(audit, "drops.traffic")["found"]
    assert worst(audit, "drops.capture")["verdict"] == "unknown"
