"""Each cause of loss, provoked on a real Suricata, is ranked first.

Those marked `provoked` depend on CPU time. They run at a raised priority, so that other work on the machine
does not become the cause, and only on request: pytest -m provoked
"""

import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest
from live.harness import SURICATA, configuration, wait_for, write_traffic
from product import SURITUNE, as_json

provoked = pytest.mark.provoked
# Where the scheduler shares CPUs out by session, a nice value counts only within one, so each gets its own.
_RAISE = '[ ! -w /proc/self/autogroup ] || echo -20 >/proc/self/autogroup; exec nice -n -20 "$@"'
URGENT = ["setsid", "sh", "-c", _RAISE, "sh"]
LONG_RING = {"af-packet.0.ring-size": 20000}
SHORT_RING = {"af-packet.0.ring-size": 64, "af-packet.0.tpacket-v3": False, "max-pending-packets": 128}
# No literal text to search for first, so each is tried at every byte of every large packet.
HEAVY_RULE = (
    "alert ip any any -> any any (dsize:>500; sid:{0};"
    ' pcre:"/(?:[a-m]|[^a-m]){{80}}[\\x01\\x02]{{{0}}}[\\x03\\x04]/s";)\n'
)


def start(bench, changes, priority=URGENT):
    bench.add_port("cap0")
    suricata = bench.start(configuration(["cap0"], changes), command=[*priority, *SURICATA])
    wait_for(suricata.counters, "the first statistics")
    return suricata


def heavy(bench):
    rules = bench.folder / "heavy.rules"
    rules.write_text("".join(HEAVY_RULE.format(number) for number in range(10, 50)))
    return {"rule-files": [str(rules)], "af-packet.0.ring-size": 500}


def spread_workers(suricata):
    """Two workers that share a CPU are crowded rather than saturated."""
    threads = Path(f"/proc/{suricata.pid}/task").iterdir()
    workers = [int(thread.name) for thread in threads if (thread / "comm").read_text().startswith("W#")]
    for worker, cpu in zip(workers, sorted(os.sched_getaffinity(0))[-2:], strict=True):
        os.sched_setaffinity(worker, {cpu})


def traffic(bench, *options):
    pcap = bench.folder / f"{len(list(bench.folder.glob('*.pcap')))}.pcap"
    return pcap, write_traffic(pcap, *options)


