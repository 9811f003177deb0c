# Each card's PCIe link, from sysfs and from `lspci -vv`. PCI_FOLDERS has a line for each: address, tab, folder.

function speed_of(text) {
  return match(text, /[0-9][0-9.]* ?GT\/s/) ? whole(substr(text, RSTART, RLENGTH) * 1000) : ""
}

# Virtual functions and sleeping devices give a width of 0 or 255, or an unknown speed.
function set_link(kind, speed, width) {
  if (speed !~ /^(2500|5000|8000|16000|32000|64000)$/ || width !~ /^(1|2|4|8|12|16|32)$/) return
  CARD[kind "_speed"] = speed
  CARD[kind "_width"] = width
}

function read_lspci(address,    wanted) {
  while (next_line("commands/lspci")) {
    if (LINE ~ /^[0-9a-f:]+\.[0-7] /) wanted = index(LINE, address " ") == 1 || index("0000:" LINE, address " ") == 1
    if (!wanted) continue
    # At the end of a line, x1 may be what is left of x16.
    if (LINE ~ /Lnk(Cap|Sta):.*Width x[0-9]+[ ,]|LnkSta:.*Width x(16|[248])$/)
      set_link(LINE ~ /LnkCap/ ? "able" : "link", speed_of(LINE), substr(LINE, index(LINE, "Width x") + 7) + 0)
    else if (LINE ~ /LnkCtl:.*ASPM Disabled/) CARD["aspm"] = "off"
    else if (LINE ~ /LnkCtl:/ && match(LINE, /ASPM (L0s|L1|L0s L1) Enabled/)) CARD["aspm"] = substr(LINE, RSTART + 5, RLENGTH - 13)
    else if (LINE ~ /^[ \t]+NUMA node: [0-9]+$/) CARD["numa_node"] = substr(LINE, index(LINE, ":") + 2)
  }
}

function read_link(kind, prefix) { set_link(kind, speed_of(first_line(prefix "_link_speed")), first_line(prefix "_link_width")) }

function read_aspm(folder,    l0s, l1) {
  l0s = first_line(folder "/link/l0s_aspm") == "1"
  l1 = first_line(folder "/link/l1_aspm")
  CARD["aspm_files"] = trim((l0s ? "l0s_aspm" : "") (l1 == "1" ? " l1_aspm" : ""))
  # lspci shows the card's own register, which wins over what the kernel believes.
  if ("aspm" in CARD) return
  if (l1 == "1") CARD["aspm"] = l0s ? "L0s L1" : "L1"
  else if (l0s) CARD["aspm"] = "L0s"
  # Nearly every link with ASPM has L1, so L0s alone being off proves nothing.
  else if (l1 == "0") CARD["aspm"] = "off"
}

function read_sysfs(folder,    value) {
  read_link("link", folder "/current")
  read_link("able", folder "/max")
  read_link("slot", folder "/../max")
  read_aspm(folder)
  if ((value = first_line(folder "/iommu_group/type")) ~ /^(identity|DMA|DMA-FQ)$/) CARD["iommu"] = value
  if ((value = first_line(folder "/numa_node")) ~ /^(-1|[0-9]+)$/) CARD["numa_node"] = value
  if (first_line(folder "/vendor") == "0x8086" && first_line(folder "/device") ~ INTEGRATED) CARD["integrated"] = "yes"
}

BEGIN {
  # Intel's X722, X552 and X553, and E822 and E823.
  INTEGRATED = "^0x(37c[c-f]|37d[0-4]|15a[a-e]|15b0|15c[2-8ace]|15e[45]|188[a-e]|189[0-9a]|124[c-f]|151d)$"
  cards = split(ENVIRON["PCI_FOLDERS"], lines, "\n")
  for (card = 1; card <= cards; card++) {
    if (split(lines[card], fields, "\t") != 2) continue
    split("", CARD)
    read_lspci(fields[1])
    read_sysfs(fields[2])
    for (key in CARD) if (CARD[key] != "") emit("CARD", substr(fields[1], 1, length(fields[1]) - 2), key, CARD[key])
  }
}
