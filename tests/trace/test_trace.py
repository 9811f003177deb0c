import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from live.harness import Bench, why_not_live
from product import PROJECT, assert_refused, run, suritune

TRACE = PROJECT / "scripts" / "trace"
needs_bpftrace = pytest.mark.skipif(
    os.geteuid() or not shutil.which("bpftrace"), reason="needs root and bpftrace"
)


def report(name, maps, env):
    done = run("awk", "-f", TRACE / "maps.awk", "-f", TRACE / f"{name}.awk", input=maps, env=env)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.mark.parametrize(
    ("flows", "verdict"),
    [
        ("@flows[0, 2, 0, 2]: 10\n@flows[1, 3, 1, 3]: 10", "\nSYMMETRIC: each of 20 flows"),
        ("@flows[0, 2, 0, 2]: 99\n@flows[0, 2, 1, 3]: 1", "NOT SYMMETRIC: 1 of 100"),
        ("@flows[0, 2, 0, 2]: 10\n@flows[1, 3, 1, 3]: 9", "No result: only 19"),
        ("@flows[0, 2, 0, 2]: 99", "the hash was not tested"),
        ("", "No result: no TCP or UDP flow"),
    ],
)
def test_symmetry_needs_evidence(awk, flows, verdict):
    assert verdict in report("symmetry", f"{flows}\n@packets: 500\n", awk)


def test_drop_reasons_take_the_running_kernels_names(awk, tmp_path):
    (tmp_path / "skb/kfree_skb").mkdir(parents=True)
    (tmp_path / "skb/kfree_skb/format").write_text(
        '{ 1, "NOT_SPECIFIED" }, { 8, "OTHERHOST" }, { 9, "CPU_BACKLOG" }'
    )
    maps = "@dropped[8, ip_rcv_core]: 5000000000\n@dropped[1, tpacket_rcv]: 7\n"
    maps += "@dropped[9, f]: 3\n@dropped[99, g]: 1\n"
    lost, other, harmless, total = report("drops", maps, awk | {"EVENTS": str(tmp_path)}).split("\n\n")
    assert "tpacket_rcv" in lost and "CPU_BACKLOG" in lost
    assert "reason 99" in other
    assert "5000000000  OTHERHOST" in harmless
    assert "lost 10 packets" in total


def test_softirq_time_is_a_share_of_the_run(awk):
    maps = "@receive_ns[3]: 9000000000\n@polls[3, eth1]: 100\n"
    maps += "@packets[3, eth1]: 3200\n@full_polls[3, eth1]: 25\n"
    lines = report("softirq", maps + "@seconds: 10\n", awk).splitlines()
    assert lines[1].split() == ["3", "90.0%", "0", "us", "0.0%", "eth1", "320", "32.0", "25.0%"]
    assert "or more of CPU 3" in lines[-1]


def test_preemption_is_ranked_and_a_tasks_name_stays_text(awk):
    maps = "@softirq_ns[W#01, 3]: 1000\n@task_ns[W#02, a, %s]\x1b]: 20000000\n@seconds: 2\n"
    lines = report("preemption", maps, awk).splitlines()
    assert "1.00%" in lines[1] and lines[1].endswith("task a, %s]?")
    assert lines[2].endswith("softirq NET_RX")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "name a trace"),
        ("../drops", "no trace"),
        ("symmetry", "needs --interface"),
        ("symmetry --interface absent0", "no interface 'absent0'"),
        ("drops --addresses", "are for symmetry"),
    ],
)
def test_bad_usage(arguments, cause):
    assert_refused(suritune("trace", *arguments.split()), cause)


@needs_bpftrace
def test_what_the_kernel_lacks_is_named(tmp_path):
    root, events = {"SURITUNE_ROOT": str(tmp_path)}, tmp_path / "sys/kernel/tracing/events"
    assert_refused(suritune("trace", "drops", env=root), "tracefs is not mounted")
    events.mkdir(parents=True)
    assert_refused(suritune("trace", "drops", env=root), "lacks the probe tracepoint:skb:kfree_skb")
    (events / "skb/kfree_skb").mkdir(parents=True)
    (events / "skb/kfree_skb/format").write_text("field:void * location;\n")
    assert_refused(suritune("trace", "drops", env=root), "gives no reasons")


@needs_bpftrace
def test_split_flows_on_a_real_port_are_counted_without_their_addresses():
    if why := why_not_live():
        pytest.skip(why)
    with Bench() as bench:
        if bench.run(
            "mount", "-n", "-t", "tracefs", "tracefs", "/sys/kernel/tracing", check=False
        ).returncode:
            pytest.skip("tracefs cannot be mounted here")
        # The trace sees the ports of every namespace.
        port = f"tap{os.getpid()}"
        tap = bench.spawn(
            sys.executable, Path(__file__).with_name("tap.py"), port, "asymmetric", stdout=subprocess.PIPE
        )
        assert tap.stdout.readline() == b"ready\n"
        done = bench.suritune("trace", "symmetry", "--interface", port, "--seconds", "2")
    assert "NOT SYMMETRIC: 60 of 120 flows" in done.stdout, done
    assert "192.0.2" not in done.stdout
