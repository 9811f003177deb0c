"""The card's MSI-X vectors, as /proc and sysfs show them.

`port.vectors` has the IRQ number of each vector, and `port.handlers` the name on each IRQ in use.
"""

from .files import expand, listing, make_folder, mask, ranges, read, remove, write


def layout(port):
    """For each vector: its handler's name or None, and the receive queue that it serves or None."""
    facts, channels = port.facts, port.channels
    if not facts["irq_name"]:
        return []
    held = port.does("irqs-held")
    count = port.max_queues if held else port.queues
    few = count <= facts["max_queues"] // 2
    apart = port.does("irqs-apart") or (port.does("irqs-apart-when-few") and few)
    if facts["irq_order"] == "tx-first":
        rings = [("tx", queue) for queue in range(count)] + [("rx", queue) for queue in range(count)]
    elif facts["irq_order"] == "alternate":
        rings = [(kind, queue) for queue in range(count) for kind in ("input", "output")]
    elif apart:
        rings = [("rx", queue) for queue in range(count)] + [("tx", queue) for queue in range(count)]
    elif facts["channels"] == "either" and channels["rx"]:
        rings = [("rx" if at < count else "tx", at) for at in range(count + channels["tx"])]
    else:
        paired = count if held else channels["combined"]
        rings = [("TxRx" if queue < paired else "rx", queue) for queue in range(count)]
        rings += [("tx", paired + queue) for queue in range(channels["tx"])]

    names = {"port": port.name, "pci": port.pci, "virtio": port.ifindex}
    running = held or port.up
    found = []
    for at, (kind, queue) in enumerate(rings):
        name = facts["irq_name"].format(kind=kind, queue=queue, vector=at, **names)[
            : facts["irq_name_length"]
        ]
        receives = kind not in ("tx", "output") and queue < port.queues
        found.append((name if running else None, queue if receives else None))
    if port.does("vectors-for-all"):
        found += [(None, None)] * (min(port.max_queues, port.cpus) - len(found))

    def others(key):
        # A handler that is named after the port comes and goes with the link.
        return [
            (name.format(**names) if running or "{port}" not in name else None, None) for name in facts[key]
        ]

    return others("irqs_before") + found + others("irqs_after")


def queue_irqs(port):
    return [irq for irq, (_, queue) in zip(port.vectors, layout(port), strict=False) if queue is not None]


def release(port, keep=0):
    """Gives vectors back, and with them their CPUs."""
    port.vectors, gone = port.vectors[:keep], port.vectors[keep:]
    for irq in gone:
        remove(f"{port.root}/proc/irq/{irq}")
        remove(f"{port.root}/{port.device}/msi_irqs/{irq}")
        port.handlers.pop(irq, None)
    if gone:
        rewrite_table(port.root, gone, {})


def request(port):
    """free_irq and request_irq: an IRQ keeps its number, and its CPUs unless the driver sets them."""
    wanted = layout(port)
    release(port, keep=len(wanted))
    _allocate(port, len(wanted) - len(port.vectors))
    local = _local_cpus(port)
    default = _default_cpus(port, local)
    handlers = {irq: name for irq, (name, _) in zip(port.vectors, wanted, strict=False) if name}
    for irq, name in port.handlers.items():
        if handlers.get(irq) != name:
            remove(f"{port.root}/proc/irq/{irq}/{name}")
            write(f"{port.root}/proc/irq/{irq}/affinity_hint", mask((), port.cpus))
    first, last = len(port.facts["irqs_before"]), len(wanted) - len(port.facts["irqs_after"])
    lines = {}
    for vector, irq in enumerate(port.vectors):
        if irq not in handlers:
            continue
        folder = f"{port.root}/proc/irq/{irq}"
        chosen = _driver_cpus(port, vector - first, local) if first <= vector < last else None
        cpus = read(f"{folder}/smp_affinity_list")
        if chosen or cpus is None:
            cpus = ranges(chosen or default)
            write(f"{folder}/smp_affinity_list", cpus)
        hinted = _hinted_cpus(port, vector - first) if first <= vector < last else ()
        write(f"{folder}/affinity_hint", mask(chosen or hinted, port.cpus))
        make_folder(f"{folder}/{handlers[irq]}")
        lines[irq] = _line(port, irq, vector, expand(cpus), handlers[irq])
    rewrite_table(port.root, port.vectors, lines)
    port.handlers = handlers


