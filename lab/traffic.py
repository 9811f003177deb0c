"""Write traffic with a known answer: complete flows, and rules under which each alerts exactly once.

The same options always give the same bytes. The manifest holds `packets`, `bytes`, `flows` and `alerts`
(owed by a sensor that sees it all). A flow that --loss damaged is not owed, though it may still alert.
With --awkward, of the options for flows only --flows, --seed and --concurrent count, and the manifest's
`cases` gives the client ports of each case.
To play a split tap or an inline pair: tcpreplay --dualfile -i PORT -I PORT TO_SERVER TO_CLIENT
"""

import argparse
import json
import shutil
import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path

from flows.awkward import CASES, plant_awkward
from flows.conversations import SERVER_PORTS
from flows.mix import Flow, Frame, Mix, interleave, plant
from scapy.data import DLT_EN10MB
from scapy.utils import RawPcapWriter

RULES = Path(__file__).parent / "flows" / "planted.rules"
START_SECONDS = 1_700_000_000


def whole(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"{text} is not between {least} and {most}")
        return int(text)

    return number


def share(text: str) -> float:
    if not 0 <= float(text) <= 1:
        raise argparse.ArgumentTypeError(f"{text} is not between 0 and 1")
    return float(text)


def protocols(text: str) -> tuple[str, ...]:
    names = tuple(text.split(","))
    if not set(names) <= set(SERVER_PORTS):
        raise argparse.ArgumentTypeError(f"{text} is not a list of {', '.join(SERVER_PORTS)}")
    return names


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    add = parser.add_argument
    add("--pcap", type=Path, help="write the packets here")
    add("--to-server-pcap", type=Path, help="write the clients' packets here")
    add("--to-client-pcap", type=Path, help="write the servers' packets here")
    add("--rules", type=Path, help="write the rules here")
    add("--manifest", type=Path, help="write the known answer here, as JSON")
    add("--flows", type=whole(1, 1_000_000), help="number of flows (%(default)s)")
    add("--seed", type=int, help="seed of every random choice (%(default)s)")
    add("--protocols", type=protocols, help="taken in turn (http,tls,dns)")
    add("--ipv6", type=share, metavar="SHARE", help="share of flows over IPv6 (%(default)s)")
    add("--body-bytes", type=whole(0, 10**7), help="size of each TCP answer's body (%(default)s)")
    add("--concurrent", type=whole(1, 1_000_000), help="flows open at a time (%(default)s)")
    add("--pps", type=whole(1, 1_000_000), default=1000, help="rate of the timestamps (%(default)s)")
    add("--vlan", type=whole(0, 4094), metavar="ID", help="tag every frame")
    add("--reply-vlan", type=whole(0, 4094), metavar="ID", help="tag the servers' frames differently; 0: not")
    add("--fragments", type=share, metavar="SHARE", help="share of flows whose data is sent in IP fragments")
    add("--jumbo", action="store_true", help="send TCP answers in packets of 9000 bytes")
    add("--bulk", action="store_true", help="set PSH on the last segment of a message only, so GRO can join")
    add("--elephant", type=whole(0, 10**9), metavar="BYTES", help="make one flow a download of this size")
    add("--loss", type=share, metavar="SHARE", help="share of TCP data segments to leave out")
    add("--awkward", action="store_true", help="take these cases in turn:\n" + ", ".join(CASES))
    add("--one-way", choices=["to-server", "to-client"], help="keep one direction only; no alert is owed")
    parser.set_defaults(**vars(Mix()))
    arguments = parser.parse_args()
    if not (arguments.pcap or arguments.to_server_pcap or arguments.to_client_pcap):
        parser.error("name a file to write: --pcap, --to-server-pcap or --to-client-pcap")
    return arguments


def write_pcap(path: Path, frames: list[Frame], pps: int, to_server: bool | None) -> None:
    """Write one direction, or both for None. A frame has the same time in every file."""
    with RawPcapWriter(str(path), linktype=DLT_EN10MB) as writer:
        writer.write_header(None)
        for position, frame in enumerate(frames):
            if to_server in (None, frame.to_server):
                seconds, microseconds = divmod(position * 1_000_000 // pps, 1_000_000)
                writer.write_packet(frame.data, sec=START_SECONDS + seconds, usec=microseconds)


def manifest(flows: list[Flow], frames: list[Frame], one_way: bool) -> dict[str, object]:
    owed = Counter(flow.kind for flow in flows if not one_way and not flow.lost_segments)
    to_server = sum(frame.to_server for frame in frames)
    return {
        "format": 1,
        "flows": len(flows),
        "packets": len(frames),
        "packets_to_server": to_server,
        "packets_to_client": len(frames) - to_server,
        "bytes": sum(len(frame.data) for frame in frames),
        "largest_frame": max((len(frame.data) for frame in frames), default=0),
        "alerts": owed.total(),
        "alerts_by_protocol": owed,
        "lost_segments": sum(flow.lost_segments for flow in flows),
        "damaged_flows": sum(flow.lost_segments > 0 for flow in flows),
    }


def main() -> None:
    arguments = parse_arguments()
    mix = Mix(**{field.name: getattr(arguments, field.name) for field in fields(Mix)})
    flows, cases = plant_awkward(mix.flows, mix.seed) if arguments.awkward else (plant(mix), {})
    frames = list(interleave(mix, flows))
    if arguments.one_way:
        frames = [frame for frame in frames if frame.to_server == (arguments.one_way == "to-server")]
    pcaps = {None: arguments.pcap, True: arguments.to_server_pcap, False: arguments.to_client_pcap}
    for to_server, path in pcaps.items():
        if path:
            write_pcap(path, frames, arguments.pps, to_server)
    if arguments.rules:
        shutil.copyfile(RULES, arguments.rules)
    if arguments.manifest:
        answer = manifest(flows, frames, bool(arguments.one_way)) | ({"cases": cases} if cases else {})
        arguments.manifest.write_text(json.dumps(answer, indent=2) + "\n")


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(f"traffic.py: {error}")
