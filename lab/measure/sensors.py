"""Where a sensor comes from. The runner knows only `Sensor`."""

import json
import re
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from rig.network import Namespace, Network, run
from rig.suricata import Tree, wait_for

from . import hardware
from .definition import ExperimentError, Variant
from .machine import these_versions, this_machine
from .results import Run
from .trial import run_trial
from .workload import Workloads

# A real card's own ring would overflow at top speed, and hide what is being measured.
PORT_PPS = 50_000
EVERY_PROTOCOL = "0003"
PROCEDURE = (
    "Variants take turns, and each round starts one variant later. Each run starts a new Suricata and plays "
    "the same seeded traffic once: at `pps`, or as fast as the link allows where that is 0. Where `paused` "
    "is set, Suricata is stopped meanwhile. Counters are read at its exit. CPU time is that of the capture "
    "and worker threads from before the traffic until they are idle, without the kernel's receive path."
)


class Sensor(Protocol):
    procedure: str

    def machine(self) -> Tree:
        """What it runs on. `link` says in words how traffic reaches it."""

    def versions(self) -> dict[str, str]: ...

    def objection(self, variant: Variant) -> str | None:
        """Why it cannot run this variant, if it cannot."""

    def measure(self, variant: Variant, workloads: Workloads, repetition: int) -> Run:
        """One run. Its `probes` and `settings`, if it has them, are kept beside the runs."""


class NamespaceSensor:
    """A new namespace and veth pair for each run."""

    procedure = PROCEDURE

    def machine(self) -> Tree:
        return this_machine() | {"link": "a veth pair in a network namespace"}

    def versions(self) -> dict[str, str]:
        return these_versions()

    def objection(self, variant: Variant) -> str | None:
        return None

    def measure(self, variant: Variant, workloads: Workloads, repetition: int) -> Run:
        port = "cap0"
        with Namespace() as namespace:
            feed = namespace.feed(port)
            namespace.add_port(port)
            for end in (port, feed):
                namespace.run("ip", "link", "set", end, "mtu", variant.mtu)
            namespace.run("sh", "-ec", variant.commands)
            return run_trial(namespace, port, feed, variant, workloads.of(variant), variant.pps)


class PortSensor:
    """Two ports of this machine that are cabled to each other. Only hardware.py changes their settings."""

    procedure = PROCEDURE

    def __init__(self, port: str, feed: str, confirmed: str) -> None:
        if not port or not feed or port == feed:
            raise ExperimentError("name two ports: IFACE captures what FEED sends")
        self.port, self.feed = port, feed
        self.mtus = spare_port(port)["mtu"], spare_port(feed)["mtu"]
        merging = r"^((?:generic|large)-receive-offload): on"
        if offloads := re.findall(merging, run("ethtool", "-k", port).stdout, re.MULTILINE):
            raise ExperimentError(f"{port} merges packets; turn off {' and '.join(offloads)}")
        if confirmed != feed:
            raise ExperimentError(
                f"this floods {feed} with traffic; if it is cabled to {port} alone, add CONFIRM={feed}"
            )

    def machine(self) -> Tree:
        feed, port = (run("ethtool", "-i", name).stdout.split()[1] for name in (self.feed, self.port))
        return this_machine() | {
            "link": f"named ports, {feed} to {port}, at up to {PORT_PPS} packets a second"
        }

    def versions(self) -> dict[str, str]:
        return these_versions()

    def objection(self, variant: Variant) -> str | None:
        if variant.commands:
            return "its commands are for a veth pair"
        if self.mtus == (variant.mtu, variant.mtu):
            return hardware.objection(self.port, variant)
        return f"it needs an MTU of {variant.mtu} on {self.port} and {self.feed}"

    def measure(self, variant: Variant, workloads: Workloads, repetition: int) -> Run:
        placed = replace(variant, settings=variant.settings | hardware.placement(self.port, variant))
        workload, pps = workloads.of(variant), variant.pps or PORT_PPS
        with Network() as network, hardware.changed(self.port, variant):
            wait_for(
                lambda: "LOWER_UP" in run("ip", "link", "show", self.port).stdout, "the link to come back"
            )
            counts = run_trial(network, self.port, self.feed, placed, workload, pps)
        if not counts["packets"]:
            raise ExperimentError(f"nothing that {self.feed} sent reached {self.port}")
        return counts


def spare_port(name: str) -> Tree:
    """What `ip` says of a port, unless the machine is using it."""
    links: list[Tree] = json.loads(run("ip", "-json", "address").stdout)
    link = next((link for link in links if link["ifname"] == name), None)
    if not link:
        raise ExperimentError(f"there is no port '{name}'")
    if any(address["scope"] != "link" for address in link["addr_info"]):
        raise ExperimentError(f"{name} has an address, so it is in use")
    if "master" in link:
        raise ExperimentError(f"{name} is a member of {link['master']}, so it is in use")
    for upper in links:
        if upper.get("link") == name and link.get("link") != upper["ifname"]:
            raise ExperimentError(f"{name} carries {upper['ifname']}, so it is in use")
    for family in ("-4", "-6"):
        routes = json.loads(run("ip", "-json", family, "route", "show", "table", "all").stdout or "[]")
        if any(route.get("dev") == name and route.get("dst") == "default" for route in routes):
            raise ExperimentError(f"{name} has a default route, so it is in use")
    # Joining a running sensor's fanout group would take packets from it.
    sockets = (line.split() for line in Path("/proc/net/packet").read_text().splitlines())
    if any(socket[3:5] == [EVERY_PROTOCOL, str(link["ifindex"])] for socket in sockets):
        raise ExperimentError(f"a program is capturing on {name}, so it is in use")
    if "LOWER_UP" not in link["flags"]:
        raise ExperimentError(f"{name} has no link")
    return link
