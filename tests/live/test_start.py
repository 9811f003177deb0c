"""A real Suricata is given each fault, and `diagnose` must name it from what Suricata then writes."""

import re
import subprocess

import pytest
from diagnose.logs import start_causes
from diagnose.pastes import diagnose
from live.harness import AS_NOBODY, SURICATA, configuration, set_key, wait_for
from rig.suricata import LiveSuricata

pytestmark = pytest.mark.usefixtures("both_versions")

CAPTURE, TEST = ["--af-packet"], ["-T"]
ENTRY = "af-packet.0."
SMALL = {"rule-files": [], "mpm-algo": "ac", "spm-algo": "bm", "flow.prealloc": 100, "flow.hash-size": 1024}


def fault(cause, changes=None, arguments=CAPTURE, before="", prefix=()):
    return cause, changes or {}, arguments, before, prefix


def inline(port, other, threads):
    entry = {"interface": port, "copy-mode": "ips", "copy-iface": other}
    return entry | {"threads": threads, "cluster-id": threads}


AFFINITY = {"set-cpu-affinity": True, "cpu-affinity": [{"worker-cpu-set": {"cpu": ["0-999"]}}]}
WITHOUT_LOCKING = ["prlimit", "--memlock=4096", "setpriv", "--bounding-set=-ipc_lock"]
FAULTS = [
    fault("no-interface", {ENTRY + "interface": "absent0"}),
    fault("interface-down", before="ip link set cap0 down"),
    fault("frame-size", {ENTRY + "block-size": 32768}, before="ip link set cap0 mtu 65535"),
    fault("ring-memory", {ENTRY + "mmap-locked": True}, prefix=WITHOUT_LOCKING),
    fault("bad-filter", {ENTRY + "bpf-filter": "port and"}),
    fault("ebpf-failed", {ENTRY + "xdp-filter-file": "/absent.bpf", ENTRY + "xdp-mode": "soft"}),
    fault("unpaired", {"af-packet": [inline("cap0", "fap0", 1), inline("fap0", "cap0", 2)]}),
    fault(
        "fanout-refused",
        {"af-packet": [{"interface": p, "threads": 2, "cluster-id": 7} for p in ("cap0", "fap0")]},
    ),
    fault("no-capability", prefix=AS_NOBODY),
    fault("queue-taken", arguments=["-q", "0"], prefix=AS_NOBODY),
    fault("not-built", arguments=["--netmap"]),
    fault("stream-pool", {"stream.memcap": "1mb"}),
    fault("stream-pool", {"stream.reassembly.memcap": "128kb"}),
    fault("small-memcap", {"flow.memcap": "1mb", "flow.hash-size": 65536}, TEST),
    fault("small-memcap", {"host.memcap": "300kb"}, TEST),
    fault("pending-refused", {"max-pending-packets": 0}, TEST),
    fault("bad-size", {"stream.memcap": "64m"}, TEST),
    fault("bad-affinity", {"threading": AFFINITY}),
    fault("no-threads", {"threading.stack-size": "8gb"}, prefix=["prlimit", "--as=4000000000"]),
    fault("hyperscan-failed", {"mpm-algo": "hyper"}, TEST),
    fault("bad-variables", {"vars.address-groups.HOME_NET": "[192.0.2.0/24"}, TEST),
    fault("bad-yaml", {"include": "absent.yaml"}, TEST),
    fault("rules-refused", arguments=["-T", "-S", "bad.rules"], before="echo 'alert nonsense' >bad.rules"),
    fault("log-unwritable", {"outputs.0.eve-log.filename": "/proc/eve.json"}),
    fault("no-account", {"run-as.user": "no-such-user"}),
    fault("pid-file", arguments=[*CAPTURE, "--pidfile", "old.pid"], before="echo 4194305 >old.pid"),
    fault("command-socket", arguments=[*CAPTURE, "--set", "unix-command.filename=/proc/absent/socket"]),
    fault("unknown-error", {"flow.hash-size": 0}, TEST),
]


