"""Write the lab's real workload: the SFR mix and the encrypted mix, their known answers, and the rules.

The same options and sources always give the same bytes. MIX.json lists each planted attack, with the
signature that it must set off and its flow. docs/measurements.rst says where to get the sources.
"""

import argparse
import sys
from pathlib import Path

from traffic import whole
from workload.mixes import MIXES, USUAL_PACKETS, write_mix
from workload.sources import SourceError, named_folder, read_sources


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    add = parser.add_argument
    add("--out", type=Path, required=True, metavar="FOLDER", help="write the files here")
    add(
        "--sources",
        type=Path,
        default=named_folder(),
        metavar="FOLDER",
        help="rules and templates ($WORKLOAD)",
    )
    add("--mix", choices=MIXES, help="write only this mix")
    add("--packets", type=whole(5000, 5_000_000), default=USUAL_PACKETS, help="about so many (%(default)s)")
    add("--seed", type=int, default=1, help="seed of every random choice (%(default)s)")
    arguments = parser.parse_args()
    sources = read_sources(arguments.sources)
    for notice in sources.notices:
        print(f"Notice: {notice}", file=sys.stderr)
    arguments.out.mkdir(parents=True, exist_ok=True)
    (arguments.out / f"{sources.rules_name}.rules").write_text(sources.rules)
    for mix in [arguments.mix] if arguments.mix else MIXES:
        answer = write_mix(mix, sources, arguments.out, arguments.packets, arguments.seed)
        counts = f"{answer['packets']} packets, {answer['bytes'] / 1e6:.0f} MB"
        print(f"{arguments.out / mix}.pcap: {counts}, {len(answer['planted'])} planted alerts")


if __name__ == "__main__":
    try:
        main()
    except (OSError, SourceError) as error:
        sys.exit(f"mixes.py: {error}")
