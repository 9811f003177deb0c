# A pasted port's counters. They are totals since it came up, with no window, so they have facts of their own.

function parse_totals(port, driver,    word, packets, kind) {
  if (!exists("commands/ports/" port "/totals") && !exists("commands/ports/" port "/link-totals")) return note_settings(port)
  forget_nic()
  while (next_line("commands/ports/" port "/totals")) if (add_nic_counter(2)) NIC[1, NIC_NAME] = 0
  while (next_line("commands/ports/" port "/link-totals")) {
    split(LINE, word, " ")
    LINK[1, port "/statistics/" word[1]] = 0
    if (is_count(word[2])) LINK[2, port "/statistics/" word[1]] = word[2]
  }
  if (driver_fact(driver, "hash") == "") driver = guess_driver()
  find_loss(port, driver)
  if (!(LOST["lost_host"] + LOST["lost_card"]))
    count_loss(port, "lost_card", driver == "" ? "rx_missed_errors|rx_fifo_errors" : "")
  if (!(LOST["lost_host"] + LOST["lost_card"]) && !exists("commands/ports/" port "/totals")) {
    count_loss(port, "lost_card", "statistics/rx_missed_errors")
    if (!(LOST["lost_card"] + 0)) count_loss(port, "lost_card", "statistics/rx_fifo_errors")
  }
  for (kind in LOST) {
    if (!(LOST[kind] + 0)) continue
    emit_number("PORT", port, "total_" kind, LOST[kind])
    emit("PORT", port, "total_by_" substr(kind, 6), LOST_BY[kind])
  }
  packets = sum_counters(port, "rx_packets|statistics/rx_packets|rx_unicast,rx_multicast,rx_broadcast|" driver_fact(driver, "queue_packets"))
  emit_number("PORT", port, "total_packets", packets)
  emit_number("PORT", port, "total_dropped", sum_counters(port, "statistics/rx_dropped"))
  emit_number("PORT", port, "mtu", sum_counters(port, "statistics/mtu"))
  if (sum_counters(port, driver_fact(driver, "queue_packets")) + 0) emit_number("PORT", port, "total_top_queue", top_share(EACH))
  parse_interrupt_totals(port)
  if (exists("commands/ports/" port "/link-totals")) LISTED_PORTS = append(LISTED_PORTS, port)
  if (!exists("commands/ports/" port "/link-totals") || exists("commands/ports/" port "/totals") || (2, port "/statistics/promiscuous") in LINK)
    LIKELY_PORTS = append(LIKELY_PORTS, port)
}

function note_settings(port) {
  if (exists("pasted/ethtool") && (exists("commands/ports/" port "/offloads") || exists("commands/ports/" port "/pause")))
    LIKELY_PORTS = append(LIKELY_PORTS, port)
}

# The driver with the most of these loss counters. Many have the two that are passed over, and mean different things.
function guess_driver(    driver, drivers, i, name, names, score, best, most) {
  drivers = split(DRIVERS_KNOWN, driver, " ")
  for (i = 1; i <= drivers; i++) {
    score = 0
    names = split(driver_fact(driver[i], "lost_host") "," driver_fact(driver[i], "lost_card") "," \
      driver_fact(driver[i], "lost_errors") "," driver_fact(driver[i], "lost_oversize"), name, /[,|]/)
    for (; names; names--) score += name[names] !~ /^rx_(dropped|missed_errors)$/ && MEMBERS[name[names]] != ""
    if (driver_fact(driver[i], "early_counter") != "" && MEMBERS[driver_fact(driver[i], "early_counter")] != "") score = score ? score : 0.5
    if (score > most + 0) { most = score; best = driver[i] }
  }
  return best
}

# The largest of several counts, in percent of their sum.
function top_share(list,    count, i, sum, most) {
  if ((i = split(list, count, " ")) < 2) return ""
  for (; i; i--) {
    sum += count[i]
    if (count[i] + 0 > most) most = count[i] + 0
  }
  return percent(most, sum)
}

# Only where a port has several queues can their interrupts be spread.
function parse_interrupt_totals(port,    field, i, on, queues, list) {
  while (next_line("proc/interrupts")) {
    if (!index(LINE, port "-") && !index(LINE, port ":") || LINE ~ /-tx-[0-9]+ *$/) continue
    queues++
    split(LINE, field, " ")
    for (i = 2; field[i] ~ /^[0-9]+$/; i++) on[i] += field[i]
  }
  for (i in on) list = append(list, whole(on[i]))
  if (queues > 1) emit_number("PORT", port, "total_top_cpu", top_share(list))
}

# A list of all interfaces also has those of management, whose loss is not the sensor's.
function name_pasted_ports(captured,    port, ports, i, chosen) {
  ports = split(LIKELY_PORTS " " LISTED_PORTS, port, " ")
  for (i = 1; i <= ports; i++)
    if ((has_word(port[i], captured) && port[i] != "PORT") && !has_word(port[i], chosen "")) chosen = append(chosen, port[i])
  if (chosen != "" && has_word("PORT", LIKELY_PORTS "")) chosen = chosen " PORT"
  if (chosen == "") chosen = LIKELY_PORTS != "" ? LIKELY_PORTS : LISTED_PORTS ~ / / ? "" : LISTED_PORTS
  if (chosen != "") emit("MACHINE", "-", "pasted_ports", chosen)
}
