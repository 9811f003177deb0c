"""Replays a mix into a veth, again and again, each time as new flows.

tcpreplay loads the file for each replay, makes a system call for each packet, and does not say when it sent
the last. A search needs hundreds of short replays, at rates that one CPU only reaches with sendmmsg.
"""

import ctypes
import os
import socket
import struct
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .network import Namespace, RigError

LIBC = ctypes.CDLL(None, use_errno=True)
CLONE_NEWNET, SOL_PACKET, PACKET_QDISC_BYPASS = 0x40000000, 263, 20
# struct mmsghdr on a 64-bit machine, in words of 8 bytes.
HEADER_WORDS, IOV_WORD, IOV_COUNT_WORD = 8, 2, 3
# A card delivers packets in batches too.
BATCH = 32
# A sender that was held up for longer does not catch up, as that burst would be its own fault.
MOST_LATE_SECONDS = 0.001
SHORTEST_SLEEP_SECONDS = 50e-6
PARTS = 10
INSIDE, MOST_DRAWS = 10, 255
# Offsets in a frame.
PROTOCOL, IP_CHECKSUM, SOURCE, DESTINATION, TRANSPORT = 23, 24, 26, 30, 34

Numbers = NDArray[np.int64]


def feed_socket(namespace: Namespace, feed: str) -> socket.socket:
    """A socket stays in the namespace of the thread that made it."""

    def make() -> socket.socket:
        with open(f"/proc/{namespace.holder.pid}/ns/net") as network:
            if LIBC.setns(network.fileno(), CLONE_NEWNET):
                raise RigError(f"could not enter the namespace: {os.strerror(ctypes.get_errno())}")
        made = socket.socket(socket.AF_PACKET, socket.SOCK_RAW, 0)
        made.setsockopt(SOL_PACKET, PACKET_QDISC_BYPASS, 1)
        made.bind((feed, 0))
        return made

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(make).result()


@contextmanager
def ahead_of_all_else() -> Iterator[None]:
    """A card does not wait for a CPU."""
    os.sched_setscheduler(0, os.SCHED_FIFO | os.SCHED_RESET_ON_FORK, os.sched_param(1))
    try:
        yield
    finally:
        os.sched_setscheduler(0, os.SCHED_OTHER, os.sched_param(0))


def _wait_until(due: float) -> float:
    """Returns the time. It sleeps where it can, as the kernel stops a real-time task that never does."""
    if (ahead := due - time.monotonic()) > SHORTEST_SLEEP_SECONDS:
        time.sleep(ahead - SHORTEST_SLEEP_SECONDS / 2)
    while (now := time.monotonic()) < due:
        pass
    return now


def _send(descriptor: int, headers: int, count: int) -> None:
    if LIBC.sendmmsg(descriptor, ctypes.c_void_p(headers), count, 0) < count:
        raise RigError(f"the feed did not take a whole batch: {os.strerror(ctypes.get_errno())}")


class Capture:
    """A pcap of lab/mixes.py, in memory. Each frame has one address in 10.0.0.0/8."""

    def __init__(self, pcap: Path) -> None:
        data, records, at = pcap.read_bytes(), [], 24
        while at < len(data):
            seconds, microseconds, length = struct.unpack_from("<III", data, at)
            records.append((seconds * 10**6 + microseconds, at + 16, length))
            at += 16 + length
        self.data = np.frombuffer(data, np.uint8).copy()
        times, self.starts, self.lengths = np.array(records, np.int64).T
        self.progress = (times - times[0]) / (times[-1] - times[0])
        self.is_tcp = self.data[self.starts + PROTOCOL] == socket.IPPROTO_TCP
        outbound = self.data[self.starts + SOURCE] == INSIDE
        self.octets = self.starts + np.where(outbound, SOURCE, DESTINATION) + 1

    def __len__(self) -> int:
        return len(self.starts)

    @property
    def draw(self) -> int:
        return int(self.data[self.octets[0]])

    def words(self, places: Numbers) -> Numbers:
        return self.data[places].astype(np.int64) << 8 | self.data[places + 1]

    def readdress(self, draw: int) -> None:
        """Move the inside hosts to 10.DRAW.0.0/16, and mend the checksums as in RFC 1624."""
        if not 0 <= draw <= MOST_DRAWS:
            raise RigError(f"one Suricata cannot be played more than {MOST_DRAWS} sets of flows")
        if not (change := draw - self.draw):
            return
        self.data[self.octets] = draw
        for places in (self.starts + IP_CHECKSUM, self.starts + TRANSPORT + np.where(self.is_tcp, 16, 6)):
            sums = (self.words(places) - change) % 0xFFFF
            # To UDP, a zero means that there is no checksum.
            sums[(sums == 0) & ~self.is_tcp & (places > self.starts + TRANSPORT)] = 0xFFFF
            self.data[places], self.data[places + 1] = sums >> 8, sums & 0xFF

    def replay(
        self,
        sockets: list[socket.socket],
        pps: float,
        left_out: NDArray[np.bool_] | None = None,
        go_on: Callable[[int, float], bool] = lambda _parts, _late: True,
    ) -> float:
        """Send each packet to each socket, with the capture's own timing sped up to a mean of `pps`.

        Returns how late the sender was, as a share of the planned time. After each of PARTS, `go_on` is
        told how many are done and how late it is so far.
        """
        kept = slice(None) if left_out is None else ~left_out
        vectors = np.column_stack([self.starts[kept] + self.data.ctypes.data, self.lengths[kept]])
        headers = np.zeros((len(vectors), HEADER_WORDS), np.int64)
        headers[:, IOV_WORD] = vectors.ctypes.data + np.arange(len(vectors)) * vectors.strides[0]
        headers[:, IOV_COUNT_WORD] = 1
        seconds, address, stride = len(self) / pps, headers.ctypes.data, headers.strides[0]
        firsts = np.arange(0, len(vectors), BATCH)
        ends = np.minimum(firsts + BATCH, len(vectors))
        batches = zip(firsts.tolist(), ends.tolist(), self.progress[kept][ends - 1].tolist(), strict=True)
        descriptors, parts, late, began = [each.fileno() for each in sockets], 0, 0.0, time.monotonic()
        for first, end, progress in batches:
            due = began + late + progress * seconds
            late += max(0, _wait_until(due) - due - MOST_LATE_SECONDS)
            for descriptor in descriptors:
                _send(descriptor, address + first * stride, end - first)
            if int(progress * PARTS) > parts and not go_on(parts := int(progress * PARTS), late / seconds):
                break
        return late / seconds
