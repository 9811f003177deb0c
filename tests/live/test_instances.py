"""The collector on the ways in which people really start Suricata."""

import os
import shutil
import sys
import tempfile
import time
from pathlib import Path

import pytest
from live.harness import AS_NOBODY, SURICATA, configuration, wait_for
from product import PROJECT, facts, run, shell

# Only this stage, so that no test waits for counters.
COLLECT = f"""source '{PROJECT}/scripts/core/base.sh'; import core/cli collect/collect
[[ -z $2 ]] || OPTION[interface]=$2
COLLECT_STAGES=(machine suricata); collect_snapshot; cp -rT "$SNAPSHOT" "$1"
for pid in "${{SURICATA_PIDS[@]}}"; do echo "${{SURICATA_SOCKET[$pid]-}}"; done"""

with_the_installed_binary = pytest.mark.skipif(
    SURICATA != ["suricata"], reason="another Suricata is under test"
)


def collect(bench, *prefix, outside=False, interface=""):
    folder = Path(tempfile.mkdtemp(dir=bench.folder))
    folder.chmod(0o777)
    done = (run if outside else bench.run)(
        *prefix, "bash", "-c", COLLECT, "bash", folder / "snapshot", interface
    )
    assert (done.returncode, done.stderr) == (0, "")
    return facts(folder / "snapshot", "machine", "suricata") | {"sockets": done.stdout.split()}


def holds(table, **wanted):
    assert {key: table.get(key) for key in wanted} == wanted


def test_arguments_default_entry_includes_and_several_instances(bench):
    for port in ("cap0", "enp175s0f0np0", "enp176s0f0np0"):
        bench.add_port(port)
    (bench.folder / "more.yaml").write_text("%YAML 1.1\n---\nflow.prealloc: 777\n")
    config = configuration(["eth9", "default"], {"af-packet.1.ring-size": 3000, "af-packet.1.cluster-id": 7})
    arguments = [
        "--af-pack=cap0",
        "--se",
        "stream.memcap=99mb",
        "--include",
        "../more.yaml",
        "not",
        "port",
        "22",
    ]
    first = bench.start(config, arguments)
    pair = {"af-packet.0.copy-iface": "enp176s0f0np0", "af-packet.1.copy-iface": "enp175s0f0np0"}
    pair |= {"af-packet.0.copy-mode": "ips", "af-packet.1.copy-mode": "ips"}
    second = bench.start(configuration(["enp175s0f0np0", "enp176s0f0np0"], pair))
    os.utime(bench.folder / "more.yaml", (time.time() + 60,) * 2)
    before = sorted(bench.folder.glob("*/*"))

    seen = collect(bench)

    assert set(seen["MACHINE"]["suricatas"].split()) == {"suricata@cap0", "suricata@enp175s0f0np0"}
    holds(seen["SURICATA/suricata@cap0"], pid=str(first.pid), runmode="workers", overrides="stream.memcap")
    holds(seen["SURICATA/suricata@cap0"], rules_loaded="6", newer_files=f"{first.folder}/../more.yaml")
    holds(seen["CONFIG/suricata@cap0"], **{"stream.memcap": "99mb", "flow.prealloc": "777"})
    holds(seen["CAPTURE/cap0"], entry="af-packet.1", entries="0", ring_size="3000", cluster_id="7")
    holds(seen["CAPTURE/cap0"], tpacket="3", sockets="2", filtered="yes", worker_names="W#01-cap0 W#02-cap0")
    holds(
        seen["CAPTURE/enp175s0f0np0"], copy_mode="ips", copy_iface="enp176s0f0np0", threads="2", batches="1"
    )
    holds(seen["CAPTURE/enp176s0f0np0"], cluster_id="91", threads="2", batches="1", filtered="no")
    assert "newer_files" not in seen["SURICATA/suricata@enp175s0f0np0"]
    assert set(seen["sockets"]) == {str(each.folder / "socket") for each in (first, second)}
    assert set(before) == {path for path in bench.folder.glob("*/*") if path.name != "snapshot"}


