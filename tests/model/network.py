"""The ports, and the machine's interrupts."""

from copy import deepcopy
from dataclasses import dataclass, field

from model import network_ethtool
from model.design import HOUSEKEEPING
from model.files import expand, from_mask, mask, ranges
from model.network_port import Port

EVERY_TOPIC = "channels,coalesce,flags,irq,mtu,offloads,pause,ring,rss"


@dataclass
class Interrupt:
    name: str
    cpus: list[int]  # empty for all
    effective: int | None = None
    chip: str = "IR-PCI-MSIX-0000:05:00.0"
    active: bool = True
    vector: int | None = None


@dataclass
class Network:
    ports: list[Port]  # bonds too
    other_irqs: dict[int, Interrupt] = field(default_factory=dict)
    default_irq_cpus: list[int] = field(default_factory=list)  # empty for all
    persistence: dict[str, str] = field(default_factory=dict)  # "TOPICS PORTS" by file

    @classmethod
    def tuned(cls, design):
        cpus = HOUSEKEEPING if design.isolated else []
        others = {
            30 + at: Interrupt(name, list(cpus)) for at, name in enumerate(("ahci", "xhci_hcd", "eno1"))
        }
        port = Port(queues=design.queues, irq_cpus=list(design.irq_cpus))
        return cls([port], others, list(cpus), {"/etc/systemd/system/capture.service": f"{EVERY_TOPIC} *"})

    def stock(self):
        for port in self.ports:
            port.stock()
        for interrupt in self.other_irqs.values():
            interrupt.cpus = []
        self.default_irq_cpus, self.persistence = [], {}

    def port(self, name):
        return next((port for port in self.ports if port.name == name), None)

    def add_port(self, name, **changes):
        """Another port like the first."""
        port = deepcopy(self.ports[0])
        port.name, port.ifindex = name, max(each.ifindex for each in self.ports) + 1
        port.pci = f"0000:98:00.{len(self.ports)}"
        vars(port).update(changes)
        self.ports.append(port)
        return port

    def add_bond(self, name, members, **changes):
        return self.add_port(name, members=list(members), irq_cpus=[], **changes).use_driver("bonding")

    def interrupts(self):
        found = dict(self.other_irqs)
        for port in self.ports:
            asked = dict(zip(port.irqs, port.irq_cpus, strict=False))
            effective = dict(zip(port.irqs, port.irq_effective, strict=False))
            for vector, irq in enumerate(port.vectors):
                cpus = asked.get(irq, [])
                found[irq] = Interrupt(
                    port.irq_name(vector),
                    [cpus] if isinstance(cpus, int) else cpus,
                    effective.get(irq),
                    f"IR-PCI-MSIX-{port.pci}",
                    active=irq in port.irqs,
                    vector=vector,
                )
        return dict(sorted(found.items()))

    def write(self, tree, sensor):
        summary = []
        for port in self.ports:
            self._write_sysfs(tree, port)
            network_ethtool.write(tree, port)
            tree.write(f"proc/sys/net/ipv6/conf/{port.name}/disable_ipv6", int(not port.ipv6))
            tree.write(f"proc/sys/net/ipv4/conf/{port.name}/forwarding", int(port.forwarding))
            marks = {"maxmtu 9702": True, "address": port.addressed, "gateway": port.gateway}
            marks |= dict.fromkeys(["xdp", f"xdp-id {port.xdp}", f"xdp-attached {port.xdp_mode}"], port.xdp)
            marks["xdp-bypass"] = port.xdp and port.xdp_name == "xdp_hashfilter"
            summary += [f"{port.name} {mark}" for mark, present in marks.items() if present]
        tree.write("commands/ports/ip", "\n".join([*summary, "end"]))
        files = [f"{what} {file}" for file, what in self.persistence.items()]
        tree.write("commands/ports/persistence", "\n".join([*files, "end"]))
        self._write_interrupts(tree, sensor.machine.cpus)

    def _write_sysfs(self, tree, port):
        device = "devices/virtual"
        if port.physical:
            device = f"devices/pci0000:97/0000:97:02.0/{port.pci}"
            vendor, model = port.pci_id.split(":")
            for name, value in {
                "numa_node": port.node,
                "sriov_numvfs": port.functions,
                **{f"msi_irqs/{irq}": "msix" for irq in port.vectors},
                "vendor": f"0x{vendor}",
                "device": f"0x{model}",
            }.items():
                tree.write(f"sys/{device}/{name}", value)
            if port.rdma_driver:
                auxiliary = f"../../../../../bus/auxiliary/drivers/{port.rdma_driver}"
                tree.link(f"sys/{device}/{port.driver}.roce.0/driver", auxiliary)
            device += f"/virtio{port.ifindex}" * (port.driver == "virtio_net")
        flags = 0x1002 | port.up | (not port.arp) << 7 | port.promisc << 8
        files = {"ifindex": port.ifindex, "mtu": port.mtu, "flags": hex(flags)}
        if port.up:
            files |= {
                "carrier": int(port.carrier),
                "speed": port.speed if port.carrier and port.speed else -1,
            }
        for queue in range(port.queues):
            files[f"queues/rx-{queue}/rps_cpus"] = mask(port.rps.get(queue, []))
            files[f"queues/rx-{queue}/rps_flow_cnt"] = port.rps_flows.get(queue, 0)
        if port.driver == "bonding":
            files["bonding/mode"] = port.bond_mode
            files["bonding/slaves"] = " ".join(port.members)
            files["bonding/all_slaves_active"] = int(port.all_members_active)
        if any(port.name in bond.members for bond in self.ports):
            files["bonding_slave/state"] = port.member_state
        for name, value in files.items():
            tree.write(f"sys/{device}/net/{port.name}/{name}", value)
        tree.link(f"sys/class/net/{port.name}", f"../../{device}/net/{port.name}")

    def _write_interrupts(self, tree, cpus):
        heading = " " * 11 + "".join(f"CPU{cpu:<8}" for cpu in cpus)
        before, after = [heading], [heading]
        for irq, interrupt in self.interrupts().items():
            asked = interrupt.cpus or cpus
            effective = asked[irq % len(asked)] if interrupt.effective is None else interrupt.effective
            tree.write(f"proc/irq/{irq}/smp_affinity_list", ranges(asked))
            tree.write(f"proc/irq/{irq}/effective_affinity_list", effective)
            vector = irq % 100 if interrupt.vector is None else interrupt.vector
            for lines, count in ((before, 50000), (after, 50000 + 8000 * interrupt.active)):
                counts = "".join(f"{count * (cpu == effective):11}" for cpu in cpus)
                lines.append(f"{irq:4}:{counts}  {interrupt.chip} {vector:4}-edge      {interrupt.name}")
        tree.write("commands/before/interrupts", "\n".join(before))
        tree.write("proc/interrupts", "\n".join(after))
        tree.write("proc/irq/default_smp_affinity", mask(self.default_irq_cpus or cpus))

    def follow(self, step, sensor):
        kind, target, values = step["kind"], step["target"], step["values"]
        if kind == "other-irqs":
            for irq, cpus in values.items():
                self.other_irqs[int(irq)].cpus, self.other_irqs[int(irq)].effective = expand(cpus), None
        elif kind == "file" and target == "/proc/irq/default_smp_affinity":
            self.default_irq_cpus = from_mask(values["value"])
        elif kind == "sysctl" and target.endswith("/disable_ipv6"):
            self.port(target.split("/")[-2]).ipv6 = values["value"] == "0"
        elif kind == "sysctl" and target.endswith("/forwarding"):
            self.port(target.split("/")[-2]).forwarding = values["value"] == "1"
        elif kind == "xdp-program":
            self.port(target).xdp = sensor.suricata.filter.program
        elif change := getattr(self.port(target), f"set_{kind.replace('-', '_')}", None):
            for key, value in values.items():
                change(key, value)
            if kind == "mtu":
                for member in self.port(target).members:
                    self.port(member).mtu = self.port(target).mtu
        else:
            return False
        return True
