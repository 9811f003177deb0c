"""What an operator does by hand. Each edit says what it meant to set, or is None if it cannot be made."""

import re
from dataclasses import dataclass, field

from apply import fake_suricata
from apply.sequences.observe import FOLDER, PORT, SPARE_PORT

SPARE_ENTRY = (
    f"  - interface: {SPARE_PORT}\n    cluster-id: 98\n    cluster-type: cluster_flow\n    threads: 1\n"
)
INCLUDE_LINE = r"^(include:.*?|  *- *\S*suritune\S*|\.\.\.|---|%YAML 1\.1) +#.*$"


@dataclass
class Edit:
    names: str = "$^"  # a pattern for the settings that it was aimed at
    keys: dict = field(default_factory=dict)  # what it gave Suricata's keys, whether or not that takes effect
    words: tuple = ()  # what the audit must say, if it does not
    text: str = ""  # what it wrote into a file
    rewrite: object = None  # the same edit, as a function of suricata.yaml's text
    shares_includes: bool = False  # suritune's files or lines are now the operator's too


def _ethtool(root, names, *attempts):
    if any(root.card.ethtool(*words).status == 0 for words in attempts):
        return Edit(f"{PORT} {names}")
    return None


def ring(root, _number, size):
    return _ethtool(root, "rings rx", ("-G", "rx", size))


def coalescing(root, _number, usecs):
    delay = ("-C", "rx-usecs", usecs)
    return _ethtool(root, "coalesce (rx-usecs|adaptive-rx)", (*delay, "adaptive-rx", "off"), delay)


def pause(root, _number, side):
    return _ethtool(root, f"pause {side}", ("-A", side, "off" if root.card.pause()[side] else "on"))


def offload(root, _number, feature):
    is_on = feature in root.card.configuration()["features"]
    return _ethtool(root, f"features {feature}", ("-K", feature, "off" if is_on else "on"))


def mtu(root, _number, size):
    if int(size) > int(root.read(f"fake/cards/{PORT}.maxmtu")):
        return None
    root.card.set_mtu(size)
    return Edit(f"{PORT} mtu")


def key(root, _number, pair):
    """Any key that repeats two bytes is symmetric."""
    size = len((root.card.configuration()["key"] or "").split(":"))
    request = ("-X", "hkey", (bytes.fromhex(pair) * size)[:size].hex(":"))
    return _ethtool(root, "key", request, (*request, "xfrm", "none")) if size > 1 else None


def irq(root, _number, queue, cpu):
    if int(queue) >= len(root.card.irqs()):
        return None
    root.write(root.irq_file(int(queue)), cpu)
    return Edit(f"{PORT} irq_cpus {queue}")


def governor(root, _number, cpu):
    path = f"sys/devices/system/cpu/cpu{cpu}/cpufreq/scaling_governor"
    root.write(path, "ondemand" if "schedutil" in root.read(path) else "schedutil")
    return Edit(path)


def _in_main_file(root, rewrite, **edit):
    old = root.read(fake_suricata.CONFIG)
    if rewrite(old) == old:
        return None
    root.write(fake_suricata.CONFIG, rewrite(old))
    return Edit(rewrite=rewrite, **edit)


def yaml_key(root, number, name):
    """`number` is the step's, and makes the value one that nobody else has written."""
    entry, leaf = f"  - interface: {PORT}\n", name.split(".")[-1]
    after, indent, path, value = {
        "ring-size": (entry, "    ", f"af-packet.{PORT}.{name}", 7000 + number),
        "tpacket-v3": (entry, "    ", f"af-packet.{PORT}.{name}", "no"),
        "flow.memcap": ("\nflow:\n", "  ", name, f"{140 + number}mb"),
        "max-pending-packets": ("\nspm-algo: auto\n", "", name, 1100 + number),
    }[name]
    line = f"{indent}{leaf}: {value}\n"

    def rewrite(text):
        head, _, tail = text.partition(after)
        return head + after + line + tail[re.match(rf"({indent}{leaf}: .*\n)?", tail).end() :]

    def replace_or_add(text):
        own = rf"(?m)^{indent}{leaf}: .*\n"
        return re.sub(own, line, text) if leaf != "memcap" and re.search(own, text) else rewrite(text)

    return _in_main_file(root, replace_or_add, keys={f"yaml {path}": str(value)}, words=(path,))


def yaml_comment(root, number, place):
    line = f"# Reviewed for change {number}.\n"

    def rewrite(text):
        return text + line if place == "end" else text.replace("\nvars:\n", f"\n{line}vars:\n")

    return _in_main_file(root, rewrite, text=line)


def top_port(root, _number):
    def rewrite(text):
        return text if SPARE_ENTRY in text else text.replace("\naf-packet:\n", f"\naf-packet:\n{SPARE_ENTRY}")

    keys = {
        f"yaml af-packet.{SPARE_PORT}.{key}": value for key, value in re.findall(r"(\S+): (.*)", SPARE_ENTRY)
    }
    return _in_main_file(root, rewrite, keys=keys, words=(SPARE_PORT,))


def unmark(root, _number):
    """As a YAML tool that drops comments does."""
    old = root.read(fake_suricata.CONFIG)
    new = re.sub(INCLUDE_LINE, r"\1", old, flags=re.MULTILINE)
    root.write(fake_suricata.CONFIG, new)
    return Edit(shares_includes=True) if new != old else None


def _includes(root):
    """suritune's files that suricata.yaml names, the last one first."""
    names = re.findall(r"(?m)^[^#\n]*?(suritune[\w.-]*\.yaml)", root.read(fake_suricata.CONFIG))
    return [f"{FOLDER}/{name}" for name in reversed(names) if (root.path / FOLDER / name).exists()]


def include_comment(root, number):
    line = f"# Checked for change {number}.\n"
    for file in _includes(root):
        root.write(file, root.read(file) + line)
        return Edit(text=line, shares_includes=True)
    return None


def include_key(root, number, name):
    """A key of its own, one beside a port's keys, or another value for one of suritune's."""
    value = {
        "host-mode": "sniffer-only",
        "bpf-filter": f"not port {870 + number}",
        "ring-size": 9000 + number,
    }[name]
    line = f"{name}: {value}\n"
    for file in _includes(root):
        old = root.read(file)
        new, count = re.subn(rf"(?m)^( *(?:[\w.-]+\.)?){name}: .*\n", rf"\g<1>{line}", old, count=1)
        if not count and name == "host-mode":
            new = old + line
        elif not count:
            beside = r"(?m)^( +|af-packet[\w.-]*\.|)(cluster-type|threads|tpacket-v3): .*\n"
            new = re.sub(beside, rf"\g<0>\g<1>{line}", old, count=1)
        if new != old:
            root.write(file, new)
            return Edit(rf"yaml (.*\.)?{name}", words=(name,), text=line, shares_includes=True)
    return None
