"""Why Suricata does not start, or dies. tests/live/test_start.py provokes what a namespace can."""

import json
import os
import re
import tarfile

import pytest
from diagnose.logs import start_causes
from diagnose.pastes import cause_ids, diagnose, kinds
from product import as_json, assert_refused, suritune


def log(time, *messages):
    return "".join(f"[70 - Suricata-Main] 2025-03-04 {time} {message}\n" for message in messages)


def unit(time, *messages):
    return "".join(f"Mar 04 {time} ids systemd[1]: suricata.service: {message}\n" for message in messages)


def kernel(time, *messages):
    return "".join(f"Mar 04 {time} ids kernel: {message}\n" for message in messages)


def old(level, code, message):
    return f"4/3/2021 -- 10:00:00 - <{level}> - [ERRCODE: SC_ERR_{code}(1)] - {message}\n"


BANNER = "Notice: suricata: This is Suricata version 7.0.8 RELEASE running in SYSTEM mode"
RULES = "Info: detect: 1 rule files processed. 40000 rules successfully loaded, 0 rules failed, 0"
STARTED = "Notice: threads: Threads created -> W: 4 FM: 1 FR: 1   Engine started."
STOPPING = "Notice: suricata: Signal Received.  Stopping engine."
TESTING = "Info: suricata: Running suricata under test mode"
TESTED = "Notice: suricata: Configuration provided was successfully loaded. Exiting."
ABSENT = "Error: af-packet: eth0: failed to find interface: No such device"
GAVE_UP = 'Error: threads: thread "W#01-eth0" failed to start: flags 0423'
BAD_SIZE = "Error: flow: Error parsing flow.memcap from conf file - 1 GiB.  Killing engine"
STRANGE = "Error: output: the widget is out of range"
DOWN = "Warning: af-packet: eth0: interface is down"
NO_MTU = "Warning: ioctl: Failure when trying to get MTU via ioctl for '{}': No such device (19)"
OOM = "Out of memory: Killed process 70 (Suricata-Main) total-vm:9000kB, anon-rss:2097152kB, file-rss:0kB"
CGROUP = ("memory: usage 524288kB, limit 524288kB, failcnt 9", OOM.replace("Out", "Memory cgroup out"))
KILLED = "Main process exited, code=killed, status=9/KILL"
CRASHED = "Main process exited, code=dumped, status=11/SEGV"
EXITED = "Main process exited, code=exited, status=1/FAILURE"
FAILED = log("10:00:00", BANNER, ABSENT, GAVE_UP)
GOOD = log("11:00:00", BANNER, RULES, STARTED)
BAD_RULE = ("Error: detect-parse: unknown rule keyword 'x'.", 'Error: detect: error parsing signature "x"')
STATUS = """x {0}.service - A daemon
     Active: {1} since Tue 2025-03-04 {2} UTC; 3s ago
"""


def crashes(*hours):
    return "".join(log(f"{h}:00:00", BANNER, STARTED) + unit(f"{h}:59:59", CRASHED) for h in hours)


