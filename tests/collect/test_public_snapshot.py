"""A saved snapshot holds only what is listed, and is judged as its sensor is."""

import gzip
import shutil
from pathlib import Path

import pytest
from model.files import Tree
from model.sensor import Sensor
from product import PROJECT, as_json, facts, run, shell, suritune

STOCK = Path("/etc/suricata/suricata.yaml")
MAKE_PUBLIC = "import collect/public; make_work_folder; SNAPSHOT=$1; make_public"
PRIVATE = ("hunter2", "10.77", "77.9", "10-77", "db8", "aa:bb", "140737488346112")
DUMP = """af-packet.0 = interface
af-packet.0.interface = eth1
af-packet.0.ring-size = 2048
af-packet.0.BPF-Filter = not host hunter2
af-packet.0.comment = hunter2
af-packet.0.hunter2.hunter2 = 1
af-packet.0.cluster-type = hunter2
af-packet.0.xdp-filter-file = https://user:hunter2@siem.example/a.bpf
af-packet.1 = hunter2
af-packet.1.interface = user:hunter2@siem
outputs.0 = hunter2
outputs.0.hunter2.enabled = yes
outputs.1.eve-log.filename = https://user:hunter2@siem.example/in
outputs.1.eve-log.types.0 = hunter2
stream.memcap = hunter2
app-layer.protocols.hunter2.enabled = yes
host-os-policy.10 = (null)
vars.hunter2 = yes
hunter2 = yes
default-log-dir = /logs
"""
TASKS = {7: "irqbalance", 8: "tuned", 20: "ssh hunter2", 21: "hunter2@siem", 22: "10.77.9.9-manag"}
TASKS |= {23: "2001:db8::9-man", 24: "tunnel-10.77.9", 25: "curl:hunter2", 900: "Suricata-Main"}


def planted_machine(tree):
    for pid, name in TASKS.items():
        stat = f"{pid} ({name}) S 1 {'0 ' * 23}140737488346112 {'0 ' * 14}"
        for folder in (f"proc/{pid}", f"proc/{pid}/task/{pid}"):
            tree.write(f"{folder}/stat", stat)
            tree.write(f"{folder}/comm", name)
            tree.write(
                f"{folder}/status", "Uid:\t0\t0\nGid:\t0\t0\nCapPrm:\t0000000000003000\nCpus_allowed_list:\t0"
            )
    tree.write("dump", DUMP + "logging.outputs.0.file = (null)")
    tree.write("proc/900/exe", f"#!/bin/sh\ncat {tree.root}/dump")
    (tree.root / "proc/900/exe").chmod(0o755)
    arguments = (
        "suricata -c /etc/10.77.9.9/s.yaml -i eth1 -i 10.77.9.9 --runmode hunter2 --set flow.memcap=1gb"
    )
    arguments += (
        " --set host-os-policy.10.77.9.9=windows --set hunter2=1 --set stream.hunter2=hunter2 not hunter2"
    )
    tree.write("proc/900/cmdline", "\0".join([*arguments.split(), ""]))
    tree.write("logs/suricata.log", "hunter2: 4 rules successfully loaded, 0 rules failed at 10.77.9.9")
    for fd, name in enumerate(("eve-10-77-9-9.json", "user:hunter2@siem"), 5):
        tree.write(f"logs/{name}", "")
        tree.link(f"proc/900/fd/{fd}", f"../../../logs/{name}")
    tree.write("proc/7/cmdline", "irqbalance\0--banmod=ice\0--banirq=hunter2\0")
    tree.write("etc/tuned/active_profile", "site-10.77.9.9")
    tree.write("proc/uptime", "1000.00 1.00")
    tree.write("proc/cmdline", 'isolcpus=domain,1-3 note="a mem=hunter2" cpufreq.hunter2=1 ip=10.77.9.9')
    tree.write("etc/network/interfaces.d/to-10.77.9.9", "up ethtool -G eth1 rx 512 # hunter2")
    tree.write("etc/suritune.conf", "format = 1 # hunter2\nwaive nic.pause: ask hunter2 at 10.77.9.9")
    (tree.root / "etc/suritune.conf").chmod(0o600)
    tree.write("sys/class/net/eth1/address", "02:00:00:aa:bb:cc")
    tree.write("sys/class/net/eth1/ifalias", "hunter2")
    tree.write("commands/hwloc.xml", '<topology>\n<info name="DMIBoardSerial" value="hunter2"/>\n</topology>')
    tree.write(
        "bin/ethtool",
        """#!/bin/sh
        case $1${3-} in
          eth1) printf '\\tSecureOn password: 02:00:00:aa:bb:cc\\n\\tSpeed: 10000Mb/s\\n' ;;
          -n) printf 'Filter: 1\\n\\tSrc IP addr: 10.77.9.9 mask: 0.0.0.0\\n' ;;
          -x) echo 'no answer from 10.77.9.9' >&2 && exit 1 ;;
        esac""",
    )
    (tree.root / "bin/ethtool").chmod(0o755)


