# Gathers each port's facts in P, from sysfs, ethtool and the interrupts, and prints them.

# Lines of PORT WORD: what `ip` showed, without the addresses themselves.
function read_ip_summary(    words) {
  while (next_line("commands/ports/ip")) {
    if (LINE == "end") IP_SEEN = 1
    else if (split(LINE, words, " ") >= 2) IP[words[1], words[2]] = words[3]
  }
}

# An address on a bond, a bridge or a VLAN depends on the ports under it.
function mark_below(port, marks,    lowers, i) {
  if (port in marks) return
  marks[port] = 1
  if (port in LOWERS) for (i = split(LOWERS[port], lowers, " "); i; i--) mark_below(lowers[i], marks)
}

function link_ports(    i, port, lowers, count, j) {
  for (i = 1; i <= PORTS; i++) {
    port = PORT_AT[i]
    count = port in PORT_FOLDER ? split(first_line(PORT_FOLDER[port] "/bonding/slaves"), lowers, " ") : 0
    for (j = 1; j <= count; j++) add_lower(port, lowers[j])
  }
  for (i = 1; i <= PORTS; i++) {
    port = PORT_AT[i]
    if ((port, "address") in IP || (port, "route") in IP) mark_below(port, ADDRESSED)
    if ((port, "gateway") in IP) mark_below(port, ROUTED)
  }
}

function merge_ethtool(group, option,    key) {
  parse_ethtool(group, "commands/ports/" PORT_NAME "/" group)
  for (key in ETH) {
    if (key == "unsupported") add_word(key, group)
    else if (key == "problem") P["gap_" group] = "'ethtool " option "' failed: " ETH[key]
    else if (key != "carrier" || !(key in P)) P[key] = ETH[key]
  }
}

# The collector asks for four kinds of flow in turn, and stops only at one that the driver refuses.
function note_missing_fields() {
  if (has_word("fields", fact_of("unsupported")) || column("fields") == "ignored") return
  if (!("fields_udp6" in P) && !exists("commands/ports/" PORT_NAME "/fields.error")) P["fields_unseen"] = "yes"
}

function read_ethtool_outputs(    options, count, i) {
  count = split("driver -i link " PORT_NAME " offloads -k channels -l ring -g coalesce -c pause -a rss -x " \
    "fields -n rules -n flags --show-priv-flags", options, " ")
  for (i = 1; i < count; i += 2) merge_ethtool(options[i], options[i + 1])
}

function read_addressing(    ipv6, forwarding) {
  if (IP_SEEN) {
    P["addressed"] = yes_no(PORT_NAME in ADDRESSED || PORT_NAME in ROUTED)
    P["gateway"] = yes_no(PORT_NAME in ROUTED)
    P["xdp"] = yes_no((PORT_NAME, "xdp") in IP)
    if ((PORT_NAME, "xdp-bypass") in IP) P["xdp_bypass"] = "yes"
    if ((PORT_NAME, "xdp-id") in IP) set_number("xdp_id", IP[PORT_NAME, "xdp-id"])
    if ((PORT_NAME, "xdp-attached") in IP) set_word("xdp_attached", IP[PORT_NAME, "xdp-attached"])
    if ((PORT_NAME, "maxmtu") in IP) set_number("mtu_max", IP[PORT_NAME, "maxmtu"])
  }
  ipv6 = first_line("proc/sys/net/ipv6/conf/" PORT_NAME "/disable_ipv6")
  if (ipv6 ~ /^[01]$/) P["ipv6"] = ipv6 + 0 ? "off" : "on"
  else if (IP_SEEN && ("offloads" in P)) P["ipv6"] = "off"
  forwarding = first_line("proc/sys/net/ipv4/conf/" PORT_NAME "/forwarding")
  if (forwarding ~ /^[01]$/) P["forwarding"] = forwarding + 0 ? "on" : "off"
}

