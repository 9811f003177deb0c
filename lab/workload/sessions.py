"""Build a conversation's IPv4 packets between placeholder addresses. scapy is too slow for long flows."""

import socket
import struct
from collections.abc import Iterable
from dataclasses import dataclass

SEGMENT_BYTES = 1460
PLACEHOLDER_PORT = 49152
ROUND_TRIP_SECONDS = 0.01
FIN, SYN, PUSH, ACK = 1, 2, 8, 16
# The largest segment, and a window scale of 7.
SYN_OPTIONS = struct.pack("!BBHBBBB", 2, 4, SEGMENT_BYTES, 1, 3, 3, 7)

# Whether it goes to the server, and its bytes.
Message = tuple[bool, bytes]


@dataclass(frozen=True)
class Step:
    """An IP packet, so many seconds into its session."""

    seconds: float
    to_server: bool
    packet: bytes


Session = list[Step]


def _packet(protocol: int, to_server: bool, port: int, rest: bytes) -> bytes:
    ports = (PLACEHOLDER_PORT, port) if to_server else (port, PLACEHOLDER_PORT)
    return struct.pack("!BxH2xHBB10xHH", 0x45, 24 + len(rest), 0x4000, 64, protocol, *ports) + rest


def _timed(packets: list[Message], seconds: float) -> Session:
    gap = seconds / len(packets) if seconds else ROUND_TRIP_SECONDS / 2
    return [Step(place * gap, *packet) for place, packet in enumerate(packets)]


def udp_session(port: int, messages: Iterable[Message], seconds: float = 0) -> Session:
    packets = [
        (to_server, _packet(socket.IPPROTO_UDP, to_server, port, struct.pack("!H2x", 8 + len(data)) + data))
        for to_server, data in messages
    ]
    return _timed(packets, seconds)


def tcp_session(port: int, messages: Iterable[Message], seconds: float = 0) -> Session:
    """A complete connection, in which every second segment is acknowledged."""
    packets: list[Message] = []
    next_byte = {True: 1000, False: 500000}

    def send(to_server: bool, flags: int, payload: bytes = b"") -> None:
        options = SYN_OPTIONS if flags & SYN else b""
        ack = next_byte[not to_server] if flags & ACK else 0
        header = struct.pack("!IIBBH4x", next_byte[to_server], ack, (20 + len(options)) << 2, flags, 65535)
        packets.append((to_server, _packet(socket.IPPROTO_TCP, to_server, port, header + options + payload)))
        next_byte[to_server] += len(payload) + bool(flags & (SYN | FIN))

    send(True, SYN)
    send(False, SYN | ACK)
    send(True, ACK)
    for to_server, message in messages:
        starts = range(0, len(message), SEGMENT_BYTES)
        for count, start in enumerate(starts, 1):
            last = count == len(starts)
            send(to_server, ACK | PUSH * last, message[start : start + SEGMENT_BYTES])
            if last or count % 2 == 0:
                send(not to_server, ACK)
    send(True, FIN | ACK)
    send(False, FIN | ACK)
    send(True, ACK)
    return _timed(packets, seconds)
