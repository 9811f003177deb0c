function machine_text(key, value) { if (value != "") emit_machine(key, value) }

BEGIN {
  while (next_line("manifest")) {
    if (!split_line("=")) continue
    if (LABEL ~ /^(user|window_ms)$/) emit_number("MACHINE", "-", LABEL, GIVEN)
    else if (LABEL ~ /^(host|time)$/) machine_text(LABEL, GIVEN)
  }

  machine_text("kernel", first_line("proc/sys/kernel/osrelease"))
  machine_text("vendor", vendor = first_line("sys/class/dmi/id/sys_vendor"))
  machine_text("product", product = first_line("sys/class/dmi/id/product_name"))

  named["vendor_id"] = "cpu_vendor"
  named["model name"] = "cpu_model"
  named["flags"] = named["Features"] = "cpu_flags"
  while (next_line("proc/cpuinfo")) {
    if (!split_line(":")) continue
    if (LABEL in cpu) {
      if (LABEL == "processor") break
      continue
    }
    cpu[LABEL] = GIVEN
    if (LABEL in named) machine_text(named[LABEL], squeeze(GIVEN))
  }

  # Only x86 has the hypervisor flag; elsewhere the firmware's name for the machine tells.
  if (cpu["flags"] != "") emit_machine("virtual", yes_no(has_word("hypervisor", cpu["flags"])))
  else if (first_line("sys/hypervisor/type") != "") emit_machine("virtual", "yes")
  else if ((vendor product) != "")
    emit_machine("virtual", yes_no((vendor " " product) ~ /QEMU|KVM|VMware|Virtual|Xen|Amazon EC2|Google/ && product !~ /metal/))

  memory["MemTotal"] = "memory_total"
  memory["SwapTotal"] = "swap_total"
  while (next_line("proc/meminfo"))
    if (split_line(":") && LABEL in memory && GIVEN ~ /^[0-9]+ kB$/)
      emit_number("MACHINE", "-", memory[LABEL], whole(GIVEN * 1024))
}
