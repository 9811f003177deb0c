import os
import subprocess

import pytest
from model.files import Tree
from product import facts, shell

COLLECT = """
import collect/collect collect/system
make_work_folder
SNAPSHOT=$1
mkdir -p "$SNAPSHOT"/{sys,proc,commands}
collect_system
"""
CPU = "sys/devices/system/cpu"
KERNEL_THREAD, BOUND = 0x00200000, 0x04000000


@pytest.fixture
def root(tmp_path):
    return Tree(tmp_path / "root")


@pytest.fixture
def collect(root, tmp_path, awk):
    def collect():
        shell(COLLECT, tmp_path / "snapshot", env=awk | {"SURITUNE_ROOT": str(root.root)})
        return facts(tmp_path / "snapshot", "system", env=awk)

    return collect


def add_task(root, pid, name, flags=0, cpu=0, allowed="0-3"):
    fields = ["S", 1, 1, 1, 0, -1, flags, *[0] * 29, cpu, 0, 0]
    root.write(f"proc/{pid}/task/{pid}/stat", f"{pid} ({name}) {' '.join(map(str, fields))}")
    root.write(f"proc/{pid}/task/{pid}/status", f"Name:\t{name}\nCpus_allowed_list:\t{allowed}")


def test_nothing_private_is_kept(root, collect, tmp_path):
    root.write(
        "proc/cmdline", "root=UUID=secret ip=secret iscsi_password=secret isolcpus=1 nosmt -- mem=secret"
    )
    add_task(root, 7, "irqbalance")
    root.write("proc/7/cmdline", "irqbalance\0-l\0/secret\0--pid=/secret\0")
    root.write("proc/7/environ", "TOKEN=secret\0")
    root.write("sys/fs/cgroup/secret/cpuset.cpus.partition", "isolated")
    root.write("sys/fs/cgroup/secret/cpuset.cpus.effective", "2")
    found = collect()
    assert found["CMDLINE"] == {"isolcpus": "1", "nosmt": ""}
    assert found["MACHINE"]["isolated_cpus"] == "1 2"
    assert not [
        path for path in (tmp_path / "snapshot").rglob("*") if path.is_file() and "secret" in path.read_text()
    ]


def test_tasks_are_told_apart(root, collect):
    add_task(root, 15, "rcu_preempt", KERNEL_THREAD, 1)
    add_task(root, 16, "ksoftirqd/2", KERNEL_THREAD | BOUND, 2, "2")
    add_task(root, 90, "a) S (b", cpu=2)
    found = collect()
    assert found["RCU_THREADS"] == {"0-3": "15:1"}
    assert found["TASKS_ON"] == {"2": "a__S__b:90"}


def test_irqbalance_running_and_at_boot(root, collect):
    add_task(root, 7, "irqbalance")
    root.write("proc/7/cmdline", "/usr/sbin/irqbalance\0--foreground\0-i\00043\0--banirq=44\0-mice\0")
    root.write("proc/7/environ", "IRQBALANCE_BANNED_CPULIST=2-3\0")
    root.write("etc/systemd/system/multi-user.target.wants/irqbalance.service", "")
    root.write("etc/default/irqbalance", '#IRQBALANCE_ONESHOT=\nIRQBALANCE_ARGS="--banmod i40e -o"')
    machine = collect()["MACHINE"]
    assert (
        machine["irqbalance_running"] == "--banirq=43 --banirq=44 --banmod=ice IRQBALANCE_BANNED_CPULIST=2-3"
    )
    assert machine["irqbalance_boot"] == "--banmod=i40e --oneshot"


@pytest.mark.parametrize(("own", "moves", "cores"), [("", "yes", "2 3"), ("irq_process = false", "no", None)])
def test_tuned_profiles_are_followed_through_includes(root, collect, own, moves, cores):
    add_task(root, 8, "tuned")
    root.write("etc/tuned/active_profile", "sensor")
    root.write("etc/tuned/sensor/tuned.conf", f"[main]\ninclude=partition\n[scheduler]\n{own}")
    root.write("etc/tuned/variables.conf", "# isolated_cores=1\nisolated_cores=2-3")
    root.write(
        "usr/lib/tuned/partition/tuned.conf",
        "[variables]\ninclude=/etc/tuned/variables.conf\n[scheduler]\nisolated_cores=${isolated_cores}",
    )
    machine = collect()["MACHINE"]
    assert (machine["tuned_moves_irqs"], machine.get("tuned_isolated_cores")) == (moves, cores)


def test_power_and_fixed_interrupts(root, collect):
    root.write(f"{CPU}/online", "0")
    root.write(f"{CPU}/cpufreq/policy0/scaling_governor", "schedutil")
    root.write(f"{CPU}/cpufreq/policy0/scaling_driver", "acpi-cpufreq")
    root.link(f"{CPU}/cpu0/cpufreq", "../cpufreq/policy0")
    root.write(f"{CPU}/cpufreq/boost", 0)
    root.write("dev/cpu_dma_latency", "\x28\0\0\0")
    for irq, mode in (30, 0o644), (31, 0o444):
        root.write(f"proc/irq/{irq}/smp_affinity_list", 0)
        (root.root / f"proc/irq/{irq}/smp_affinity_list").chmod(mode)
    found = collect()
    known = {"frequency_driver": "acpi-cpufreq", "turbo": "off", "idle_request": "40"}
    assert found["MACHINE"].items() >= known.items()
    assert found["GOVERNOR_CPUS"] == {"schedutil": "0"}
    assert found["IRQ_READ_ONLY"] == {"31": "yes"}


def test_a_real_process_is_seen_and_the_audit_is_not(tmp_path):
    cpu = max(os.sched_getaffinity(0))
    with subprocess.Popen(
        ["cat"], stdin=subprocess.PIPE, preexec_fn=lambda: os.sched_setaffinity(0, {cpu})
    ) as cat:
        audit = shell(COLLECT + "echo $$", tmp_path)
    lines = (tmp_path / "commands/tasks").read_text().splitlines()
    assert f"{cat.pid} {cat.pid} user {cpu} {cpu} cat" in lines
    assert not [line for line in lines if line.startswith(f"{audit} ")]