def test_what_runs_wins_over_an_edited_file(bench):
    bench.add_port("cap0")
    suricata = bench.start(configuration(["cap0"], {"runmode": "autofp"}), ["-i", "cap0"])
    suricata.config = configuration(["cap0"], {"af-packet.0.threads": 1, "af-packet.0.ring-size": 90000})
    suricata.write_config()
    seen = collect(bench)
    holds(seen["SURICATA/suricata"], runmode="autofp")
    holds(seen["CAPTURE/cap0"], threads="2", threads_asked="1", sockets="2")
    if "live_blocks" in seen["CAPTURE/cap0"]:
        assert int(seen["CAPTURE/cap0"]["ring_size"]) < 2000


def test_rules_are_counted_after_the_log_is_rotated(bench):
    bench.add_port("cap0")
    (bench.folder / "some.rules").write_text("alert ip any any -> any any (sid:1;)\nalert nonsense\n")
    suricata = bench.start(configuration(["cap0"], {"rule-files": [str(bench.folder / "some.rules")]}))
    (suricata.folder / "suricata.log").unlink()
    wait_for(suricata.counters, "statistics")
    holds(collect(bench)["SURICATA/suricata"], rules_loaded="1", rules_failed="1")
    (suricata.folder / "socket").unlink()
    holds(collect(bench)["SURICATA/suricata"], rules_loaded="1", rules_failed="1")


def test_another_capture_method_is_named_and_its_socket_is_its_own(bench):
    bench.add_port("cap0")
    bench.start(configuration([]), ["--pcap=cap0"])
    seen = collect(bench)
    holds(seen["MACHINE"], suricatas="suricata", captures="", other_capture="pcap")
    assert "PACKET_SOCKETS" not in seen


def test_other_programs_sockets_and_namesakes(bench):
    bench.add_port("cap0")
    script = """import ctypes, socket, sys, time
if sys.argv[1] == "lldp":
    held = socket.socket(socket.AF_PACKET, socket.SOCK_RAW); held.bind(("cap0", 0x88cc))
ctypes.CDLL(None).prctl(15, sys.argv[1].encode()); time.sleep(600)"""
    python = "/usr/bin/python3" if Path("/usr/bin/python3").exists() else sys.executable
    (bench.folder / "wait.py").write_text(script)
    names = {
        bench.spawn(python, "wait.py", "lldp", "suricata", "--af-packet=cap0").pid: "lldp",
        bench.spawn(python, "wait.py", "Suricata-Main", "-T", "--af-packet").pid: "Suricata-Main",
        bench.spawn(*AS_NOBODY, python, "wait.py", "Suricata-Main", "-i", "cap0").pid: "Suricata-Main",
    }
    for pid, name in names.items():
        wait_for(lambda: Path(f"/proc/{pid}/comm").read_text() == f"{name}\n", name)  # noqa: B023
    seen = collect(bench)
    lldp, _, powerless = names
    assert seen["MACHINE"]["suricatas"] == ""
    audit = bench.suritune("check", "--only", "suricata.running", "--window", "1", "--format", "json")
    assert f"Process {powerless} was ignored" in audit.stdout
    assert list(seen["PACKET_SOCKETS"].values()) == [f"lldp:{lldp}:lldp"]


@with_the_installed_binary
def test_an_upgraded_binary_still_gives_its_configuration(bench):
    bench.add_port("cap0")
    binary = Path(shutil.copy(shutil.which("suricata"), bench.folder))
    bench.start(configuration(["cap0"]), ["--af-packet", "--user", "nobody"], [binary])
    binary.unlink()
    holds(collect(bench)["SURICATA/suricata"], replaced="yes", config="yes")