# By name: a log, or several; its causes; and words of their evidence or remedies.
LOGS = {
    "a good start": (GOOD, []),
    "a good start after a failure": (FAILED + GOOD, []),
    "a failure after a good start": (log("09:00:00", BANNER, STARTED) + FAILED, ["no-interface"], "eth0"),
    "only the last failure": (FAILED + log("10:05:00", BANNER, BAD_SIZE), ["bad-size"], "flow.memcap: 1gb"),
    "an unfinished start outlives nothing": (FAILED + log("10:01:00", BANNER, RULES), ["no-interface"]),
    "newest first": ("".join(reversed((FAILED + GOOD).splitlines(True))), []),
    "a test does not open the interface": (
        FAILED + log("10:05:00", BANNER, TESTING, TESTED),
        ["no-interface"],
    ),
    "a test reads the sizes": (
        log("10:00:00", BANNER, BAD_SIZE) + log("10:05:00", BANNER, TESTING, TESTED),
        [],
    ),
    "an error that the start survived": (log("10:00:00", BANNER, STRANGE, STARTED), []),
    "an error before the next step": (log("10:00:00", BANNER, STRANGE, RULES), []),
    "words in a rule": (
        GOOD + log("12:00:00", 'Error: detect: Duplicate signature "(msg:"Bus error";)"', BAD_RULE[1]),
        [],
    ),
    "refused rules": (log("10:00:00", BANNER, *BAD_RULE * 3), []),
    "an error of no kind": (log("10:00:00", BANNER, STRANGE), ["unknown-error"], "widget is out of range"),
    "an error of no kind beside a reason": (
        FAILED + log("10:00:00", STRANGE),
        ["no-interface", "unknown-error"],
    ),
    "a warning before the end": (
        GOOD + log("12:00:00", "Warning: ipfw: no route", "Error: threads: thread W-8000 failed"),
        ["unexplained-exit"],
        "no route",
    ),
    "a link that stays down": (GOOD + log("12:00:00", DOWN), ["interface-down"], "ip link set eth0 up"),
    "a link that came back": (
        GOOD + log("12:00:00", DOWN, "Info: af-packet: eth0: interface is back up"),
        [],
    ),
    "version 6": (
        old("Error", "AFP_CREATE", "Unable to find iface em1: No such device"),
        ["no-interface"],
        "em1",
    ),
    "a quoted interface": (
        old("Error", "AFP_CREATE", "Interface 'em1' is down")
        + old("Error", "AFP_CREATE", 'Unable to find type for iface "em2": No such device'),
        ["no-interface", "interface-down"],
        "of em2",
        "set em1 up",
    ),
    "a log that ends before the interface is opened": (
        log("10:00:00", BANNER, NO_MTU.format("em3"), RULES),
        ["no-interface"],
        "of em3",
    ),
    "no MTU, and a good start": (log("10:00:00", BANNER, NO_MTU.format("nt0"), STARTED), []),
    "names that are no devices": (log("10:00:00", BANNER, *map(NO_MTU.format, ("any", "zc:em3"))), []),
    "netmap's memory": (
        old("Error", "FATAL", "opening devname netmap:em0-1/R failed: Cannot allocate memory"),
        ["netmap-refused"],
        "dev.netmap.buf_num",
    ),
    "a port that netmap refuses": (
        "Error: netmap: opening devname netmap:em0/R failed: Device busy",
        ["netmap-refused"],
        "other program",
    ),
    "a port that netmap lacks": (
        "Error: netmap: opening devname netmap:em9/R failed: Device not configured",
        ["no-interface"],
    ),
    "PF_RING": ("Error: pfring: Failed to open em1: pfring_open error.", ["pfring-refused"], "modprobe"),
    "DPDK without huge pages": (
        "Error: dpdk: 0000:3b:00.0: rte_pktmbuf_pool_create failed with code 12 (mempool: mp_0) - No memory\n"
        "Error: dpdk: 0000:3b:00.0: failed to configure",
        ["dpdk-memory"],
    ),
    "a NIC that is not bound": (
        "Error: dpdk: 0000:3b:00.0: interface not found: No such device",
        ["dpdk-port"],
    ),
    "DPDK without pinning": (
        "Error: dpdk: DPDK runmode requires configured thread affinity",
        ["dpdk-threads"],
    ),
    "a small mempool": (
        "Error: dpdk: 0000:3b:00.0: mempool size is likely too small for the number of descriptors",
        ["dpdk-mempool"],
    ),
    "AF_XDP": ("Error: af-xdp: Failed to create socket: Operation not supported", ["xdp-socket"]),
    "version 5": (
        old("Error", "AFP_CREATE", "Couldn't set fanout mode, error Invalid argument"),
        ["fanout-refused"],
    ),
    "the short console": ("E: af-packet: eth0: failed to mmap: Cannot allocate memory", ["ring-memory"]),
    "colours": ("\x1b[31mError\x1b[0m: \x1b[36mprivs\x1b[0m: unable to get the user ID", ["no-account"]),
    "syslog": (f"Mar  4 10:00:00 ids suricata[70]: [70] {ABSENT}", ["no-interface"]),
    "a container's log": (f"ids  | 2025-03-04T10:00:00.1Z {ABSENT}", ["no-interface"]),
    "a wrapped line": (log("10:00:00", ABSENT.replace("find inter", "find inter\n")), ["no-interface"]),
    "a message without its prefix": ("It says Frame size bigger than block size.", ["frame-size"]),
    "a report of an error": (f'Hi, I keep getting this error: "{ABSENT}". Why?', ["no-interface"]),
    "a bare message with names in quotes": (
        "pid file '/run/s.pid' exists but appears stale. Make sure Suricata is not running.",
        ["pid-file"],
    ),
    "prose": ("I think the interface is down, or it got killed by something.", []),
    "the machine's memory": (
        [GOOD, kernel("12:00:00", OOM), unit("12:00:00", KILLED)],
        ["oom-killed"],
        "2 GiB",
    ),
    "a cgroup's limit": (
        [log("10:00:00", BANNER, RULES), kernel("10:00:30", *CGROUP)],
        ["oom-killed"],
        "which is 512 MiB",
        "40000 rules",
    ),
    "a kill before a good start": ([GOOD, kernel("10:00:00", OOM)], []),
    "a kill of another program": (GOOD + kernel("12:00:00", OOM.replace("Suricata-Main", "java")), []),
    "dmesg's own clock": ([GOOD, f"[ 5120.123456] {OOM}"], ["oom-killed"]),
    "dmesg beside a clean stop": ([GOOD + log("12:00:00", STOPPING), f"[ 5120.123456] {OOM}"], []),
    "a kill in the old year": ([GOOD.replace("03-04", "01-01"), f"Dec 31 23:00:00 ids kernel: {OOM}"], []),
    "a kill of no known origin": (unit("10:00:00", KILLED), ["killed"]),
    "a kill of a slow stop": (GOOD + log("12:00:00", STOPPING) + unit("12:01:30", KILLED), []),
    "one crash, and a good start": (crashes(10) + GOOD, []),
    "a crash each hour": (crashes("09", 10) + GOOD, ["crashed"], "2 runs"),
    "a crash in dmesg": ("[ 51.1] W#01-eth0[71]: segfault at 0 ip 0 sp 0 error 4 in suricata", ["crashed"]),
    "an illegal instruction": (
        ["Illegal instruction (core dumped)", "SIMD support: SSE_4_2 SSE_3"],
        ["illegal-instruction"],
        "SSE_4_2",
    ),
    "a library": (
        "suricata: error while loading shared libraries: libhtp.so.2: cannot open shared object file",
        ["missing-library"],
    ),
    "a slow start": (
        log("10:00:00", BANNER) + unit("10:01:30", "start operation timed out. Terminating.", KILLED),
        ["start-timeout"],
        "TimeoutStartSec",
    ),
    "a unit's program": (unit("10:00:00", EXITED.replace("1/FAILURE", "203/EXEC")), ["unit-command"]),
    "the restart limit": (
        [FAILED, unit("10:00:01", EXITED, "Scheduled restart job.", "Start request repeated too quickly.")],
        ["no-interface", "restart-limit"],
    ),
    "a failed unit": (
        STATUS.format("suricata", "failed (Result: exit-code)", "10:00:00"),
        ["unexplained-exit"],
    ),
    "another failed unit": (STATUS.format("nginx", "failed (Result: exit-code)", "10:00:00"), []),
    "a unit that runs since": ([FAILED, STATUS.format("suricata", "active (running)", "10:30:00")], []),
}


