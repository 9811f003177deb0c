# How a port spreads flows over its queues, from its facts in P and its driver's row.

function count_queues(    count, limit, locked) {
  locked = column("channels") == "no" || "queues_locked_by" in P
  if (("channels_combined" in P) && (count = P["channels_combined"] + fact_of("channels_rx"))) {
    P["queues"] = count
    P["queues_setting"] = P["channels_combined"] ? "combined" : "rx"
    if (limit = fact_of("channels_" P["queues_setting"] "_max")) P["queues_max"] = limit
  } else if (fact_of("rss_rings")) P["queues"] = P["rss_rings"]
  else if (PORT_NAME in RX_QUEUES) P["queues"] = RX_QUEUES[PORT_NAME]
  else if (PORT_IRQS) P["queues"] = PORT_IRQS
  # Linux allows no more; a larger number is damage, and would be looped over.
  if (fact_of("queues") + 0 > 4096) delete P["queues"]
  if (locked) delete P["queues_setting"]
  if (!("queues" in P)) return

  if (locked || has_word("channels", fact_of("unsupported"))) P["queues_max"] = P["queues"]
  limit = column("rss_queues")
  if (("pci_id" in P) && index(column("rss_all_on"), substr(P["pci_id"], 6))) limit = ""
  if (("queues_max" in P) && (limit == "" || limit + 0 > P["queues_max"])) limit = P["queues_max"]
  if (limit != "") P["queues_hashable"] = limit + 0
}

# Equal for tables that give every hash the same queue, whatever their sizes.
function table_digest(slots,    i, digest) {
  for (i = 0; i < 4096; i++) digest = (digest * 31 + TABLE[i % slots + 1]) % 1000003
  return digest
}

# Fills TABLE, from 1, and SHARE, the slots of each queue. Returns the number of slots.
function read_table(    slots, i, queue, active, used, least, most) {
  split("", SHARE)
  slots = split(fact_of("rss_table"), TABLE, " ")
  for (i = 1; i <= slots; i++) SHARE[TABLE[i] += 0]++
  for (queue = 0; queue < P["queues"]; queue++) {
    if (slots && !(queue in SHARE)) continue
    active = joined(active, queue "")
    used++
    if (slots && (least == "" || SHARE[queue] < least)) least = SHARE[queue]
    if (slots && SHARE[queue] > most) most = SHARE[queue]
  }
  if (!used) return 0
  P["queues_active"] = active
  P["queues_used"] = used
  if (!slots) return 0
  if (("queues_hashable" in P) && used > P["queues_hashable"]) P["queues_hashable"] = used
  P["rss_slots"] = slots
  P["rss_layout"] = table_digest(slots)
  P["rss_slots_least"] = least
  P["rss_slots_most"] = most
  return slots
}

function hashes_ports(family,    fields) {
  fields = fact_of("fields_tcp" family) fact_of("fields_udp" family)
  return fields == "" || column("fields") == "ignored" || fields ~ /[fn]/
}

# A key spreads badly where it starves a queue, or gives one half as much again as the table means to.
function spreads(key, width, with_ports, slots,    size, reached, count, hits, i, queue) {
  if (!slots) return 1
  for (size = 1; size * 2 <= slots; size *= 2) continue
  count = toeplitz_reach(key, width, with_ports, size, reached)
  if (count == size) return 1
  for (i = 1; i <= count; i++) hits[TABLE[reached[i] + 1]]++
  for (queue in SHARE) if (!hits[queue] || hits[queue] / count > 1.5 * SHARE[queue] / slots) return 0
  return 1
}

# Linux 6.15 made the symmetry of mlx5 a transform, which the -X of an older ethtool turns off without a word.
# Returns yes, no, or unseen where that ethtool does not show the transform either.
function symmetric_by_driver(    release) {
  if (column("hash") != "symmetric" || !("rss" in P)) return "no"
  split(first_line("proc/sys/kernel/osrelease"), release, ".")
  if (release[1] * 1000 + release[2] < 6015) return "yes"
  return "rss_transform" in P ? "no" : "unseen"
}

