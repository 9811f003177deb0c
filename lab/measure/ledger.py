"""What a Suricata logged, by the set of flows that it was about.

Each replay has its own addresses, 10.DRAW.0.0/16. So a flow's record is counted for its own replay, though
it is written minutes later.
"""

import json
import os
import re
from collections import Counter, defaultdict
from pathlib import Path

from rig.suricata import Tree

from .alerts import flow_of
from .results import Run

RECORD = re.compile(rb'"event_type":"(\w+)".*?_ip":"10\.(\d+)\.')


def _key(sid: int, flow: Tree) -> tuple[int, frozenset[tuple[str, int]]]:
    return sid, frozenset((re.sub(r"^10\.\d+", "10", address), port) for address, port in flow_of(flow))


class Ledger:
    def __init__(self) -> None:
        self.records: defaultdict[int, Counter[str]] = defaultdict(Counter)
        self.alerts: defaultdict[int, list[Tree]] = defaultdict(list)
        self.half_lines: dict[Path, bytes] = {}

    def take(self, folder: Path) -> None:
        """Counts and empties the EVE files, which would grow to gigabytes. Suricata must not be running."""
        for file in folder.glob("eve*.json"):
            text = self.half_lines.get(file, b"") + file.read_bytes()
            os.truncate(file, 0)
            lines, _, self.half_lines[file] = text.rpartition(b"\n")
            for line in lines.split(b"\n"):
                if record := RECORD.search(line):
                    self.records[int(record[2])][record[1].decode()] += 1
                    if record[1] == b"alert":
                        self.alerts[int(record[2])].append(json.loads(line))

    def of(self, draw: int, planted: list[Tree]) -> Run:
        found = {_key(alert["alert"]["signature_id"], alert) for alert in self.alerts[draw]}
        missed = [each["attack"] for each in planted if _key(each["sid"], each["flow"]) not in found]
        return {
            "alerts_planted": len(planted),
            "alerts_found": len(planted) - len(missed),
            "attacks_missed": sorted(set(missed)),
            "records": dict(sorted(self.records[draw].items())),
        }
