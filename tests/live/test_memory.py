"""The memory model against what a real Suricata maps and holds."""

import json
import os
import re
import shlex
import shutil
import signal
import time
from pathlib import Path

import pytest
from live.harness import SURICATA, configuration, wait_for, write_traffic
from product import shell, worst
from rig.network import RigError
from rig.suricata import LiveSuricata

# TPACKET version, MTU, block size, kernel defrag, threads, ring-size
RINGS = [
    (3, 1500, 393216, True, 2, 4000),
    (3, 9000, 1048576, False, 2, 300),
    (3, 9000, None, True, 1, None),
    (2, 1500, None, True, 2, None),
    (2, 1500, 65536, True, 1, 4000),
    (2, 9000, 196608, False, 2, 1000),
    (2, 1500, None, False, 2, 4000),
]
LARGE_TABLES = {
    "max-pending-packets": 20000,
    "default-packet-size": 1574,
    "flow.hash-size": 500000,
    "flow.prealloc": 100000,
    "stream.prealloc-sessions": 50000,
    "stream.reassembly.segment-prealloc": 100000,
    "defrag": {"prealloc": True, "trackers": 65535, "hash-size": 65536, "memcap": "32mb"},
}


def start(bench, rings, changes=()):
    """One Suricata without rules, with a port for each ring."""
    ports = [f"cap{number}" for number in range(len(rings))]
    # The ratio lifts the cap on workers, which is otherwise the number of CPUs.
    config = configuration(ports, {"rule-files": [], "threading.detect-thread-ratio": 4} | dict(changes))
    for entry, (tpacket, mtu, block, defrag, threads, size) in zip(config["af-packet"], rings, strict=True):
        bench.add_port(entry["interface"])
        bench.run("ip", "link", "set", entry["interface"], "mtu", mtu)
        values = {"tpacket-v3": tpacket == 3, "defrag": defrag, "threads": threads, "ring-size": size}
        values["block-size" if tpacket == 3 else "v2-block-size"] = block
        entry |= {key: value for key, value in values.items() if value is not None}
    return bench.start(config)


def memory(bench, *arguments):
    """The report, with the Suricata under test as the one on PATH."""
    shim = bench.folder / "suricata"
    shim.write_text(f'#!/bin/sh\nexec {shlex.join([shutil.which(SURICATA[0]), *SURICATA[1:]])} "$@"\n')
    shim.chmod(0o755)
    path = {"PATH": f"{bench.folder}:{os.environ['PATH']}"}
    done = bench.suritune("memory", "--format", "json", *arguments, env=path)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


def mapped_by_port(bench, suricata):
    """From the kernel alone: the process's mappings of sockets, and the port that each is bound to."""
    names = {link["ifindex"]: link["ifname"] for link in json.loads(bench.run("ip", "-j", "link").stdout)}
    sockets = [line.split() for line in Path(f"/proc/{suricata.pid}/net/packet").read_text().splitlines()[1:]]
    port_of = {fields[8]: names[int(fields[4])] for fields in sockets}
    maps, mapped = Path(f"/proc/{suricata.pid}/maps").read_text(), {}
    for first, last, inode in re.findall(r"^(\w+)-(\w+) .*socket:\[(\d+)\]", maps, re.MULTILINE):
        mapped[port_of[inode]] = mapped.get(port_of[inode], 0) + int(last, 16) - int(first, 16)
    return mapped


def predicted_by_port(bench, suricata, rings):
    predicted = {}
    for mtu in {ring[1] for ring in rings}:
        report = memory(bench, "--config", suricata.config_file, "--mtu", mtu)
        for ring, port in zip(rings, report["instances"][0]["interfaces"], strict=True):
            if ring[1] == mtu:
                predicted[port["name"]] = port["rings"] * port["mapped_bytes"]
    return predicted


def resident(suricata):
    return (
        int(re.search(r"^Rss: +(\d+)", Path(f"/proc/{suricata.pid}/smaps_rollup").read_text(), re.M)[1]) << 10
    )


def test_rings_are_predicted_to_the_byte(bench):
    suricata = start(bench, RINGS)
    mapped = mapped_by_port(bench, suricata)
    assert len(mapped) == len(RINGS)
    assert predicted_by_port(bench, suricata, RINGS) == mapped
    assert memory(bench)["rings_bytes"] == sum(mapped.values())


def test_fixed_memory_is_within_a_tenth_of_a_sensor_without_rules(bench):
    suricata = start(bench, RINGS[:1], LARGE_TABLES)
    predicted = memory(bench, "--config", suricata.config_file, "--mtu", 1500)
    assert predicted["fixed_bytes"] == pytest.approx(resident(suricata), rel=0.1)
    assert predicted["rings_bytes"] == sum(mapped_by_port(bench, suricata).values())
    assert memory(bench)["fixed_bytes"] == predicted["fixed_bytes"]


PREALLOCATED = {
    "flow.prealloc": 40_000,
    "stream.prealloc-sessions": 20_000,
    "stream.reassembly.segment-prealloc": 100_000,
    "defrag.trackers": 60_000,
    "host.prealloc": 80_000,
    "ippair.prealloc": 80_000,
}
MEMCAPS = [f"{key.rpartition('.')[0]}.memcap" for key in PREALLOCATED]
# With too many flows to preallocate, Suricata does not refuse: it allocates until it has no memory.
CONFINED = ["prlimit", f"--as={900 << 20}", *SURICATA]
NEEDS = """
import model/memory/startup
set_fact SURICATA s major "$1"
set_fact SURICATA s config yes
for pair in "${@:2}"; do set_fact CONFIG s "${pair%=*}" "${pair#*=}"; done
use_suricata s
read_memory_settings
for key in "${MEMCAPS[@]}"; do overflows_at_start bytes "$key" 2; echo "$key $bytes"; done
"""


