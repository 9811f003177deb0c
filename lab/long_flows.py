"""Write long TLS and QUIC downloads, and a long cleartext flow with an attack at its end.

PCAP.json gets the packets of each kind, and PCAP.rules a rule for each handshake and one for the attack.
"""

import argparse
import json
import random
from collections import Counter
from pathlib import Path

from flows.wire import Endpoint, addressed, framed, random_address
from scapy.data import DLT_EN10MB
from scapy.utils import RawPcapWriter
from workload.encrypted import quic_download, tls_download
from workload.sessions import Session, tcp_session

NAME = "download.example"
SIDS = {"tls": 1000021, "quic": 1000022, "cleartext": 1000023}
RULES = f"""\
alert tls any any -> any any (msg:"lab TLS download"; tls.sni; content:"{NAME}"; sid:{SIDS["tls"]};)
alert quic any any -> any any (msg:"lab QUIC download"; quic.sni; content:"{NAME}"; sid:{SIDS["quic"]};)
alert tcp any any -> any any (msg:"lab late attack"; content:"late attack"; sid:{SIDS["cleartext"]};)
"""


def frames_of(session: Session, rng: random.Random, vlan: int) -> list[bytes]:
    client = Endpoint(random_address(rng, False, False), rng.randrange(32768, 61000))
    server = Endpoint(random_address(rng, False, True), int.from_bytes(session[0].packet[22:24], "big"))
    ends = {True: (client, server), False: (server, client)}
    return [framed(addressed(step.packet, *ends[step.to_server]), step.to_server, vlan) for step in session]


def write_long_flows(pcap: Path, size: int, each: int = 1, vlan: int = 0, seed: int = 1) -> dict[str, int]:
    """`each` flows of both encrypted kinds and one cleartext flow, of `size` bytes, in turns of a packet."""
    rng = random.Random(seed)
    sessions = [
        ("cleartext", tcp_session(9000, [(True, b"get"), (False, b"." * size), (False, b"late attack")]))
    ]
    for _ in range(each):
        sessions += [("tls", tls_download(rng, NAME, size)), ("quic", quic_download(rng, NAME, size))]
    flows = [frames_of(session, rng, vlan) for _, session in sessions]
    with RawPcapWriter(str(pcap), linktype=DLT_EN10MB) as writer:
        writer.write_header(None)
        for turn in range(max(map(len, flows))):
            for frames in flows:
                if turn < len(frames):
                    writer.write_packet(frames[turn], sec=1, usec=turn)
    packets: Counter[str] = Counter()
    for kind, session in sessions:
        packets[kind] += len(session)
    Path(f"{pcap}.json").write_text(json.dumps(packets) + "\n")
    Path(f"{pcap}.rules").write_text(RULES)
    return packets


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pcap", type=Path)
    parser.add_argument("size", type=int, help="bytes of each flow")
    parser.add_argument("--each", type=int, default=1, help="flows of each encrypted kind")
    parser.add_argument("--vlan", type=int, default=0, help="tag every frame")
    parser.add_argument("--seed", type=int, default=1)
    write_long_flows(**vars(parser.parse_args()))