@with_the_installed_binary
def test_a_container_is_read_in_its_own_root(bench):
    """Its configuration has another path there, and its socket lies behind an absolute link."""
    bench.add_port("cap0")
    enter = f"""mkdir {bench.folder}/root && mount -t tmpfs none {bench.folder}/root && here=$PWD
    cd {bench.folder}/root && mkdir -p usr proc sys dev etc/suricata run var tmp old && ln -s /run var/run
    for name in bin sbin lib lib64; do ln -s usr/$name $name; done
    for name in usr proc sys dev; do mount --rbind /$name $name; done
    mount --bind "$here" etc/suricata && pivot_root . old && umount -l old && cd /etc
    exec setpriv --bounding-set=-sys_admin suricata -c suricata/suricata.yaml -l /var/run -i cap0 \\
      --set unix-command.filename=/var/run/socket -S /etc/suricata/planted.rules"""
    suricata = bench.start(configuration(["cap0"]), [], ["unshare", "--mount", "sh", "-ec", enter])
    seen = collect(bench)
    holds(seen["SURICATA/suricata"], container="yes", config="yes", rules_loaded="6")
    holds(
        seen["SURICATA/suricata"],
        config_file="/etc/suricata/suricata.yaml",
        edit_in=str(suricata.config_file),
    )
    assert seen["sockets"] == [f"/proc/{suricata.pid}/root/run/socket"]


@pytest.mark.parametrize(
    ("confine", "identity"),
    [
        (AS_NOBODY, "65534 0000000000000000"),
        (["setpriv", "--bounding-set=-sys_admin"], "0 0000000000000000"),
        (["unshare", "--mount", "setpriv", "--bounding-set=-sys_admin"], "65534 0000000000000000"),
        (["unshare", "--mount", *AS_NOBODY], "65534 0000000000000000"),
    ],
)
def test_a_binary_gets_no_more_privilege_than_its_process(bench, confine, identity):
    process = bench.spawn(*confine, "bash", "-c", "echo -n waiting >/proc/self/comm; kill -STOP $$")
    wait_for(lambda: Path(f"/proc/{process.pid}/comm").read_text() == "waiting\n", "the process")
    report = 'echo $UID $(grep -E "^(CapPrm|NoNewPrivs)" /proc/self/status | cut -f2) $SECRET'
    script = f"source '{PROJECT}/scripts/core/base.sh'; import collect/instance"
    script += f"; run_instance {process.pid} / 60 -c '{report}'"
    assert bench.run("bash", "-c", script, env={"SECRET": "leaked"}).stdout == f"{identity} 1\n"


def test_a_binary_that_hangs_is_ended_with_its_children(bench):
    process = bench.spawn("bash", "-c", "echo -n waiting >/proc/self/comm; kill -STOP $$")
    wait_for(lambda: Path(f"/proc/{process.pid}/comm").read_text() == "waiting\n", "the process")
    script = f"source '{PROJECT}/scripts/core/base.sh'; import collect/instance"
    script += f"; run_instance {process.pid} / 1 -c 'sleep 600 & wait'; echo $?"
    # A child that lived on would hold the output open.
    assert bench.run("bash", "-c", script).stdout == "137\n"


def test_suricata_is_followed_into_its_namespace(bench):
    if not Path("/proc/1/net/dev").samefile("/proc/self/net/dev"):
        pytest.skip("the tests do not run in the machine's first network namespace")
    port = f"cap{bench.holder.pid}"
    bench.add_port(port)
    suricata = bench.start(configuration([port]))
    seen = collect(bench, outside=True, interface=port)
    if seen["MACHINE"]["suricatas"] and "enter_namespace" not in seen["MACHINE"]:
        pytest.skip("a Suricata runs in the machine's first network namespace")
    holds(seen["MACHINE"], captures=port, enter_namespace=f"nsenter --net=/proc/{suricata.pid}/ns/net")
    holds(seen[f"CAPTURE/{port}"], sockets="2", cluster_id="90")
    assert port in run(*seen["MACHINE"]["enter_namespace"].split(), "ip", "link").stdout

    # A write to sysfs must reach that namespace's port too.
    file, prefix = f"/sys/class/net/{port}/queues/rx-0/rps_flow_cnt", seen["MACHINE"]["enter_namespace"]
    script = "import settings/shared/settings; MACHINE[enter_namespace]=$1;"
    script += 'by_shell() { echo "$1"; }; by_write "$2" 16'
    command = shell(script, prefix, file)
    assert command.startswith(prefix)
    run("sh", "-c", command)
    assert bench.run("cat", file).stdout == "16\n"
