"""Which queue a packet really reaches."""

import random
from functools import cache, reduce
from operator import xor
from zlib import crc32

from cards.standin.port import draw_key

HOST_KEY = draw_key(1)


@cache
def sample_flows():
    """For each flow: its type, two addresses and two ports."""
    draw = random.Random(1).randbytes
    sizes = {"tcp4": 4, "udp4": 4, "tcp6": 16, "udp6": 16}
    return [
        (kind, draw(size), draw(size), draw(2), draw(2)) for kind, size in sizes.items() for _ in range(32)
    ]


def toeplitz(key, data):
    window, bits, result = int.from_bytes(key, "big"), int.from_bytes(data, "big"), 0
    window >>= 8 * (len(key) - len(data)) - 31
    for shift, bit in enumerate(reversed(f"{bits:b}")):
        if bit == "1":
            result ^= window >> shift
    return result & 0xFFFFFFFF


def _mixed(transform, one, other):
    """The two inputs that a transform makes of a source and a destination (RXH_XFRM_* in ethtool.h)."""
    either = bytes(a | b for a, b in zip(one, other, strict=True))
    differing = bytes(a ^ b for a, b in zip(one, other, strict=True))
    return {"symmetric-xor": (differing, differing), "symmetric-or-xor": (either, differing)}.get(
        transform, (one, other)
    )


def queue_of(port, kind, source, destination, source_port, destination_port):
    if not port.hashing:
        return 0
    if not port.table:
        # The host steers, in a way that the guest can neither see nor rely on.
        return toeplitz(HOST_KEY, source + destination + source_port + destination_port) % port.queues
    transform = "symmetric-or-xor" if port.does("always-symmetric") else port.xfrm
    parts = _mixed(transform, source, destination) + _mixed(transform, source_port, destination_port)
    fields = port.facts["fields"] if port.does("fields-change-nothing") else port.fields
    data = b"".join(part for letter, part in zip("sdfn", parts, strict=True) if letter in fields[kind])
    if port.hfunc == "toeplitz":
        value = toeplitz(port.key, data)
    else:
        value = reduce(xor, data) if port.hfunc == "xor" else crc32(data)
    return port.table[value % len(port.table)]


def symmetric(port):
    return all(
        queue_of(port, kind, a, b, a_port, b_port) == queue_of(port, kind, b, a, b_port, a_port)
        for kind, a, b, a_port, b_port in sample_flows()
    )
