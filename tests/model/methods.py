"""A tuned sensor that captures with AF_XDP or DPDK. Names and counters are those of Suricata 8 in the lab."""

from dataclasses import dataclass, field

from model.suricata import Suricata

NIC = "0000:98:00.0"
PEER = "0000:98:00.1"


def _without_af_packet(counts):
    """A snapshot has `kernel_packets` for every method, beside the method's own counters."""
    return {name: count for name, count in counts.items() if "afpacket" not in name}


@dataclass
class AfXdpSuricata(Suricata):
    method: str = "AF_XDP"
    napi: dict = field(default_factory=lambda: {"gro_flush_timeout": 2000000, "napi_defer_hard_irqs": 2})
    zero_copy: bool = True

    section = "af-xdp"
    reads_entries_with = "AF_XDP"

    def capture_counters(self, counts):
        return _without_af_packet(counts) | {"capture.afxdp_packets": counts["decoder.pkts"]}

    def write_method(self, tree):
        for interface in self.batches():
            for name, value in self.napi.items():
                tree.append("commands/af-xdp/napi", f"{interface}/{name}:{value}")
            tree.append("commands/af-xdp/ss", f"0      0      {interface}:q0      *     ino:70000 sk:1")
            memory = "id:0,size:16777216,num_pages:4096,chunk_size:4096,headroom:0,ifindex:3,qid:0"
            tree.append("commands/af-xdp/ss", f"\tumem({memory},zc:{self.zero_copy:d},refs:1)")

    def follow_method(self, step):
        name = step["target"].rpartition("/")[2]
        if step["kind"] == "file" and name in self.napi:
            self.napi[name] = step["values"]["value"]
        return name in self.napi


@dataclass
class DpdkSuricata(Suricata):
    method: str = "DPDK"
    model: str = "8086:1583"
    bound: str = "vfio-pci"
    iommu: str = "identity"
    huge_pages: dict = field(default_factory=lambda: {0: 0, 1: 512})  # of 2 MiB, by node
    at_boot: list = field(default_factory=lambda: ["huge-pages", f"binding {NIC}", f"binding {PEER}"])
    refuses: bool = False  # whether the lost frames are too long, and not too many

    section = "dpdk.interfaces"
    reads_entries_with = "DPDK"

    def thread_label(self, interface):
        return interface.removeprefix("0000:")

    def pins(self):
        """It would not have started otherwise, so the file was edited since."""
        return True

    def capture_counters(self, counts):
        drops = counts["capture.kernel_drops"]
        own = {"capture.packets": counts["capture.kernel_packets"], "capture.rx_errors": drops}
        own[f"capture.dpdk.{'ierrors' if self.refuses else 'imissed'}"] = drops
        return _without_af_packet(counts) | own | {"capture.kernel_packets": counts["decoder.pkts"]}

    def write_method(self, tree):
        devices = (f"{address} {self.model} 1 {self.bound} {self.iommu}" for address in (NIC, PEER))
        tree.write("commands/dpdk/devices", "\n".join(devices))
        pools = (f"{node} 2048 {pages} {pages}" for node, pages in self.huge_pages.items())
        tree.write("commands/dpdk/huge-pages", "\n".join(pools))
        tree.write("commands/dpdk/at-boot", "\n".join([*self.at_boot, "end"]))

    def follow_method(self, step):
        if step["kind"] == "huge-pages":
            self.huge_pages[int(step["target"])] = int(step["values"]["2048"])
            self.at_boot.append("huge-pages")
        return step["kind"] == "huge-pages"


def _use(sensor, kind, interface, values, version):
    suricata = kind(sensor.suricata.config, version=version)
    suricata.add_entry(interface, {"threads": sensor.design.threads} | values)
    sensor.engine.instances = [suricata]
    return suricata


def use_af_xdp(sensor, values=(), version="7.0.10"):
    """Worker q reads queue q."""
    sensor.port.xdp, sensor.port.xdp_name = 41, "xsk_def_prog"
    sensor.port.irq_cpus = list(sensor.design.worker_cpus or sensor.port.irq_cpus)
    return _use(sensor, AfXdpSuricata, sensor.port.name, dict(values), version)


def use_dpdk(sensor, values=(), version="7.0.10"):
    """The kernel has no interface for the NIC."""
    sensor.network.ports = []
    sensor.suricata.config["dpdk.eal-params.proc-type"] = "primary"
    return _use(sensor, DpdkSuricata, NIC, dict(values), version)
