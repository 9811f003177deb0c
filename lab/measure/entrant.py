"""A contender's Suricata, loaded once in a namespace of its own, and paused except while it is measured."""

import json
import os
import re
import signal
import socket
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from rig.network import Namespace, RigError
from rig.sender import Capture, feed_socket
from rig.suricata import LiveSuricata, Tree, wait_for

from .ledger import Ledger
from .results import Run
from .trial import RULE_LOAD_SECONDS, packet_threads

STOCK_YAML = Path("/etc/suricata/suricata.yaml")
# The port that the stock file names.
PORT = "eth0"
SENDER_CPU, SURICATA_CPU = 0, 1
# Timers that ran out during the pause fire in this time.
WAKING_SECONDS = 0.03
# An idle worker reads the kernel's counts this often.
COUNTING_SECONDS = 0.1
# A replay packs a minute into a few seconds. With the usual timeouts, the flows of many would pile up.
FLOW_SECONDS = 10
TIMEOUTS = (
    "".join(
        f"flow-timeouts.{protocol}.{state}: {FLOW_SECONDS}\n"
        for protocol in ("tcp", "udp")
        for state in ("new", "established", "bypassed")
    )
    + "flow-timeouts.tcp.closed: 1\n"
)
MEMCAP_COUNTERS = ("flow.memcap", "tcp.ssn_memcap_drop", "tcp.segment_memcap_drop", "http.memcap")


@dataclass(frozen=True)
class SetUp:
    """What a contender adds to the stock file, to the environment and to the rules."""

    yaml: str = ""
    environment: dict[str, str] = field(default_factory=dict)
    rules: str = ""

    def described(self) -> str:
        variables = "".join(f"# {name}={value}\n" for name, value in self.environment.items())
        return self.yaml + variables + "".join(f"# {rule}\n" for rule in self.rules.splitlines())


class Entrant:
    def __init__(self, stack: ExitStack, set_up: SetUp, rules: str, timeouts: str = TIMEOUTS) -> None:
        """Begins to load the rules. `get_ready` waits for that."""
        self.set_up, self.ledger, self.draw = set_up, Ledger(), 0
        self.namespace = stack.enter_context(Namespace())
        self.namespace.add_port(PORT)
        self.feed = stack.enter_context(feed_socket(self.namespace, self.namespace.feed(PORT)))
        folder = self.namespace.folder
        (folder / "suricata.rules").write_text(f"{rules}\n{set_up.rules}\n")
        places = f"default-rule-path: {folder}\nunix-command.filename: {folder}/socket\n"
        self.suricata = LiveSuricata(
            self.namespace,
            STOCK_YAML.read_text() + places + set_up.yaml + timeouts,
            ["--af-packet", "--set", "af-packet.0.threads=1"],
            ["env", *(f"{name}={value}" for name, value in set_up.environment.items()), "suricata"],
        )
        self.suricata.launch()

    def get_ready(self) -> None:
        self.suricata.wait_until_started(RULE_LOAD_SECONDS)
        self.threads = list(self.suricata.thread_states())
        workers = list(packet_threads(self.suricata))
        if len(workers) != 1:
            raise RigError(f"a contender has {len(workers)} threads for packets, and each must have one")
        self.worker = workers[0]
        for thread in self.threads:
            os.sched_setaffinity(int(thread.name), [SURICATA_CPU])
        # Where Suricata cannot load an XDP filter, it carries on without.
        self.has_xdp = "prog/xdp" in self.namespace.run("ip", "link", "show", PORT).stdout
        self._pause()

    def _pause(self) -> None:
        self.suricata.process.send_signal(signal.SIGSTOP)
        os.waitid(os.P_PID, self.suricata.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)

    @contextmanager
    def awake(self) -> Iterator[None]:
        self.suricata.process.send_signal(signal.SIGCONT)
        time.sleep(WAKING_SECONDS)
        yield
        self._pause()
        self.ledger.take(self.suricata.folder)

    def restart(self) -> None:
        finish([self])
        self.suricata.launch()
        self.get_ready()

    def ask(self, command: str, **arguments: str) -> Tree:
        """suricatasc takes longer to start than a worker takes to go idle."""
        with socket.socket(socket.AF_UNIX) as link, link.makefile() as answers:
            link.settimeout(RULE_LOAD_SECONDS)
            link.connect(str(self.namespace.folder / "socket"))
            for message in ({"version": "0.2"}, {"command": command, "arguments": arguments}):
                link.sendall(json.dumps(message).encode() + b"\n")
                answer = json.loads(answers.readline())
        return answer["message"] if answer["return"] == "OK" else {}

    def memcap_hits(self) -> int:
        """Since its start, as of its latest statistics."""
        counters = self.ask("dump-counters")
        names = (name.split(".") for name in MEMCAP_COUNTERS)
        return sum(counters.get(group, {}).get(name, 0) for group, name in names)

    def sleeps(self) -> int:
        """A worker sleeps only when its ring is empty."""
        return int(re.findall(r"\nvoluntary_ctxt_switches:\s*(\d+)", (self.worker / "status").read_text())[0])

    def _totals(self) -> dict[str, int]:
        port = self.ask("iface-stat", iface=PORT)
        times = {thread: int((thread / "schedstat").read_text().split()[0]) for thread in self.threads}
        cpu = {"cpu_ns": sum(times.values()), "worker_cpu_ns": times[self.worker]}
        ports = Path(f"/proc/{self.suricata.pid}/net/dev").read_text()
        arrived = int(re.findall(rf"{PORT}: *\d+ +(\d+)", ports)[0])
        return {"arrived": arrived, "packets": port["pkts"], "drops": port["drop"]} | cpu

    @contextmanager
    def counting(self) -> Iterator[Run]:
        """The counts are filled in once the worker has done all that is sent meanwhile."""
        counts: Run = {}
        before = self._totals()

        def is_done() -> bool:
            if self.has_xdp:
                time.sleep(3 * COUNTING_SECONDS)
            counts.update({name: total - before[name] for name, total in self._totals().items()})
            asleep = self.suricata.thread_states()[self.worker] == "S"
            return asleep and (self.has_xdp or counts["packets"] >= counts["arrived"])

        yield counts
        time.sleep(COUNTING_SECONDS)
        wait_for(is_done, "Suricata to empty its ring")


def finish(entrants: Iterable[Entrant]) -> None:
    """A clean exit logs the flows that are still open. It takes seconds, so all begin theirs at once."""
    distinct = list(dict.fromkeys(entrants))
    for entrant in distinct:
        entrant.suricata.process.terminate()
        entrant.suricata.process.send_signal(signal.SIGCONT)
    for entrant in distinct:
        entrant.suricata.finish()
        entrant.ledger.take(entrant.suricata.folder)


def new_flows(capture: Capture, entrants: list[Entrant]) -> int:
    """Gives the capture addresses that none of these has met, and returns their draw."""
    draw = max(capture.draw, *(entrant.draw + 1 for entrant in entrants))
    capture.readdress(draw)
    for entrant in entrants:
        entrant.draw = draw
    return draw


@contextmanager
def on_the_senders_cpu() -> Iterator[None]:
    """Whatever is started meanwhile inherits this."""
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [SENDER_CPU])
    try:
        yield
    finally:
        os.sched_setaffinity(0, before)
