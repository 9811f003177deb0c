"""What the collector keeps of the model's Suricatas and packet sockets."""

from itertools import count

from model.files import ranges
from model.suricata_config import dump, is_true

FEATURES = {
    "ebpf": "eBPF support",
    "xdp": "XDP support",
    "hyperscan": "Hyperscan support",
    "hwloc": "Hwloc support",
    "profiling": "Profiling enabled",
    "debug": "Debug output enabled",
}
FANOUTS = {"cluster_cpu": "cpu", "cluster_qm": "qm", "cluster_round_robin": "lb", "cluster_random": "random"}


def write_instance(tree, suricata, sensor):
    folder = f"commands/suricata/{suricata.pid}"
    process = {"method": suricata.method, "interface": suricata.interfaces, "uptime": suricata.uptime}
    process |= {"config_file": "/etc/suricata/suricata.yaml", "own_files": 0} | suricata.process
    for key, values in process.items():
        for value in values if isinstance(values, list) else [values]:
            tree.append(f"{folder}/process", f"{key}={value}")
    if suricata.config_error:
        tree.write(f"{folder}/dump-config.error", suricata.config_error)
    else:
        tree.write(f"{folder}/dump-config", dump(suricata.config) + "\n(end)")
    tree.write(f"{folder}/build-info", f"This is Suricata version {suricata.version} RELEASE")
    for word, label in FEATURES.items():
        tree.append(f"{folder}/build-info", f"  {label + ':':41}{'yes' if word in suricata.build else 'no'}")
    threads = (f"{each.tid} {each.nice} {ranges(each.cpus)} {each.name}" for each in suricata.threads(sensor))
    tree.write(f"{folder}/threads", "\n".join(threads))
    if suricata.rules_loaded is not None:
        rules = f"{suricata.rules_loaded} rules successfully loaded, {suricata.rules_failed} rules failed"
        tree.write(f"{folder}/log", rules)
    tree.write(f"{folder}/rules", "\n".join(f"{key}={age}" for key, age in suricata.rule_ages.items()))
    _write_limits(tree, folder, suricata, sensor)
    if suricata.filter:
        _write_filter(tree, folder, suricata)


def _write_filter(tree, folder, suricata):
    own = suricata.filter
    lines = [f"packaged {own.packaged}", *(f"lacks {name}" for name in own.lacks)]
    if ports := [port for _, port in suricata.entries() if suricata.value(port, "xdp-filter-file")]:
        lines += [f"programs {own.program}", f"entries {own.entries}"]
        lines += ["port {} {} {} {}".format(port, *own.flows) for port in ports if own.flows]
    tree.write(f"{folder}/xdp", "\n".join(lines))


def _write_limits(tree, folder, suricata, sensor):
    capabilities = 0x803000 | suricata.can_lock << 14
    tree.write(f"{folder}/status", f"VmRSS:\t{suricata.resident >> 10:8} kB\nCapEff:\t{capabilities:016x}")
    locked = suricata.limit_locked or "unlimited"
    tree.write(f"{folder}/limits", f"Max locked memory         {locked:<21}{locked:<21}bytes")
    quota = suricata.limit_cpu_quota * 1000 if suricata.limit_cpu_quota else "max"
    cpus = ranges(suricata.allowed_cpus or sensor.machine.cpus)
    tree.write(
        f"{folder}/cgroup",
        f"memory.max {suricata.limit_memory or 'max'}\ncpu.max {quota} 100000\ncpuset.cpus.effective {cpus}",
    )


def _number(value, default):
    return int(value) if str(value).isdigit() else default


