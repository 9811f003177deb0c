"""A sensor in a folder, with fake tools that act on that folder alone.

Its cards are the stand-ins of tests/cards. Its Suricata follows the configuration in the folder.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import cards
from apply import fake_boot, fake_suricata, fake_traffic
from model.design import DESIGNS
from model.files import Tree, ranges
from model.machine import Machine
from model.sensor import Sensor
from model.suricata import Engine
from model.suricata_config import stock_config
from product import run

TOOLS = Path(__file__).parent / "tools"
FAKES = ("ip", "perf", "ss", "systemctl", "sysctl", "taskset", "update-grub")
FAKE_SENSOR = f"""#!{sys.executable} -IS
import os, sys
sys.path.insert(0, {str(TOOLS.parent.parent)!r})
root = os.environ["SURITUNE_ROOT"]
if sys.argv[1] == "wait":
    from apply import fake_traffic
    fake_traffic.wait(root)
else:
    from apply import fake_suricata
    getattr(fake_suricata, sys.argv[1])(fake_suricata.Path(root))
"""
FILES = {
    "etc/default/grub": 'GRUB_CMDLINE_LINUX="isolcpus=3 quiet"\n'
    'GRUB_CMDLINE_LINUX_DEFAULT="isolcpus=4 splash"',
    "boot/grub/grub.cfg": "  linux /vmlinuz ro isolcpus=3 quiet isolcpus=4 splash",
    "etc/systemd/system/irqbalance.service": "[Service]",
    "proc/sys/kernel/random/boot_id": "first-boot",
    "run/systemd/system/.keep": "",
    "run/systemd/netif/links/3": "ADMIN_STATE=configuring\nNETWORK_FILE=10-netplan-all.network",
    "run/NetworkManager/devices/3": "[device]\nmanaged=true",
    "fake/faults": "",
    "fake/addresses": "",
    "fake/log": "",
}
# What is not the machine's state: our own locks, the fakes' notes, and what time or a restart changes.
PASSING = {"run", "usr", "commands", "var/log", fake_traffic.NOTES, fake_boot.NOTES}
PASSING |= {f"fake/{name}" for name in ("log", "faults", "gate", "events", "cards", "answers")}
PASSING |= {f"proc/{name}" for name in ("uptime", "stat", "interrupts", "net/softnet_stat")}
CONSENT = ("--yes", "--allow", "link-reset")
FULL_CONSENT = ("--yes", "--allow", "link-reset,restart")
REVERT = ("revert", "--allow", "link-reset,restart")
DAY = 86400


class FakeRoot:
    def __init__(self, path, scripts):
        self.path, self.scripts = path, scripts
        self.env = {
            "SURITUNE_ROOT": str(path),
            "SURITUNE_SCRIPTS": str(scripts),
            "PATH": f"{path}/usr/sbin:/usr/bin:/bin",
        }

    @classmethod
    def stock(cls, folder, scripts, ports, answers=None, small=False, **overrides):
        """A sensor as it is installed. `ports` gives each port's description; `overrides` change those.

        Roots that are given the same folder of `answers` share what the real Suricata has said.
        A `small` one has six CPUs on one node, and is quicker.
        """
        root = cls._assemble(folder, scripts, ports, answers or folder / "answers", overrides, small)
        fake_suricata.start(root.path, DAY)
        return root

    @classmethod
    def build(cls, folder, scripts):
        """A sensor whose Suricata is set up for symmetric RSS, so that `apply` need not restart it.

        Its kernel is as it starts. Its card is an i40e that someone has left half set up.
        """
        root = cls._assemble(folder, scripts, {"eth1": "i40e"}, folder / "answers", {})
        stock, (tuned,) = stock_config(), Engine.tuned(DESIGNS["symmetric-rss"]).instances
        changed = {key: value for key, value in tuned.config.items() if stock.get(key) != value}
        root.configure(changed | {"capture.disable-offloading": "no"})
        root.reset_card()
        fake_suricata.start(root.path, DAY)
        return root

    def reset_card(self, **overrides):
        """Puts in the card that `build` does."""
        card = cards.install(self.path, "i40e", **overrides)
        card.set("-L", "combined", 16)
        card.set("-X", "weight", *[32] * 16)
        card.set("-A", "rx", "on", "tx", "on")
        self.write(self.irq_file(3), "5")

    @classmethod
    def _assemble(cls, folder, scripts, ports, answers, overrides, small=False):
        sensor = Sensor.tuned()
        if small:
            sensor.machine = Machine(sockets=1, cores=6, threads=1, nodes=1)
            overrides = {"node": 0, "cpus": 6} | overrides
        sensor.network.stock()
        sensor.system.stock()
        sensor.engine.instances = []
        sensor.network.other_irqs[30].cpus = [4 if small else 8]
        sensor.port.name, *others = ports
        kernel = (cards.describe(ports[sensor.port.name]) | overrides)["kernel"]
        sensor.machine.kernel = "{}.{}.0".format(*kernel)
        for name in others:
            sensor.network.add_port(name)
        root = cls(sensor.write(folder), scripts)
        tree = Tree(root.path)
        # The rest of what the model wrote there is for the collector to find out.
        root.remove("commands")
        tree.write("commands/hwloc.xml", sensor.machine.xml())
        for path, text in FILES.items():
            tree.write(path, text)
        handlers = (f"proc/irq/{irq}/{each.name}" for irq, each in sensor.network.other_irqs.items())
        for path in "var/lib", "etc/systemd/network", *handlers:
            (root.path / path).mkdir(parents=True)
        tree.link("etc/systemd/system/multi-user.target.wants/irqbalance.service", "../irqbalance.service")
        root._add_tasks(tree, ranges(sensor.machine.cpus))
        root._add_tools(tree, answers)
        # The kernel would keep these in step with the affinities asked for.
        for file in root.path.glob("proc/irq/*/effective_affinity_list"):
            file.unlink()
        for cpu in sensor.machine.cpus:
            tree.write(f"sys/devices/system/cpu/cpu{cpu}/cpuidle/state3/disable", 0)
        node, cpus = (0, "0-5") if small else (1, "6-11,18-23")
        tree.write(f"sys/devices/system/node/node{node}/cpulist", cpus)
        for port in sensor.network.ports:
            cards.install(root.path, ports[port.name], port=port.name, pci=port.pci, **overrides)
        fake_traffic.begin(root.path, list(ports), sensor.machine.cpus)
        fake_suricata.install(root.path, ports)
        fake_boot.remember(root)
        return root

    def _add_tasks(self, tree, cpus):
        for pid, name, parent, flags in (15, "rcu_preempt", 2, 2097152), (700, "irqbalance", 1, 0):
            tree.write(f"proc/{pid}/stat", f"{pid} ({name}) S {parent} 0 0 0 0 {flags}{' 0' * 40}")
            tree.link(f"proc/{pid}/task/{pid}/stat", "../../stat")
        tree.write("proc/15/status", f"Cpus_allowed_list:\t{cpus}")
        tree.link("proc/15/task/15/status", "../../status")
        tree.write("proc/700/task/700/status", "Cpus_allowed_list: 0-23")
        (self.path / "fake/active").mkdir()
        (self.path / "fake/active/irqbalance.service").touch()

    def _add_tools(self, tree, answers):
        for name in FAKES:
            tree.link(f"usr/sbin/{name}", TOOLS / "fake")
        tree.write("usr/sbin/fake-sensor", FAKE_SENSOR)
        (self.path / "usr/sbin/fake-sensor").chmod(0o755)
        # It is what Debian's sensors have, and it starts faster.
        tree.link("usr/sbin/awk", shutil.which("mawk"))
        answers.mkdir(exist_ok=True)
        tree.link("fake/answers", answers)

    def copy(self, path):
        subprocess.run(["cp", "-a", self.path, path], check=True)
        return FakeRoot(path, self.scripts)

    def read(self, path):
        return (self.path / path).read_text()

    def write(self, path, text):
        Tree(self.path).write(path, text)

    def remove(self, path):
        shutil.rmtree(self.path / path)

    def tool(self, name, *arguments):
        done = run(self.path / "usr/sbin" / name, *arguments, env=self.env)
        assert done.returncode == 0, done

    @property
    def cards(self):
        return {port: cards.Card(self.path, port) for port in fake_traffic.load(self.path)["ports"]}

    @property
    def card(self):
        return next(iter(self.cards.values()))

    def irq_file(self, queue):
        return f"proc/irq/{self.card.irqs()[queue]}/smp_affinity_list"

    @property
    def suricata(self):
        """The process as it runs, or None: its `pid`, its `threads`, and each port's `fanout`."""
        return fake_traffic.load(self.path)["suricata"]

    def configure(self, values):
        """Adds dotted keys to suricata.yaml, and restarts Suricata if it runs."""
        lines = (f"{key}: {value}" for key, value in values.items())
        Tree(self.path).append(fake_suricata.CONFIG, "\n".join(lines))
        if self.suricata:
            fake_suricata.stop(self.path)
            fake_suricata.start(self.path, DAY)

    def reboot(self):
        """The kernel and the cards start anew; then the enabled units do, and Suricata last.

        The units print to var/log/units.log. The timer of --revert-after is a real process, and stays.
        """
        fake_boot.start_kernel(self)
        fake_boot.start_units(self)

    def reload_driver(self, port):
        """Makes the port anew, with a new index. The watcher hears of it; what it prints is returned."""
        return fake_boot.link_event(self, port, fake_boot.reload_driver(self, port))

    def link_event(self, port):
        """Runs the watcher, if its unit is active, for one event on this port. Returns what it prints."""
        return fake_boot.link_event(self, port)

    def lose(self, share=0.02, incurable=False):
        """Suricata's rings now drop this share of packets: until its workers are pinned, or for good."""
        fake_traffic.save(self.path, fake_traffic.load(self.path) | {"loss": share, "incurable": incurable})

    def changes(self):
        """The commands that changed something since the last call."""
        lines = self.read("fake/log").split("\n")
        self.write("fake/log", "")
        return [line for line in lines if line]

    def state(self):
        """Every folder, link and file, with its mode and bytes; the cards' settings; Suricata's threads."""
        found, passing = {}, set(PASSING)
        for port, card in self.cards.items():
            found |= {f"{port} {key}": value for key, value in card.configuration().items()}
            statistics = (self.path / "sys/class/net" / port).resolve() / "statistics"
            passing |= {*card.volatile(), str(statistics.relative_to(self.path.resolve()))}
        if process := self.suricata:
            found["threads"] = [(thread["name"], thread["cpus"]) for thread in process["threads"]]
            passing.add(f"proc/{process['pid']}")

        def visit(folder, prefix):
            for entry in os.scandir(folder):
                name = prefix + entry.name
                if name in passing:
                    continue
                if entry.is_symlink():
                    found[name] = os.readlink(entry)
                elif entry.is_dir():
                    found[name] = "folder"
                    visit(entry, name + "/")
                else:
                    with open(entry, "rb") as file:
                        found[name] = (entry.stat().st_mode, file.read())

        visit(self.path, "")
        return found

    def command(self, *arguments):
        return [TOOLS / "suritune", *map(str, arguments)]

    def suritune(self, *arguments, hook="", **options):
        env = self.env | {"HOOK": hook}
        return run(*self.command(*arguments), env=env, **{"stdin": subprocess.DEVNULL} | options)

    def succeed(self, *arguments, **options):
        done = self.suritune(*arguments, **options)
        assert (done.returncode, done.stderr) == (0, ""), done.stdout + done.stderr
        return done.stdout

    def audit(self, *arguments):
        done = self.suritune("check", "--format", "json", *arguments)
        assert done.returncode in (0, 1) and done.stderr == "", done.stderr
        return json.loads(done.stdout)

    def spawn(self, *arguments, hook="", **options):
        env = os.environ | self.env | {"HOOK": hook}
        return subprocess.Popen(self.command(*arguments), env=env, text=True, **options)
