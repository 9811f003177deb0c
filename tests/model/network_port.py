"""One interface, and how its driver takes a change."""

import random
from dataclasses import dataclass, field

from model.files import from_mask

SYMMETRIC_KEY = bytes.fromhex("6d5a") * 26
RANDOM_KEY = random.Random(1).randbytes(52)
NO_CARD = {"ring", "coalesce", "pause", "rss", "fields", "rules", "flags"}

# How each driver starts, where that differs from i40e.
DRIVERS = {
    "i40e": {},
    "ice": {"pci_id": "8086:159b", "ring": 2048, "ring_max": 8160, "transform": "none"},
    "igb": {"pci_id": "8086:1521", "key": b"", "queues_max": 8, "speed": 1000, "ring": 256, "slots": 128},
    "igc": {"pci_id": "8086:125c", "key": b"", "queues_max": 4, "speed": 2500, "ring": 256, "slots": 128},
    "e1000e": {"pci_id": "8086:10d3", "key": b"", "queues_max": 1, "speed": 1000, "ring": 256},
    "iavf": {"pci_id": "8086:154c", "queues_max": 16, "slots": 64},
    "gve": {"pci_id": "1ae0:0042", "ring": 1024, "ring_max": 2048, "queues_max": 16, "slots": 128},
    "hv_netvsc": {"ring": 9709, "ring_max": 1242756, "slots": 128},
    "ixgbe": {"pci_id": "8086:10fb", "queues_max": 63, "slots": 128},
    "mlx5_core": {"pci_id": "15b3:1017", "ring": 1024, "ring_max": 8192, "slots": 256},
    "bnxt_en": {"pci_id": "14e4:16d7", "ring": 511, "ring_max": 2047, "slots": 128},
    "virtio_net": {"pci_id": "1af4:1041", "ring": 256, "ring_max": 256, "queues_max": 1, "speed": None},
    "vmxnet3": {"pci_id": "15ad:07b0", "key": b"", "queues_max": 8, "slots": 32},
    "ena": {"pci_id": "1d0f:ec20", "ring": 1024, "queues_max": 8, "slots": 128, "speed": None},
    "veth": {"queues_max": 1},
}
UNSUPPORTED = {
    "virtio_net": NO_CARD - {"ring"},
    "vmxnet3": {"pause", "rules", "flags"},
    "ena": {"pause", "rules", "flags"},
    "e1000e": {"channels", "rss", "rules"},
    "iavf": {"pause"},
    "gve": {"pause", "fields"},
    "hv_netvsc": {"coalesce", "pause", "rules", "flags"},
    "veth": NO_CARD,
    "bonding": NO_CARD | {"channels"},
}
IRQ_NAMES = {
    "i40e": "i40e-{name}-TxRx-{queue}",
    "ice": "ice-{name}-TxRx-{queue}",
    "iavf": "iavf-{name}-TxRx-{queue}",
    "e1000e": "{name}-rx-{queue}",
    "gve": "gve-ntfy-blk{queue}@pci:{pci}",
    "mlx5_core": "mlx5_comp{queue}@pci:{pci}",
    "virtio_net": "virtio{ifindex}-input.{queue}",
    "vmxnet3": "{name}-rxtx-{queue}",
    "ena": "{name}-Tx-Rx-{queue}",
}


