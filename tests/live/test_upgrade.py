"""What `check --suricata-version 8` foretells on Suricata 7 is what Suricata 8 then does."""

import json
import random
import re

import pytest
from live.harness import configuration, suricata_version
from long_flows import frames_of
from product import PROJECT, run
from scapy.data import DLT_EN10MB
from scapy.utils import RawPcapWriter
from workload.sessions import tcp_session

SURICATA_8 = PROJECT / ".venv/suricata8/suricata"
ENTRY = {"threads": 1, "block-size": 32768, "v2-block-size": 32768}
EVE = {"enabled": True, "filename": "eve.json", "types": ["dns", "flow", "stats"]}
OLD_WAYS = {
    "logging.default-log-level": "config",
    "mpm-algo": "ac",
    "af-packet": [
        ENTRY | {"interface": "cap0", "cluster-id": 90, "cluster-type": "cluster_flow"},
        ENTRY | {"interface": "in0", "cluster-id": 91, "copy-mode": "tap", "copy-iface": "in1"},
        ENTRY | {"interface": "in1", "cluster-id": 92, "copy-mode": "tap", "copy-iface": "in0"},
    ],
    "outputs": [{"eve-log": EVE}, *({name: {"enabled": True}} for name in ("http-log", "tls-log", "syslog"))],
    "app-layer.protocols.tls.encryption-handling": "default",
    "stream.reassembly.max-regions": 0,
    "stream.reassembly.depth": 0,
}
# What Suricata 8 says as it starts, and Suricata 7 does not.
ONLY_8_SAYS = {
    "tpacket-v3": "cap0: enabling tpacket v3",
    "urgent-data": 'urgent.policy": oob',
    "max-regions": '"max-regions": 256',
    "region-size": '"max-region-size": 4194304',
    "http-log": "http-log output has been deprecated",
    "tls-log": "tls-log output has been deprecated",
    "syslog": "syslog output has been deprecated",
    "tls-default": "encryption-handling = default is deprecated",
}


@pytest.fixture(autouse=True)
def _needs_both():
    if not SURICATA_8.exists() or not str(suricata_version()).lstrip("(").startswith("7"):
        pytest.skip("needs Suricata 7 on PATH, and the Suricata 8 of 'sudo make dev-deps'")


def defragmenting(said):
    """Suricata warns of a small block exactly where it has the kernel reassemble fragments."""
    return set(re.findall(r"(\w+): AF_PACKET \S*block-size is not large enough for max fragmented", said))


def read_pcap(command, suricata, pcap, folder, *settings):
    """The EVE records of one pass over the file, with that instance's configuration."""
    folder.mkdir()
    sets = [word for each in ("unix-command.enabled=no", *settings) for word in ("--set", each)]
    done = run(command, "-c", suricata.config_file, "-r", pcap, "-l", folder, "--runmode", "single", *sets)
    assert done.returncode == 0, done
    return [json.loads(line) for line in (folder / "eve.json").read_text().splitlines()]


def write_ssh(pcap):
    """Banners, SSH_MSG_NEWKEYS each way, and then data."""
    turns = [b"SSH-2.0-test\r\n", bytes([0, 0, 0, 12, 10, 21]) + bytes(10), *[b"x" * 500] * 5]
    session = tcp_session(22, [(to_server, data) for data in turns for to_server in (True, False)])
    with RawPcapWriter(str(pcap), linktype=DLT_EN10MB) as writer:
        writer.write_header(None)
        for at, frame in enumerate(frames_of(session, random.Random(1), 0)):
            writer.write_packet(frame, sec=1, usec=at)


def is_bypassed(protocol, records):
    flows = [
        each["flow"] for each in records if each["event_type"] == "flow" and each.get("app_proto") == protocol
    ]
    assert flows, protocol
    return any("bypass" in flow for flow in flows)


def test_the_changes_that_are_foretold_happen(bench, pcap, tmp_path):
    for port in "cap0", "in0", "in1":
        bench.add_port(port)
    old = bench.start(configuration([], OLD_WAYS))
    audit = bench.audit("--suricata-version", "8", "--only", "suricata.runmode", "--window", "1")
    foretold = {(each["name"], each["subject"]) for each in audit["upgrade"]["changes"]}
    others = {"ftp-memcap", "new-parsers", "dns-records", "sip-counters"}
    assert foretold == {
        *((name, "suricata") for name in ONLY_8_SAYS.keys() - {"tpacket-v3"} | others),
        *(
            ("tpacket-v3", "cap0"),
            ("passive-defrag", "cap0"),
            ("inline-defrag", "in0"),
            ("inline-defrag", "in1"),
        ),
    }
    old.stop()
    new = bench.start(configuration([], OLD_WAYS), command=[str(SURICATA_8)])
    new.stop()

    said_7, said_8 = ((each.folder / "console").read_text() for each in (old, new))
    for name, words in ONLY_8_SAYS.items():
        assert (words in said_7, words in said_8) == (False, True), name
    assert (defragmenting(said_7), defragmenting(said_8)) == ({"in0", "in1"}, {"cap0"})

    bypass = "app-layer.protocols.tls.encryption-handling=bypass"
    ssh_bypass = "stream.bypass=yes", "app-layer.protocols.ssh.enabled=yes"
    write_ssh(tmp_path / "ssh.pcap")
    seen = {}
    for version, command in (7, "suricata"), (8, SURICATA_8):
        records = read_pcap(command, old, pcap, tmp_path / str(version), bypass)
        ssh = read_pcap(command, old, tmp_path / "ssh.pcap", tmp_path / f"ssh{version}", *ssh_bypass)
        seen[version] = (
            {each["dns"]["type"] for each in records if "dns" in each},
            {"sip", "sip_tcp", "ldap_tcp", "pop3", "websocket"}
            & records[-1]["stats"]["app_layer"]["flow"].keys(),
            is_bypassed("tls", records),
            is_bypassed("ssh", ssh),
        )
    assert seen == {
        7: ({"query", "answer"}, {"sip"}, False, True),
        8: ({"request", "response"}, {"sip_tcp", "ldap_tcp", "pop3", "websocket"}, True, False),
    }


def test_what_breaks_does_not_start_and_either_form_of_affinity_is_read(tmp_path):
    def tried(command, text):
        logging = "logging: {default-log-level: config, outputs: [{console: {enabled: yes}}]}"
        (tmp_path / "s.yaml").write_text(f"%YAML 1.1\n---\nmpm-algo: ac\n{logging}\n{text}\n")
        return run(command, "-T", "-c", tmp_path / "s.yaml", "-l", tmp_path, "-S", "/dev/null")

    sguil = "outputs: [{pcap-log: {enabled: yes, mode: sguil, dir: ., filename: p}}]"
    assert [tried(command, sguil).returncode for command in ("suricata", SURICATA_8)] == [0, 1]
    # It names its default only where it has to fall back on it.
    done = tried(SURICATA_8, "app-layer: {protocols: {ftp: {enabled: yes, memcap: x}}}")
    assert f"defaulting to {64 << 20}" in done.stdout + done.stderr
    # A CPU list that cannot be parsed shows whether the set is read at all.
    for form, read_by in ("[{worker-cpu-set: {cpu: [x]}}]", [1, 1]), ("{worker-cpu-set: {cpu: [x]}}", [0, 1]):
        text = f"threading: {{set-cpu-affinity: yes, cpu-affinity: {form}}}"
        said = [tried(command, text) for command in ("suricata", SURICATA_8)]
        assert [int('"x"' in done.stdout + done.stderr) for done in said] == read_by, said