@contextmanager
def sending(bench, pcap, *options):
    command = [*URGENT, "tcpreplay", "--quiet", "--timer=nano", "--loop=0", *options, "-i", "fap0", pcap]
    process = bench.spawn(*command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    yield
    assert process.poll() is None, "tcpreplay ended"
    process.kill()


def once_counted(suricata, section, counter):
    wait_for(lambda: suricata.counters().get(section, {}).get(counter), f"{section}.{counter} to grow")


def drops(bench, *arguments, prefix=URGENT):
    done = bench.suritune("drops", "--format", "json", *arguments, prefix=prefix)
    assert done.stderr == ""
    report = json.loads(done.stdout)
    assert done.returncode == report["failed"]
    return report


def assert_first(report, cause):
    assert [each["cause"] for each in report["causes"]][:1] == [cause], json.dumps(report["causes"], indent=1)


def stage(report, name):
    return next(each for each in report["funnel"] if each["stage"] == name)


def test_the_log_of_a_real_overflow_adds_up_to_what_was_sent(bench, pcap):
    suricata = start(bench, SHORT_RING, priority=[])
    sent = json.loads(pcap.with_suffix(".pcap.json").read_text())["packets"]
    with suricata.paused():
        bench.replay(pcap, "cap0")

    def has_counted_all():
        counters = suricata.counters()
        return counters["decoder"]["pkts"] + counters["capture"]["kernel_drops"] == sent

    wait_for(has_counted_all, "every packet to be counted")
    report = as_json("drops", "--from", suricata.folder / "eve.json")
    ring = stage(report, "capture-ring")
    assert ring["packets_in"] == sent == ring["lost"] + stage(report, "memcaps")["packets_in"]
    assert_first(report, "overflow")


def test_a_stream_memcap(bench, pcap):
    tight = {"stream.memcap": "64kb", "stream.prealloc-sessions": 16}
    suricata = start(bench, LONG_RING | tight, priority=[])
    with bench.replaying(pcap, "cap0", pps=1500):
        once_counted(suricata, "tcp", "ssn_memcap_drop")
        report = drops(bench, prefix=[])
    assert_first(report, "stream-memcap")
    assert "under stream, set 'memcap" in report["causes"][0]["fix"]
    assert stage(report, "memcaps")["counter"] == "tcp.ssn_memcap_drop"


def test_watch_draws_each_round_over_the_last_and_leaves_nothing(bench, tmp_path):
    start(bench, {}, priority=[])
    screen, terminal = os.openpty()
    command = ["env", f"TMPDIR={tmp_path}", "TERM=xterm", SURITUNE, "drops", "--watch", "--window", "1"]
    watcher = bench.spawn(*command, stdout=terminal, stderr=terminal)
    os.close(terminal)
    shown = b""
    while shown.count(b"\033[H\033[J") < 2:
        shown += os.read(screen, 4096)
    watcher.terminate()
    watcher.wait()
    os.close(screen)
    first = shown.split(b"\033[H\033[J")[1].decode()
    assert "AF_PACKET ring" in first and "W#02-cap0" in first
    assert first.count("\n") < 24
    assert list(tmp_path.iterdir()) == []


@provoked
def test_a_healthy_sensor_under_load_has_no_cause(bench, pcap):
    suricata = start(bench, LONG_RING)
    with sending(bench, pcap, "--unique-ip", "--pps=5000"):
        once_counted(suricata, "tcp", "synack")
        report = drops(bench)
    assert (report["causes"], report["failed"], report["loss_percent"]) == ([], False, 0)
    assert report["packets_per_second"] > 1000


@provoked
def test_bursts_against_a_small_ring(bench, pcap):
    suricata = start(bench, SHORT_RING)
    with sending(bench, pcap, "--unique-ip", "--topspeed", "--preload-pcap", "--loopdelay-ms=250"):
        once_counted(suricata, "capture", "kernel_drops")
        report = drops(bench)
    assert_first(report, "bursts")
    assert "ring-size" in report["causes"][0]["fix"]


@provoked
def test_every_worker_saturated(bench):
    pcap, _ = traffic(bench, "--flows", "100", "--protocols", "http", "--body-bytes", "8000")
    suricata = start(bench, heavy(bench))
    spread_workers(suricata)
    with sending(bench, pcap, "--unique-ip", "--pps=2000", "--pps-multi=20"):
        once_counted(suricata, "capture", "kernel_drops")
        report = drops(bench)
    assert_first(report, "saturated")


@provoked
def test_one_elephant_flow(bench):
    elephant, _ = traffic(bench, "--flows", "1", "--protocols", "http", "--elephant", "1000000")
    mice, _ = traffic(bench, "--flows", "100", "--protocols", "dns", "--seed", "2")
    suricata = start(bench, heavy(bench))
    with sending(bench, elephant, "--pps=2000", "--pps-multi=20"), sending(bench, mice, "--pps=100"):
        once_counted(suricata, "capture", "kernel_drops")
        report = drops(bench)
    assert_first(report, "elephant")
    assert sorted(worker["drops"] > 0 for worker in report["workers"]) == [False, True]


@provoked
def test_a_flow_memcap(bench, pcap):
    suricata = start(
        bench, LONG_RING | {"flow.memcap": "200kb", "flow.hash-size": 1024, "flow.prealloc": 100}
    )
    with sending(bench, pcap, "--unique-ip", "--pps=3000"):
        once_counted(suricata, "flow", "emerg_mode_entered")
        report = drops(bench)
    assert_first(report, "flow-memcap")


@provoked
@pytest.mark.parametrize(
    ("cause", "spoil"), [("one-way", ["--one-way", "to-server"]), ("upstream", ["--loss", "0.2"])]
)
def test_a_feed_that_is_not_whole(bench, cause, spoil):
    pcap, _ = traffic(bench, "--flows", "150", "--body-bytes", "6000", *spoil)
    suricata = start(bench, LONG_RING)
    with sending(bench, pcap, "--unique-ip", "--pps=2000"):
        once_counted(suricata, "tcp", "syn")
        report = drops(bench)
    assert_first(report, cause)
    assert report["loss_percent"] == 0
    assert_first(as_json("drops", "--from", suricata.folder / "stats.log"), cause)


@provoked
def test_the_funnel_adds_up_to_what_was_sent(bench, pcap, tmp_path):
    suricata = start(bench, SHORT_RING)
    sent = json.loads(pcap.with_suffix(".pcap.json").read_text())["packets"]
    with ThreadPoolExecutor() as pool:
        counting = pool.submit(drops, bench, "--window", "12", prefix=[*URGENT, "env", f"TMPDIR={tmp_path}"])
        wait_for(
            lambda: list(tmp_path.glob("*/snapshot/commands/before/counters/cap0.ethtool")), "the window"
        )
        with suricata.paused():
            bench.replay(pcap, "cap0")
    stages = counting.result()["funnel"][1:6]
    assert stages[0]["packets_in"] == sent
    for before, after in zip(stages, stages[1:], strict=False):
        assert before["packets_in"] - (before["lost"] or 0) == after["packets_in"], (before, after)
    assert stages[3]["lost"] > 0
