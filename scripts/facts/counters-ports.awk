# A port's counters, from sysfs and `ethtool -S`, by the names that data/drivers.tsv gives for its driver.
# PORT[lost_host_or] is card or oversize, where lost_host counts that kind of loss too.

# Lines of `grep -H`: PORT/statistics/NAME:VALUE. Fills LINK.
function read_links(    reading, value) {
  for (reading = 1; reading <= 2; reading++)
    while (next_line(counters_file(reading, "links")))
      if (match(LINE, /:[0-9]+$/) && is_count(value = substr(LINE, RSTART + 1)))
        LINK[reading, substr(LINE, 1, RSTART - 1)] = value
  read_drivers()
}

# Fills NIC[READING, NAME], and MEMBERS[PATTERN], the names that match a pattern of the table, apart by tabs.
# vmxnet3 repeats a name for each queue, so a repeated name is numbered.
function read_ethtool(port,    reading, count) {
  forget_nic()
  for (reading = 1; reading <= 2; reading++)
    while (next_line(counters_file(reading, port ".ethtool"))) count[reading] += add_nic_counter(reading)
  # One reading was cut off, or the port was set up anew in between: a sum would leave counters out.
  if (count[1] != count[2]) split("", MEMBERS)
}

function forget_nic() {
  split("", NIC)
  split("", MEMBERS)
  split("", TIMES_NAMED)
}

# Takes LINE, and leaves its counter's name in NIC_NAME. Fails where it has none.
function add_nic_counter(reading,    value, pattern) {
  if (!match(LINE, /: *[0-9]+ *$/) || !is_count(value = trim(substr(LINE, RSTART + 1)))) return 0
  pattern = NIC_NAME = trim(substr(LINE, 1, RSTART - 1))
  if (TIMES_NAMED[reading, pattern]++) NIC_NAME = pattern " #" TIMES_NAMED[reading, pattern]
  NIC[reading, NIC_NAME] = value
  if (reading == 1) return 1
  MEMBERS[pattern] = MEMBERS[pattern] "\t" NIC_NAME
  if (sub(/[0-9]+/, "%", pattern)) MEMBERS[pattern] = MEMBERS[pattern] "\t" NIC_NAME
  return 1
}

# The summed growth of the first group in a cell of the table that this port has; "" if it has none.
# Leaves each counter's growth in EACH, and the names of those that grew (or else of all) in COUNTED_BY.
function sum_counters(port, cell,    group, groups, g, pattern, patterns, p, name, names, n, more, sum, read, grew) {
  groups = split(cell, group, "|")
  EACH = ""
  for (g = 1; g <= groups && sum == ""; g++) {
    patterns = split(group[g], pattern, ",")
    for (p = 1; p <= patterns; p++) {
      names = split(pattern[p] ~ /^statistics\// ? pattern[p] : substr(MEMBERS[pattern[p]], 2), name, "\t")
      for (n = 1; n <= names; n++) {
        more = name[n] ~ /^statistics\// ? grown(LINK, port "/" name[n]) : grown(NIC, name[n])
        if (more == "") continue
        sum = plus(sum, more)
        EACH = append(EACH, more)
        if (!index(read ", ", ", " pattern[p] ", ")) read = read ", " pattern[p]
        if (more + 0 && !index(grew ", ", ", " pattern[p] ", ")) grew = grew ", " pattern[p]
      }
    }
  }
  COUNTED_BY = substr(grew != "" ? grew : read, 3)
  gsub(/%/, "N", COUNTED_BY)
  return sum
}

# Fills LOST[KIND] and LOST_BY[KIND], where the port has such counters.
function count_loss(port, kind, cell,    lost) {
  if ((lost = sum_counters(port, cell)) == "") return
  LOST[kind] = lost
  LOST_BY[kind] = COUNTED_BY
}

# Any driver may fill in the kernel's own counters, but need not: only growth there means anything.
function count_admitted_loss(port, kind, cell) {
  if (!(kind in LOST) && sum_counters(port, cell) + 0) count_loss(port, kind, cell)
}

function find_loss(port, driver,    oversize, shared, meant) {
  split("", LOST)
  count_loss(port, "lost_host", driver_fact(driver, "lost_host"))
  if (("lost_host" in LOST) && (meant = sum_counters(port, driver_fact(driver, "xdp_dropped"))) + 0)
    LOST["lost_host"] = whole(LOST["lost_host"] + 0 > meant + 0 ? LOST["lost_host"] - meant : 0)
  oversize = "," driver_fact(driver, "lost_oversize") ","
  if (("lost_host" in LOST) && (shared = index(oversize, "," LOST_BY["lost_host"] ","))) {
    oversize = substr(oversize, 1, shared) substr(oversize, shared + length(LOST_BY["lost_host"]) + 2)
    emit("PORT", port, "lost_host_or", "oversize")
  }
  count_loss(port, "lost_oversize", substr(oversize, 2, length(oversize) - 2))
  count_loss(port, "lost_card", driver_fact(driver, "lost_card"))
  count_loss(port, "lost_errors", driver_fact(driver, "lost_errors"))
  if (driver_fact(driver, "hash") == "") count_admitted_loss(port, "lost_card", "statistics/rx_missed_errors")
  count_admitted_loss(port, "lost_errors", "statistics/rx_crc_errors,statistics/rx_frame_errors")
  if (("lost_card" in LOST) && has_word(port, ENVIRON["RINGS_BACKING_UP"])) count_card_as_host(port)
}

function parse_loss(port, driver,    kind) {
  find_loss(port, driver)
  for (kind in LOST) {
    emit_number("PORT", port, kind, LOST[kind])
    emit("PORT", port, kind "_by", LOST_BY[kind])
  }
}

# A full ring is far more common than a slow bus, so it is the first suspect.
function count_card_as_host(port) {
  if (!(LOST["lost_host"] + 0)) LOST_BY["lost_host"] = LOST_BY["lost_card"]
  else if (LOST["lost_card"] + 0) LOST_BY["lost_host"] = LOST_BY["lost_host"] ", " LOST_BY["lost_card"]
  if (LOST["lost_card"] + 0) emit("PORT", port, "lost_host_or", "card")
  LOST["lost_host"] = plus(LOST["lost_host"], LOST["lost_card"])
  LOST["lost_card"] = 0
}

function parse_port(port, driver,    packets, bytes) {
  if (WINDOW <= 0) parse_totals(port, driver)
  packets = grown(LINK, port "/statistics/rx_packets")
  bytes = grown(LINK, port "/statistics/rx_bytes")
  if (packets == "" || WINDOW <= 0) {
    emit("PORT", port, "gap_traffic", "the snapshot does not have two readings of the interface's counters, or the counters were reset; run the audit again")
    return
  }
  emit_number("PORT", port, "traffic_packets", packets)
  emit_number("PORT", port, "traffic_pps", PORT_PPS[port] = rate(packets, WINDOW))
  if (bytes != "") emit_number("PORT", port, "traffic_bps", PORT_BPS[port] = rate(bytes * 8, WINDOW))
  read_ethtool(port)
  parse_loss(port, driver)
  if (sum_counters(port, driver_fact(driver, "queue_packets")) != "") emit("PORT", port, "queue_packets", EACH)
}

# A trickle is never rounded down to no traffic.
function rate(count, seconds) { return count > 0 && count / seconds < 1 ? 1 : whole(count / seconds) }
