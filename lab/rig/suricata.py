"""One real Suricata process and its configuration. network.py gives it a place to run."""

import json
import shutil
import signal
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from .network import Network, RigError

RULES = Path(__file__).resolve().parent.parent / "flows" / "planted.rules"
DEADLINE_SECONDS = 90

Tree = dict[str, Any]
Found = TypeVar("Found")


def wait_for(condition: Callable[[], Found], what: str, seconds: float = DEADLINE_SECONDS) -> Found:
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise RigError(f"gave up waiting for {what}")
        time.sleep(0.05)
    return result


def configuration(ports: Iterable[str], changes: Mapping[str, object] | None = None) -> Tree:
    """A small configuration that refreshes its counters each second. `changes` has dotted keys."""
    eve = {"enabled": True, "filetype": "regular", "filename": "eve.json", "types": ["alert", "stats"]}
    entry = {"threads": 2, "cluster-type": "cluster_flow", "defrag": True, "tpacket-v3": True}
    config = {
        "vars": {"address-groups": {"HOME_NET": "[192.0.2.0/24]", "EXTERNAL_NET": "any"}},
        "stats": {"enabled": True, "interval": 1},
        "outputs": [{"eve-log": eve}, {"stats": {"enabled": True, "filename": "stats.log", "totals": True}}],
        "logging": {
            "default-log-level": "info",
            "outputs": [
                {"console": {"enabled": True}},
                {"file": {"enabled": True, "filename": "suricata.log"}},
            ],
        },
        "af-packet": [{"interface": port, "cluster-id": 90 + at} | entry for at, port in enumerate(ports)],
        "app-layer": {"protocols": {name: {"enabled": True} for name in ("http", "tls", "dns")}},
        "unix-command": {"enabled": True},
        "stream": {"memcap": "64mb", "reassembly": {"memcap": "256mb", "depth": "1mb"}},
        "flow": {"memcap": "128mb"},
    }
    for key, value in dict(changes or {}).items():
        set_key(config, key, value)
    return config


def set_key(config: Any, key: str, value: object) -> None:
    *parents, leaf = key.split(".")
    for part in parents:
        config = config[int(part)] if isinstance(config, list) else config.setdefault(part, {})
    config[leaf] = value


class LiveSuricata:
    """`config` is a dict, or the text of a file. It may be changed before `restart`."""

    def __init__(self, network: Network, config: Tree | str, arguments: list[str], prefix: list[str]) -> None:
        self.network, self.config, self.arguments, self.prefix = network, config, arguments, prefix
        self.folder = Path(tempfile.mkdtemp(dir=network.folder))
        self.folder.chmod(0o777)
        self.config_file = self.folder / "suricata.yaml"

    @property
    def pid(self) -> int:
        return self.process.pid

    def write_config(self) -> None:
        if isinstance(self.config, str):
            self.config_file.write_text(self.config)
            return
        self.config["unix-command"]["filename"] = str(self.folder / "socket")
        self.config.setdefault("rule-files", [shutil.copy(RULES, self.folder)])
        # JSON is YAML.
        self.config_file.write_text(f"%YAML 1.1\n---\n{json.dumps(self.config, indent=1)}\n")

    def start(self, seconds: float = DEADLINE_SECONDS) -> None:
        self.launch()
        self.wait_until_started(seconds)

    def launch(self) -> None:
        self.write_config()
        command = [*self.prefix, "-c", self.config_file, "-l", self.folder, *self.arguments]
        with (self.folder / "console").open("w") as output:
            self.process = self.network.spawn(*command, stdout=output, stderr=output, folder=self.folder)

    def wait_until_started(self, seconds: float) -> None:
        console = self.folder / "console"

        def captures() -> bool:
            if self.process.poll() is not None:
                raise RigError(f"Suricata did not start:\n{console.read_text()}")
            return "ngine started" in console.read_text()

        wait_for(captures, "Suricata to start", seconds)

    def stop(self) -> None:
        """Kills it: a clean exit takes seconds."""
        self.process.kill()
        self.process.wait()

    def finish(self) -> None:
        """A clean exit, which writes the final counters."""
        self.process.terminate()
        wait_for(lambda: self.process.poll() is not None, "Suricata to exit")
        if self.process.returncode:
            raise RigError(f"Suricata ended with status {self.process.returncode}")

    def restart(self) -> None:
        self.stop()
        self.start()

    @contextmanager
    def paused(self) -> Iterator[None]:
        self.process.send_signal(signal.SIGSTOP)
        try:
            wait_for(lambda: set(self.thread_states().values()) == {"T"}, "Suricata to pause")
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    def thread_states(self) -> dict[Path, str]:
        """The kernel's letter for each thread, by its folder in /proc."""
        threads = Path(f"/proc/{self.pid}/task").iterdir()
        return {thread: (thread / "stat").read_text().rpartition(") ")[2][0] for thread in threads}

    def events(self, kind: str) -> list[Tree]:
        eve = self.folder / "eve.json"
        lines = eve.read_text().split("\n")[:-1] if eve.exists() else []
        return [event for event in map(json.loads, lines) if event["event_type"] == kind]

    def counters(self) -> Tree:
        """The latest statistics in eve.json; empty before the first."""
        latest: Tree = (self.events("stats") or [{"stats": {}}])[-1]["stats"]
        return latest
