# Reads /proc/interrupts, whose lines can be 13 kB wide, without splitting them into fields.
#   IRQS, IRQ_AT[1...]     how many numbered interrupts there are, and their numbers
#   IRQ_LABEL[irq]         its name
#   IRQ_VECTOR[irq]        its place among its device's, where the line tells it, and else 0
#   IRQ_INDEX[irq]         the number in its name
#   FAMILY[pattern]        the interrupts whose names differ only in a number, which is % in the pattern
#   FAMILY_PCI[pattern]    their device's address, where it is known
#   IRQ_PCI[irq]           its device's address: from the line, unless msi_irqs was read before
#   FAMILIES, FAMILY_AT[1...]

# Older x86 kernels print only a number, which holds the address above 11 bits of vector.
function pci_of_chip(text,    number) {
  if (match(text, /MSIX?-[0-9a-f]+:[0-9a-f][0-9a-f]:[0-9a-f][0-9a-f]\.[0-7]/)) {
    text = substr(text, RSTART, RLENGTH)
    return substr(text, index(text, "-") + 1)
  }
  if (!match(text, /PCI-MSI +[0-9]+-edge/)) return ""
  number = int(substr(text, RSTART + 8, RLENGTH - 13) / 2048)
  return sprintf("%04x:%02x:%02x.%d", number / 65536, number / 256 % 256, number / 8 % 32, number % 8)
}

function add_to_family(irq, name,    pattern) {
  if (!match(name, /[0-9]+@/) && !match(name, /[0-9]+$/)) return
  IRQ_INDEX[irq] = substr(name, RSTART, RLENGTH) + 0
  pattern = substr(name, 1, RSTART - 1) "%" substr(name, RSTART + RLENGTH - (substr(name, RSTART, RLENGTH) ~ /@/))
  if (!(pattern in FAMILY)) FAMILY_PCI[FAMILY_AT[++FAMILIES] = pattern] = IRQ_PCI[irq]
  FAMILY[pattern] = FAMILY[pattern] " " irq
}

function number_of_line() {
  return match(substr(LINE, 1, 12), /^ *[0-9]+:/) ? substr(LINE, 1, RLENGTH - 1) + 0 : ""
}

function read_interrupts(    irq, text, name) {
  while (next_line("proc/interrupts")) {
    if ((irq = number_of_line()) == "" || irq in IRQ_LABEL) continue
    IRQ_AT[++IRQS] = irq
    text = substr(LINE, length(LINE) > 300 ? length(LINE) - 300 : 1)
    sub(/^ *[0-9]*:?[ 0-9]*/, "", text)
    # The chip and the trigger come first; two spaces or more stand before the name.
    name = text
    if (match(name, /(edge|fasteoi|level|Edge|Level)( +|$)/)) name = substr(name, RSTART + RLENGTH)
    else sub(/^.*  /, "", name)
    IRQ_LABEL[irq] = name = trim(name)
    IRQ_NAMED[name] = IRQ_NAMED[name] " " irq
    IRQ_VECTOR[irq] = match(text, /[0-9]+-edge/) ? substr(text, RSTART, RLENGTH - 5) + 0 : 0
    if (!(irq in IRQ_PCI)) IRQ_PCI[irq] = pci_of_chip(text)
    add_to_family(irq, name)
  }
}

# The CPU list in one of an interrupt's files; "" where it is absent or damaged.
function irq_cpus(irq, file,    list) {
  list = first_line("proc/irq/" irq "/" file "_affinity_list")
  return list ~ /^[0-9][0-9,-]*$/ ? list : ""
}
