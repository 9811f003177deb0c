"""The virtual sensor, with its emulated card. It is started once for each set-up, which takes minutes."""

import itertools
import json
import os
import re
import subprocess
from pathlib import Path

from rig.network import RigError
from rig.suricata import Tree

from .alerts import alerts_since, count_alerts
from .contender import Contender, read_contender
from .definition import Variant
from .machine import these_versions, this_machine
from .results import Run
from .workload import Workload, Workloads

LAB = Path(__file__).resolve().parent.parent
IMAGE = "suricata8"
STEP_SECONDS = 900
# CPU 1 keeps house for every contender. The default timer spins, which starves the other emulated CPUs.
REPLAY = "taskset -c 1 tcpreplay --quiet --no-flow-stats --timer=nano --preload-pcap -i feed0"


def vm(*arguments: str, stdin: bytes = b"", machine: str = "") -> str:
    owned = os.environ | {"LAB_OWNER": str(os.getpid()), "LAB_MACHINE": machine}
    command = [str(LAB / "vm"), *arguments]
    done = subprocess.run(command, input=stdin, capture_output=True, env=owned, timeout=STEP_SECONDS)
    if done.returncode:
        output = (done.stdout + done.stderr).decode(errors="replace")[-2000:]
        raise RigError(f"lab/vm {' '.join(arguments)} ended with status {done.returncode}:\n{output}")
    return done.stdout.decode()


def in_guest(script: str) -> str:
    """With the functions of lab/measure/guest.bash."""
    return vm("run", stdin=f"source lab/measure/guest.bash\n{script}".encode())


def copy_in(workload: Workload, name: str) -> None:
    vm("run", "dd", f"of=/tmp/{name}.pcap", stdin=workload.pcap.read_bytes())


class LabSensor:
    procedure = (
        "The virtual sensor is started once for each contender or set of Suricata's settings, and variants "
        "that share one take turns. Each run plays flows that its sensor has not met, at `pps` "
        "from a port of the same guest into an emulated igb card, and then the `burst`, if there is one, "
        "as fast as the guest can send. Counts are read once they have stopped changing."
    )

    def __init__(self) -> None:
        self.set_up: tuple[str, dict[str, object]] | None = None
        self.settings = ""
        self.draws: set[int] = set()

    def machine(self) -> Tree:
        shape = json.loads((LAB / "machine.json").read_text())
        guest = {
            "cpus": shape["sockets"] * shape["cores"] * shape["threads"],
            "memory_gib": shape["sockets"] * shape["mib_per_node"] // 1024,
            "emulated": not {"vmx", "svm"} & set(Path("/proc/cpuinfo").read_text().split()),
        }
        return this_machine() | {"guest": guest, "link": "the igb card of the lab's virtual sensor"}

    def versions(self) -> dict[str, str]:
        self.set_up = None
        vm("up", IMAGE)
        found = re.findall(r"\d+\.\d+\.\d+", in_guest("uname -r; suricata -V; tcpreplay -V 2>&1 | sed -n 1p"))
        return these_versions() | dict(zip(("kernel", "suricata", "tcpreplay"), found, strict=False))

    def objection(self, variant: Variant) -> str | None:
        return None

    def measure(self, variant: Variant, workloads: Workloads, repetition: int) -> Run:
        if self.set_up != variant.set_up:
            self.set_up = None
            self.start(variant, workloads)
            self.set_up, self.draws = variant.set_up, set()
        # Suricata remembers flows, and would not alert on those of the variant before.
        draw = next(each for each in itertools.count(repetition) if each not in self.draws)
        self.draws.add(draw)
        if variant.commands:
            in_guest(f"{variant.commands}\nwait_for_link")
        batches = f"--pps={variant.pps} --pps-multi={variant.batch or 1}"
        if variant.capture:
            return play_to_any_method(workloads.of(variant, draw), batches) | {"settings": self.settings}
        run = play(workloads.of(variant, draw), batches)
        if variant.burst:
            run["burst"] = play(workloads.burst(variant, draw), "--topspeed")
        return run | {"resident_bytes": int(in_guest("resident_kib")) * 1024, "settings": self.settings}

    def start(self, variant: Variant, workloads: Workloads) -> None:
        contender = read_contender(variant.contender or "stock")
        vm("up", IMAGE, machine="iommu" if variant.capture else "")
        if contender.planned:
            self.plan(contender, variant, workloads)
        else:
            memory = int(in_guest("awk '/^MemTotal/ { print $2 }' /proc/meminfo")) * 1024
            self.settings = contender.suricata_yaml("cap0", memory, contender.lab.layout)
            self.settings += "".join(
                f"{key}: {json.dumps(value)}\n" for key, value in variant.settings.items()
            )
            vm("run", "tee", "--append", "/etc/suricata/suricata.yaml", stdin=self.settings.encode())
            in_guest(f"systemctl disable --now suricata\n{contender.lab.before_boot}")
        if contender.lab.reboot:
            vm("reboot")
        start = f"start_with {variant.capture}" if variant.capture else "start_suricata"
        in_guest(f"{contender.lab.after_boot}\nwait_for_link\n{start}")

    def plan(self, contender: Contender, variant: Variant, workloads: Workloads) -> None:
        """The plan is made for a sensor that has just met this load, with other flows than any run's."""
        play(workloads.burst(variant, -1), "--topspeed")
        in_guest(f"{REPLAY} --pps=50 --loop=0 --unique-ip /tmp/run.pcap &>/dev/null & echo $! >/run/load.pid")
        in_guest(f"{contender.lab.before_boot}\nkill $(</run/load.pid)")
        self.settings = in_guest("sed -s '1,/^---/d; /^#=/d' /etc/suricata/suritune*.yaml || true")


def play(workload: Workload, speed: str) -> Run:
    copy_in(workload, "run")
    first, *alerts = in_guest(f"counted {REPLAY} {speed} /tmp/run.pcap").splitlines(keepends=True)
    began, packets, drops = first.split()
    return {
        "alerts_planted": workload.alerts,
        **count_alerts(alerts_since(alerts, float(began))),
        "sent": workload.packets,
        "packets": int(packets),
        "drops": int(drops),
    }


def play_to_any_method(workload: Workload, speed: str) -> Run:
    """Without packet counts: each method has its own, and an idle DPDK worker does not publish them."""
    copy_in(workload, "run")
    idle, began, *alerts = in_guest(f"idle_percent\nalerted {REPLAY} {speed} /tmp/run.pcap").splitlines(True)
    return {
        "alerts_planted": workload.alerts,
        **count_alerts(alerts_since(alerts, float(began))),
        "sent": workload.packets,
        "idle_percent": int(idle),
    }
