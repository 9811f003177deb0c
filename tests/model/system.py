"""The boot line, daemons, other tasks, frequency and idle states."""

from dataclasses import dataclass, field

from model.files import expand, from_mask, mask, ranges

CPU = "sys/devices/system/cpu"
WORKQUEUES = "sys/devices/virtual/workqueue"
ICE_LAKE_STATES = [("POLL", 0), ("C1", 1), ("C1E", 4), ("C6", 170)]


@dataclass
class Task:
    name: str
    pid: int
    cpus: list[int] | None = None  # None: every CPU that is not isolated
    last_cpu: int = 0
    kind: str = "user"  # or kernel; or bound, for a kernel thread that cannot be moved


def _usual_tasks():
    return [
        Task("systemd", 1),
        Task("rcu_preempt", 15, kind="kernel"),
        Task("ksoftirqd/8", 60, [8], 8, "bound"),
        Task("sshd", 900),
    ]


def _listed_cpus(option):
    return expand(",".join(part for part in option.split(",") if part[:1].isdigit()))


@dataclass
class System:
    cmdline: dict[str, str] = field(default_factory=dict)
    partitions: dict[str, list[int]] = field(default_factory=dict)  # by type: isolated or root
    kernel_options: tuple[str, ...] = ("NO_HZ_FULL", "RCU_NOCB_CPU")
    one_boot_list: bool = False  # as before Linux 5.18, where isolcpus and nohz_full share one
    tasks: list[Task] = field(default_factory=_usual_tasks)
    daemons: list[str] = field(default_factory=list)  # besides irqbalance and TuneD
    irqbalance: list[str] | None = None  # its options, where it runs
    irqbalance_at_boot: list[str] | None = None  # its options, where it is enabled
    tuned_settings: dict[str, str] | None = None  # where TuneD runs
    fixed_irqs: list[int] = field(default_factory=list)
    workqueue_cpus: list[int] | None = None  # None: every CPU that is not isolated
    frequency_driver: str | None = "intel_pstate"
    governor: str = "performance"
    governors: dict[int, str] = field(default_factory=dict)  # CPUs that differ
    turbo: bool = True
    idle_driver: str = "intel_idle"
    idle_states: list[tuple[str, int]] = field(default_factory=ICE_LAKE_STATES.copy)
    idle_disabled: set[tuple[int, int]] = field(default_factory=set)  # CPU and state
    resume_latency: str = "0"
    dma_latency: int | None = 2_000_000_000  # None: it could not be read
    drift: list[str] | None = field(default_factory=list)  # lines of commands/drift; None: no such file

    @classmethod
    def tuned(cls, design):
        system = cls()
        if design.isolated:
            system.cmdline["isolcpus"] = f"domain,managed_irq,{ranges(design.isolated)}"
        if quiet := set(design.worker_cpus) - set(design.irq_cpus):
            system.cmdline["nohz_full"] = ranges(quiet)
        system.idle_disabled = {(cpu, 3) for cpu in design.isolated or range(24)}
        return system

    def stock(self):
        vars(self).update(vars(System(irqbalance=[], irqbalance_at_boot=[], governor="powersave")))

    def _obeyed(self, name):
        """A boot option's value. With one list, housekeeping_setup() drops the second of two that differ."""
        both = [each for each in self.cmdline if each in ("isolcpus", "nohz_full")]
        differ = len({frozenset(_listed_cpus(self.cmdline[each])) for each in both}) > 1
        return "" if self.one_boot_list and differ and name == both[1] else self.cmdline.get(name, "")

    @property
    def isolated(self):
        """The CPUs that the boot line takes from the scheduler."""
        option = self._obeyed("isolcpus")
        return _listed_cpus(option) if "domain" in option or option[:1].isdigit() else []

    def write(self, tree, sensor):
        cpus = sensor.machine.cpus
        shared = [cpu for cpu in cpus if cpu not in self.isolated + self.partitions.get("isolated", [])]
        options = (f"{name}={value}" if value else name for name, value in self.cmdline.items())
        tree.write("proc/cmdline", " ".join(options))
        if self.drift is not None:
            tree.write("commands/drift", "\n".join([*self.drift, "end"]))
        tree.write(f"{CPU}/online", ranges(cpus))
        tree.write(f"{CPU}/isolated", ranges(set(self.isolated) & set(cpus)))
        if "NO_HZ_FULL" in self.kernel_options:
            tree.write(f"{CPU}/nohz_full", self._obeyed("nohz_full") or "(null)")
        config = (f"CONFIG_{name}=y" for name in ("NO_HZ_COMMON", *self.kernel_options))
        tree.write("commands/kernel-config", "\n".join(config))
        partitions = (f"{kind} {ranges(members)}" for kind, members in self.partitions.items())
        tree.write("commands/cpuset-partitions", "\n".join(partitions))
        tree.write("commands/fixed-irqs", "\n".join(f"/proc/irq/{irq}" for irq in self.fixed_irqs))
        tree.write(f"{WORKQUEUES}/cpumask", mask(self.workqueue_cpus or shared))
        self._write_tasks(tree, shared)
        if sensor.machine.virtual:
            tree.write("commands/cpufreq.absent", "")
            tree.write(f"{CPU}/cpuidle/current_driver", "none")
        else:
            self._write_frequency(tree, cpus)
            self._write_idle_states(tree, cpus)

    def _write_tasks(self, tree, shared):
        running = {"irqbalance": self.irqbalance, "tuned": self.tuned_settings}
        daemons = self.daemons + [name for name, settings in running.items() if settings is not None]
        tasks = self.tasks + [Task(name, 700 + index) for index, name in enumerate(daemons)]
        lines = (f"{t.pid} {t.pid} {t.kind} {t.last_cpu} {ranges(t.cpus or shared)} {t.name}" for t in tasks)
        tree.write("commands/tasks", "\n".join([*lines, "end"]))
        for name, options in ("running", self.irqbalance), ("boot", self.irqbalance_at_boot):
            if options is not None:
                tree.write(f"commands/irqbalance.{name}", "\n".join(options))
        if self.irqbalance_at_boot is None:
            tree.write("commands/irqbalance.disabled", "")
        if self.tuned_settings is not None:
            tree.write("commands/tuned", "\n".join(f"{k}={v}" for k, v in self.tuned_settings.items()))

    def _write_frequency(self, tree, cpus):
        if not self.frequency_driver:
            tree.write("commands/cpufreq.absent", "")
            return
        tree.write(f"{CPU}/intel_pstate/no_turbo", int(not self.turbo))
        tree.write(f"{CPU}/cpu0/cpufreq/scaling_driver", self.frequency_driver)
        for cpu in cpus:
            tree.write(f"{CPU}/cpu{cpu}/cpufreq/scaling_governor", self.governors.get(cpu, self.governor))

    def _write_idle_states(self, tree, cpus):
        tree.write(f"{CPU}/cpuidle/current_driver", self.idle_driver)
        if self.dma_latency is None:
            tree.write("commands/cpu_dma_latency.error", "od: /dev/cpu_dma_latency: Permission denied")
        else:
            tree.write("commands/cpu_dma_latency", f" {self.dma_latency:11}")
        for cpu in cpus:
            if self.resume_latency != "0":
                tree.write(f"{CPU}/cpu{cpu}/power/pm_qos_resume_latency_us", self.resume_latency)
            for index, (name, latency) in enumerate(self.idle_states):
                state = f"{CPU}/cpu{cpu}/cpuidle/state{index}"
                tree.write(f"{state}/latency", latency)
                # Every test writes this tree, so files that would change no fact are left out.
                if cpu == 0:
                    tree.write(f"{state}/name", name)
                if (cpu, index) in self.idle_disabled:
                    tree.write(f"{state}/disable", 1)

    def follow(self, step, sensor):
        target, values = step["target"], step["values"]
        match step["kind"]:
            case "cmdline":
                self.cmdline.update(values)
            case "service" if target == "irqbalance":
                self.irqbalance = self.irqbalance_at_boot = None
                self.daemons = [name for name in self.daemons if name != target]
            case "task":
                for task in self.tasks:
                    if str(task.pid) in values:
                        task.cpus = expand(values[str(task.pid)])
                        task.last_cpu = task.cpus[0]
            case "cpu-file" if target == "cpufreq/scaling_governor":
                self.governors.update({int(cpu): value for cpu, value in values.items()})
            case "cpu-file" if target.startswith("cpuidle/"):
                state = int(target.split("/")[1].removeprefix("state"))
                self.idle_disabled |= {(int(cpu), state) for cpu, value in values.items() if value == "1"}
            case "file" if target == f"/{CPU}/intel_pstate/no_turbo":
                self.turbo = values["value"] == "0"
            case "file" if target == f"/{WORKQUEUES}/cpumask":
                self.workqueue_cpus = from_mask(values["value"])
            case _:
                return False
        return True
