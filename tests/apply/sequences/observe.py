"""What a fake root holds, as one value for each name. None of it is suritune's word."""

import os
import re
import subprocess

from apply import fake_suricata
from model.files import expand
from product import run

PORT, SPARE_PORT = "eth1", "eth2"
FOLDER = "etc/suricata"
# These follow from the configuration that Suricata started with.
OF_THE_PROCESS = ("threads", "fake/ss", "proc/net/packet")
ACCEPTED = set()


class Fault(Exception):
    """Something that suritune must never do."""


def _have_it_tested(root):
    files = frozenset((file.name, file.read_bytes()) for file in (root.path / FOLDER).glob("*.yaml"))
    if files in ACCEPTED:
        return
    options = ("-T", "-c", fake_suricata.CONFIG, "-l", "run", "-S", os.devnull)
    done = run(root.path / "usr/libexec/suricata", *options, cwd=root.path)
    if done.returncode:
        raise Fault(f"suricata -T refuses the configuration: {done.stderr[-300:]}")
    ACCEPTED.add(files)


def configuration(root):
    """What the real Suricata reads. A port's keys go by its name: "yaml af-packet.eth1.threads"."""
    try:
        config = fake_suricata.read_config(root.path)
    except subprocess.CalledProcessError as error:
        raise Fault(f"Suricata's configuration does not load: {error.stdout[-300:]}") from None

    _have_it_tested(root)

    def named(entry):
        return f"af-packet.{config.get(f'{entry[0]}.interface')}"

    return {
        "yaml " + re.sub(r"^af-packet\.\d+", named, key): value
        for key, value in config.items()
        if not key.startswith("include")
    }


def settings(root):
    """Files by their path, and a card's settings as "eth1 rings rx"."""
    found = configuration(root)
    for name, value in root.state().items():
        if name.endswith(" features"):
            found |= {f"{name} {feature}": True for feature in value}
        elif name.endswith(" irq_cpus"):
            found |= {f"{name} {queue}": cpus for queue, cpus in enumerate(value)}
        elif isinstance(value, dict):
            found |= {f"{name} {key}": each for key, each in value.items()}
        elif name not in OF_THE_PROCESS:
            found[name] = value
    return found


def differing(before, after):
    return {name for name in before | after if before.get(name) != after.get(name)}


def text_of(value):
    return value[1].decode(errors="replace") if isinstance(value, tuple) else ""


def _listed(output, kind):
    """The keys on the lines with which `apply` announces changes of this kind."""
    keys = set()
    for changes in re.findall(rf"^  (?:live|link reset) +{kind}: (.*)", output, re.MULTILINE):
        for change in changes.split("; "):
            key = re.sub("^(queue|CPU) ", "", change.partition(": ")[0])
            keys |= set(map(str, expand(key)) if re.fullmatch("[0-9,-]+", key) else key.split(","))
    return keys


KINDS = {
    "rings": "ring",
    "coalesce": "coalesce",
    "pause": "pause",
    "irq_cpus": "irq",
    "flags": "private-flag",
}
SHORT_FEATURES = {"rx-checksum": "rx", "rx-vlan-hw-parse": "rxvlan", "rx-ntuple-filter": "ntuple"}


def announces(output, name, value):
    """Whether the output of `apply` shows that it changes this very setting, which now has this value."""
    match name.split():
        case ["yaml", key]:
            return bool(re.search(rf"^ +[+-].*\b{re.escape(key.split('.')[-1])}:", output, re.MULTILINE))
        case [port, "irq_cpus", _] if value is None:
            return bool(_listed(output, f"channels {port}"))
        case [port, "features", feature]:
            return bool({feature, SHORT_FEATURES.get(feature)} & _listed(output, f"offload {port}"))
        case [port, group, key]:
            return key in _listed(output, f"{KINDS[group]} {port}")
        case [port, "key"]:
            return "hkey" in _listed(output, f"rss {port}")
        case [port, "mtu"]:
            return "mtu" in _listed(output, f"mtu {port}")
        case [path]:
            return re.search(r"cpu(\d+)", path)[1] in _listed(output, "cpu-file cpufreq/scaling_governor")
