# Prints the receive interrupts of one port of the running machine, by queue, for settings/irq.sh.

BEGIN {
  read_drivers()
  PORT_NAME = ENVIRON["PORT_ASKED"]
  P["driver"] = base_name(ENVIRON["PORT_DRIVER"])
  P["device"] = base_name(ENVIRON["PORT_DEVICE"])
  P["pci"] = P["device"] ~ /^virtio/ ? base_name(folder_of(ENVIRON["PORT_DEVICE"])) : P["device"]
  for (i = split(ENVIRON["PORT_VECTORS"], vectors, " "); i; i--) note_vector(P["pci"], vectors[i])
  read_interrupts()
  find_ports_by_interrupts(0)
  find_queue_interrupts()
  for (i = 1; i <= PORT_IRQS; i++) printf "%s ", QUEUE_IRQ[i]
}
