"""Bypass on a real Suricata, as `apply` sets it up. The lab's `bypass` scenario has the XDP filter."""

import ctypes
import json
import re
import tarfile
from pathlib import Path

import pytest
from live.harness import SURICATA, configuration, wait_for, write_traffic
from live.test_apply import CONSENT, sensor  # noqa: F401
from long_flows import RULES, SIDS, write_long_flows
from product import worst

ENCRYPTED = "suricata.encrypted-bypass"
FILTER = "/usr/lib/suricata/ebpf/xdp_filter.bpf"
DEPTH = 65536


@pytest.fixture
def suricata(sensor, tmp_path):  # noqa: F811
    rules = sensor.folder / "site.rules"
    rules.write_text(RULES)
    protocols = {f"app-layer.protocols.{name}.enabled": True for name in ("quic", "ssh")}
    changes = {"stream.reassembly.depth": DEPTH, "rule-files": [str(rules)], "af-packet.0.threads": 1}
    write_long_flows(tmp_path / "long.pcap", 2 * DEPTH)
    return sensor.start(configuration(["cap0"], protocols | changes | {"af-packet.0.ring-size": 4000}))


def play(suricata, folder):
    """The packets that were bypassed, and the alerts, once all have been read."""
    suricata.network.replay(folder / "long.pcap", "cap0", pps=5000)
    sent = json.loads((folder / "long.pcap.json").read_text())
    wait_for(lambda: suricata.counters().get("decoder", {}).get("pkts") == sum(sent.values()), "the packets")
    alerts = {event["alert"]["signature_id"] for event in suricata.events("alert")}
    return sent, suricata.counters()["flow_bypassed"]["local_pkts"], alerts


def judged(suricata, name):
    return worst(suricata.network.audit("--window", "1", "--only", name), name)


@pytest.mark.usefixtures("both_versions")
def test_encrypted_flows_alone_are_bypassed_and_revert_ends_it(suricata, tmp_path):
    before = suricata.config_file.read_bytes()
    applied = suricata.network.suritune("apply", "--only", ENCRYPTED, *CONSENT)
    assert applied.returncode == 0, applied
    assert "only the handshake of a TLS, SSH or QUIC flow" in applied.stdout

    sent, bypassed, alerts = play(suricata, tmp_path)
    assert sent["tls"] + sent["quic"] - 30 < bypassed < sent["tls"] + sent["quic"]
    assert alerts == set(SIDS.values())
    result = judged(suricata, ENCRYPTED)
    assert result["verdict"] == "pass"
    assert f"QUIC after its handshake: {bypassed} packets" in result["found"]

    assert suricata.network.suritune("revert", "--allow", "restart").returncode == 0
    assert suricata.config_file.read_bytes() == before
    assert not list(suricata.folder.glob("*suritune*"))


def test_the_bypass_at_a_depth_loses_the_late_attack_as_the_plan_says(suricata, tmp_path):
    applied = suricata.network.suritune("apply", "--only", "suricata.bypass", *CONSENT)
    assert "an attack later in the flow is missed" in applied.stdout
    _, bypassed, alerts = play(suricata, tmp_path)
    assert bypassed > 0
    assert alerts == {SIDS["tls"], SIDS["quic"]}


def test_a_bypass_that_is_set_but_not_in_force_is_reported(bench, tmp_path):
    bench.add_port("cap0")
    suricata = bench.start(configuration(["cap0"], {"af-packet.0.ring-size": 4000}))
    write_traffic(tmp_path / "tls.pcap", "--flows", "60", "--protocols", "tls")
    bench.replay(tmp_path / "tls.pcap", "cap0", pps=5000)
    wait_for(lambda: suricata.counters().get("app_layer", {}).get("flow", {}).get("tls") == 60, "the flows")
    suricata.config["stream"]["bypass"] = True
    suricata.config["app-layer"]["protocols"]["tls"]["encryption-handling"] = "bypass"
    suricata.write_config()
    result = judged(suricata, ENCRYPTED)
    assert result["verdict"] == "warn"
    assert "no packet in 60 TLS flows" in result["found"]


def test_the_audit_says_why_a_suricata_with_a_limit_on_locked_memory_has_no_filter(bench):
    bench.add_port("cap0")
    entry = {"xdp-filter-file": FILTER, "xdp-mode": "soft", "bypass": True}
    limited = ["prlimit", "--memlock=65536", "setpriv", "--bounding-set=-sys_resource", *SURICATA]
    changes = {f"af-packet.0.{key}": value for key, value in entry.items()}
    suricata = bench.start(configuration(["cap0"], changes), command=limited)
    assert "Unable to lock memory" in (suricata.folder / "console").read_text()
    result = judged(suricata, "suricata.xdp")
    assert result["verdict"] == "warn"
    assert "LimitMEMLOCK=infinity" in result["fix"]


@pytest.mark.skipif(not Path(FILTER).exists(), reason="Suricata's package has no filter")
def test_the_snapshot_agrees_with_libbpf_on_whether_the_packaged_filter_can_be_read(bench, tmp_path):
    bench.add_port("cap0")
    suricata = bench.start(configuration(["cap0"]))
    library = re.search(r"/\S+/libbpf\.so\S*", Path(f"/proc/{suricata.pid}/maps").read_text())
    if not library:
        pytest.skip("this Suricata has no libbpf")
    # Opening parses the file, and loads nothing.
    open_object = ctypes.CDLL(library[0]).bpf_object__open
    open_object.restype = ctypes.c_void_p
    expected = "yes" if open_object(FILTER.encode()) else "outdated"
    bench.suritune("snapshot", "--window", "1", "--output", tmp_path / "snapshot.tar.gz")
    with tarfile.open(tmp_path / "snapshot.tar.gz") as archive:
        [kept] = [member for member in archive if member.name.endswith(f"{suricata.pid}/xdp")]
        assert f"packaged {expected}\n" in archive.extractfile(kept).read().decode()
