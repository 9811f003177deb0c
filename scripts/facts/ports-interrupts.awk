# Which interrupts belong to which port's receive queues.

BEGIN {
  # How drivers that the table lacks tend to name them.
  USUAL_NAMES = "PORT-TxRx-%|DRIVER-PORT-TxRx-%|PORT-Tx-Rx-%|PORT-rxtx-%|PORT-txrx-%|PORT-rx-%|PORT-fp-%|PORT-%"
}

function replaced(text, word, value,    at) {
  at = index(text, word)
  return at ? substr(text, 1, at - 1) value substr(text, at + length(word)) : text
}

function filled_in(pattern) {
  pattern = replaced(replaced(pattern, "PCI", fact_of("pci")), "DEVICE", fact_of("device"))
  return replaced(replaced(pattern, "DRIVER", fact_of("driver")), "PORT", PORT_NAME)
}

# Notes the receive queues of each PCI device, and, in a dump that lacks sysfs's ports, the ports that they name.
function find_ports_by_interrupts(add_ports,    i, name, prefix, pci) {
  for (i = 1; i <= FAMILIES; i++) {
    name = FAMILY_AT[i]
    if (!sub(/-(TxRx|Tx-Rx|rxtx|txrx|rx|fp)-%$/, "", name) && !(name ~ /^(eth|en|em)[a-z0-9]+-%$/ && sub(/-%$/, "", name)))
      continue
    if (name !~ ENVIRON["PORT_NAME_PATTERN"]) continue
    pci = FAMILY_PCI[FAMILY_AT[i]]
    if (pci != "") PCI_FAMILY[pci] = pci in PCI_FAMILY && PCI_FAMILY[pci] != FAMILY_AT[i] ? "" : FAMILY_AT[i]
    if (!add_ports) continue
    prefix = substr(name, 1, index(name, "-") - 1)
    if (driver_fact(prefix, "irq") != "" || pci in BOUND_DRIVER && prefix == BOUND_DRIVER[pci])
      name = substr(name, length(prefix) + 2)
    else prefix = ""
    if (!add_port(name)) continue
    NAMED_FAMILY[name] = FAMILY_AT[i]
    NAMED_DRIVER[name] = prefix
  }
}

# The interrupts whose names match, in a list.
function interrupts_named(glob,    i, list) {
  if (glob !~ /[*]/) return glob in FAMILY ? FAMILY[glob] : ""
  gsub(/[.+]/, "[&]", glob)
  gsub(/[*]/, ".*", glob)
  gsub(/%/, "[0-9]+", glob)
  for (i = 1; i <= IRQS; i++) if (IRQ_LABEL[IRQ_AT[i]] ~ "^(" glob ")$") list = list " " IRQ_AT[i]
  return list
}

# Fills QUEUE_IRQ with those of the list that are the device's, in the order of rank[irq]. Two devices can use one
# name. Without msi_irqs the table's own addresses decide, if they name this device at all.
function take_interrupts(list, rank,    irqs, count, i, at, pci, owned) {
  count = split(list, irqs, " ")
  pci = fact_of("pci")
  owned = pci in LISTS_VECTORS
  for (i = 1; i <= count && pci != ""; i++) if (IRQ_PCI[irqs[i]] == pci) owned = 1
  PORT_IRQS = 0
  for (i = 1; i <= count; i++) {
    if (owned && IRQ_PCI[irqs[i]] != pci) continue
    for (at = ++PORT_IRQS; at > 1 && rank[QUEUE_IRQ[at - 1]] > rank[irqs[i]]; at--) QUEUE_IRQ[at] = QUEUE_IRQ[at - 1]
    QUEUE_IRQ[at] = irqs[i]
  }
  return PORT_IRQS
}

# As take_interrupts, by the number in the name. After a gap or a repeat, a place is no longer a queue's number.
function take_numbered(glob,    i) {
  take_interrupts(interrupts_named(glob), IRQ_INDEX)
  for (i = 2; i <= PORT_IRQS; i++) {
    if (IRQ_INDEX[QUEUE_IRQ[i]] == IRQ_INDEX[QUEUE_IRQ[i - 1]]) PORT_IRQS = 0
    else if (IRQ_INDEX[QUEUE_IRQ[i]] != IRQ_INDEX[QUEUE_IRQ[i - 1]] + 1) PORT_IRQS = i - 1
  }
  return PORT_IRQS
}

