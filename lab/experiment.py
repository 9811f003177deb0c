"""Run the experiments of lab/experiments, and write a result file for each. It needs root.

An interrupted experiment goes on where it stopped. To run a finished one afresh, remove its result file.
"""

import argparse
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from measure.definition import Experiment, ExperimentError, read_experiments
from measure.lab_sensor import LabSensor
from measure.paired import PairedSensor
from measure.rate_search import SearchSensor
from measure.results import ResultError
from measure.runner import run_experiment, summary
from measure.sensors import NamespaceSensor, PortSensor, Sensor
from measure.workload import Workloads
from rig.network import RigError, why_not_live

LAB = Path(__file__).resolve().parent
MIXES = LAB.parent / "build" / "workload"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    add = parser.add_argument
    add("--only", default="", metavar="NAME,...", help="run these alone")
    add("--experiments", type=Path, default=LAB / "experiments", metavar="FOLDER", help="read them here")
    add("--results", default="", metavar="FOLDER", help="write the results here (lab/results)")
    add(
        "--mixes",
        type=Path,
        default=MIXES,
        metavar="FOLDER",
        help="what make workload wrote (build/workload)",
    )
    add("--repetitions", type=int, help="runs of each variant, to try an experiment out; needs --results")
    add("--interface", default="", metavar="IFACE", help="capture on this port, not in a namespace")
    add("--feed", default="", metavar="FEED", help="the port that is cabled to IFACE, and sends the traffic")
    add("--confirm", default="", metavar="FEED", help="its name again, to agree that it is flooded")
    arguments = parser.parse_args()
    if arguments.repetitions is not None and (arguments.repetitions < 1 or not arguments.results):
        parser.error("--repetitions is 1 or more, and needs --results")
    return arguments


def choose_sensor(experiment: Experiment, ports: PortSensor | None, named: bool, mixes: Path) -> Sensor | str:
    """Or why the experiment is not run."""
    if experiment.runs_in == "hardware" and not (ports and named):
        return "it changes a real machine for a while: name it in ONLY, with IFACE and FEED"
    if ports and experiment.runs_in in ("lab", "search", "paired"):
        return "it does not run on named ports"
    own: dict[str, Sensor] = {
        "namespace": NamespaceSensor(),
        "search": SearchSensor(mixes),
        "paired": PairedSensor(mixes),
        "lab": LabSensor(),
    }
    sensor = ports or own[experiment.runs_in]
    return next(filter(None, map(sensor.objection, experiment.variants)), sensor)


def main() -> None:
    arguments = parse_arguments()
    experiments = read_experiments(arguments.experiments, arguments.only.replace(",", " ").split())
    if why := why_not_live():
        raise ExperimentError(why)
    ports = arguments.interface, arguments.feed, arguments.confirm
    named_ports = PortSensor(*ports) if any(ports) else None
    skipped = 0
    with tempfile.TemporaryDirectory(prefix="suritune-traffic.") as folder:
        workloads = Workloads(Path(folder))
        for number, experiment in enumerate(experiments, 1):
            label = f"[{number}/{len(experiments)}] {experiment.name}"
            sensor = choose_sensor(experiment, named_ports, bool(arguments.only), arguments.mixes)
            if isinstance(sensor, str):
                print(f"{label}: skipped, as {sensor}")
                skipped += 1
                continue
            file = Path(arguments.results or LAB / "results", f"{experiment.name}.json")
            repetitions = arguments.repetitions or experiment.repetitions
            result = run_experiment(experiment, sensor, workloads, file, repetitions, label)
            print(summary(experiment, result), flush=True)
    print(f"{len(experiments) - skipped} measured, {skipped} skipped")


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        main()
    except (ExperimentError, ResultError, RigError, OSError, subprocess.TimeoutExpired) as error:
        print(f"experiment.py: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        print("experiment.py: interrupted; the same command goes on from here", file=sys.stderr)
        sys.exit(130)
