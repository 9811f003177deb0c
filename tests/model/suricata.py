"""The running Suricata processes. Threads and sockets follow from the configuration, as in the real one."""

from dataclasses import dataclass, field
from itertools import cycle

from model.files import expand
from model.suricata_config import MANAGEMENT, WORKERS, is_true, stock_config, tuned_config
from model.suricata_files import write_instance, write_sockets


@dataclass
class Thread:
    name: str
    tid: int
    interface: str  # empty for one that reads no port
    cpus: list[int]
    nice: int = 0


@dataclass
class Sniffer:
    """Another program's packet socket."""

    name: str
    pid: int
    interface: str = "eth1"  # empty for all
    protocol: int = 3
    fanout_id: int | None = None


@dataclass
class Filter:
    """What a Suricata needs for XDP bypass, and has of it where its configuration names a filter."""

    packaged: str = "yes"  # or no, outdated
    lacks: tuple = ()  # capabilities
    program: int = 37
    entries: int = 32768
    flows: tuple | None = (0, 0, 0)  # held, handed and refused; None without a socket


@dataclass
class Suricata:
    config: dict
    pid: int = 4000
    version: str = "7.0.10"
    method: str = "AF_PACKET"
    interfaces: list[str] = field(default_factory=list)  # of --af-packet=IF; none for bare --af-packet
    process: dict = field(default_factory=dict)  # more lines for the `process` file: override, runmode ...
    build: set[str] = field(default_factory=lambda: {"hyperscan", "ebpf", "xdp"})
    rules_loaded: int | None = 45000
    rules_failed: int = 0
    rule_ages: dict = field(default_factory=lambda: {"written": 7200, "loaded": 7000})  # seconds
    uptime: int = 86400
    resident: int = 1 << 30
    allowed_cpus: list[int] | None = None  # its cpuset
    limit_memory: int | None = None
    limit_locked: int | None = 8 << 20
    limit_cpu_quota: int | None = None  # hundredths of a CPU
    can_lock: bool = True
    filter: Filter | None = field(default_factory=Filter)  # None in an older snapshot
    started: bool = True  # false while it loads its rules
    sockets_open: bool = True
    config_error: str = ""  # why --dump-config failed

    # model/methods.py overrides these two and the next five methods.
    section = "af-packet"
    reads_entries_with = "AF_PACKET"

    def thread_label(self, interface):
        return interface if len(interface) <= 10 else f"{interface[:4]}..{interface[-4:]}"

    def pins(self):
        return is_true(self.config.get("threading.set-cpu-affinity"))

    def capture_counters(self, counts):
        """AF_PACKET's counters of one worker, as this method has them."""
        return counts

    def write_method(self, tree):
        """What is collected only for this method."""

    def follow_method(self, step):
        return False

    @property
    def major(self):
        return int(self.version.split(".")[0])

    @property
    def runmode(self):
        return self.process.get("runmode") or self.config.get("runmode", "workers")

    def entries(self):
        """(prefix, interface) of each entry of the method's section."""
        keys = (
            key for key in self.config if key.startswith(f"{self.section}.") and key.endswith(".interface")
        )
        return [(key.removesuffix(".interface"), self.config[key]) for key in keys]

    def entry(self, interface):
        return next((prefix for prefix, name in self.entries() if name == interface), None)

    def add_entry(self, interface, values=()):
        """Appends an entry, and returns its prefix."""
        prefix = f"{self.section}.{1 + max((int(at.split('.')[-1]) for at, _ in self.entries()), default=-1)}"
        self.config[f"{prefix}.interface"] = interface
        self.config |= {f"{prefix}.{key}": value for key, value in dict(values).items()}
        return prefix

    def remove(self, prefix):
        """Takes a key, and all under it, out of the configuration."""
        for key in [key for key in self.config if f"{key}.".startswith(f"{prefix}.")]:
            del self.config[key]

    def value(self, interface, key, default=None):
        own, shared = (f"{self.entry(name)}.{key}" for name in (interface, "default"))
        return self.config.get(own, self.config.get(shared, default))

    def cpu_set(self, prefix, sensor):
        items = [str(value) for key, value in self.config.items() if key.startswith(f"{prefix}.cpu.")]
        # Suricata takes the count of online CPUs for the end of their numbers.
        known = range(len(sensor.machine.cpus))
        return [cpu for cpu in known if "all" in items or cpu in expand(",".join(items))]

    def set_cpus(self, prefix, cpus):
        self.remove(f"{prefix}.cpu")
        self.config |= {f"{prefix}.cpu.{index}": cpu for index, cpu in enumerate(cpus)}

    def pin(self, workers=None, management=None):
        self.config["threading.set-cpu-affinity"] = "yes"
        if workers is not None:
            self.set_cpus(WORKERS, workers)
            self.config[f"{WORKERS}.mode"] = "exclusive"
        if management is not None:
            self.set_cpus(MANAGEMENT, management)

    def pin_port(self, interface, cpus):
        """Gives a port's workers a set of their own, as version 8 can."""
        sets = self._port_sets()
        prefix = sets.get(interface, f"{WORKERS}.interface-specific-cpu-set.{len(sets)}")
        self.config |= {f"{prefix}.interface": interface, f"{prefix}.mode": "exclusive"}
        self.set_cpus(prefix, cpus)

    def _port_sets(self):
        keys = (key for key in self.config if "specific-cpu-set" in key and key.endswith(".interface"))
        return {self.config[key]: key.removesuffix(".interface") for key in keys}

    def batches(self):
        """The interface of each batch of capture threads."""
        if self.method != self.reads_entries_with or not self.started:
            return []
        return self.interfaces or [name for _, name in self.entries() if name != "default"]

    def thread_count(self, interface, sensor):
        asked, cpus = str(self.value(interface, "threads", "auto")), len(sensor.machine.cpus)
        if self.runmode == "single":
            return 1
        if asked.isdigit() and int(asked):
            return min(int(asked), int(self.config.get(f"{WORKERS}.threads", cpus)))
        queues = getattr(sensor.engine.port(interface, sensor), "queues", 1)
        automatic = {"cluster_flow": cpus, "cluster_qm": queues}
        return automatic.get(self.value(interface, "cluster-type", "cluster_flow"), 1)

    def _placement(self, prefix, sensor):
        """The CPUs of each next thread of a set."""
        allowed = self.allowed_cpus or sensor.machine.cpus
        if not self.pins():
            return cycle([self.unpinned_cpus(sensor)])
        cpus = self.cpu_set(prefix, sensor)
        exclusive = self.config.get(f"{prefix}.mode") == "exclusive"
        wishes = [[cpu] for cpu in cpus or [0]] if exclusive else [cpus]
        # A thread that the kernel refuses its CPUs keeps those that it had.
        return cycle([[cpu for cpu in wish if cpu in allowed] or allowed for wish in wishes])

    def unpinned_cpus(self, sensor):
        return self.allowed_cpus or sensor.machine.cpus

    def threads(self, sensor):
        threads = [Thread("Suricata-Main", self.pid, "", self.unpinned_cpus(sensor))]
        if not self.started:
            return threads

        def start(name, interface, placement):
            threads.append(Thread(name, self.pid + len(threads), interface, next(placement)))

        workers = self._placement(WORKERS, sensor)
        own = {name: self._placement(prefix, sensor) for name, prefix in self._port_sets().items()}
        for interface in self.batches():
            label = self.thread_label(interface)
            for number in range(1, self.thread_count(interface, sensor) + 1):
                if self.runmode == "autofp":
                    start(f"RX#{number:02}-{label}", interface, cycle([self.unpinned_cpus(sensor)]))
                else:
                    start(f"W#{number:02}-{label}", interface, own.get(interface, workers))
        if self.runmode == "autofp" or self.method != self.reads_entries_with:
            for number in range(1, 5):
                start(f"W#{number:02}", "", workers)
        management = self._placement(MANAGEMENT, sensor)
        for name in ("FM#01", "FR#01", "CW", "CS", "US"):
            start(name, "", management)
        return threads

    def workers(self, sensor):
        return [thread for thread in self.threads(sensor) if thread.name.startswith("W#")]

    def follow_entry(self, interface, values):
        if values.pop("entries", None):
            for prefix in [prefix for prefix, name in self.entries() if name == interface][1:]:
                self.remove(prefix)
        prefix = self.entry(interface) or self.add_entry(interface)
        self.config |= {f"{prefix}.{key}": value for key, value in values.items()}

    def order_entries(self, first):
        """Puts these ports' entries at the top, each as often as it is named."""
        entries = {}
        for prefix, name in self.entries():
            own = {
                key.removeprefix(f"{prefix}."): self.config[key]
                for key in self.config
                if key.startswith(f"{prefix}.")
            }
            entries.setdefault(name, own)
        self.remove(self.section)
        for name in [*first, *(name for name in entries if name not in first)]:
            self.add_entry(name, entries[name])

    def follow_affinity(self, values):
        self.pin()
        if order := values.pop("order", ""):
            self.order_entries(order.split(","))
        for key, cpus in values.items():
            if key.startswith("workers/"):
                self.pin_port(key.removeprefix("workers/"), expand(cpus))
            else:
                self.pin(**{key: expand(cpus)})