@pytest.fixture(scope="module")
def found():
    return dict(zip(LOGS, start_causes(*(each[0] for each in LOGS.values())), strict=True))


@pytest.mark.parametrize("name", LOGS)
def test_a_log_gets_its_causes(found, name):
    _, causes, *words = LOGS[name]
    assert [each.cause for each in found[name]] == causes
    told = " ".join(each.evidence + each.fix for each in found[name])
    assert [word for word in words if word not in told] == []


def test_gawk_reads_them_as_mawk_does(found, awk):
    names = [*LOGS][::4]
    assert start_causes(*(LOGS[name][0] for name in names), env=awk) == [found[name] for name in names]


def test_a_paste_is_split_and_its_parts_are_joined():
    paste = f"""It dies, see:\n```\n{log("10:00:00", BANNER, RULES)}```\nroot@ids:~# journalctl -k
{kernel("10:00:30", *CGROUP)}$ systemctl status suricata
{STATUS.format("suricata", "failed (Result: signal)", "10:00:30")}"""
    answer = diagnose(paste)
    assert kinds(answer) == ["suricata-log", "kernel-log", "systemd"]
    assert cause_ids(answer) == ["oom-killed"]


PROSE = f"""The manual says that Frame size bigger than block size comes from a large MTU.
If you see "failed to set fanout mode: Invalid argument", change the cluster-id.
Search for `Failed to parse configuration file` first.
`Frame size bigger than block size` is unrelated.
"Unable to create thread with pthread_create()" was the first sign.
Frame size bigger than block size means that the MTU is too large.
Last year we had this: {ABSENT}
A colleague once saw {old("Error", "AFP_CREATE", "Unable to find iface em1: No such device")}
Look in dmesg for "Out of memory: Killed process 70 (Suricata-Main)" too.
"""


