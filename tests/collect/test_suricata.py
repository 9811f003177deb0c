"""The collector on a fake /proc. tests/live/ has it on the real one."""

import os
import shutil

import pytest
from model.files import Tree
from product import PROJECT, RECORDED, facts, needs_recorded, run, shell

COLLECT = 'import collect/collect; COLLECT_STAGES=(suricata); collect_snapshot; cp -rT "$SNAPSHOT" "$1"'
SCRIPTS = PROJECT / "scripts" / "collect"


@pytest.fixture
def machine(tmp_path):
    """A Suricata with two workers, whose thread numbers wrapped round."""
    tree = Tree(tmp_path / "root")
    tree.write("proc/uptime", "1000.00 1.00")
    tree.write("proc/modules", "")
    tree.write("proc/900/comm", "Suricata-Main")
    tree.write("proc/900/status", "PPid:\t1\nUid:\t9\t9\nGid:\t9\t9\nCapPrm:\t0000000000003000")
    (tree.root / "proc/900/cmdline").write_text("/opt/none/suricata\0--af-packet=eth1\0")
    for tid, name in {900: "Suricata-Main", 1000: "W#01-eth1", 310: "W#02-eth1", 311: "FM#01"}.items():
        stat = f"{tid} ({name}) S 1 {'0 ' * 13}18 -2 3 0 40000 0"
        tree.write(f"proc/900/task/{tid}/stat", stat)
        tree.write(f"proc/900/task/{tid}/status", f"Cpus_allowed_list:\t{tid % 7}")
    tree.write("proc/900/stat", (tree.root / "proc/900/task/900/stat").read_text())
    tree.write("sys/class/net/eth1/ifindex", 3)
    tree.write("proc/net/packet", "sk RefCnt Type Proto Iface R Rmem User Inode")
    for inode in (71, 72):
        tree.append("proc/net/packet", f"ffff888012345678 3 3 0003 3 1 0 0 {inode}")
        tree.append(
            "proc/900/maps", f"ffff7effffff0000-ffff7f0000010000 rw-s 0 00:0c {inode} socket:[{inode}]"
        )
    return tree


def collect(machine, **environment):
    snapshot = machine.root.parent / "snapshot"
    shell(COLLECT, snapshot, env={"SURITUNE_ROOT": str(machine.root)} | environment)
    return facts(snapshot, "machine", "suricata")


def test_threads_and_rings_without_loading_a_module(machine, awk):
    seen = collect(machine, **awk)
    capture = seen["CAPTURE/eth1"]
    assert (capture["worker_tids"], capture["worker_cpus"], capture["worker_nice"]) == (
        "1000 310",
        "6 2",
        "-2 -2",
    )
    assert (capture["sockets"], capture["live_mapped"]) == ("2", "131072")
    assert "modprobe af_packet_diag" in capture["gap_socket"]
    assert not list(machine.root.parent.glob("snapshot/commands/packet-sockets/ss*"))
    assert seen["SURICATA/suricata"]["uptime"] == "600"
    assert "config" not in seen["SURICATA/suricata"]


@pytest.mark.parametrize(
    ("groups", "files"),
    [
        (
            "0::/a/b",
            {"a/memory.max": 4096, "a/b/memory.max": "max", "a/b/cpu.max": "150000 100000"}
            | {"a/b/cpuset.cpus.effective": "2-6", "cpuset.cpus.effective": "0-7"},
        ),
        (
            "4:memory:/a/b\n3:cpu,cpuacct:/a\n2:cpuset:/a\n0::/",
            {"memory/a/memory.limit_in_bytes": 4096, "memory/a/b/memory.limit_in_bytes": 9223372036854771712}
            | {"cpu,cpuacct/a/cpu.cfs_quota_us": 150000, "cpu,cpuacct/a/cpu.cfs_period_us": 100000}
            | {"cpu,cpuacct/cpu.cfs_quota_us": -1, "cpu,cpuacct/cpu.cfs_period_us": 100000}
            | {"cpuset/a/cpuset.effective_cpus": "2-6"},
        ),
    ],
)
def test_the_tightest_limit_of_its_control_groups(machine, groups, files):
    machine.write("proc/900/cgroup", groups)
    for path, value in files.items():
        machine.write(f"sys/fs/cgroup/{path}", value)
    seen = collect(machine)["SURICATA/suricata"]
    assert (seen["limit_memory"], seen["limit_cpu_quota"], seen["allowed_cpus"]) == ("4096", "150", "2-6")


def test_a_set_user_id_namesake_is_not_run(machine):
    machine.write("proc/900/exe", f"#!/bin/sh\ntouch {machine.root}/ran")
    (machine.root / "proc/900/exe").chmod(0o4755)
    assert "set-user-ID" in collect(machine)["SURICATA/suricata"]["gap_config"]
    assert not (machine.root / "ran").exists()


def test_a_users_namesake_is_left_out(machine):
    machine.write("proc/900/status", "Uid:\t1000\nGid:\t1000\nCapPrm:\t0000000000000000")
    (machine.root / "proc/900/cmdline").write_text("suricata\0--dpdk\0")
    assert collect(machine)["MACHINE"]["suricatas"] == ""


def test_capabilities_in_a_user_namespace_do_not_count(machine):
    for path in ("self/ns/user", "900/ns/user", "1/net/dev"):
        machine.write(f"proc/{path}", "")
    machine.link("proc/900/net", "../1/net")
    assert collect(machine)["MACHINE"]["suricatas"] == ""


