"""The traffic and rules of a variant, with their known answer."""

import random
import shlex
import string
from dataclasses import dataclass, replace
from pathlib import Path

from rig.network import write_traffic
from rig.suricata import RULES

from .definition import Variant

SEED = 1
FIRST_DEEP_SID, FIRST_FILLER_SID = 2_000_000, 3_000_000
MARK_BYTES = 8
FIRST_BURST_DRAW = 1000
# Shares are judged. Most rules cost only their place in a pattern search; the last three kinds are tried
# in full, as their pattern is short enough to occur by chance, or they have none.
MIXED_KINDS = {
    'http any any -> any any (flow:established,to_server; http.uri; content:"/{word}";': 18,
    'http any any -> any any (flow:established,to_server; http.user_agent; content:"{word}";': 5,
    'http any any -> any any (flow:established,to_client; file.data; content:"{word}"; nocase;': 10,
    'dns any any -> any any (dns.query; content:"{word}.example"; nocase; endswith;': 15,
    'tls any any -> any any (flow:established,to_server; tls.sni; content:"{word}.example"; endswith;': 10,
    'tcp any any -> any {port} (flow:established,to_server; content:"{word}";': 10,
    'tcp any {port} -> any any (flow:established,to_client; content:"{word}";': 5,
    'tcp any any -> any any (flow:established; content:"{word}";': 10,
    'tcp any any -> any any (flow:established; content:"|{pair}|"; pcre:"/{word}[0-9]+/";': 15,
    "tcp any any -> any any (flow:established; byte_test:4,=,{number},0;": 1,
    "tcp any any -> any any (flow:established; dsize:{size};": 1,
}


@dataclass(frozen=True)
class Workload:
    pcap: Path
    rules: str
    packets: int
    alerts: int


def deep_rules(offsets: list[int]) -> list[str]:
    """For each offset of an HTTP download, a rule on the raw bytes and one on the parsed body."""
    # Every download of traffic.py is a prefix of this stream.
    body = random.Random(0).randbytes(max(offsets, default=0) + 2 * MARK_BYTES)
    marks = [body[offset : offset + MARK_BYTES].hex(" ") for offset in offsets]
    matches = [
        f'alert {protocol} any 80 -> any any (flow:established,to_client; {buffer}content:"|{mark}|";'
        for mark in marks
        for protocol, buffer in (("tcp", ""), ("http", "file.data; "))
    ]
    return [f'{match} msg:"lab deep"; sid:{sid};)' for sid, match in enumerate(matches, FIRST_DEEP_SID)]


def filler_rules(count: int) -> list[str]:
    """Rules that never match, each with a pattern for the multi-pattern search."""
    rng = random.Random(SEED)
    words = ("".join(rng.choices(string.ascii_letters, k=rng.randint(8, 16))) for _ in range(count))
    return [
        f'alert tcp any any -> any any (flow:established; content:"{word}"; msg:"lab filler"; sid:{sid};)'
        for sid, word in enumerate(words, FIRST_FILLER_SID)
    ]


def mixed_rules(count: int) -> list[str]:
    """Rules that never match, of the kinds that a public rule set has, in the shares of MIXED_KINDS."""
    rng = random.Random(SEED)
    rules = []
    for sid in range(FIRST_FILLER_SID, FIRST_FILLER_SID + count):
        (kind,) = rng.choices(list(MIXED_KINDS), list(MIXED_KINDS.values()))
        word = "".join(rng.choices(string.ascii_lowercase, k=rng.randint(8, 16)))
        numbers = {
            "port": rng.randrange(1, 10_000),
            "number": rng.getrandbits(32),
            "size": rng.randrange(2000, 9000),
        }
        rule = kind.format(word=word, pair=rng.randbytes(2).hex(" "), **numbers)
        rules.append(f'alert {rule} msg:"lab filler"; sid:{sid};)')
    return rules


class Workloads:
    """Writes each distinct traffic once."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.written: dict[tuple[str, int], tuple[Path, int, int, int]] = {}

    def of(self, variant: Variant, draw: int = 0) -> Workload:
        """Each draw has other flows, for a Suricata that still remembers the last."""
        key = variant.traffic, draw
        if key not in self.written:
            pcap = self.folder / f"{len(self.written)}.pcap"
            answer = write_traffic(pcap, "--seed", SEED + draw, *shlex.split(variant.traffic))
            downloads = answer["alerts_by_protocol"].get("http", 0)
            self.written[key] = pcap, answer["packets"], answer["alerts"], downloads
        pcap, packets, alerts, downloads = self.written[key]
        deep = deep_rules(variant.deep_marks)
        fillers = filler_rules(variant.filler_rules) + mixed_rules(variant.mixed_rules)
        rules = "\n".join([RULES.read_text(), *deep, *fillers, ""])
        return Workload(pcap, rules, packets, alerts + downloads * len(deep))

    def burst(self, variant: Variant, draw: int) -> Workload:
        return self.of(
            replace(variant, traffic=f"{variant.traffic} {variant.burst}"), FIRST_BURST_DRAW + draw
        )
