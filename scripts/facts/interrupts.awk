# Prints each table as one line of values apart by bars, as bash is slow to read thousands of lines.

function print_column(name, values,    i) {
  printf "IRQ_COLUMN\t-\t%s\t", name
  for (i = 1; i <= IRQS; i++) printf "%s|", values[i]
  print ""
}

BEGIN {
  read_interrupts()
  if (!IRQS) exit
  for (i = 1; i <= IRQS; i++) {
    names[i] = IRQ_LABEL[IRQ_AT[i]]
    gsub(/[|\t]/, " ", names[i])
    asked[i] = irq_cpus(IRQ_AT[i], "smp")
    effective[i] = irq_cpus(IRQ_AT[i], "effective")
  }
  print_column("numbers", IRQ_AT)
  print_column("names", names)
  print_column("asked", asked)
  print_column("effective", effective)

  # The list is in order, so one that was cut off lacks the last of the first reading.
  while (next_line("commands/before/interrupts")) if ((irq = number_of_line()) != "") last = irq
  if (last != "" && !(last in IRQ_LABEL)) emit_machine("interrupts_cut_off", "yes")
  emit("IRQ_COLUMN", "-", "default", first_line("proc/irq/default_smp_affinity"))
}