def test_nothing_planted_on_a_machine_is_in_its_archive(tmp_path, awk):
    tree = Tree(tmp_path / "root")
    planted_machine(tree)
    env = {"SURITUNE_ROOT": str(tree.root), "PATH": f"{tree.root}/bin:{awk['PATH']}"}
    archive = tmp_path / "out.tar.gz"
    done = suritune(
        "snapshot", "--window=1", "--site", tree.root / "etc/suritune.conf", "--output", archive, env=env
    )
    assert (done.returncode, done.stderr) == (0, "")
    content = gzip.decompress(archive.read_bytes()).decode()
    assert [line for line in content.replace("\0", "\n").split("\n") if any(map(line.count, PRIVATE))] == []
    for kept in (
        "af-packet.0.ring-size = 2048",
        "af-packet.0.BPF-Filter = (hidden)",
        "override=flow.memcap",
        "isolcpus=domain,1-3",
        " irqbalance\n",
        " hidden-manag\n",
        "--banmod=ice",
        "profile=site-hidden",
        "ring eth1 /etc/network/interfaces.d/to-hidden",
        "waive = nic.pause: (hidden)",
        "Speed: 10000Mb/s",
    ):
        assert kept in content


def verdicts(snapshot):
    return [
        (each["id"], each["subject"], each["verdict"])
        for each in as_json("check", "--from", snapshot)["results"]
    ]


def test_mistakes_in_the_configuration_are_still_found(tmp_path, awk):
    sensor = Sensor.tuned("basic")
    sensor.suricata.config |= {"flow.memacp": "1gb", "stream.hunter2": "yes", "stream.depth": "1mb"}
    sensor.suricata.config |= {"af-packet.0.ring-size": "plenty", "flow.memcap": "plenty"}
    snapshot = sensor.write(tmp_path)
    shell(MAKE_PUBLIC, snapshot, env=awk)
    found = facts(snapshot, "suricata", "keys")
    named = {key for name, key in found["SURICATA/suricata"].items() if name.startswith("ignored_key_")}
    assert named == {"flow.memacp", "stream.unlisted-1", "stream.depth", "af-packet.0.ring-size"}
    assert found["CONFIG/suricata"]["flow.memcap"] == "(not a size)"


def test_an_overridden_edit_is_named_only_as_far_as_it_is_listed(tmp_path, awk):
    edits = "hidden_edit=af-packet.eth1.threads\nhidden_edit=af-packet.eth1.{0}\nhidden_edit={0}\n"
    process = tmp_path / "commands/suricata/1/process"
    process.parent.mkdir(parents=True)
    process.write_text(edits.format("hunter2"))
    shell(MAKE_PUBLIC, tmp_path, env=awk)
    assert process.read_text() == edits.format("unlisted")


@pytest.mark.parametrize("kind", ["tuned", "stock"])
def test_verdicts_and_plans_are_those_of_the_sensor(tmp_path, kind):
    sensor = Sensor.tuned()
    sensor.suricata.config |= {"stream.hunter2": "yes", "flow.memcap": "plenty"}
    snapshot = sensor.write(tmp_path)
    if kind == "stock":
        if not (shutil.which("suricata") and STOCK.is_file()):
            pytest.skip("Suricata is not installed")
        dump = run("suricata", "--dump-config", "-c", STOCK).stdout.replace("= eth0", "= eth1")
        kept = snapshot / f"commands/suricata/{sensor.suricata.pid}/dump-config"
        run(
            "awk",
            "-f",
            PROJECT / "scripts/collect/suricata-config.awk",
            input=dump,
            env={"KEPT": str(kept), "PARSED_METHODS": "af-packet"},
        )
    before = verdicts(snapshot), as_json("plan", "--from", snapshot)
    shell(MAKE_PUBLIC, snapshot)
    plan = as_json("plan", "--from", snapshot)
    assert verdicts(snapshot) == before[0]
    assert (plan["made_for"], plan["steps"]) == (before[1]["made_for"], before[1]["steps"])