def _allocate(port, count):
    """Numbers are never used again, so a stale one cannot happen to be right."""
    if count <= 0:
        return
    counter = f"{port.root}/fake/cards/.last-irq"
    taken = [int(name) for name in listing(f"{port.root}/proc/irq") if name.isdigit()]
    last = max([int(read(counter, 99)), *taken])
    numbers = list(range(last + 1, last + 1 + count))
    write(counter, numbers[-1])
    if port.does("irqs-out-of-order"):
        numbers = numbers[:1] + numbers[count // 2 + 1 :] + numbers[1 : count // 2 + 1]
    for irq in numbers:
        write(f"{port.root}/{port.device}/msi_irqs/{irq}", "msix")
    port.vectors += numbers


def _local_cpus(port):
    listed = read(f"{port.root}/sys/devices/system/node/node{port.node}/cpulist", "")
    return [cpu for cpu in expand(listed) if cpu < port.cpus] or list(range(port.cpus))


def _default_cpus(port, local):
    """irq_setup_affinity: the default CPUs, narrowed to the card's node where they meet it."""
    mask = int(read(f"{port.root}/proc/irq/default_smp_affinity", "0").replace(",", ""), 16)
    cpus = [cpu for cpu in range(port.cpus) if mask >> cpu & 1] or list(range(port.cpus))
    return [cpu for cpu in cpus if cpu in local] or cpus


def _driver_cpus(port, at, local):
    match port.facts["irq_cpus"]:
        case "from-zero":
            return [at % min(port.cpus, port.max_queues)]
        case "node-only":
            return [local[at % port.max_queues % len(local)]]
        case "node-first":
            return [(local + [cpu for cpu in range(port.cpus) if cpu not in local])[at % port.cpus]]
        case "shares" if at // 2 < port.queues:
            queue, (share, left) = at // 2, divmod(port.cpus, port.queues)
            start = queue * share + min(queue, left)
            return range(start, start + share + (queue < left))
    return None


def _hinted_cpus(port, at):
    """irq_update_affinity_hint: what /proc shows of a driver's wish, which moves no interrupt."""
    return [at % port.cpus] if port.facts["irq_hint"] else ()


def _line(port, irq, vector, cpus, name):
    busy = _busy_cpu(irq, cpus)
    counts = f"{0:11}" * busy + f"{1000:11}" + f"{0:11}" * (port.cpus - busy - 1)
    if port.facts["kernel"] >= (6, 2):
        return f"{irq:4}:{counts}  IR-PCI-MSIX-{port.pci} {vector:4}-edge      {name}"
    # pci_msi_domain_calc_hwirq
    _, bus, slot, function = (int(part, 16) for part in port.pci.replace(".", ":").split(":"))
    return f"{irq:4}:{counts}  IR-PCI-MSI {(bus << 8 | slot << 3 | function) << 11 | vector}-edge      {name}"


def fire(port, counts):
    """Adds to the counts of some IRQs, each on a CPU that it may now use."""
    lines = {}
    for line in read(f"{port.root}/proc/interrupts").split("\n")[1:]:
        label, _, rest = line.partition(":")
        if label.strip().isdigit() and (irq := int(label)) in counts:
            at = 11 * _busy_cpu(irq, expand(read(f"{port.root}/proc/irq/{irq}/smp_affinity_list")))
            lines[irq] = f"{label}:{rest[:at]}{int(rest[at : at + 11]) + counts[irq]:11}{rest[at + 11 :]}"
    rewrite_table(port.root, (), lines)


def _busy_cpu(irq, cpus):
    return cpus[irq % len(cpus)]


def rewrite_table(root, gone, added):
    heading, *lines = read(f"{root}/proc/interrupts").split("\n")
    numbered, named = {}, []
    for line in lines:
        label = line.partition(":")[0].strip()
        if not label.isdigit():
            named.append(line)
        elif int(label) not in gone:
            numbered[int(label)] = line
    numbered |= added
    write(f"{root}/proc/interrupts", "\n".join([heading, *map(numbered.get, sorted(numbered)), *named]))