def test_security_onion_is_not_told_to_edit_the_file(machine):
    machine.write("proc/900/root/etc/suricata/suricata.yaml", "")
    machine.write(
        "proc/900/mountinfo", "7 6 8:1 /opt/so/conf/suricata/suricata.yaml /etc/suricata/suricata.yaml ro"
    )
    seen = collect(machine)["SURICATA/suricata"]
    assert seen["generator"] == "Security Onion"
    assert "console" in seen["edit_in"]


@pytest.mark.parametrize(
    ("arguments", "meaning"),
    [
        ("-Dvc/a.yaml -i eth1 -ieth2", "AF_PACKET| eth1 eth2|/a.yaml|"),
        ("--af-packet --pidfile /run/a --us suricata -vvv", "AF_PACKET|||"),
        ("--af-packet eth1", "AF_PACKET|||yes"),
        ("-F /a.bpf --af-p=eth1 -c -r", "AF_PACKET| eth1|-r|yes"),
        ("-q 0 -q 1", "NFQUEUE|||"),
        ("--pfring-int eth0 --pfring-cluster-id=9", "PF_RING|||"),
        ("--dpdk", "DPDK|||"),
        ("--pcap=eth0 --pcap-buffer-size 9", "pcap|||"),
        ("-r a.pcap", ""),
        ("-vT --af-packet", ""),
        ("--af-packet --dump-c", ""),
        ("--unix-socket", ""),
    ],
)
def test_arguments_are_read_as_getopt_does(machine, arguments, meaning):
    (machine.root / "proc/900/cmdline").write_text("\0".join(["suricata", *arguments.split(), ""]))
    script = """import collect/suricata-arguments; read_arguments 900 &&
    echo "${LAUNCH[method]}|${LAUNCH[interfaces]-}|${LAUNCH[config_file]-}|${LAUNCH[filter]-}" """
    assert shell(script, env={"SURITUNE_ROOT": str(machine.root)}) == meaning


def through(program, text, environment, *options):
    done = run("awk", *options, "-f", SCRIPTS / f"suricata-{program}.awk", input=text, env=environment)
    assert done.stderr == ""
    return done.stdout.splitlines()


def test_includes_in_every_form(awk):
    text = """# Managed by Ansible\r
include: a.yaml # why\r
#include: no.yaml
include:
  - "b c.yaml"

  - /d.yaml
rule-files:
  - no.rules
include: [e.yaml, 'f.yaml']
outputs: !include g.yaml
"""
    names = ["a.yaml", "b c.yaml", "/d.yaml", "e.yaml", "f.yaml", "g.yaml"]
    assert through("includes", text, awk) == ["generator Ansible", *(f"include {name}" for name in names)]


@pytest.mark.parametrize("prefixes", [("[7 - Suricata-Main] ", "[8 - Suricata-Main] "), ("", "")])
def test_a_later_configuration_test_does_not_count_the_rules(awk, prefixes):
    log = """{0}This is Suricata version 7.0.10
{0}1 rule files processed. 40 rules successfully loaded, 2 rules failed
{1}This is Suricata version 7.0.10
{1}Running suricata under test mode
{1}1 rule files processed. 99 rules successfully loaded, 0 rules failed
"""
    assert through("log", log.format(*prefixes), awk, "-v", "pid=7") == [
        "40 rules successfully loaded, 2 rules failed"
    ]


def test_nothing_private_is_kept_of_the_configuration(awk, tmp_path):
    private = """vars.address-groups.HOME_NET = [10.1.2.0/24]
sensor-name = secret
bpf-filter = not host secret
af-packet.0.bpf-filter = not host secret
af-packet.0.note = fe80::10:1
outputs.1.eve-log.redis.password = 10123
outputs.1.eve-log.redis.server = secret
outputs.1.eve-log.filename = 10.1.2.3:514
defrag.host-config.0 = secret
defrag.host-config.0.secret.address.0 = 10.1.2.3
app-layer.protocols.http.libhtp.server-config.0.secret.personality = IIS
host-os-policy.windows.0 = 10.1.2.3
plugin.token = secret
"""
    public = "stream.memcpa = 1gb\nAF-packet = (null)\naf-packet.0.xdp-filter-file = /a.bpf\n"
    through("config", private + public, awk | {"KEPT": str(tmp_path / "kept"), "PARSED_METHODS": "af-packet"})
    kept = (tmp_path / "kept").read_text()
    assert kept.endswith(public + "(end)\n")
    assert "af-packet.0.bpf-filter = (hidden)" in kept
    assert not any(word in kept for word in ("secret", "10"))


@needs_recorded
@pytest.mark.skipif(not shutil.which("suricata"), reason="suricata is not installed")
@pytest.mark.parametrize("name", ["cesnet-7.0", "firewalla", "home-sensor", "lab-2020", "tpot-7.0"])
def test_recorded_configurations(name, awk, tmp_path):
    dump = run("suricata", "--dump-config", "-c", RECORDED / "suricata" / f"suricata.{name}.yaml")
    assert dump.returncode == 0, dump
    through(
        "config", dump.stdout, awk | {"KEPT": os.fspath(tmp_path / "kept"), "PARSED_METHODS": "af-packet"}
    )
    kept = (tmp_path / "kept").read_text().splitlines()
    tuning = [
        line for line in dump.stdout.splitlines() if line.startswith(("stream.", "flow.", "threading."))
    ]
    assert tuning
    assert set(tuning) <= set(kept)
    assert not [line for line in kept if "192.168." in line or "10.0.0." in line]