# Where the kernel may cut the number off a name, only the start of the name and the vector are left to go by.
function find_by_vector(names, count,    i, start, glob) {
  for (i = 1; i <= count; i++) {
    start = substr(names[i], 1, index(names[i], "%") - 1)
    start = substr(start, 1, column("irq_name_most")) "*"
    if (!PORT_IRQS) take_interrupts(interrupts_named(start), IRQ_VECTOR)
    glob = glob "|" start
  }
  P["irq_glob"] = substr(glob, 2)
}

function find_in_second_half(names, count,    i, half, glob) {
  for (i = 1; i <= count; i++) {
    if (!PORT_IRQS) take_numbered(names[i])
    glob = glob "|" names[i]
  }
  P["irq_glob"] = "second-half:" substr(glob, 2)
  half = int(PORT_IRQS / 2)
  for (i = 1; i <= half; i++) QUEUE_IRQ[i] = QUEUE_IRQ[half + i]
  PORT_IRQS = half
}

# A device whose numbered interrupts all have one name receives on those.
function only_family(    i, found) {
  for (i = 1; i <= FAMILIES && fact_of("pci") != ""; i++) {
    if (FAMILY_PCI[FAMILY_AT[i]] != P["pci"]) continue
    if (found != "") return ""
    found = FAMILY_AT[i]
  }
  return index(found, PORT_NAME) ? found : ""
}

function find_by_number(names, count,    i, family) {
  for (i = 1; i <= count && !PORT_IRQS; i++) take_numbered(family = names[i])
  # A driver with two names pairs its queues, or does not, according to how many there are.
  if (column("irq") != "") P["irq_glob"] = count > 1 ? PORT_NAME "-*[Rr]x*-%" : family
  # An interrupt keeps the name that its port had when it came up.
  if (!PORT_IRQS) take_numbered(family = PORT_NAME in NAMED_FAMILY ? NAMED_FAMILY[PORT_NAME] : PCI_FAMILY[fact_of("pci")])
  if (!PORT_IRQS && column("irq") == "") take_numbered(family = only_family())
  if (PORT_IRQS) {
    if (column("irq") == "" && family ~ /^[A-Za-z0-9_.%-]+$/)
      P["irq_glob"] = IRQ_INDEX[QUEUE_IRQ[1]] ? replaced(family, "%", "[0-9]*") : family
  } else if (PORT_NAME in IRQ_NAMED && take_interrupts(IRQ_NAMED[PORT_NAME], IRQ_VECTOR)) {
    # A card with one receive interrupt may give it the port's own name.
    PORT_IRQS = 1
    P["irq_glob"] = PORT_NAME
  }
}

# Fills QUEUE_IRQ, from 1, and PORT_IRQS, their number.
function find_queue_interrupts(    names, count, i) {
  if (column("irq") == "none") return
  count = split(column("irq") != "" ? column("irq") : USUAL_NAMES, names, "|")
  for (i = 1; i <= count; i++) names[i] = filled_in(names[i])
  if (column("irq_receive") == "second-half") find_in_second_half(names, count)
  else if (column("irq_name_most") != "" && length(replaced(names[1], "%", "999")) > column("irq_name_most") + 0)
    find_by_vector(names, count)
  else find_by_number(names, count)
  if (IRQS && !PORT_IRQS)
    P["gap_irq"] = "/proc/interrupts lists no RX IRQ for this interface: either it is down, or suritune does not recognise the IRQ names"
}

# Sets the fact only where every queue's file can be read, so that its words stay in step with the queues.
function join_irq_cpus(key, file, count,    i, cpus, text) {
  for (i = 1; i <= count; i++) {
    if ((cpus = irq_cpus(QUEUE_IRQ[i], file)) == "") return
    text = joined(text, cpus)
  }
  P[key] = text
}

function describe_interrupts(in_full,    i, numbers, active, count) {
  if (!PORT_IRQS) return
  # mlx5 and virtio keep vectors for queues that are not in use.
  while (("queues" in P) && PORT_IRQS > P["queues"]) P["irq_spare"] = trim(QUEUE_IRQ[PORT_IRQS--] " " fact_of("irq_spare"))
  for (i = 1; i <= PORT_IRQS; i++) numbers = joined(numbers, QUEUE_IRQ[i])
  P["irq_numbers"] = numbers
  if (!in_full) return
  # Queues beyond a narrowed table receive nothing.
  count = split(fact_of("queues_active"), active, " ")
  count = count && active[count] < PORT_IRQS ? active[count] + 1 : PORT_IRQS
  join_irq_cpus("irq_cpus", "smp", count)
  join_irq_cpus("irq_effective", "effective", count)
}