@dataclass
class Port:
    name: str = "eth1"
    driver: str = "i40e"
    driver_version: str = "6.12.0"
    firmware: str = "9.20 0x8000d95e 1.3353.0"
    pci: str = "0000:98:00.0"
    pci_id: str = "8086:1572"
    rdma_driver: str = ""  # bound to the card's auxiliary device
    node: int = 1
    ifindex: int = 3
    speed: int | None = 10000
    mtu: int = 1500
    up: bool = True
    carrier: bool = True
    promisc: bool = True
    arp: bool = False
    forwarding: bool = False
    ipv6: bool = False
    addressed: bool = False
    gateway: bool = False
    xdp: int = 0  # the id of its XDP program
    xdp_name: str = "xdp_hashfilter"
    xdp_mode: str = "xdp"  # as `ip link` shows it
    members: list[str] = field(default_factory=list)  # a bond's
    bond_mode: str = "balance-rr 0"
    all_members_active: bool = False
    member_state: str = "active"
    queues: int = 1
    queues_max: int = 64
    irq_cpus: list = field(default_factory=list)  # by queue; empty where they are left to the system
    irq_effective: list[int] = field(default_factory=list)  # where they differ from those asked for
    irq_pattern: str = ""  # where an older kernel names them otherwise
    irq_name_most: int = 64
    irqs_descend: bool = False  # their numbers fall as their vectors rise
    functions: int = 0
    key: bytes = SYMMETRIC_KEY
    hash_function: str = "toeplitz"
    transform: str = ""  # empty where ethtool shows none
    slots: int = 512
    table: list[int] = field(default_factory=list)  # repeated to fill the slots; empty for the default
    fields: dict = field(default_factory=lambda: dict.fromkeys(("tcp4", "udp4", "tcp6", "udp6"), "sdfn"))
    rules: dict = field(default_factory=dict)
    flags: dict = field(default_factory=lambda: {"flow-director-atr": False, "legacy-rx": False})
    offloads: set = field(default_factory=lambda: {"rxhash", "ntuple", "highdma"})
    fixed_offloads: set = field(default_factory=lambda: {"highdma"})
    ring: int = 512
    ring_max: int = 4096
    adaptive: bool | None = False
    usecs: int = 100
    pause_autoneg: bool = False
    pause_rx: bool = False
    pause_tx: bool = False
    pause_negotiated: bool | None = None
    rps: dict = field(default_factory=dict)  # CPUs by queue
    rps_flows: dict = field(default_factory=dict)
    unsupported: set = field(default_factory=set)

    @property
    def physical(self):
        return self.driver not in ("veth", "bonding")

    @property
    def irqs(self):
        """By queue."""
        return self.vectors[self.queues_max * (self.driver == "gve") :][: self.queues]

    @property
    def vectors(self):
        """The device's interrupts. gve has one for each possible queue, those that transmit first."""
        count = {"gve": 2 * self.queues_max, "hv_netvsc": 0}.get(self.driver, self.queues * self.physical)
        return [100 * self.ifindex + vector for vector in range(count)][:: -1 if self.irqs_descend else 1]

    def irq_name(self, queue):
        unpaired = self.driver == "igb" and self.queues <= 4
        pattern = IRQ_NAMES.get(self.driver, "{name}-rx-{queue}" if unpaired else "{name}-TxRx-{queue}")
        return (self.irq_pattern or pattern).format(queue=queue, **vars(self))[: self.irq_name_most]

    def indirection(self):
        if self.driver in ("i40e", "ice") and "rxhash" not in self.offloads:
            return [0] * self.slots
        table = self.table or range(min(self.queues, 16 if self.pci_id == "8086:10fb" else 64))
        return [table[slot % len(table)] for slot in range(self.slots)]

    def use_driver(self, driver):
        """Swaps the card for another, as well tuned as it can be."""
        self.driver = driver
        self.key = self.key[: 52 if driver in ("i40e", "ice", "iavf") else 40]
        vars(self).update(DRIVERS.get(driver, {}))
        self.unsupported = set(UNSUPPORTED.get(driver, ()))
        self.queues = min(self.queues, self.queues_max)
        self.irq_cpus = self.irq_cpus[: self.queues]
        if driver != "i40e":
            self.flags.pop("flow-director-atr", None)
        if driver in ("igb", "igc", "e1000e", "ixgbe", "gve"):
            self.adaptive = None
        return self

    def stock(self, cpus=24):
        """As the driver starts, once Suricata has turned off the offloads that it knows."""
        self.queues, self.irq_cpus, self.table = min(cpus, self.queues_max), [], []
        self.key = RANDOM_KEY[: len(self.key)]
        self.arp = self.ipv6 = True
        self.offloads = {"rx", "tx", "rxvlan", "txvlan", "rxhash", "highdma"}
        if self.adaptive is None:
            self.usecs = {"ixgbe": 1, "gve": 20}.get(self.driver, 3)
            self.pause_autoneg = self.pause_rx = self.pause_tx = True
        else:
            self.adaptive, self.usecs = True, 50
        if "flow-director-atr" in self.flags:
            self.flags["flow-director-atr"] = True

    def set_channels(self, key, value):
        assert self.driver not in ("vmxnet3", "e1000e")
        assert key == ("rx" if self.driver in ("veth", "gve") else "combined")
        assert int(value) <= self.queues_max
        assert self.driver != "ice" or not self.rdma_driver, "busy while RDMA is bound"
        if self.driver == "i40e" and int(value) < self.queues:
            self.key = RANDOM_KEY
        self.queues, self.table, self.irq_cpus, self.irq_effective = int(value), [], [], []

    def set_rss(self, key, value):
        if key == "hkey":
            assert len(value.split(":")) == len(self.key), "the key must be as long as the card's"
            self.key = bytes.fromhex(value.replace(":", ""))
        elif key == "equal":
            assert int(value) <= self.queues
            self.table = list(range(int(value)))
        else:
            setattr(self, {"hfunc": "hash_function", "xfrm": "transform"}[key], value)

    def set_hash_fields(self, key, value):
        self.fields[key] = value

    def set_offload(self, key, value):
        assert key not in self.fixed_offloads
        (self.offloads.add if value == "on" else self.offloads.discard)(key)

    def set_private_flag(self, key, value):
        assert key in self.flags
        self.flags[key] = value == "on"

    def set_ring(self, _key, value):
        assert int(value) <= self.ring_max
        self.ring = int(value)

    def set_coalesce(self, key, value):
        if key == "adaptive-rx":
            assert self.adaptive is not None, "this driver has no adaptive flag"
            self.adaptive = value == "on"
        else:
            assert not self.adaptive, "a value is refused while moderation is adaptive"
            self.usecs = int(value)

    def set_pause(self, key, value):
        assert key != "autoneg" or self.driver not in ("i40e", "ice"), "refused: it follows the link's"
        setattr(self, f"pause_{key}", value == "on")
        self.pause_negotiated = None

    def set_irq(self, key, value):
        self.irq_cpus = self.irq_cpus or [[]] * self.queues
        self.irq_cpus[int(key)], self.irq_effective = int(value), []

    def set_rps(self, key, value):
        queue, file = key.removeprefix("rx-").split("/")
        if file == "rps_cpus":
            self.rps[int(queue)] = from_mask(value)
        else:
            self.rps_flows[int(queue)] = int(value)

    def set_link(self, key, value):
        setattr(self, key, value == "on")

    def set_link_state(self, _key, value):
        self.up = value == "up"

    def set_mtu(self, _key, value):
        self.mtu = int(value)