function identify(    xml) {
  if (PORT_NAME in NAMED_FAMILY) {
    P["kind"] = "physical"
    if (!("pci" in P)) set_word("pci", FAMILY_PCI[NAMED_FAMILY[PORT_NAME]])
    if (!("driver" in P)) set_word("driver", NAMED_DRIVER[PORT_NAME])
  }
  if (PORT_NAME in XML_PORT && split(XML_PORT[PORT_NAME], xml, ",") && is_pci(xml[1])) {
    P["kind"] = "physical"
    if (!("pci" in P)) P["pci"] = xml[1]
    set_word("pci_id", xml[2])
  }
  if (!("driver" in P) && fact_of("pci") in BOUND_DRIVER) set_word("driver", BOUND_DRIVER[P["pci"]])
  if (!("driver" in P) && PORT_NAME in XML_PORT) set_word("driver", driver_of_card(fact_of("pci_id")))
  if (!("kind" in P) && ("pci" in P)) P["kind"] = "physical"
  if (!("kind" in P) && column("kind") != "") P["kind"] = column("kind")
  if (!("kind" in P) && PORT_NAME in PORT_FOLDER && PORT_FOLDER[PORT_NAME] ~ /^sys\/devices\/virtual/) P["kind"] = "software"
  if ("driver" in P) P["driver_known"] = yes_no(column("hash") != "")
  if (column("virtual") != "") P["virtual"] = column("virtual")
  else if ("kind" in P) P["virtual"] = yes_no(P["kind"] != "physical")
  if (column("irq") == "none") P["irq_unlisted"] = "yes"
  if (column("channels_blocked_by") != "" && (fact_of("pci"), column("channels_blocked_by")) in AUXILIARY_DRIVER)
    P["queues_locked_by"] = column("channels_blocked_by")
  emit_driver(fact_of("driver"))
}

# Whether the driver lets a full ring fill the card's buffer, as the port is set now.
function ring_backs_up(    states, i) {
  for (i = split(column("ring_backs_up"), states, ","); i && !fact_of("functions"); i--)
    if (states[i] == "always" || (states[i] == "one-queue" ? fact_of("queues") == 1 : fact_of(states[i]) == "on")) return 1
  return 0
}

function describe_port(name) {
  split("", P)
  PORT_NAME = name
  DEVICE_FOLDER = "sys/none"
  PORT_IRQS = 0
  if (name in PORT_FOLDER) read_port_folder(PORT_FOLDER[name])
  read_ethtool_outputs()
  identify()
  note_missing_fields()
  if (fact_of("kind") == "physical") {
    find_queue_interrupts()
    read_pci_device()
  }
  if (fact_of("speed") == 0) delete P["speed"]
  if (name in LOWERS || fact_of("kind") ~ /^(bond|bridge)$/) P["members"] = LOWERS[name]
  else derive_rss()
  if (ring_backs_up()) BACKING_UP = joined(BACKING_UP, name)
  describe_interrupts(name in WANTED)
  if (name in WANTED && name in RX_QUEUES) read_steering(PORT_FOLDER[name])
  read_addressing()
  emit_port(name)
  if (fact_of("kind") == "physical") PHYSICAL = joined(PHYSICAL, name)
}

# A port exists even where nothing is known of it. P also has what only led to its facts.
function emit_port(name,    key) {
  print "PORT\t" name
  for (key in P) if (declaration("PORT", key)) emit("PORT", name, key, P[key])
}

BEGIN {
  read_drivers()
  read_listing(ENVIRON["LISTING"])
  read_interrupts()
  find_ports_by_interrupts(!FROM_SYSFS)
  count = split(ENVIRON["XML_PORTS"], words, " ")
  for (i = 1; i < count; i += 2) if (add_port(words[i])) XML_PORT[words[i]] = words[i + 1]
  count = split(ENVIRON["PASTED_PORTS"], words, " ")
  for (i = 1; i <= count; i++) add_port(words[i])
  read_ip_summary()
  link_ports()
  for (i = split(ENVIRON["WANTED"], words, " "); i; i--) mark_below(words[i], WANTED)
  for (i = 1; i <= PORTS; i++) describe_port(PORT_AT[i])
  describe_pci_ports()
  emit_machine("drivers_known", DRIVERS_KNOWN)
  emit_machine("rings_backing_up", BACKING_UP)
  emit_machine("all_ports", PHYSICAL)

  # Lines of TOPICS PORTS FILE; the lists are joined by commas.
  while (next_line("commands/ports/persistence")) {
    if (LINE == "end") emit_machine("persistence", "yes")
    else if (match(LINE, /^[a-z,]+ [^ ]+ /)) emit("PERSISTENCE", "-", substr(LINE, RLENGTH + 1), substr(LINE, 1, RLENGTH - 1))
  }
}
