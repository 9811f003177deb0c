"""What a reboot and a driver reload do to a fake root, and the units that then run."""

import json
import re
import shutil
import uuid
from graphlib import TopologicalSorter
from pathlib import Path

from apply import fake_suricata
from cards.standin import interrupts
from cards.standin.port import Port
from model.files import Tree, expand, mask, ranges
from product import run

NOTES = "fake/boot"
UNITS = "etc/systemd/system"
WATCHER = "suritune-watch.service"
BOOT_ID = "proc/sys/kernel/random/boot_id"
# What the kernel forgets, beside the cards.
KERNEL_FILES = (
    "proc/cmdline",
    "proc/sys/net/**/*",
    "proc/irq/default_smp_affinity",
    "proc/irq/*/smp_affinity_list",
    "proc/15/status",
    "sys/devices/virtual/workqueue/cpumask",
    "sys/devices/system/cpu/isolated",
    "sys/devices/system/cpu/intel_pstate/no_turbo",
    "sys/devices/system/cpu/cpu*/cpufreq/scaling_governor",
    "sys/devices/system/cpu/cpu*/cpuidle/state*/disable",
)
# For each manager: its notes on a port, the files that take a port from it, and its notes with and without.
MANAGERS = (
    (
        "run/systemd/netif/links",
        ("etc/systemd/network", r"(?s)^Name={}$.*^Unmanaged=yes$"),
        ("ADMIN_STATE=configuring\nNETWORK_FILE=10-netplan-all.network", "ADMIN_STATE=unmanaged"),
    ),
    (
        "run/NetworkManager/devices",
        ("etc/NetworkManager/conf.d", r"^unmanaged-devices\+?=.*interface-name:{}\b"),
        ("[device]\nmanaged=true", "[device]\nmanaged=false"),
    ),
)


def _notes(root):
    return json.loads(root.read(NOTES))


def _index(root, port):
    return int(root.read(f"sys/class/net/{port}/ifindex"))


def _boot_line(root):
    return root.read("boot/grub/grub.cfg").split()[3:]


def remember(root):
    """Takes the kernel's files, as they are now, for what each boot starts with."""
    of_cards = tuple(f"{path}/" for card in root.cards.values() for path in card.volatile())
    found = (path for pattern in KERNEL_FILES for path in root.path.glob(pattern) if path.is_file())
    files = {str(path.relative_to(root.path)): path.read_text() for path in found}
    indexes = {port: _index(root, port) for port in root.cards}
    notes = {
        "files": {path: text for path, text in files.items() if not path.startswith(of_cards)},
        "indexes": indexes,
        "managed": [port for port, at in indexes.items() if (root.path / MANAGERS[0][0] / str(at)).exists()],
        "line": _boot_line(root),
    }
    root.write(NOTES, json.dumps(notes))


def start_kernel(root):
    notes = _notes(root)
    fake_suricata.stop(root.path)
    for folder in "run", "fake/active":
        root.remove(folder)
        (root.path / folder).mkdir()
    root.write("run/systemd/system/.keep", "")
    for folder in root.path.glob(f"{UNITS}/*.service.d"):
        shutil.copytree(folder, root.path / "run/systemd/loaded" / folder.name)
    root.write("proc/700/task/700/status", "")
    root.write(BOOT_ID, uuid.uuid5(uuid.NAMESPACE_OID, root.read(BOOT_ID)))

    for port in root.cards:
        state = Port.load(str(root.path), port)
        interrupts.release(state)
        state.boots, state.hung = state.boots + 1, False
        state.save()
    # Interrupts are numbered from the start again.
    (root.path / "fake/cards/.last-irq").unlink(missing_ok=True)
    for path, text in notes["files"].items():
        root.write(path, text)
    # The line that the root is installed with is there to be edited, and its kernel does not show it.
    if _boot_line(root) != notes["line"]:
        _obey_boot_line(root)
    for port, index in notes["indexes"].items():
        _make_port(root, port, index, notes)


def start_units(root):
    return "".join(start_unit(root, unit) for unit in _enabled_units(root))


