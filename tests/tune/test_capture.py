"""What `tune` makes of a capture, before it measures anything."""

import gzip
import json
import lzma
import shutil
import struct
from dataclasses import dataclass

import pytest
from live.harness import write_traffic
from product import PROJECT, assert_refused, run
from scapy.layers.inet import IP, TCP, UDP
from scapy.layers.l2 import Ether
from scapy.layers.vxlan import VXLAN
from scapy.utils import PcapNgWriter, RawPcapReader

pytestmark = pytest.mark.skipif(not shutil.which("suricata"), reason="Suricata is not installed")

SURICATA_8 = PROJECT / ".venv/suricata8/suricata"
READ = f"""
source '{PROJECT}/scripts/core/base.sh'
import core/cli tune/capture
make_work_folder
TUNE=$1 START_FOLDER=/ SURICATA_BINARY=${{SURICATA_BINARY-suricata}}
BASELINE[filter]=${{FILTER-}}
tune_note() {{ echo "$1"; }}
read_capture "$2" "$3"
printf %s "${{PCAP[bad_checksums]}}" >"$TUNE/bad-checksums"
[[ -z ${{PCAP[heavy_filter]}} ]] || copy_packets "${{PCAP[path]}}" "$TUNE/left.pcap" "${{PCAP[heavy_filter]}}"
exit 0
"""


@dataclass
class Read:
    capture: dict
    flows: list
    notes: str
    frames: list
    left_by_filter: list | None
    bad_checksums: str


def frames_of(path):
    with RawPcapReader(str(path)) as reader:
        return [frame for frame, _ in reader]


def as_pcap(frames, snaplen=262144, link=1):
    records = (
        struct.pack("<4I", 1, at, len(frame[:snaplen]), len(frame)) + frame[:snaplen]
        for at, frame in enumerate(frames)
    )
    return struct.pack("<I2H4I", 0xA1B2C3D4, 2, 4, 0, 0, snaplen, link) + b"".join(records)


@pytest.fixture
def attempt(tmp_path):
    def attempt(content, most=10**6, env=None):
        (tmp_path / "tune").mkdir()
        path = tmp_path / "my capture's copy"
        path.write_bytes(content)
        return run("bash", "-c", READ, "bash", tmp_path / "tune", path, most, env=env)

    return attempt


@pytest.fixture
def read(attempt, tmp_path):
    def read(content, **options):
        done, folder = attempt(content, **options), tmp_path / "tune"
        assert (done.returncode, done.stderr) == (0, "")
        return Read(
            json.loads((folder / "capture.json").read_text()),
            json.loads((folder / "flows.json").read_text())["flows"],
            done.stdout,
            frames_of(folder / "capture.pcap"),
            frames_of(folder / "left.pcap") if (folder / "left.pcap").exists() else None,
            (folder / "bad-checksums").read_text(),
        )

    return read


@pytest.fixture(scope="module")
def frames(tmp_path_factory):
    """Sixty flows over IPv4, of which the first is a large download."""
    path = tmp_path_factory.mktemp("traffic") / "flows.pcap"
    write_traffic(path, "--flows", "60", "--ipv6", "0", "--body-bytes", "6000", "--elephant", "200000")
    return frames_of(path)


def test_a_healthy_capture_is_used_whole_and_gets_no_note(read, frames):
    found = read(as_pcap(frames))
    assert (found.frames, found.notes, found.bad_checksums) == (frames, "", "")
    assert found.capture["name"].endswith("my capture's copy")
    assert found.capture["packets"] == len(frames)
    assert found.capture["bytes"] == sum(map(len, frames))
    assert found.capture["flows"] == 60


def test_compressed_pcapng_gives_the_same_packets(read, frames, tmp_path):
    with PcapNgWriter(str(tmp_path / "ng")) as writer:
        writer.write([Ether(frame) for frame in frames[:100]])
    found = read(lzma.compress((tmp_path / "ng").read_bytes()))
    assert found.frames == frames[:100]


@pytest.mark.parametrize("binary", ["suricata", SURICATA_8], ids=["installed", "version-8"])
def test_a_file_that_ends_inside_a_packet_is_used_up_to_that_packet(read, frames, binary):
    if not shutil.which(binary):
        pytest.skip("Suricata 8 is not unpacked; run 'sudo make dev-deps'")
    found = read(as_pcap(frames)[:-9], env={"SURICATA_BINARY": str(binary)})
    assert found.frames == frames[:-1]
    assert found.capture["truncated"]
    assert "The capture is truncated" in found.notes


