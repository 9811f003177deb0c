"""Where commands run and traffic is played: the caller's own network, or a namespace of veth pairs."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Self

TRAFFIC = Path(__file__).resolve().parent.parent / "traffic.py"
COMMAND_SECONDS = 240

# sysfs shows the ports of the namespace that mounted it, and covers the control groups.
_HOLD = """cd /sys/fs/cgroup && mount -n -t sysfs sysfs /sys && mount -n -c --rbind . /sys/fs/cgroup &&
ip link set lo up && echo ready && exec cat"""


class RigError(Exception):
    """Something that a run needs did not work."""


def run(
    *command: object, check: bool = True, env: dict[str, str] | None = None, **options: Any
) -> subprocess.CompletedProcess[str]:
    words, environment = [str(word) for word in command], os.environ | (env or {})
    done = subprocess.run(
        words, env=environment, capture_output=True, text=True, timeout=COMMAND_SECONDS, **options
    )
    if check and done.returncode:
        raise RigError(f"{' '.join(words)} ended with status {done.returncode}:\n{done.stdout}{done.stderr}")
    return done


def why_not_live(suricata: str = "suricata") -> str | None:
    """Why a live Suricata cannot run here, if it cannot."""
    if os.geteuid():
        return "a live Suricata needs root"
    missing = [tool for tool in (suricata, "tcpreplay", "ethtool", "ip") if not shutil.which(tool)]
    if missing:
        return f"{missing[0]} is not installed"
    if run("unshare", "--net", "--mount", "true", check=False).returncode:
        return "network namespaces cannot be made here"
    return None


def write_traffic(pcap: Path, *options: object) -> dict[str, Any]:
    """Writes a pcap with lab/traffic.py, and returns its known answer."""
    manifest = Path(f"{pcap}.json")
    run(sys.executable, TRAFFIC, "--pcap", pcap, "--manifest", manifest, *options)
    answer: dict[str, Any] = json.loads(manifest.read_text())
    return answer


def replay_command(pcap: Path, feed: str, pps: int | None, loops: int = 1, *more: str) -> list[object]:
    options = ["--unique-ip", f"--pps={pps}" if pps else "--topspeed", f"--loop={loops}", *more]
    return ["tcpreplay", "--quiet", "--timer=nano", *options, "-i", feed, pcap]


class Network:
    """The caller's own network, with a scratch folder. What is spawned ends with the `with` block."""

    def __init__(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="suritune-live.", dir="/tmp"))
        self.folder.chmod(0o755)
        self.processes: list[subprocess.Popen[Any]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for process in self.processes:
            process.kill()
            process.wait()
        shutil.rmtree(self.folder)

    def _enter(self, folder: Path | None = None) -> list[str]:
        return ["env", f"--chdir={folder or self.folder}"]

    def run(self, *command: object, **options: Any) -> subprocess.CompletedProcess[str]:
        return run(*self._enter(), *command, **options)

    def spawn(self, *command: object, folder: Path | None = None, **options: Any) -> subprocess.Popen[Any]:
        words = [*self._enter(folder), "setpriv", "--pdeathsig", "KILL", *map(str, command)]
        self.processes.append(subprocess.Popen(words, stdin=subprocess.DEVNULL, **options))
        return self.processes[-1]


class Namespace(Network):
    """A process that waits on a pipe holds the namespace, so it cannot outlive its maker."""

    def __init__(self) -> None:
        super().__init__()
        command = ["unshare", "--net", "--mount", "sh", "-c", _HOLD]
        self.holder = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        if not self.holder.stdout or self.holder.stdout.readline() != "ready\n":
            self.__exit__()
            raise RigError("a network namespace could not be made")

    def __exit__(self, *_: object) -> None:
        super().__exit__()
        self.holder.communicate()

    def _enter(self, folder: Path | None = None) -> list[str]:
        return ["nsenter", f"--target={self.holder.pid}", "--net", "--mount", f"--wd={folder or self.folder}"]

    @staticmethod
    def feed(port: str) -> str:
        """The other end of a port's pair."""
        return f"f{port[1:]}"

    def add_port(self, port: str, queues: int = 1) -> None:
        """A silent pair that is up. The port's name must not start with f."""
        feed, sizes = self.feed(port), f"numrxqueues {queues} numtxqueues {queues}"
        self.run(
            "sh",
            "-ec",
            f"""ip link add {port} {sizes} type veth peer name {feed} {sizes}
            for end in {port} {feed}; do
              [ ! -d /proc/sys/net/ipv6 ] || echo 1 >/proc/sys/net/ipv6/conf/$end/disable_ipv6
              ip link set $end arp off up
            done""",
        )