def test_suricata_starts_with_exactly_the_sizes_that_are_said_to_fit(bench):
    bench.add_port("cap0")
    settings = PREALLOCATED | {"defrag.prealloc": True}
    major = re.search(r"version (\d+)", bench.run(*SURICATA, "-V").stdout)[1]
    printed = shell(NEEDS, major, *(f"{key}={value}" for key, value in settings.items()))
    needs = {key: int(value) for key, value in map(str.split, printed.splitlines()) if key in MEMCAPS}

    def attempt(scale):
        # Builds differ by a pointer or two in each flow.
        memcaps = {key: int(need * scale.get(key, 1.04)) for key, need in needs.items()}
        suricata = LiveSuricata(bench, configuration(["cap0"], settings | memcaps), ["--af-packet"], CONFINED)
        suricata.write_config()
        report = memory(bench, "--config", suricata.config_file)
        return suricata, report["fits"], report["instances"][0]["refusals"]

    suricata, fits, refusals = attempt({})
    assert (fits, refusals) == (True, [])
    suricata.start()
    suricata.stop()
    for key in MEMCAPS:
        suricata, fits, (refusal,) = attempt({key: 0.96})
        assert fits is False and f"but {key} is" in refusal
        with pytest.raises(RigError, match="Out of memory" if key == "flow.memcap" else key.split(".")[-2]):
            suricata.start()


def test_protocol_state_beyond_the_memcaps_is_not_said_to_fit(bench, tmp_path):
    bench.add_port("cap0")
    small = {f"{name}.memcap": "1mb" for name in ("stream", "stream.reassembly", "defrag", "host", "ippair")}
    small |= {"flow.memcap": "12mb", "stream.prealloc-sessions": 16, "af-packet.0.ring-size": 5000}
    bench.start(configuration(["cap0"], small | {"outputs.0.eve-log.types": ["stats"]}))
    assert memory(bench)["fits"] is True
    write_traffic(tmp_path / "dns.pcap", "--flows", "100", "--protocols", "dns")
    replay = ["tcpreplay", "--quiet", "--pps=20000", "--loop=250", "--unique-ip", "-i", bench.feed("cap0")]
    bench.run(*replay, tmp_path / "dns.pcap")
    report = memory(bench)
    assert report["other_bytes"] > 0 and report["fits"] is None
    assert report["peak_bytes"] >= report["ceiling_bytes"] >= report["instances"][0]["resident_bytes"]


def test_rules_are_judged_as_loaded_now(bench, tmp_path):
    def write_rules(count):
        rule = 'alert udp any any -> any {0} (content:"word {0}"; sid:{0};)\n'
        (tmp_path / "main.rules").write_text("".join(rule.format(1000 + at) for at in range(count)))

    def result():
        return worst(bench.audit("--only", "suricata.rules", "--window", "1"), "suricata.rules")

    write_rules(120)
    bench.add_port("cap0")
    files = {"default-rule-path": str(tmp_path), "rule-files": ["*.rules"], "mpm-algo": "ac"}
    suricata = bench.start(configuration(["cap0"], files))
    assert result()["verdict"] == "pass"
    write_rules(3)
    (tmp_path / "local.rules").write_text("# edited today\n")
    os.utime(tmp_path / "main.rules", (time.time() - 730 * 86400,) * 2)
    suricata.process.send_signal(signal.SIGUSR2)
    wait_for(lambda: "reload complete" in (suricata.folder / "console").read_text(), "the reload")
    after = result()
    assert after["verdict"] == "warn"
    assert "only 3 rules loaded" in after["found"] and "written 730 days ago" in after["found"]


def planned_sizes(bench, *arguments):
    done = bench.suritune("plan", "--format", "json", "--window", "1", *arguments)
    assert done.stderr == ""
    changes = ((step, *pair) for step in json.loads(done.stdout)["steps"] for pair in step["values"].items())
    return {(step["id"], key): value for step, key, value in changes if key.endswith(("memcap", "ring-size"))}


def test_a_full_memcap_is_the_only_size_that_the_plan_raises(bench, pcap):
    bench.add_port("cap0")
    changes = {"stream.reassembly.memcap": "512kb", "af-packet.0.ring-size": 4000}
    suricata = bench.start(configuration(["cap0"], changes))
    bench.replay(pcap, "cap0", pps=2000)
    wait_for(
        lambda: suricata.counters().get("tcp", {}).get("reassembly_memuse", 0) > 450 << 10, "a full memcap"
    )
    assert {key for _, key in planned_sizes(bench, "--profile", "basic")} == {"stream.reassembly.memcap"}


def test_the_plan_bounds_an_inline_ring_by_latency(bench):
    config = configuration(["cap0", "cap1"])
    for entry, peer in zip(config["af-packet"], ["cap1", "cap0"], strict=True):
        bench.add_port(entry["interface"])
        entry |= {"copy-mode": "ips", "copy-iface": peer, "tpacket-v3": False, "defrag": False}
        entry |= {"threads": 1, "ring-size": 30000}
    bench.start(config)
    planned = planned_sizes(bench, "--only", "suricata.ring", "--rate", "300M")
    assert planned == {("suricata.ring", "ring-size"): "4096"}