def test_a_truncated_archive_is_used_as_far_as_it_unpacks(read, frames):
    packed = gzip.compress(as_pcap(frames), compresslevel=0)
    found = read(packed[: len(packed) // 2])
    assert len(found.frames) > 50
    assert found.frames == frames[: len(found.frames)]
    assert "gzip" in found.notes


@pytest.mark.parametrize("copies", [1, 20], ids=["small", "several-megabytes"])
def test_only_the_first_part_of_a_long_capture_is_used(read, frames, copies):
    most = len(frames) * copies // 2
    found = read(as_pcap(frames * copies), most=most)
    assert 0.7 * most < len(found.frames) <= 1.1 * most
    assert found.frames == (frames * copies)[: len(found.frames)]
    assert (found.capture["limited"], found.capture["truncated"]) == (True, False)
    assert f"Only the first {len(found.frames):,} packets" in found.notes


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (gzip.compress(b"", mtime=0), "is empty"),
        (b"12:00:00 IP 192.0.2.1 > 192.0.2.2\n", "is not a pcap or pcapng file"),
        (as_pcap([]), "contains no complete packet"),
        (as_pcap([bytes(60)])[:-1], "contains no complete packet"),
        (as_pcap([bytes(60)], link=127), "datalink type 127"),
    ],
    ids=["empty", "empty-archive", "text", "header-only", "half-a-packet", "radio"],
)
def test_what_has_no_usable_packet_is_refused(attempt, content, cause):
    assert_refused(attempt(content), cause)


def test_what_the_sensors_capture_filter_drops_is_left_out(read, frames):
    found = read(as_pcap(frames), env={"FILTER": "not tcp"})
    assert found.frames == [frame for frame in frames if frame[23] == 17]


def test_a_short_snaplen_gets_a_note(read, frames):
    assert "captured only in part" in read(as_pcap(frames, snaplen=96)).notes


def test_offloaded_checksums_get_a_note_and_do_not_hide_the_protocol(read, frames):
    found = read(
        as_pcap([frame[:50] + b"\0\1" + frame[52:] if frame[23] == 6 else frame for frame in frames])
    )
    assert "have a bad checksum" in found.notes
    assert (found.bad_checksums, found.flows[0]["app_protocol"]) == ("yes", "http")


def test_one_direction_alone_gets_a_note(read, frames):
    notes = read(as_pcap([frame for frame in frames if frame[5] == 1])).notes
    assert "only one direction" in notes
    assert "began before" not in notes


def test_flows_without_a_handshake_get_a_note(read, frames):
    found = read(as_pcap([frame for frame in frames if frame[23] != 6 or not frame[47] & 2]))
    assert "began before the capture" in found.notes
    assert found.flows[0]["port"] == 80


@pytest.mark.parametrize("options", [("--ipv6", "0"), ("--ipv6", "1", "--vlan", "7", "--reply-vlan", "0")])
def test_the_filter_leaves_out_the_heaviest_flow_and_nothing_else(read, tmp_path, options):
    write_traffic(tmp_path / "p", "--flows", "9", "--elephant", "300000", *options)
    found = read((tmp_path / "p").read_bytes())
    heaviest = found.flows[0]
    assert heaviest["bytes"] > 300000
    assert len(found.left_by_filter) == len(found.frames) - heaviest["packets"]
    assert sum(map(len, found.left_by_filter)) == found.capture["bytes"] - heaviest["bytes"]


def test_a_flow_inside_a_tunnel_gets_no_filter(read):
    macs = {"src": "02:00:00:00:00:01", "dst": "02:00:00:00:00:02"}
    outer = (
        Ether(**macs) / IP(src="192.0.2.1", dst="192.0.2.2") / UDP(sport=5000, dport=4789) / VXLAN(flags=8)
    )
    inner = (
        Ether(**macs) / IP(src="198.51.100.1", dst="198.51.100.2") / TCP(sport=40000, dport=873, flags="A")
    )
    filters = {flow["port"]: flow["filter"] for flow in read(as_pcap([bytes(outer / inner)] * 4)).flows}
    assert filters == {873: None, 4789: "not (host 192.0.2.1 and host 192.0.2.2 and udp port 4789)"}
