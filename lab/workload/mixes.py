"""Make a mix from a seed: choose its sessions, give each its own addresses, and interleave them by time."""

import json
import random
import socket
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from flows.wire import Endpoint, addressed, framed

from .attacks import ATTACKS, Attack
from .encrypted import quic_download, tls_download
from .sessions import Session
from .sources import SMALL, Sources, Template

MIXES = ("sfr", "encrypted")
USUAL_PACKETS = 300_000
START_SECONDS = 1_700_000_000
# The longest SFR template fits, so that every flow is complete.
SECONDS = 62
INSIDE_HOSTS, OUTSIDE_HOSTS = 500, 5000
COPIES_OF_AN_ATTACK = 4
ENCRYPTED_SHARE = 0.85
# Each long flow's part of the encrypted bytes. TLS has three quarters.
DOWNLOADS = [(tls_download, part) for part in (12, 9, 6, 6, 3, 3, 2, 2, 2, 1, 1, 1)]
DOWNLOADS += [(quic_download, part) for part in (8, 4, 3, 1)]
# What those flows come to on the wire: bytes for each packet, and for each byte of a download.
DOWNLOAD_FRAME_BYTES, DOWNLOAD_OVERHEAD = 1080, 1.053
PCAP_HEADER = struct.pack("<IHHiIII", 0xA1B2C3D4, 2, 4, 0, 0, 65535, 1)


@dataclass(frozen=True)
class Placed:
    session: Session
    start: float
    client: Endpoint
    server_address: bytes

    def frames(self) -> Iterator[tuple[float, bytes]]:
        """The first connection gets the new client port. Others keep theirs, which its payload may name."""
        first_ports = struct.unpack_from("!HH", self.session[0].packet, 20)
        for step in self.session:
            order = 1 if step.to_server else -1
            ports = struct.unpack_from("!HH", step.packet, 20)[::order]
            client = self.client if ports == first_ports else Endpoint(self.client.address, ports[0])
            ends = (client, Endpoint(self.server_address, ports[1]))[::order]
            yield self.start + step.seconds, framed(addressed(step.packet, *ends), step.to_server, 0)

    def flow(self) -> dict[str, Any]:
        packet = self.session[0].packet
        return {
            "proto": "TCP" if packet[9] == socket.IPPROTO_TCP else "UDP",
            "src_ip": socket.inet_ntoa(self.client.address),
            "src_port": self.client.port,
            "dest_ip": socket.inet_ntoa(self.server_address),
            "dest_port": int.from_bytes(packet[22:24], "big"),
        }


class Network:
    """Inside is 10.1.0.0/16, in the stock HOME_NET, and outside is 198.18.0.0/16. No pair meets twice."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.pairs: set[tuple[bytes, bytes]] = set()

    def place(self, session: Session, inbound: bool = False) -> Placed:
        while (pair := (self._host(10, 1, INSIDE_HOSTS), self._host(198, 18, OUTSIDE_HOSTS))) in self.pairs:
            pass
        self.pairs.add(pair)
        client, server = pair[:: -1 if inbound else 1]
        start = self.rng.uniform(0, max(0, SECONDS - session[-1].seconds))
        return Placed(session, start, Endpoint(client, self.rng.randrange(32768, 61000)), server)

    def _host(self, first: int, second: int, hosts: int) -> bytes:
        subnet, host = divmod(self.rng.randrange(hosts), 250)
        return bytes([first, second, subnet, host + 1])


def _wire_bytes(session: Session) -> int:
    return sum(max(60, 14 + len(step.packet)) for step in session)


def _background(templates: list[Template], packets: float) -> list[Session]:
    seconds = packets / sum(each.flows_per_second * len(each.session) for each in templates)
    return [each.session for each in templates for _ in range(round(each.flows_per_second * seconds))]


def _background_share(templates: list[Template]) -> float:
    """The share of packets at which the background has the bytes that the long flows leave."""
    packets = sum(each.flows_per_second * len(each.session) for each in templates)
    frame_bytes = sum(each.flows_per_second * _wire_bytes(each.session) for each in templates) / packets
    background, downloads = (1 - ENCRYPTED_SHARE) / frame_bytes, ENCRYPTED_SHARE / DOWNLOAD_FRAME_BYTES
    return background / (background + downloads)


def _downloads(rng: random.Random, other_bytes: int) -> list[Session]:
    size = other_bytes * ENCRYPTED_SHARE / (1 - ENCRYPTED_SHARE) / DOWNLOAD_OVERHEAD
    each_part = size / sum(part for _, part in DOWNLOADS)
    return [
        download(rng, f"cdn{number}.example.com", round(each_part * part), rng.uniform(0.6, 1) * SECONDS)
        for number, (download, part) in enumerate(DOWNLOADS)
    ]


def _answer(sources: Sources, attacks: list[tuple[Attack, Placed]]) -> list[dict[str, Any]]:
    """An attack is owed only where the rules have its signature."""
    sids = sources.sids()
    return [
        {"sid": sid, "attack": attack.name, "late": attack.late, "flow": placed.flow()}
        for attack, placed in attacks
        if (sid := attack.small_sid if sources.rules_name == SMALL else attack.et_open_sid) in sids
    ]


def write_mix(mix: str, sources: Sources, folder: Path, packets: int, seed: int) -> dict[str, Any]:
    """Write MIX.pcap and its known answer, MIX.json, and return the answer."""
    rng = random.Random(f"{mix} {seed}")
    network = Network(rng)
    attacks = [
        (attack, network.place(attack.session(rng), attack.inbound))
        for attack in ATTACKS
        for _ in range(1 if attack.late else COPIES_OF_AN_ATTACK)
    ]
    placed = [each for _, each in attacks]
    room = packets * (_background_share(sources.templates) if mix == "encrypted" else 1)
    room -= sum(len(each.session) for each in placed)
    placed += map(network.place, _background(sources.templates, room))
    other_bytes = sum(_wire_bytes(each.session) for each in placed)
    downloads = list(map(network.place, _downloads(rng, other_bytes))) if mix == "encrypted" else []
    frames = sorted(
        (frame for each in placed + downloads for frame in each.frames()), key=lambda pair: pair[0]
    )
    with open(folder / f"{mix}.pcap", "wb") as file:
        file.write(PCAP_HEADER)
        for seconds, frame in frames:
            time = divmod(START_SECONDS * 10**6 + int(seconds * 1e6), 10**6)
            file.write(struct.pack("<IIII", *time, len(frame), len(frame)) + frame)
    answer = {
        "format": 1,
        "mix": mix,
        "seed": seed,
        "rules": sources.rules_name,
        "templates": sources.templates_name,
        "packets": len(frames),
        "bytes": sum(len(frame) for _, frame in frames),
        "sessions": len(placed + downloads),
        "long_encrypted_flows": [
            each.flow() | {"packets": len(each.session), "bytes": _wire_bytes(each.session)}
            for each in downloads
        ],
        "planted": _answer(sources, attacks),
    }
    (folder / f"{mix}.json").write_text(json.dumps(answer, indent=2) + "\n")
    return answer