def _obey_boot_line(root):
    root.write("proc/cmdline", " ".join(_boot_line(root)))
    options = dict(word.partition("=")[::2] for word in _boot_line(root))
    online = expand(root.read("sys/devices/system/cpu/online").strip())
    isolated = expand(re.sub("[a-z_]+,", "", options.get("isolcpus", "")))
    shared = [cpu for cpu in online if cpu not in isolated]
    root.write("sys/devices/system/cpu/isolated", ranges(isolated))
    root.write("sys/devices/virtual/workqueue/cpumask", mask(shared))
    if cpus := options.get("irqaffinity"):
        root.write("proc/irq/default_smp_affinity", mask(expand(cpus)))
        for file in root.path.glob("proc/irq/*/smp_affinity_list"):
            file.write_text(f"{cpus}\n")


def reload_driver(root, port):
    """Returns the index that the port had."""
    old = _index(root, port)
    _make_port(root, port, max(_index(root, each) for each in root.cards) + 1, _notes(root))
    for folder, *_ in MANAGERS:
        (root.path / folder / str(old)).unlink(missing_ok=True)
    fake_suricata.reopen(root.path)
    return old


def _make_port(root, port, index, notes):
    """A driver that loads makes its port anew. One that no manager has is brought up as ifupdown would."""
    card = root.cards[port]
    card.reload()
    root.write(f"sys/class/net/{port}/ifindex", index)
    for path, text in notes["files"].items():
        if f"/conf/{port}/" in path:
            root.write(path, text)
    wanted = port not in notes["managed"]
    for folder, (configuration, pattern), states in MANAGERS if not wanted else ():
        texts = (file.read_text() for file in (root.path / configuration).glob("*"))
        taken = any(re.search(pattern.format(re.escape(port)), text, re.MULTILINE) for text in texts)
        root.write(f"{folder}/{index}", states[taken])
        wanted |= not taken
    if wanted:
        card.link("up")


def _words(root, unit, key):
    return " ".join(re.findall(rf"^{key}=(.*)", root.read(f"{UNITS}/{unit}"), re.MULTILINE)).split()


def _enabled_units(root):
    units = sorted(link.name for link in root.path.glob(f"{UNITS}/*.wants/*") if link.exists())
    order = TopologicalSorter()
    for unit in units:
        order.add(unit, *_words(root, unit, "After"))
        for later in _words(root, unit, "Before"):
            order.add(later, unit)
    ordered = (unit for unit in order.static_order() if unit in units)
    return sorted(ordered, key=lambda unit: unit == "suricata.service")


def start_unit(root, unit):
    if unit == "suricata.service":
        fake_suricata.start(root.path)
        fake_suricata.reopen(root.path)
        return ""
    (root.path / "fake/active" / unit).write_text("")
    if unit == "irqbalance.service":
        root.write("proc/700/task/700/status", "Cpus_allowed_list: 0-23")
    return _run_unit(root, unit)


def link_event(root, port, old_index=None):
    if not (root.path / "fake/active" / WATCHER).exists():
        return ""
    index, up = _index(root, port), int(root.read(f"sys/class/net/{port}/flags"), 16) & 1
    event = f"{index}: {port}: <BROADCAST{',UP,LOWER_UP' * up}> mtu {root.read(f'sys/class/net/{port}/mtu')}"
    # The real one has long been running: see tools/unit.bash.
    past = {"FAKE_PORT": port, "FAKE_INDEX": str(index), "FAKE_OLD_INDEX": str(old_index or index)}
    return _run_unit(root, WATCHER, event, past)


def _run_unit(root, unit, events="", env=None):
    """Returns what it printed, which is also kept in the root's journal. A watcher ends with its events."""
    if not (words := _words(root, unit, "ExecStart")):
        return ""
    inside = [f"{root.path}{word}" if word.startswith("/") else word for word in words[1:]]
    (root.path / "fake/events").write_text(events)
    hook = {"BASH_ENV": str(Path(__file__).parent / "tools/unit.bash")}
    done = run(shutil.which(words[0]), *inside, env=root.env | hook | (env or {}), input="")
    (root.path / "fake/events").unlink()
    said = re.sub(r".*'ip.* monitor.* has ended\n", "", done.stdout + done.stderr)
    Tree(root.path).append("var/log/units.log", f"{unit}:\n{said}")
    return said
