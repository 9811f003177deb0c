"""Save where a contender spends its time on a mix, by library and by symbol. It needs root and perf.

The contender is set up as in the headline, and is played the mix at a rate that it can hold.
"""

import argparse
import json
import re
import shutil
import signal
import subprocess
import sys
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from measure.contender import CONTENDERS
from measure.definition import ExperimentError, Variant
from measure.entrant import Entrant, new_flows, on_the_senders_cpu
from measure.field import FieldSensor, first_replay
from measure.mix import Mix
from rig.network import RigError, run, why_not_live
from rig.suricata import Tree, wait_for
from workload.mixes import MIXES

LOAD, REPLAYS, SAMPLES_A_SECOND, SYMBOLS_KEPT = 0.6, 3, 2000, 60
SAMPLE = re.compile(r"^\s*(.*?)\s+[0-9a-f]+ (.*) \((.*)\)$", re.MULTILINE)


def shares(samples: str) -> Tree:
    """From the lines of `perf script`. What a stripped library does not export is `[unknown]`."""
    found = [(thread, Path(library).name, symbol) for thread, symbol, library in SAMPLE.findall(samples)]
    if not found:
        raise ExperimentError("perf took no sample")

    def ranked(*names: str) -> list[Tree]:
        rows = (dict(zip(("thread", "library", "symbol"), each, strict=True)) for each in found)
        counts = Counter(tuple(row[name] for name in names) for row in rows).most_common(SYMBOLS_KEPT)
        return [
            dict(zip(names, key, strict=True), percent=round(100 * n / len(found), 2)) for key, n in counts
        ]

    tables = {
        "threads": ranked("thread"),
        "libraries": ranked("library"),
        "symbols": ranked("library", "symbol"),
    }
    return {"samples": len(found)} | tables


def sample(entrant: Entrant, mix: Mix) -> Tree:
    data = entrant.namespace.folder / "perf.data"
    pps = round(LOAD * first_replay(entrant, mix))
    options = "--quiet", "--no-buildid", "--event=cpu-clock", f"--freq={SAMPLES_A_SECOND}"
    perf = entrant.namespace.spawn(
        "perf", "record", *options, "--pid", entrant.suricata.pid, "--output", data
    )
    wait_for(lambda: perf.poll() is not None or (data.exists() and data.stat().st_size), "perf to start")
    sent = REPLAYS * len(mix.capture)
    with entrant.awake(), entrant.counting() as counts:
        for _ in range(REPLAYS):
            new_flows(mix.capture, [entrant])
            mix.capture.replay([entrant.feed], pps)
    perf.send_signal(signal.SIGINT)
    perf.wait()
    samples = run("perf", "script", "--input", data, "--fields", "comm,ip,sym,dso").stdout
    return {"pps": pps, "sent": sent} | counts | shares(samples)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    add = parser.add_argument
    add("contender", choices=sorted(file.stem for file in CONTENDERS.glob("*.toml")))
    add("mix", choices=MIXES)
    add("--mixes", type=Path, default=Path("build/workload"), metavar="FOLDER", help="from make workload")
    add("--output", type=Path, required=True, metavar="FILE", help="write the profile here, as JSON")
    arguments = parser.parse_args()
    sensor = FieldSensor(arguments.mixes)
    variant = Variant(arguments.contender, contender=arguments.contender, mix=arguments.mix)
    no_perf = None if shutil.which("perf") else "perf is not installed"
    if why := why_not_live() or no_perf or sensor.objection(variant):
        raise ExperimentError(why)
    with ExitStack() as stack:
        entrant = sensor.load(stack, [variant])[variant.name]
        with on_the_senders_cpu():
            profile = sample(entrant, sensor.mix(variant))
    about = {"format": 1, "contender": variant.contender, "settings": entrant.set_up.described()}
    where = {
        "machine": sensor.machine(),
        "versions": sensor.versions(),
        "workload": sensor.workload([variant]),
    }
    arguments.output.parent.mkdir(parents=True, exist_ok=True)
    arguments.output.write_text(json.dumps(about | where | profile, indent=1) + "\n")
    for row in profile["libraries"][:8] + profile["symbols"][:20]:
        print(f"{row['percent']:6.1f}%  {row['library']}  {row.get('symbol', '')}".rstrip())


if __name__ == "__main__":
    try:
        main()
    except (ExperimentError, RigError, OSError, subprocess.TimeoutExpired) as error:
        print(f"perf_profile.py: {error}", file=sys.stderr)
        sys.exit(2)