function conclude_hash(symmetric, reason) {
  P["rss_hash_symmetric"] = symmetric
  P["rss_reason"] = reason
}

function judge_hash(slots,    key, function_name, four, six) {
  key = fact_of("rss_key_bytes") ? bits_of(P["rss_key"]) : ""
  function_name = "rss_function" in P ? P["rss_function"] : "toeplitz"
  if (function_name == "xor") conclude_hash("yes", "the RSS hash function is XOR, which is symmetric")
  else if (function_name != "toeplitz") conclude_hash("no", "the " function_name " hash function is not symmetric")
  else if (fact_of("rss_transform") ~ /^symmetric/)
    conclude_hash("yes", "the " P["rss_transform"] " transform makes the RSS hash symmetric")
  else if (symmetric_by_driver() == "yes")
    conclude_hash("yes", "the driver's Toeplitz hash is symmetric with any key")
  else if (key != "") {
    four = toeplitz_symmetric(key, 32, hashes_ports(4))
    six = toeplitz_symmetric(key, 128, hashes_ports(6))
    if (four && six) conclude_hash(P["rss_by_key"] = "yes", "the RSS key is symmetric for IPv4 and IPv6")
    else if (symmetric_by_driver() == "unseen")
      P["rss_reason"] = "this ethtool does not show whether the driver's symmetric transform is on (ethtool 6.15 shows it)"
    else conclude_hash("no", "the RSS key is not symmetric" (four ? " for IPv6" : six ? " for IPv4" : ""))
  } else if (key_is_hidden() && column("hidden_key") == "random")
    conclude_hash("no", "the driver uses a hidden, random RSS key, which is not symmetric")

  if (key != "" && function_name == "toeplitz") {
    P["rss_spreads"] = yes_no(spreads(key, 32, hashes_ports(4), slots) && spreads(key, 128, hashes_ports(6), slots))
    # The transform feeds one value in twice, and a symmetric key makes the two cancel out.
    if (fact_of("rss_transform") == "symmetric-xor" && toeplitz_symmetric(key, 32, hashes_ports(4))) P["rss_spreads"] = "no"
  }
}

function key_is_hidden() { return (("rss" in P) || has_word("rss", fact_of("unsupported"))) && !("rss_key" in P) }

# A field without its counterpart, a MAC address or a flow label differs between a flow's two directions.
function judge_fields(    types, i, fields) {
  split("tcp4 udp4 tcp6 udp6", types, " ")
  for (i = 1; i <= 4; i++) {
    fields = fact_of("fields_" types[i])
    if (fields ~ /[ml]/ || (fields ~ /s/) != (fields ~ /d/) || (fields ~ /f/) != (fields ~ /n/))
      add_word("fields_lopsided", types[i])
  }
}

function derive_rss(    slots, bytes, settable) {
  count_queues()
  if ("queues" in P) slots = read_table()
  # Without a table, the card only reports its hash: the key steers nothing.
  if ("rss_tableless" in P) {
    delete P["rss_key"]
    delete P["rss_function"]
  }
  # IPv6 with ports needs 40 bytes of key, and no card has fewer: a shorter one was cut off.
  bytes = (length(fact_of("rss_key")) + 1) / 3
  if (bytes >= 40) P["rss_key_bytes"] = bytes
  judge_hash(slots)
  judge_fields()
  delete P["rss_table"]

  if (slots && P["queues_used"] == 1 && P["queues"] > 1) P["rss_symmetric"] = "yes"
  else if ("fields_lopsided" in P) P["rss_symmetric"] = "no"
  else if ("rss_hash_symmetric" in P) P["rss_symmetric"] = P["rss_hash_symmetric"]

  settable = column("key_settable") ~ /^(shown|maybe)$/
  if (fact_of("rss_hash_symmetric") == "yes" || column("hash") == "symmetric" || settable && bytes >= 40)
    P["rss_can_be_symmetric"] = "yes"
  else if (key_is_hidden() || column("key_settable") == "no" || fact_of("driver_known") == "no") P["rss_can_be_symmetric"] = "no"
}
