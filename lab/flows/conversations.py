"""One model conversation of each kind, built with scapy, between placeholder addresses."""

import random
from dataclasses import dataclass
from functools import cache

from scapy.layers.dns import DNS, DNSQR, DNSRR, DNSRROPT, EDNS0TLV
from scapy.layers.inet import IP, TCP, UDP
from scapy.layers.inet6 import IPv6
from scapy.packet import Packet

NAME = "planted.example"
SERVER_PORTS = {"http": 80, "tls": 443, "dns": 53}
TLS_RECORD_LIMIT = 16384
TXT_STRING_LIMIT = 255
EDNS_PADDING = 12


@dataclass(frozen=True)
class Datagram:
    """An IP packet and its place in a conversation."""

    to_server: bool
    data: bytes
    is_tcp_data: bool = False


@cache
def conversation(
    kind: str, ipv6: bool, body_bytes: int, mtu: int, bulk: bool = False
) -> tuple[Datagram, ...]:
    """Return the packets of a complete exchange whose answer carries body_bytes."""
    if kind == "dns":
        return _dns(ipv6)
    body = random.Random(0).randbytes(body_bytes)
    request, answer = _http(body) if kind == "http" else _tls(body)
    return tcp_exchange(ipv6, request, answer, mtu, bulk)


def _network(ipv6: bool) -> Packet:
    return IPv6(src="::", dst="::") if ipv6 else IP(src="0.0.0.0", dst="0.0.0.0")


def _dns(ipv6: bool) -> tuple[Datagram, ...]:
    question = [DNSQR(qname=NAME, qtype="TXT")]
    record = DNSRR(rrname=NAME, type="TXT", rdata=["planted answer"])
    carrier = _network(ipv6) / UDP()
    return (
        Datagram(True, bytes(carrier / DNS(id=1, qd=question))),
        Datagram(False, bytes(carrier / DNS(id=1, qr=1, qd=question, an=[record]))),
    )


@cache
def large_dns(ipv6: bool, question_bytes: int, answer_bytes: int) -> tuple[Datagram, ...]:
    """An exchange padded by about that much. What the rule looks for is at the very end of the answer."""
    question = [DNSQR(qname=NAME, qtype="TXT")]
    padding = DNSRROPT(rdata=[EDNS0TLV(optcode=EDNS_PADDING, optdata=bytes(question_bytes))])
    filler = ["x" * TXT_STRING_LIMIT] * (answer_bytes // TXT_STRING_LIMIT)
    record = DNSRR(rrname=NAME, type="TXT", rdata=[*filler, "planted answer"])
    carrier = _network(ipv6) / UDP()
    return (
        Datagram(True, bytes(carrier / DNS(id=1, qd=question, ar=[padding]))),
        Datagram(False, bytes(carrier / DNS(id=1, qr=1, qd=question, an=[record]))),
    )


def _http(body: bytes) -> tuple[bytes, bytes]:
    request = f"GET /planted HTTP/1.1\r\nHost: {NAME}\r\nUser-Agent: lab\r\n\r\n"
    head = f"HTTP/1.1 200 OK\r\nServer: planted\r\nContent-Length: {len(body)}\r\n\r\n"
    return request.encode(), head.encode() + body


def vector(length_bytes: int, content: bytes) -> bytes:
    return len(content).to_bytes(length_bytes, "big") + content


def _tls(body: bytes) -> tuple[bytes, bytes]:
    """A resumed TLS 1.2 session, which needs no certificate."""
    version, cipher, session = b"\x03\x03", b"\xc0\x2f", vector(1, bytes(range(32)))

    def record(content_type: int, content: bytes) -> bytes:
        return bytes([content_type]) + version + vector(2, content)

    def hello(message_type: int, nonce: bytes, rest: bytes) -> bytes:
        return record(22, bytes([message_type]) + vector(3, version + nonce.ljust(32) + session + rest))

    server_name = b"\0\0" + vector(2, vector(2, b"\0" + vector(2, NAME.encode())))
    request = hello(1, b"client", vector(2, cipher) + vector(1, b"\0") + vector(2, server_name))
    answer = hello(2, b"lab planted", cipher + b"\0" + vector(2, b"")) + record(20, b"\x01")
    for start in range(0, len(body), TLS_RECORD_LIMIT):
        answer += record(23, body[start : start + TLS_RECORD_LIMIT])
    return request, answer


def tcp_exchange(
    ipv6: bool, request: bytes, answer: bytes, mtu: int, bulk: bool = False
) -> tuple[Datagram, ...]:
    packets: list[Datagram] = []
    next_byte = {True: 1000, False: 500000}
    network = _network(ipv6)
    segment_bytes = mtu - len(network / TCP())

    def send(to_server: bool, flags: str, payload: bytes = b"") -> None:
        ack = next_byte[not to_server] if "A" in flags else 0
        header = TCP(flags=flags, seq=next_byte[to_server], ack=ack, window=65535)
        packets.append(Datagram(to_server, bytes(network / header / payload), bool(payload)))
        next_byte[to_server] += len(payload) + ("S" in flags or "F" in flags)

    send(True, "S")
    send(False, "SA")
    send(True, "A")
    for to_server, message in ((True, request), (False, answer)):
        starts = range(0, len(message), segment_bytes)
        for count, start in enumerate(starts, 1):
            flags = "A" if bulk and count < len(starts) else "PA"
            send(to_server, flags, message[start : start + segment_bytes])
            if count % 4 == 0 or count == len(starts):
                send(not to_server, "A")
    send(True, "FA")
    send(False, "FA")
    send(True, "A")
    return tuple(packets)
