"""A mix that `make workload` wrote, with its known answer and what `make tuned` found for it."""

import hashlib
import json
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from rig.sender import SOURCE, TRANSPORT, Capture
from rig.suricata import Tree
from workload.encrypted import APPLICATION_DATA, HTTPS_PORT

from .definition import ExperimentError

QUIC_LONG_HEADER = 0x80


class Mix:
    def __init__(self, folder: Path, name: str) -> None:
        self.name = name
        self.pcap, self.answer_file, self.tuned_file = (
            folder.resolve() / f"{name}.{kind}" for kind in ("pcap", "json", "tuned.json")
        )

    def objection(self, tuned: bool) -> str | None:
        if not (self.pcap.exists() and self.answer_file.exists()):
            return f"there is no {self.pcap}: run `make workload`"
        if tuned and not self.tuned_file.exists():
            return f"there is no {self.tuned_file}: run `make tuned`"
        return None

    @cached_property
    def answer(self) -> Tree:
        return _read(self.answer_file)

    @cached_property
    def tuned(self) -> Tree:
        return _read(self.tuned_file)

    @property
    def untried(self) -> set[str]:
        """The candidates for which tune's budget was too small."""
        return {each["name"] for each in self.tuned["untried"]}

    @cached_property
    def rules(self) -> str:
        return self.pcap.with_name(f"{self.answer['rules']}.rules").read_text()

    @cached_property
    def capture(self) -> Capture:
        return Capture(self.pcap)

    def described(self) -> Tree:
        with self.pcap.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()[:16]
        enabled = sum(line[:1].isalpha() for line in self.rules.splitlines())
        kept = ("rules", "templates", "seed", "packets", "bytes")
        described = {key: self.answer[key] for key in kept} | {"sha256": digest, "rule_count": enabled}
        if self.tuned_file.exists():
            winners = (self.tuned["together"] or {}).get("names", [])
            described["tuned"] = {"winners": winners} | {
                key: self.tuned[key] for key in ("speedup", "spread")
            }
        return described

    @cached_property
    def bypassable(self) -> NDArray[np.bool_]:
        """The packets of TLS and QUIC flows that follow the answer to the client's first encrypted data."""
        capture = self.capture
        ports = capture.words(capture.starts + TRANSPORT), capture.words(capture.starts + TRANSPORT + 2)
        marked = np.zeros(len(capture), np.bool_)
        asked: set[bytes] = set()
        answered: set[bytes] = set()
        for place in np.flatnonzero((ports[0] == HTTPS_PORT) | (ports[1] == HTTPS_PORT)).tolist():
            frame = capture.data[capture.starts[place] :][: min(capture.lengths[place], 100)].tobytes()
            to_server = ports[1][place] == HTTPS_PORT
            hosts = b"".join(sorted([frame[SOURCE : SOURCE + 4], frame[SOURCE + 4 : TRANSPORT]]))
            if hosts in answered:
                marked[place] = True
            elif hosts in asked and not to_server:
                answered.add(hosts)
            elif to_server and _is_encrypted_data(frame, capture.is_tcp[place]):
                asked.add(hosts)
        return marked


def _is_encrypted_data(frame: bytes, is_tcp: bool) -> bool:
    if not is_tcp:
        return not frame[TRANSPORT + 8] & QUIC_LONG_HEADER
    return frame[TRANSPORT + (frame[TRANSPORT + 12] >> 4) * 4 :].startswith(bytes([APPLICATION_DATA, 3]))


def _read(file: Path) -> Tree:
    try:
        tree: Tree = json.loads(file.read_bytes())
    except ValueError as error:
        raise ExperimentError(f"{file} is damaged ({error}); make it afresh") from error
    return tree
