"""Why there are no alerts, and why an IPS blocks. The real Suricata gives what evidence it can."""

import json
import shutil

import pytest
from diagnose.pastes import cause_ids, diagnose
from golden.sensors import spoilt
from product import SURITUNE, as_json, run

RULE = 'alert tcp any any -> $HOME_NET any (msg:"word"; flow:established; content:"word"; sid:1;)\n'
CONFIG = """%YAML 1.1
---
vars:
  address-groups:
    HOME_NET: "{home}"
    EXTERNAL_NET: "!$HOME_NET"
rule-files: [{files}]
threshold-file: threshold.config
default-rule-path: .
stream:
  checksum-validation: yes
outputs:
  - eve-log:
      enabled: yes
      types: [{types}]
"""
CONNECTIONS = 120


@pytest.fixture(scope="module")
def captures(tmp_path_factory):
    """Connections to 203.0.113.9: whole, without their handshakes, and with bad checksums."""
    from scapy.layers.inet import IP, TCP, Ether
    from scapy.utils import wrpcap

    folder = tmp_path_factory.mktemp("captures")
    link = Ether(src="02:00:00:00:00:01", dst="02:00:00:00:00:02")
    out, back = (
        link / IP(src="198.51.100.7", dst="203.0.113.9"),
        link / IP(src="203.0.113.9", dst="198.51.100.7"),
    )

    def connection(port, **more):
        return [
            out / TCP(sport=port, flags="S", **more),
            back / TCP(sport=80, dport=port, flags="SA", ack=1, **more),
            out / TCP(sport=port, flags="PA", seq=1, ack=1, **more) / b"word",
        ]

    wrpcap(str(folder / "whole"), [each for port in range(2000, 2010) for each in connection(port)])
    wrpcap(str(folder / "late"), [connection(2000 + number)[2] for number in range(CONNECTIONS)])
    wrpcap(
        str(folder / "checksums"), [each for port in range(2000, 2010) for each in connection(port, chksum=1)]
    )
    return folder


@pytest.mark.skipif(not shutil.which("suricata"), reason="Suricata is not installed")
@pytest.mark.parametrize(
    ("cause", "fault"),
    [
        (None, {}),
        ("no-rules", {"files": "absent.rules"}),
        ("no-rules", {"rules": RULE.replace("content", "contnet")}),
        ("rule-file-missing", {"files": "site.rules, absent.rules", "alerts": True}),
        (
            "rules-failed",
            {"rules": RULE + RULE.replace("content", "contnet").replace(":1", ":2"), "alerts": True},
        ),
        ("all-suppressed", {"threshold": "suppress gen_id 0, sig_id 0\n"}),
        ("passed-flows", {"rules": RULE + "pass ip any any -> any any (sid:2;)\n"}),
        ("home-net", {"home": "[10.0.0.0/8,203.0.113.0/24,![203.0.113.8/31]]"}),
        ("address-groups", {"home": "any"}),
        ("no-alert-output", {"types": "flow, stats"}),
        ("midstream", {"capture": "late"}),
        ("replayed-checksums", {"capture": "checksums"}),
    ],
)
def test_what_silences_a_real_suricata_is_the_first_cause(cause, fault, captures, tmp_path):
    given = {"home": "[203.0.113.0/24]", "files": "site.rules", "types": "alert, flow, stats"} | fault
    (tmp_path / "suricata.yaml").write_text(CONFIG.format(**given))
    (tmp_path / "site.rules").write_text(given.get("rules", RULE))
    (tmp_path / "threshold.config").write_text(given.get("threshold", ""))
    capture = captures / given.get("capture", "whole")
    options = ["-c", "suricata.yaml", "-l", ".", "--runmode", "single", "-v"]
    done = run("suricata", "-r", capture, *options, cwd=tmp_path)
    events = [*tmp_path.glob("eve.json")]
    assert any('"event_type":"alert"' in each.read_text() for each in events) == given.get(
        "alerts", not fault
    )
    found = cause_ids(diagnose(done.stdout + done.stderr, tmp_path / "suricata.yaml", *events))
    assert (found or [None])[0] == cause