def _ring(suricata, interface, sensor):
    """(TPACKET version, block size, blocks, frame size, frames), as Suricata computes them."""

    def value(key, default=None):
        return suricata.value(interface, key, default)

    passive = value("copy-mode") not in ("ips", "tap")
    modern = suricata.major >= 8 and passive
    asked = value("tpacket-v3")
    v3 = modern if asked is None else is_true(asked) and suricata.runmode == "workers"
    defrag = value("cluster-type", "cluster_flow") == "cluster_flow" and is_true(value("defrag", modern))
    defrag = defrag or (suricata.major < 8 and value("cluster-type") is None)
    mtu = getattr(sensor.engine.port(interface, sensor), "mtu", 1500)
    snaplen = 9216 if defrag and not v3 else mtu + 24
    snaplen = _number(suricata.config.get("default-packet-size"), 0) or snaplen
    frame = (snaplen + (82 if v3 else 66) + 15) // 16 * 16
    block = _number(value("block-size" if v3 else "v2-block-size"), 131072)
    block = 131072 if block % 4096 else block
    pending = _number(suricata.config.get("max-pending-packets"), 1024)
    threads = suricata.thread_count(interface, sensor)
    size = _number(value("ring-size"), pending * 2 // threads)
    size = pending // threads + 1 if size * threads < pending else size
    per_block = max(block // frame, 1)
    blocks = size // per_block + 1
    return 3 if v3 else 2, block, blocks, frame, blocks * per_block


def _sockets(engine, sensor):
    """(program, pid, interface, protocol, ring, fanout) of each."""
    for suricata in engine.instances:
        automatic_ids = count(1)
        for interface in suricata.batches() * (suricata.sockets_open and suricata.method == "AF_PACKET"):
            threads = suricata.thread_count(interface, sensor)
            group = suricata.value(interface, "cluster-id") or next(automatic_ids)
            kind = FANOUTS.get(suricata.value(interface, "cluster-type"), "hash")
            fanout = f"id:{group},type:{kind}" if threads > 1 else ""
            ring = _ring(suricata, interface, sensor)
            yield from [("Suricata-Main", suricata.pid, interface, 3, ring, fanout)] * threads
    for each in engine.sniffers:
        fanout = "" if each.fanout_id is None else f"id:{each.fanout_id},type:hash"
        yield each.name, each.pid, each.interface, each.protocol, None, fanout


def write_sockets(tree, engine, sensor):
    table = ["sk               RefCnt Type Proto  Iface R Rmem   User   Inode"]
    details = ["Netid Recv-Q Send-Q Local Address:Port Peer Address:Port"]
    indexes = {port.name: port.ifindex for port in getattr(sensor.network, "ports", [])}
    owners = []
    for inode, (name, pid, interface, protocol, ring, fanout) in enumerate(_sockets(engine, sensor), 70000):
        index = indexes.setdefault(interface, 900 + len(indexes)) if interface else 0
        table.append(f"{0:016} 3      3    {protocol:04x}   {index:<5} 1 0      0      {inode}")
        owners.append(f"{inode} {pid} {name}")
        details.append(f"p_raw 0      0      *:{interface or '*'}     *     ino:{inode} sk:1")
        details.append(f"\tver:{ring[0] - 1 if ring else 0} cpy_thresh:0 flags( running auxdata )")
        if ring:
            sizes = "blk_size:{},blk_nr:{},frm_size:{},frm_nr:{}".format(*ring[1:])
            details.append(f"\tring_rx({sizes},tmo:{10 if ring[0] == 3 else 0},features:0x0)")
            if engine.owners_seen:
                tree.append(f"commands/suricata/{pid}/rings", f"{inode} {ring[1] * ring[2]}")
        if fanout:
            details.append(f"\tfanout({fanout})")
    tree.write("proc/net/packet", "\n".join(table))
    tree.write(
        "commands/packet-sockets/interfaces", "\n".join(f"{at} {name}" for name, at in indexes.items())
    )
    if engine.owners_seen:
        tree.write("commands/packet-sockets/owners", "\n".join(owners))
    if engine.packet_diag:
        tree.write("commands/packet-sockets/ss", "\n".join(details))
