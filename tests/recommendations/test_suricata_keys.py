"""suricata.ignored-keys: the papers' mistakes are found, and files in real use draw no false alarm."""

import shutil
from pathlib import Path

import pytest
from cases import case
from model.sensor import Sensor
from model.suricata_config import WORKERS
from product import PROJECT, RECORDED, as_json, facts, needs_recorded, run, worst

ID = "suricata.ignored-keys"
PROTOCOLS = "app-layer.protocols"
STOCK = Path("/etc/suricata/suricata.yaml")
needs_suricata = pytest.mark.skipif(not shutil.which("suricata"), reason="Suricata is not installed")

# What is set; then the key that is reported, and words of its reason or remedy.
MISTAKES = [
    ("AF-packet.0.interface", "eth1", "AF-packet", "rename it to af-packet"),
    (f"{PROTOCOLS}.tls.encrypt-handling", "bypass", None, "rename it to encryption-handling"),
    ("profile", "high", None, "move it under detect"),
    ("prefilter.default", "auto", "prefilter", "move it under detect"),
    (
        f"{PROTOCOLS}.libhtp.default-config.personality",
        "IDS",
        f"{PROTOCOLS}.libhtp",
        f"under {PROTOCOLS}.http",
    ),
    ("libhtp.default-config.personality", "IDS", "libhtp", f"overridden by {PROTOCOLS}.http.libhtp"),
    ("detect-engine.0.profile", "high", None, "overridden by detect.profile"),
    ("threading.cpu-affinity.2.cpu.0", 7, "threading.cpu-affinity.2.cpu", "indent it"),
    (f"{WORKERS}.interface-specific-cpu-set.0.cpu.0", 7, f"{WORKERS}.interface-specific-cpu-set", "a map"),
    (
        "threading.cpu-affinity.3.workers-cpu-set.cpu.0",
        7,
        "threading.cpu-affinity.3.workers-cpu-set",
        "worker-",
    ),
    (f"{PROTOCOLS}.dns.global-memcap", "4gb", None, "obsolete"),
    (f"{PROTOCOLS}.dns.state-memcap", "1mb", None, "obsolete"),
    ("stream.max-sessions", 20000000, None, "stream.memcap"),
    ("af-packet.0.rollover", "yes", None, "obsolete"),
    ("af-packet.0.use-mmap", "no", None, "always used"),
    ("af-packet.0.ring-size", "100k", None, "number of frames, without a unit"),
    ("af-packet.0.block-size", "1mb", None, "bytes, without a unit"),
    ("af-packet.0.ringsize", 2048, None, "rename it to ring-size"),
    ("flow.memacp", "1gb", None, "rename it to memcap"),
    ("max-pending-packet", 4096, None, "rename it to max-pending-packets"),
    ("stream.depth", "1mb", None, "move it under stream.reassembly"),
    ("stream.reassembly.bypass", "yes", None, "move it under stream"),
    ("af-packet.0.runmode", "workers", None, "to the top level"),
    ("ring-size", 2048, None, "entry under af-packet"),
    ("threading.autopin", "yes", None, "needs Suricata 8 or later"),
    ("af-packet.0.disable-hwtimestamp", "yes", None, "needs Suricata 7.0.14 or later"),
    ("stream.turbo", "yes", None, "not a setting of Suricata 7"),
]


def ignored(snapshot, **options):
    """{key: its reason and remedy}"""
    found = facts(snapshot, "suricata", "keys", **options)["SURICATA/suricata"]
    return {
        found[f"ignored_key_{n}"]: f"{found[f'ignored_why_{n}']}: {found[f'ignored_remedy_{n}']}"
        for n in range(1, int(found["ignored"]) + 1)
    }


def test_each_mistake_is_reported_once(tmp_path, awk):
    sensor = Sensor.tuned()
    sensor.suricata.config |= {key: value for key, value, _, _ in MISTAKES}
    found = ignored(sensor.write(tmp_path), env=awk)
    assert set(found) == {reported or key for key, _, reported, _ in MISTAKES}
    for key, _, reported, words in MISTAKES:
        assert words in found[reported or key]


def test_harmless_and_foreign_keys_are_left_alone(tmp_path):
    sensor = Sensor.tuned()
    sensor.suricata.add_entry("eth0", {"cluster-id": 98, "cluster-type": "cluster_flow", "threads": "auto"})
    sensor.suricata.config |= {
        "af-packet.0.use-mmap": "yes",
        "af-packet.0.rollover": "no",
        "af-packet.0.block-size": "0x100000",
        "my-plugin.ring-size": 1,
        f"{PROTOCOLS}.zabbix.enabled": "yes",
        f"{PROTOCOLS}.smb.max-tx": 1024,
        "x" * 5000: 1,
    }
    assert ignored(sensor.write(tmp_path)) == {}