def log(*messages):
    return "".join(f"[812 - W#01-eth1] 2024-02-01 03:12:09 {message}\n" for message in messages)


def table(minutes, **counters):
    rows = counters | {"decoder_ethernet": counters["decoder_pkts"], "flow_memuse": 7234304}
    rows["capture_kernel_packets"] = counters["decoder_pkts"]
    return f"Date: 7/13/2025 -- 04:02:43 (uptime: 0d, 00h {minutes:02}m 00s)\n" + "".join(
        f"{name.replace('_', '.', 1)} | Total | {value}\n" for name, value in rows.items()
    )


def events(*records):
    hosts = {"timestamp": "2024-02-22T09:01:00.000312+0000", "src_ip": "192.0.2.1", "dest_ip": "192.0.2.2"}
    return "".join(json.dumps(hosts | record) + "\n" for record in records)


def drops(reason):
    return events(*[{"event_type": "drop", "drop": {"reason": reason}}] * 3)


def flows(answers=0, split=False):
    counts = {
        "pkts_toserver": 9,
        "pkts_toclient": answers,
        "bytes_toserver": 9000,
        "bytes_toclient": 60 * answers,
    }
    out = [
        {"event_type": "flow", "proto": "TCP", "src_port": port, "dest_port": 80, "flow": counts}
        for port in range(4)
    ]
    back = {"src_ip": "192.0.2.2", "dest_ip": "192.0.2.1", "src_port": 80, "vlan": [7]}
    return events(*out, *(each | back | {"dest_port": each["src_port"]} for each in out if split))


NO_RULES = events(
    {
        "event_type": "stats",
        "stats": {"uptime": 8, "decoder": {"pkts": 9}, "detect": {"engines": [{"rules_loaded": 0}]}},
    }
)
DF = "Filesystem Size Used Avail Use% Mounted on\n"
SEND = "Warning: af-packet: eth2: sending packet failed on socket 8: "
STOPPED = (
    "Notice: threads: Threads created -> W: 1 FM: 1 FR: 1   Engine started.",
    "Notice: suricata: Signal Received.  Stopping engine.",
)
IDLE_QUEUE = "Notice: nfq: (RX-NFQ#0) Treated: Pkts 0, Bytes 0, Errors 0"
VERDICTS = "Notice: nfq: (W-NFQ#{}) Verdict: Accepted {}, Dropped {}, Replaced 0"


@pytest.mark.parametrize(
    ("cause", "remedy", "text"),
    [
        ("no-feed", "tcpdump", table(7, decoder_pkts=3, decoder_arp=3)),
        ("no-feed", "SPAN session", table(7, decoder_pkts=300, decoder_ipv4=200, decoder_udp=200)),
        (
            "no-traffic",
            "tcpdump -ni eth1",
            log(*STOPPED, "Notice: device: eth1: packets: 0, drops: 0 (0.00%), invalid chksum: 0"),
        ),
        (
            "log-unwritten",
            "logrotate",
            log("Error: logopenfile: No space left on device error while writing to eve.json"),
        ),
        (
            "log-unwritten",
            "logrotate",
            DF + "/dev/sda1 9G 1G 8G 11% /\n/dev/mapper/vg-log\n   9G 9G 0 100% /var/log\n",
        ),
        ("send-failed", "txqueuelen", log(SEND + "No buffer space available")),
        ("send-failed", "defrag: no", log(SEND + "Message too long")),
        (
            "unequal-mtu",
            "larger MTU",
            log("Warning: af-packet: MTU on eth1 (9000) and eth2 (1500) are not equal, transmission"),
        ),
        (
            "queue-full",
            "queue-balance",
            "[ 5120.113] nfnetlink_queue: nf_queue: full at 4096 entries, dropping packets(s)\n",
        ),
        ("queue-idle", "NFQUEUE", log(*STOPPED, IDLE_QUEUE)),
        ("queue-blocks", "drop-invalid", log(*STOPPED, VERDICTS.format(0, 40, 900))),
        (
            "netmap-full",
            "natively",
            "512.100200 [4335] netmap_transmit  em0 full hwcur 0 hwtail 1 qlen 1022\n",
        ),
        ("rule-file-missing", "rule-files", log("Warning: detect: No rule files match the pattern /a.rules")),
        ("undecoded", "MTU", table(7, decoder_pkts=90_000, decoder_tcp=50_000, decoder_invalid=30_000)),
        ("one-way-flows", "both directions", flows()),
        ("one-way-flows", "use-for-tracking", flows(split=True)),
        ("no-rules", "suricata-update", NO_RULES),
        (
            "filtered",
            "bpf-filter",
            log("Info: af-packet: eth1: using BPF 'port 1'", *STOPPED, "Info: counters: Alerts: 0"),
        ),
        ("blocked-events", "midstream-policy", drops("stream midstream")),
    ],
    ids=lambda value: value[:20],
)
def test_a_paste_gets_its_cause_and_the_change(cause, remedy, text):
    first = diagnose(text)["causes"][0]
    assert first["id"] == cause
    assert remedy in first["fix"]