@dataclass
class Engine:
    instances: list[Suricata]
    sniffers: list[Sniffer] = field(default_factory=list)
    packet_diag: bool = True  # whether `ss` could be asked
    owners_seen: bool = True  # false without root

    @classmethod
    def tuned(cls, design):
        suricata = Suricata(tuned_config(design))
        if design.worker_cpus:
            suricata.pin(design.worker_cpus, design.management_cpus)
        return cls([suricata])

    def stock(self):
        self.instances = [Suricata(stock_config())]

    def port(self, interface, sensor):
        return next((port for port in getattr(sensor.network, "ports", []) if port.name == interface), None)

    def write(self, tree, sensor):
        tree.write("commands/suricata/instances", "\n".join(str(each.pid) for each in self.instances))
        for instance in self.instances:
            write_instance(tree, instance, sensor)
            instance.write_method(tree)
        write_sockets(tree, self, sensor)

    def _instance(self, name):
        ports = [(each.batches() or [""])[0] for each in self.instances]
        for instance, port in zip(self.instances, ports, strict=True):
            if name in ("suricata", f"suricata@{port}", f"suricata@{instance.pid}"):
                return instance
        raise AssertionError(f"no instance {name}; ports: {ports}")

    def follow(self, step, sensor):
        kind, target, values = step["kind"], step["target"], dict(step["values"])
        if kind == "yaml":
            self._instance(target).config |= values
        elif kind == "owned-file":
            return target.endswith(".rules")
        elif kind == "cpu-affinity":
            self._instance(target).follow_affinity(values)
        elif kind in ("af-packet", "af-xdp", "dpdk"):
            interface, _, pid = target.partition("@")
            readers = [each for each in self.instances if interface in each.batches()]
            next(each for each in readers if pid in ("", str(each.pid))).follow_entry(interface, values)
        else:
            return any(each.follow_method(step) for each in self.instances)
        return True
