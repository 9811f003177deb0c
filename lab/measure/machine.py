"""What a result says of this machine. Nothing here names the host."""

import os
import platform
import re
import resource
import time
from pathlib import Path

from rig.network import run
from rig.suricata import Tree

VERSION = Path(__file__).resolve().parents[2] / "scripts" / "VERSION"


def memory_bytes() -> int:
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


def this_machine() -> Tree:
    cpuinfo = Path("/proc/cpuinfo").read_text()
    models = re.findall(r"^model name\s*: (.*)$", cpuinfo, re.MULTILINE)
    return {
        "cpu": models[0] if models else platform.machine(),
        "cpus": os.cpu_count(),
        "memory_gib": round(memory_bytes() / 2**30),
        # Only x86 has the flag; elsewhere it is not known.
        "virtual": "hypervisor" in cpuinfo.split() if platform.machine() == "x86_64" else None,
    }


def these_versions() -> dict[str, str]:
    def version(*command: str) -> str:
        done = run(*command)
        return str(re.findall(r"\d+\.\d+\.\d+", done.stdout + done.stderr)[0])

    return {
        "suritune": VERSION.read_text().strip(),
        "kernel": re.findall(r"[\d.]*\d", platform.release())[0],
        "suricata": version("suricata", "-V"),
        "tcpreplay": version("tcpreplay", "--version"),
    }


def _others_cpu_seconds() -> float:
    user, nice, system, _idle, _iowait, *rest = map(int, Path("/proc/stat").read_text().split()[1:9])
    ours = (resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    busy = (user + nice + system + sum(rest)) / os.sysconf("SC_CLK_TCK")
    return busy - sum(usage.ru_utime + usage.ru_stime for usage in ours)


class Neighbours:
    """How much other work the machine has done since this was made."""

    def __init__(self) -> None:
        self.started, self.cpu_seconds = time.monotonic(), _others_cpu_seconds()

    def so_far(self) -> dict[str, float]:
        cpus = (_others_cpu_seconds() - self.cpu_seconds) / (time.monotonic() - self.started)
        return {"load_average": round(os.getloadavg()[0], 2), "cpus_used_by_others": round(max(cpus, 0), 2)}
