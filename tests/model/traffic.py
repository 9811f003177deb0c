"""What the counters did during the window."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

BEFORE, AFTER = "commands/before/", ""
QUEUE_COUNTERS = {"i40e": "rx-{}.packets", "mlx5_core": "rx{}_packets", "ena": "queue_{}_rx_cnt"}
LOSS_COUNTERS = {
    "i40e": ["rx_missed_errors", "port.rx_discards", "port.rx_oversize", "port.rx_crc_errors"],
    "ice": ["rx_dropped", "rx_dropped.nic", "rx_oversize.nic", "rx_crc_errors.nic"],
    "igb": ["rx_queue_0_drops", "rx_missed_errors", "rx_long_length_errors", "rx_crc_errors"],
    "ixgbe": ["rx_no_dma_resources", "rx_missed_errors", "rx_long_length_errors", "rx_crc_errors"],
    "mlx5_core": ["rx_out_of_buffer", "rx_discards_phy", "rx_oversize_pkts_phy", "rx_crc_errors_phy"],
    "bnxt_en": ["rx_total_ring_discards", "rx_ovrsz_frames", "rx_fcs_err_frames"],
    "vmxnet3": ["pkts rx OOB", "pkts rx err"],
    "ena": ["pps_allowance_exceeded", "bw_in_allowance_exceeded"],
    "virtio_net": ["rx0_drops"],
    "veth": ["rx_queue_0_drops"],
}
GAUGES = {"flow.memuse": 7234304, "tcp.memuse": 1245184, "tcp.reassembly_memuse": 229376, "flow.active": 5000}
# Of the counters that JSON shows at zero, those that a check needs.
ZEROS = """capture.kernel_packets capture.kernel_drops capture.errors capture.afpacket.send_errors
decoder.pkts decoder.tcp decoder.invalid decoder.event.ipv4.trunc_pkt decoder.event.ipv6.trunc_pkt
tcp.syn tcp.synack decoder.event.ipv4.frag_ignored decoder.event.ipv6.frag_ignored
defrag.ipv4.fragments defrag.ipv6.fragments
defrag.max_frag_hits flow.memcap flow.emerg_mode_entered flow.get_used tcp.sessions tcp.ssn_memcap_drop
tcp.segment_memcap_drop tcp.insert_data_normal_fail tcp.insert_data_overlap_fail tcp.invalid_checksum
tcp.pkt_on_wrong_thread tcp.reassembly_gap http.memcap ftp.memcap detect.alert detect.alert_queue_overflow
app_layer.error.http.parser app_layer.error.http.internal app_layer.error.http.alloc"""


@dataclass
class LogDisk:
    """In bytes, at the end of the window."""

    size: int = 500 << 30
    free: int = 300 << 30
    reserved: int = 0  # for root
    free_inodes: int = 1_000_000
    written: int = 8 << 20  # by Suricata, during the window
    written_by_others: int = 0
    deleted: bool = False

    def lines(self, step):
        free = (self.free + (1 - step) * (self.written + self.written_by_others)) // 4096
        blocks = f"{self.size // 4096} {free + self.reserved // 4096} {free}"
        return [
            "name 7 eve.json",
            f"file 7 2051 12 {step * self.written} {int(not self.deleted)}",
            f"disk 7 4096 {blocks} 30000000 {self.free_inodes}",
            "root",
            "end",
        ]


def split(total, parts, first_share=None):
    """Even parts, unless the first is given a share of its own."""
    if first_share is None or parts < 2:
        return [total // parts] * parts
    first = int(total * first_share)
    return [first, *split(total - first, parts - 1)]


@dataclass
class Traffic:
    packets_per_second: int = 600_000  # on each captured interface
    packet_bytes: int = 800
    window: int = 8  # seconds, for the kernel's counters
    span: int = 8  # seconds, for Suricata's
    outcome: str = "refreshed"  # or stale, waiting, silent, restarted
    paused: bool = False
    threads_shown: bool = True
    captured: bool = True  # whether what the port receives reaches Suricata
    first_stuck: bool = False
    loss: float = 0  # the share that the capture rings drop
    counters: dict = field(default_factory=dict)  # growth of more of Suricata's counters
    zeros_shown: bool = False  # as in JSON; stats.log and the first snapshots leave them out
    absent: tuple = ()  # counters that the readings lack
    handshakes: dict = field(default_factory=dict)  # SYNs and SYN-ACKs of each thread, by interface
    history: list = field(default_factory=list)  # (seconds ago, packets, drops) of logged intervals
    first_share: float | None = None  # of the first worker and queue
    busy: int = 40  # percent, of each worker
    first_busy: int | None = None
    waiting: int = 0
    tasks: list = field(default_factory=list)  # (process, name, CPU, percent) of others that ran
    log_disk: LogDisk = field(default_factory=LogDisk)
    steal: int = 0
    softirq: int = 10
    swapped_in: int = 0
    throttled: int = 0  # of 80 periods
    nic: dict = field(default_factory=dict)  # growth of counters of `ethtool -S`
    link: dict = field(default_factory=dict)  # and of statistics/
    backlog_drops: int = 0
    squeezes: int = 0
    sysctls: dict = field(
        default_factory=lambda: {
            "netdev_max_backlog": 1000,
            "netdev_budget": 300,
            "netdev_budget_usecs": 2000,
        }
    )
    cache_misses: float | str | None = 0.01  # a share, perf's words for none, or None without perf
    cured_by: Callable | None = None  # once this holds of the sensor, nothing more is lost

    @classmethod
    def tuned(cls, _design):
        return cls()

    def stock(self):
        self.packets_per_second, self.busy, self.softirq, self.cache_misses = 20_000, 10, 1, None

    def follow(self, step, _sensor):
        name = step["target"].removeprefix("net/core/")
        if step["kind"] != "sysctl" or name not in self.sysctls:
            return False
        self.sysctls[name] = int(dict(step["values"])["value"])
        return True

    def write(self, tree, sensor):
        if self.cured_by and self.cured_by(sensor):
            self.loss, self.backlog_drops, self.squeezes, self.counters, self.nic = 0, 0, 0, {}, {}
        tree.append("manifest", f"window_ms={self.window * 1000}")
        for name, value in self.sysctls.items():
            tree.write(f"proc/sys/net/core/{name}", value)
        for step, place in enumerate((BEFORE, AFTER)):
            folder = f"{place or 'commands/'}counters"
            self._write_kernel(tree, place, step, sensor.machine.cpus)
            for port in getattr(sensor.network, "ports", []):
                self._write_port(tree, folder, step, port, sensor)
            for suricata in sensor.engine.instances:
                self._write_threads(tree, folder, step, suricata, sensor)
                tree.write(f"{folder}/{suricata.pid}.logs", "\n".join(self.log_disk.lines(step)))
                if self.outcome != "silent":
                    tree.write(f"{folder}/{suricata.pid}.stats", self._reading(step, suricata, sensor))
        for suricata in sensor.engine.instances:
            self._write_source(tree, suricata)
        self._write_perf(tree, sensor.machine.cpus)
        ran = (f"{share * self.window} {pid} {pid} {cpu} {name}" for pid, name, cpu, share in self.tasks)
        tree.write("commands/counters/tasks", "\n".join(ran))

    def _write_kernel(self, tree, place, step, cpus):
        ticks = self.window * step
        idle = max(100 - self.busy - self.softirq - self.steal, 0)
        times = [1000 + ticks * share for share in (self.busy, 0, 0, idle, 0, 0, self.softirq, self.steal)]
        rows = [("cpu ", [time * len(cpus) for time in times]), *((f"cpu{cpu}", times) for cpu in cpus)]
        tree.write(
            f"{place}proc/stat", "\n".join(f"{name} {' '.join(map(str, row))} 0 0" for name, row in rows)
        )
        tree.write(f"{place}proc/vmstat", f"pswpin {self.swapped_in * step}\npswpout 0")
        lines = []
        for cpu in cpus:
            faults = [self.backlog_drops, self.squeezes] if cpu == cpus[-1] else [0, 0]
            grown = [self.packets_per_second * self.window // len(cpus), *faults]
            # Near the top of 32 bits, so that they wrap.
            columns = [(0xFFFFFFF0 + step * more) % (1 << 32) for more in grown] + [0] * 9 + [cpu]
            lines.append(" ".join(f"{column:08x}" for column in columns))
        tree.write(f"{place}proc/net/softnet_stat", "\n".join(lines))

    def _write_port(self, tree, folder, step, port, sensor):
        bond = next(
            (each for each in sensor.network.ports if port.name in getattr(each, "members", [])), None
        )
        packets = self.packets_per_second * self.window // (len(bond.members) if bond else 1)
        link = dict.fromkeys(
            ["tx_packets", "rx_dropped", "rx_errors", "rx_missed_errors", "rx_crc_errors"], 0
        )
        link |= {"rx_packets": packets, "rx_bytes": packets * self.packet_bytes} | self.link
        lines = (f"{port.name}/statistics/{name}:{7 + step * more}" for name, more in link.items())
        tree.append(f"{folder}/links", "\n".join(lines))
        nic = dict.fromkeys(LOSS_COUNTERS.get(port.driver, []), 0) | self.nic
        for queue, share in enumerate(split(packets, port.queues or 1, self.first_share)):
            nic[QUEUE_COUNTERS.get(port.driver, "rx_queue_{}_packets").format(queue)] = share
        lines = (f"     {name}: {7 + step * more}" for name, more in nic.items())
        tree.write(f"{folder}/{port.name}.ethtool", "\n".join(["NIC statistics:", *lines]))

    def _write_threads(self, tree, folder, step, suricata, sensor):
        lines = []
        for index, thread in enumerate(suricata.threads(sensor)):
            busy = self.first_busy if index == 1 and self.first_busy else self.busy
            ticks, faults = step * self.window * busy, step * self.swapped_in
            task, state = f"{suricata.pid}/task/{thread.tid}", "T" if self.paused else "S"
            fields = f"1 1 1 0 -1 0 0 0 {faults} 0 {ticks} 0 0 0 20 0 1 0 500 0 0"
            lines.append(f"{task}/stat:{thread.tid} ({thread.name}) {state} {fields}")
            lines.append(f"{task}/schedstat:{ticks * 10**7} {step * self.window * self.waiting * 10**7} 1")
        tree.append(f"{folder}/threads", "\n".join(lines))
        periods = f"nr_periods {step * 80}\nnr_throttled {step * self.throttled}"
        tree.write(f"{folder}/{suricata.pid}.cpu.stat", periods)

    def _reading(self, step, suricata, sensor):
        """The first reading holds one sound interval."""
        packets = self.packets_per_second * self.span * self.captured
        readers = [thread for thread in suricata.threads(sensor) if thread.interface]
        total, rows, seen = Counter(), [], Counter()
        for interface in dict.fromkeys(thread.interface for thread in readers):
            own = [thread for thread in readers if thread.interface == interface]
            for thread, share in zip(own, split(packets, len(own), self.first_share), strict=True):
                drops = int(share * self.loss) if self.first_share is None or thread is own[0] else 0
                counts = {"capture.kernel_packets": share * (1 + step), "capture.kernel_drops": drops * step}
                counts["decoder.pkts"] = counts["capture.kernel_packets"] - counts["capture.kernel_drops"]
                counts["decoder.bytes"] = counts["decoder.pkts"] * self.packet_bytes
                counts["capture.afpacket.polls"] = 80 * (1 + step)
                if self.first_stuck and thread is own[0]:
                    counts = {"capture.kernel_packets": share, "capture.afpacket.polls": 80}
                counts = suricata.capture_counters(counts)
                total.update(counts)
                for name, more in zip(("syn", "synack"), self.handshakes.get(interface, ()), strict=False):
                    counts[f"tcp.{name}"] = more * step
                name = f"{thread.name.partition('-')[0]}-{interface}"
                seen[name] += 1
                name += f"~{seen[name]}" if seen[name] > 1 else ""
                rows += [(name, *count) for count in counts.items() if self.threads_shown]
        # DPDK's loss belongs to no worker, but is in the total.
        if "capture.packets" in total:
            total["capture.kernel_packets"] = total["capture.packets"]
        sessions = packets // 100
        usual = {"decoder.tcp": packets * 9 // 10} | dict.fromkeys(["tcp.sessions", "tcp.syn"], sessions)
        usual["tcp.synack"] = sessions * 9 // 10
        if any(key.endswith(".copy-mode") and mode == "ips" for key, mode in suricata.config.items()):
            usual["ips.accepted"] = packets
        total.update(usual)
        total.update({name: more * step for name, more in (usual | self.counters).items()})
        gauges = GAUGES | ({} if packets else {"flow.active": 0})
        total.update({name: level for name, level in gauges.items() if name not in self.counters})
        rows = [row for row in rows if row[2]]
        shown = dict.fromkeys(ZEROS.split() if self.zeros_shown else [], 0) | total
        rows += [("Total", name, count) for name, count in shown.items() if count or self.zeros_shown]
        head = ["reading", 1, suricata.uptime + step * self.span, "-", 0, 0, 0, 0]
        lines = [head, *(["value", *row] for row in rows if row[1] not in self.absent), ["end"]]
        return "\n".join("\t".join(map(str, line)) for line in lines)

    def _write_source(self, tree, suricata):
        start = f"commands/counters/{suricata.pid}"
        notes = {"source": "dump-counters", "interval": 8, "span": self.span, "outcome": self.outcome}
        notes |= {"problem": "it has no socket and no log"}
        tree.write(f"{start}.source", "\n".join(f"{key}={value}" for key, value in notes.items()))
        for age, packets, drops in self.history:
            for uptime, lost in ((suricata.uptime - age - 8, 0), (suricata.uptime - age, drops)):
                fields = ["reading", 1, uptime, "-", packets, lost, packets, lost]
                tree.append(f"{start}.history", "\t".join(map(str, fields)))

    def _write_perf(self, tree, cpus):
        if self.cache_misses is None:
            tree.write("commands/counters/perf.error", "perf is not installed")
            return
        words = isinstance(self.cache_misses, str)
        counts = [self.cache_misses] * 2 if words else [10**8, int(10**8 * self.cache_misses)]
        events = zip(counts, ("LLC-loads", "LLC-load-misses"), strict=True)
        rows = (f"CPU{cpu},{count},,{event},8000000000,100.00,," for count, event in events for cpu in cpus)
        tree.write("commands/counters/perf", "\n".join(rows))