def test_the_sound_forms_of_those_pastes_get_no_cause():
    disks = "/dev/sda1 9G 9G 0 100% /\n/dev/loop0 56M 56M 0 100% /snap/core\n/dev/sda2 9G 1G 8G 11% /var\n"
    answer = diagnose(
        table(7, decoder_pkts=300, decoder_ipv4=290, decoder_tcp=200),
        DF + disks,
        log(*STOPPED, IDLE_QUEUE, "Notice: nfq: (RX-NFQ#1) Treated: Pkts 90, Bytes 9000, Errors 0"),
        log(VERDICTS.format(0, 0, 900), VERDICTS.format(1, 50_000, 3)),
        drops("rules") + flows(answers=5),
    )
    assert cause_ids(answer) == []


@pytest.mark.parametrize(
    ("home", "address", "at_home"),
    [
        ("[10.0.0.0/8,172.16.0.0/12]", "172.31.255.255", "1"),
        ("[10.0.0.0/8,172.16.0.0/12]", "172.32.0.0", "0"),
        ("10.1.0.0/255.255.0.0", "10.1.2.3", "1"),
        ("10.1.0.1-10.1.0.9", "10.1.0.10", "0"),
        ("[$SITE, !10.1.2.3]", "10.1.2.3", "0"),
        ("[$SITE, !10.1.2.3]", "10.1.2.4", "1"),
        ("2001:db8::/32", "2001:0db8:0000:0000:0000:0000:0000:0001", "1"),
        ("2001:db8::1", "2001:0db8:0000:0000:0000:0000:0000:0002", "0"),
        ("any", "10.1.2.3", "1"),
        ("[x.x.x.0/24]", "10.1.2.3", None),
    ],
)
def test_home_net_is_read_as_suricata_reads_it(home, address, at_home, tmp_path):
    (tmp_path / "events").write_text(events({"dest_ip": address}, {"dest_ip": "224.0.0.251"}))
    dump = f"vars.address-groups.SITE = 10.0.0.0/8\nvars.address-groups.HOME_NET = {home}\n"
    done = run(
        "awk",
        "-f",
        SURITUNE.parent / "collect/home-net.awk",
        input=dump,
        env={"EVENTS": str(tmp_path / "events")},
    )
    counts = dict(line.split("=") for line in done.stdout.split())
    assert (counts["records"], counts.get("at_home")) == ("1", at_home)


def test_a_sensor_without_detection_is_told_so_only_by_diagnose(tmp_path):
    snapshot = spoilt("symmetric-rss", "logging_only").write(tmp_path)
    assert cause_ids(diagnose(snapshot)) == ["detection-off"]
    assert as_json("drops", "--from", snapshot)["causes"] == []


@pytest.mark.parametrize("merges", [True, False])
def test_an_inline_port_must_not_merge_packets(merges, tmp_path):
    sensor = spoilt("basic", "a_sound_pair")
    sensor.port.offloads |= {"gro"} if merges else set()
    assert ("inline-offloads" in cause_ids(diagnose(sensor.write(tmp_path)))) == merges