def test_prose_that_quotes_errors_is_no_log(tmp_path):
    (tmp_path / "notes.txt").write_text(PROSE)
    assert_refused(suritune("diagnose", tmp_path / "notes.txt"), "lists what it reads")


def test_prose_that_quotes_errors_does_not_undo_a_good_start():
    answer = diagnose(GOOD + PROSE)
    assert (kinds(answer), cause_ids(answer)) == (["suricata-log"], [])


def test_every_size_that_would_fail_next_is_respelt():
    answer = diagnose(
        log("10:00:00", BANNER, BAD_SIZE), "flow:\n  memcap: 1 GiB\nstream:\n  memcap: 64 MiB\n"
    )
    assert "'flow.memcap: 1gb' and 'stream.memcap: 64mb'" in answer["causes"][0]["fix"]


@pytest.fixture
def stopped(tmp_path):
    """A machine where no Suricata runs, and its log says why."""
    root = tmp_path / "root"
    for folder in ("proc/1", "sys", "var/log/suricata", "run/systemd/system", "bin"):
        (root / folder).mkdir(parents=True)
    message = 'Error: af-packet: eth0: failed to compile BPF "host 192.0.2.77 and": syntax error'
    (root / "var/log/suricata/suricata.log").write_text(log("10:00:00", BANNER, message, GAVE_UP))
    journal = unit("10:00:01", EXITED, "Start request repeated too quickly.")
    (root / "bin/journalctl").write_text(f"#!/bin/sh\ncase $* in *--unit*) echo '{journal}' ;; esac\n")
    (root / "bin/journalctl").chmod(0o755)
    return {"SURITUNE_ROOT": str(root), "PATH": f"{root}/bin:{os.environ['PATH']}"}


def test_a_sensor_without_a_suricata_is_told_why(stopped):
    assert cause_ids(as_json("diagnose", env=stopped))[:2] == ["bad-filter", "restart-limit"]
    assert as_json("drops", env=stopped)["causes"][0]["cause"] == "bad-filter"
    assert "failed to compile BPF" in json.dumps(as_json("check", "--only", "suricata.running", env=stopped))


def test_a_snapshot_keeps_the_cause_and_no_word_of_the_log(stopped, tmp_path):
    archive = tmp_path / "sensor.tar.gz"
    assert suritune("snapshot", "--output", archive, env=stopped).returncode == 0
    with tarfile.open(archive) as opened:
        kept = b"".join(opened.extractfile(each).read() for each in opened if each.isfile())
    assert not re.search(rb"192\.0\.2|syntax error", kept)
    assert cause_ids(diagnose(archive))[0] == "bad-filter"


@pytest.mark.parametrize(("memcap", "first"), [("1mb", ["would-not-start"]), ("64mb", [])])
def test_a_configuration_alone_shows_a_pool_that_cannot_fit(memcap, first):
    dump = f"stream.memcap = {memcap}\naf-packet.0.interface = eth1\naf-packet.0.threads = 8\n"
    assert [each for each in cause_ids(diagnose(dump)) if "start" in each] == first