def test_a_later_release_may_read_keys_that_the_table_lacks(tmp_path):
    sensor = Sensor.tuned()
    sensor.suricata.version = "8.0.99"
    sensor.suricata.config |= {"stream.turbo": "yes", "threading.autopin": "yes", "stream.mem-cap": "1gb"}
    assert set(ignored(sensor.write(tmp_path))) == {"stream.mem-cap"}


@case(ID, "warn", found="encrypt-handling is misspelt", fix="rename it to encryption-handling")
def test_the_typo_of_an_old_sample_file(sensor):
    sensor.suricata.config[f"{PROTOCOLS}.tls.encrypt-handling"] = "bypass"


@case(ID, "warn", found="tunes eth0, which is not captured", fix="(eth1)")
def test_a_tuned_entry_for_another_port(sensor):
    sensor.suricata.interfaces = ["eth1"]
    sensor.suricata.config["af-packet.0.interface"] = "eth0"


@case(ID, "unknown", found="settings of Suricata 6")
def test_version_6(sensor):
    sensor.suricata.version = "6.0.20"


def real_snapshot(folder, configuration, interface):
    """A small stock sensor, with what the real Suricata makes of this file."""
    sensor = Sensor.tuned("basic")
    sensor.suricata.version = run("suricata", "-V").stdout.split()[4]
    sensor.suricata.interfaces = [interface]
    sensor.engine.packet_diag = False
    snapshot = sensor.write(folder)
    dump = run("suricata", "--dump-config", "-c", configuration, check=True).stdout
    kept = snapshot / f"commands/suricata/{sensor.suricata.pid}/dump-config"
    kept.unlink()
    run(
        "awk",
        "-f",
        PROJECT / "scripts/collect/suricata-config.awk",
        input=dump,
        env={"KEPT": str(kept), "PARSED_METHODS": "af-packet"},
    )
    return snapshot


@needs_suricata
@pytest.mark.skipif(not STOCK.is_file(), reason=f"{STOCK} is absent")
def test_the_stock_file_draws_no_false_alarm(tmp_path):
    names = "cluster-type cluster-id duplicate-interface defrag inline bypass xdp detect outputs ignored-keys"
    only = [word for name in names.split() for word in ("--only", f"suricata.{name}")]
    audit = as_json("check", "--from", real_snapshot(tmp_path, STOCK, "eth0"), *only)
    findings = [each for each in audit["results"] if each["verdict"] not in ("pass", "n/a")]
    # Version 7's file has kernel defrag on TPACKET v2, which does lose alerts.
    # The snapshot has no counters for this port, so trade-offs cannot be weighed.
    true = ("TPACKET v2 truncates reassembled datagrams", "this matters only if packets are dropped")
    assert [each for each in findings if not any(words in each["found"] for words in true)] == []
    assert worst(audit, ID)["verdict"] == "pass"


@needs_suricata
@needs_recorded
@pytest.mark.parametrize(
    ("name", "interface", "config", "capture"),
    [
        ("home-sensor", "eth0", {"threading.set-cpu-affinity": "false"}, {"entry": "af-packet.0"}),
        ("tpot-7.0", "eth1", {"threading.set-cpu-affinity": "no"}, {"entry": "af-packet.1"}),
        ("lab-2020", "eth1", {"af-packet.0.cluster-type": "cluster_flow"}, {"entry": "af-packet.1"}),
        ("firewalla", "eth1", {"runmode": "workers", "max-pending-packets": "4096"}, {"tpacket": "3"}),
        (
            "cesnet-7.0",
            "ens1f1np1",
            {"max-pending-packets": "40000"},
            {"ring_size": "100000", "tpacket": "3"},
        ),
    ],
)
def test_files_in_real_use(tmp_path, name, interface, config, capture):
    snapshot = real_snapshot(tmp_path, RECORDED / "suricata" / f"suricata.{name}.yaml", interface)
    found = facts(snapshot, "suricata")
    assert config.items() <= found["CONFIG/suricata"].items()
    assert (capture | {"cluster_type": "cluster_flow"}).items() <= found[f"CAPTURE/{interface}"].items()
    assert ignored(snapshot) == {}
