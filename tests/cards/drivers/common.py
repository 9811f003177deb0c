"""What a description may say. Functions are cited from Linux 6.12, unless `kernel` names another."""

FOUR_TUPLE = dict.fromkeys(("tcp4", "udp4", "tcp6", "udp6"), "sdfn")
UDP_WITHOUT_PORTS = FOUR_TUPLE | {"udp4": "sd", "udp6": "sd"}

BASIC = ("rx-checksum", "tx-scatter-gather")
TSO = ("tx-tcp-segmentation", "tx-tcp6-segmentation")
IP_CHECKSUMS = ("tx-checksum-ipv4", "tx-checksum-ipv6")
VLAN = ("rx-vlan-hw-parse", "tx-vlan-hw-insert")
UDP_TUNNELS = ("tx-udp_tnl-segmentation", "tx-udp_tnl-csum-segmentation")
TUNNELS = (
    *UDP_TUNNELS,
    *("tx-gre-segmentation", "tx-gre-csum-segmentation", "tx-ipxip4-segmentation", "tx-ipxip6-segmentation"),
    *("tx-gso-partial", "tx-udp-segmentation"),
)
OLD = {"kernel": (6, 1), "ethtool": (6, 1)}  # as in Debian 12

DEFAULTS = {
    "driver": "",
    "id": "",  # VENDOR:DEVICE
    "firmware": "",
    "bus": "pci",  # or virtio, vmbus
    "auxiliary": None,  # the name of an RDMA child device
    "auxiliary_driver": None,  # what is bound to it
    "kernel": (6, 12),
    "ethtool": (6, 14),
    "speed": 10000,
    "autoneg": False,  # the link's
    "max_mtu": 9000,
    "lacks": (),  # ethtool options that the driver has no function for
    "habits": (),  # the ways in which it checks requests: search standin/ for each
    # What each event does, in order: see Port._take. The events are channels, other-queues, fewer-queues,
    # rings, rss, fields, pause, pause-autoneg, renegotiate, mtu, up, down, a private flag, and a feature
    # with or without " on" or " off".
    "effects": {},
    "channels": "combined",  # or split (rx and tx), either (one way or the other), mixed
    "max_queues": 64,
    "first_queues": 1024,  # and never more than the maximum, or the CPUs
    "hashed_queues": 1024,  # how many the table can name
    "other_channels": 0,
    "rings": {},  # the first size and the maximum
    "plain_ring_max": None,  # the maximum while each packet has one buffer
    "ring_min": 64,
    "ring_step": 1,  # or power-up, power-down, power-only
    "coalesce": {},  # the parameters that it supports, as they start
    "usecs_max": 8160,
    "usecs_refused": (),
    "mode_defaults": None,  # the delay and frames that a change of mode loads
    "pause": {},
    "flags": {},
    "flags_fixed": (),
    "features_on": (),
    "features_off": (),
    "features_fixed": (),  # on for good; any feature not named is off for good
    "feature_needs": {},
    "key": "settable",  # or refused (but shown), hidden, zeros (hidden, and shown as zeros), absent
    "key_size": 40,
    "first_key": None,  # None for netdev_rss_key_fill's
    "slots": 128,
    "functions": ("toeplitz",),
    "transform": None,
    "first_transform": "none",
    "fields": FOUR_TUPLE,
    "field_choice": None,  # any, ports (sd or sdfn), udp-ports (that for UDP alone), nothing
    "irq_name": "{port}-{kind}-{queue}",
    "irq_name_length": None,
    "irq_order": "paired",  # or tx-first, alternate
    "irq_cpus": None,  # what the driver sets with each request: from-zero, node-first, node-only, shares
    "irq_hint": False,  # where it sets none: whether it hints at CPU n for queue n
    "irqs_before": (),
    "irqs_after": (),
    "counters": (),
    "queue_counters": (),
}


def vary(base, more_habits=(), fewer_habits=(), more_effects=None, **changes):
    if unknown := changes.keys() - DEFAULTS.keys():
        raise KeyError(f"a description has no {sorted(unknown)}")
    facts = base | changes
    facts["habits"] = tuple(habit for habit in (*facts["habits"], *more_habits) if habit not in fewer_habits)
    facts["effects"] = facts["effects"] | (more_effects or {})
    # register_netdevice adds the features that need no hardware.
    soft_off = ["tx-nocache-copy", "rx-gro-list", "rx-udp-gro-forwarding"]
    soft_off += ["tx-tcp-mangleid-segmentation"] * ("tx-tcp-segmentation" in facts["features_on"])
    facts["features_on"] = tuple(sorted({*facts["features_on"], "tx-generic-segmentation", "rx-gro"}))
    facts["features_off"] = tuple(sorted({*facts["features_off"], *soft_off}))
    return facts


def driver(name, **facts):
    return vary(DEFAULTS, driver=name, **facts)


def words(text):
    return tuple(text.split())


def off(text):
    return dict.fromkeys(text.split(), False)
