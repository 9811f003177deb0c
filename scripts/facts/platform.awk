# What the kernel shows of the firmware's choices.

function word(key, value) { if (value ~ /^[A-Za-z0-9_,-]+$/) emit_machine(key, value) }

# In MSR 0x1a4 a set bit turns a prefetcher off. Only the big cores of Xeon and Core give the bits this meaning.
function read_prefetchers(    value, model, bits, on) {
  value = first_line("commands/prefetch-msr")
  model = tolower(ENVIRON["CPU_MODEL"])
  if (value !~ /^[0-9a-f]+$/ || length(value) != 16) return
  if (model !~ /xeon|core\(tm\)/ || model ~ /phi| 6[0-9][0-9][0-9]e/) return
  bits = from_hex(substr(value, 16))
  if (bits % 2 < 1) on = " hardware"
  if (bits % 4 < 2) on = on " adjacent"
  if (bits % 8 < 4) on = on " streamer"
  emit_machine("prefetchers", trim(on))
}

BEGIN {
  while (next_line("commands/platform")) {
    if (LINE !~ /^(iommus|iommu_tables|guests|passed_through|sriov_devices)=[0-9]+$/) continue
    split(LINE, pair, "=")
    emit_number("MACHINE", "-", "platform_" pair[1], pair[2])
    if (!(pair[1] in counted)) counts++
    counted[pair[1]] = 1
  }
  if (counts == 5) word("platform", "yes")

  word("smt_control", first_line("sys/devices/system/cpu/smt/control"))
  word("nodes_with_memory", first_line("sys/devices/system/node/has_memory"))
  read_prefetchers()
}
