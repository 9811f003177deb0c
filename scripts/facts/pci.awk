# Each card's PCIe link, from sysfs and from `lspci -vv`. PCI_FOLDERS has a line for each: address, tab, folder.

function speed_of(text) {
  return match(text, /[0-9][0-9.]* ?GT\/s/) ? whole(substr(text, RSTART, RLENGTH) * 1000) : ""
}

# Virtual functions and sleeping devices give a width of 0 or 255, or an unknown speed.
function set_link(address, kind, speed, width) {
  if (speed !~ /^(2500|5000|8000|16000|32000|64000)$/ || width !~ /^(1|2|4|8|12|16|32)$/) return
  known[address, kind "_speed"] = speed
  known[address, kind "_width"] = width
}

function read_lspci(    address, width, states) {
  while (next_line("commands/lspci")) {
    if (LINE ~ /^[0-9a-f:]+\.[0-7] /) {
      address = substr(LINE, 1, index(LINE, " ") - 1)
      if (length(address) == 7) address = "0000:" address
    } else if (LINE ~ /Lnk(Cap|Sta):/ && match(LINE, /Width x[0-9]+[ ,]/)) {
      width = substr(LINE, RSTART + 7, RLENGTH - 8)
      set_link(address, LINE ~ /LnkCap/ ? "able" : "link", speed_of(LINE), width)
    } else if (LINE ~ /LnkSta:.*Width x(16|[248])$/) {
      width = LINE
      sub(/.*x/, "", width)
      set_link(address, "link", speed_of(LINE), width)
    } else if (LINE ~ /LnkCtl:.*ASPM Disabled/) known[address, "aspm"] = "off"
    else if (LINE ~ /LnkCtl:/ && match(LINE, /ASPM (L0s|L1|L0s L1) Enabled/))
      known[address, "aspm"] = substr(LINE, RSTART + 5, RLENGTH - 13)
    else if (LINE ~ /^[ \t]+NUMA node: [0-9]+$/) known[address, "numa_node"] = substr(LINE, index(LINE, ":") + 2)
  }
}

function read_link(address, kind, prefix) {
  set_link(address, kind, speed_of(first_line(prefix "_link_speed")), first_line(prefix "_link_width"))
}

function read_aspm(address, folder,    states, i, file, value, seen, on, files) {
  split("L0s L1", states)
  for (i = 1; i <= 2; i++) {
    file = tolower(states[i]) "_aspm"
    value = first_line(folder "/link/" file)
    # Nearly every link with ASPM has L1, so L0s alone being off proves nothing.
    if (value == "1" || value == "0" && states[i] == "L1") seen = 1
    if (value != "1") continue
    on = on " " states[i]
    files = files " " file
  }
  known[address, "aspm_files"] = trim(files)
  # lspci shows the card's own register, which wins over what the kernel believes.
  if (seen && known[address, "aspm"] == "") known[address, "aspm"] = on == "" ? "off" : trim(on)
}

function read_sysfs(address, folder,    value) {
  read_link(address, "link", folder "/current")
  read_link(address, "able", folder "/max")
  read_link(address, "slot", folder "/../max")
  read_aspm(address, folder)
  if ((value = first_line(folder "/iommu_group/type")) ~ /^(identity|DMA|DMA-FQ)$/) known[address, "iommu"] = value
  if ((value = first_line(folder "/numa_node")) ~ /^(-1|[0-9]+)$/) known[address, "numa_node"] = value
  if (first_line(folder "/vendor") == "0x8086" && first_line(folder "/device") ~ INTEGRATED)
    known[address, "integrated"] = "yes"
}

BEGIN {
  # Intel's X722, X552 and X553, and E822 and E823.
  INTEGRATED = "^0x(37c[c-f]|37d[0-4]|15a[a-e]|15b0|15c[2-8ace]|15e[45]|188[a-e]|189[0-9a]|124[c-f]|151d)$"
  facts = split("link_speed link_width able_speed able_width slot_speed slot_width integrated aspm aspm_files " \
    "iommu numa_node", keys)
  read_lspci()
  cards = split(ENVIRON["PCI_FOLDERS"], lines, "\n")
  for (card = 1; card <= cards; card++) {
    if (split(lines[card], fields, "\t") != 2) continue
    read_sysfs(fields[1], fields[2])
    for (key = 1; key <= facts; key++)
      if ((value = known[fields[1], keys[key]]) != "")
        emit("CARD", substr(fields[1], 1, length(fields[1]) - 2), keys[key], value)
  }
}