def attempt(bench, config, arguments=CAPTURE, before="", prefix=()):
    """What Suricata writes until it exits, captures or waits for its port."""
    suricata = LiveSuricata(bench, config, [], [])
    suricata.write_config()
    bench.run("sh", "-ec", f"cd {suricata.folder}; {before}")
    console = suricata.folder / "console"
    command = [*prefix, *SURICATA, "-c", suricata.config_file, "-l", suricata.folder, *arguments]
    with console.open("w") as output:
        process = bench.spawn(*command, stdout=output, stderr=subprocess.STDOUT, folder=suricata.folder)
    try:
        settled = re.compile("Engine started|failed to init socket")
        wait_for(lambda: process.poll() is not None or settled.search(console.read_text()), "an outcome")
    finally:
        process.kill()
        process.wait()
    return console, suricata


def test_each_fault_is_named_from_the_console(bench):
    bench.add_port("cap0")
    consoles = []
    for _, changes, arguments, before, prefix in FAULTS:
        config = configuration(["cap0"], SMALL | changes)
        before = f"ip link set cap0 up mtu 1500; {before}"
        consoles.append(attempt(bench, config, arguments, before, prefix)[0].read_text())
    for (cause, *_), console, found in zip(FAULTS, consoles, start_causes(*consoles), strict=True):
        assert [each.cause for each in found[:1]] == [cause], console


def first_cause(file):
    return start_causes(file.read_text())[0][0]


def test_the_memcap_that_is_advised_lets_it_start_and_the_old_error_is_then_no_finding(bench):
    bench.add_port("cap0")
    config = configuration(["cap0"], SMALL | {"stream.prealloc-sessions": 20000, "stream.memcap": "8mb"})
    _, failed = attempt(bench, config)
    settings = "stream:\n  memcap: 8mb\n  prealloc-sessions: 20000\n"
    fix = diagnose(failed.folder / "suricata.log", settings)["causes"][0]["fix"]
    set_key(config, "stream.memcap", re.search(r"set stream.memcap to (\w+)", fix)[1])
    _, mended = attempt(bench, config)
    log = "".join((each.folder / "suricata.log").read_text() for each in (failed, mended))
    assert "Engine started" in log
    assert start_causes(log) == [[]]


def test_the_block_size_that_is_advised_lets_it_capture(bench):
    bench.add_port("cap0")
    config = configuration(["cap0"], SMALL | {ENTRY + "block-size": 32768, ENTRY + "ring-size": 64})
    console, _ = attempt(bench, config, before="ip link set cap0 mtu 65535")
    set_key(config, ENTRY + "block-size", re.search(r"block-size: (\d+)", first_cause(console).fix)[1])
    assert "Engine started" in attempt(bench, config)[0].read_text()


def test_a_yaml_error_is_placed_on_its_line(bench):
    console, _ = attempt(bench, "%YAML 1.1\n---\nflow:\n  memcap: 1mb\n\tprealloc: 1\n", TEST)
    assert "at line 5 " in first_cause(console).fix


def test_a_log_in_json_is_read(bench):
    changes = {"logging.outputs.1.file.type": "json", ENTRY + "interface": "absent0"}
    _, suricata = attempt(bench, configuration(["cap0"], SMALL | changes))
    cause = first_cause(suricata.folder / "suricata.log")
    assert cause.cause == "no-interface" and "absent0" in cause.fix


def test_a_crash_is_named(bench):
    bench.add_port("cap0")
    script = 'eval "$* &"; until grep -qs "Engine started" suricata.log; do sleep 0.1; done'
    script += "; kill -SEGV $!; wait $!"
    prefix = ["prlimit", "--core=0", "bash", "-c", f"exec >both 2>&1; {script}", "bash"]
    _, suricata = attempt(bench, configuration(["cap0"], SMALL), prefix=prefix)
    assert first_cause(suricata.folder / "both").cause == "crashed"
