# Parsers of ethtool's text. parse_ethtool(GROUP, PATH) fills ETH with the facts that ethtool.sh lists.

function eth_number(key, value) { if (value ~ /^[0-9]+$/ && length(value) < 10) ETH[key] = value + 0 }
function eth_switch(key, value) { if (value ~ /^(on|off)$/) ETH[key] = value }
function eth_append(key, word) { ETH[key] = joined(ETH[key] "", word) }

function driver_line() {
  if (GIVEN == "" || GIVEN == "N/A") return
  if (LABEL == "driver" && GIVEN ~ /^[A-Za-z0-9_.-]+$/) ETH["driver"] = GIVEN
  else if (LABEL == "version") ETH["driver_version"] = GIVEN
  else if (LABEL == "firmware-version") ETH["firmware"] = GIVEN
  else if (LABEL == "bus-info" && is_pci(GIVEN)) ETH["pci"] = GIVEN
}

function link_line() {
  if (LABEL == "Speed" && sub(/Mb\/s$/, "", GIVEN)) eth_number("speed", GIVEN)
  else if (LABEL == "Duplex" && GIVEN ~ /^(Full|Half)$/) ETH["duplex"] = tolower(GIVEN)
  else if (LABEL == "Link detected" && GIVEN ~ /^(yes|no)/) ETH["carrier"] = GIVEN ~ /^yes/ ? "yes" : "no"
}

function offloads_line(    name) {
  if (LABEL !~ /^[a-z0-9_-]+$/ || GIVEN !~ /^(on|off)( |$)/) return
  name = LABEL in SHORT_NAME ? SHORT_NAME[LABEL] : LABEL
  FEATURE_AT[++FEATURES] = name
  FEATURE[name] = GIVEN ~ /^on/ ? "on" : "off"
  # A heading reads on while any feature under it is on, even one that cannot change. Only the others count.
  if (LINE !~ /^[ \t]/ || LABEL in SHORT_NAME) HEADING = name
  else if (HEADING ~ /^(tx|sg|tso)$/) {
    if (FEATURE_AT[FEATURES - 1] == HEADING) FEATURE[HEADING] = "off"
    if (GIVEN ~ /^on/ && GIVEN !~ /\[fixed\]/) FEATURE[HEADING] = "on"
  }
  if (GIVEN ~ /\[fixed\]/) eth_append("offloads_fixed", name)
  # Every driver lists this one after the short names, so a list that was cut off before it is not taken as whole.
  if (name == "highdma") ETH["offloads"] = "yes"
}

function flags_line() {
  if (LABEL !~ /^[A-Za-z0-9_-]+$/ || GIVEN !~ /^(on|off)$/) return
  eth_append("flags_" GIVEN, LABEL)
  ETH["flags"] = "yes"
}

# `ethtool -g` and `ethtool -l` give the maximums, then the current values, under the same labels.
function sizes_line(group) {
  if (LABEL == "Pre-set maximums") SECTION = "_max"
  else if (LABEL == "Current hardware settings") SECTION = ""
  else if (SECTION == "start") return
  else if (group == "ring" && LABEL == "RX") eth_number("ring" SECTION, GIVEN)
  else if (group == "channels" && LABEL ~ /^(RX|Combined)$/)
    eth_number("channels_" tolower(LABEL) SECTION, GIVEN == "n/a" ? 0 : GIVEN)
}

function coalesce_line(    words) {
  if (LABEL == "Adaptive RX" && split(GIVEN, words, " ")) eth_switch("coalesce_adaptive", words[1])
  else if (LABEL == "rx-usecs" && GIVEN == "n/a") ETH["unsupported"] = "coalesce"
  else if (LABEL == "rx-usecs") eth_number("coalesce_usecs", GIVEN)
}

function pause_line() {
  if (LABEL == "Autonegotiate") eth_switch("pause_autoneg", GIVEN)
  else if (LABEL ~ /^[RT]X$/) eth_switch("pause_" tolower(LABEL), GIVEN)
  else if (LABEL ~ /^[RT]X negotiated$/) eth_switch("pause_" tolower(substr(LABEL, 1, 2)) "_negotiated", GIVEN)
  if (("pause_rx" in ETH) && ("pause_tx" in ETH)) ETH["pause"] = "yes"
}

function rss_line() {
  if (match(LINE, /with [0-9]+ RX ring/)) {
    eth_number("rss_rings", substr(LINE, RSTART + 5, RLENGTH - 13))
    SECTION = "table"
  } else if (LABEL ~ /^RSS (hash key|hash function|input transformation)$/) {
    # Only the heading after it shows that the table is whole.
    if (SECTION == "table" && ROWS != "") ETH["rss_table"] = ROWS
    else if (SECTION == "table") ETH["rss_tableless"] = "yes"
    SECTION = LABEL
    if (LABEL ~ /transformation/) ETH["rss_transform"] = "none"
    ETH["rss"] = "yes"
  } else if (SECTION == "table" && LABEL ~ /^[0-9]+$/ && GIVEN ~ /^[0-9 \t]+$/ && length(ROWS) < 65536) {
    ROWS = joined(ROWS, squeeze(GIVEN))
  } else if (SECTION ~ /key/ && trim(LINE) ~ /^([0-9a-fA-F][0-9a-fA-F]:)+[0-9a-fA-F][0-9a-fA-F]$/) {
    if (length(LINE) < 1024) ETH["rss_key"] = tolower(trim(LINE))
  } else if (SECTION ~ /function/ && GIVEN == "on" && LABEL ~ /^[a-z0-9]+$/) ETH["rss_function"] = LABEL
  else if (SECTION ~ /transformation/ && GIVEN == "on" && LABEL ~ /^[a-z-]+$/) ETH["rss_transform"] = LABEL
  # An ethtool that is older than the kernel shows this transform by its number.
  else if (LABEL ~ /^Unknown bits/ && GIVEN == "0x2") ETH["rss_transform"] = "symmetric-or-xor"
}

function fields_line(    field) {
  if (LINE ~ /(TCP|UDP) over IPV[46] flows/) {
    SECTION = "fields_" (LINE ~ /TCP over/ ? "tcp" : "udp") (LINE ~ /IPV4/ ? 4 : 6)
    return
  }
  field = trim(LINE)
  sub(/ \[.*/, "", field)
  if (SECTION == "start" || !(field in FIELD_LETTER)) return
  ETH[SECTION] = ETH[SECTION] FIELD_LETTER[field]
  ETH["fields"] = "yes"
}

function rules_line() {
  if (LINE ~ /^Total [0-9]+ rules/) RULES_LEFT = substr(LINE, 7) + 0
  else if (LABEL == "Filter" && GIVEN ~ /^[0-9]+$/) SECTION = GIVEN
  else if (LABEL == "Action" && SECTION != "start") {
    eth_append(GIVEN ~ /^Drop/ ? "rules_dropping" : "rules_steering", SECTION)
    RULES_LEFT--
  }
}

function parse_ethtool(group, path,    refused, problem, key, i) {
  split("", ETH)
  SECTION = "start"
  ROWS = HEADING = FEATURES = RULES_LEFT = ""
  while (next_line(path)) {
    split_line(":")
    if (LINE ~ /Operation not supported/) refused = 1
    else if (group == "driver") driver_line()
    else if (group == "link") link_line()
    else if (group == "offloads") offloads_line()
    else if (group == "flags") flags_line()
    else if (group == "coalesce") coalesce_line()
    else if (group == "pause") pause_line()
    else if (group == "rss") rss_line()
    else if (group == "fields") fields_line()
    else if (group == "rules") rules_line()
    else sizes_line(group)
  }
  for (i = 1; i <= FEATURES + 0; i++) eth_append("offloads_" FEATURE[FEATURE_AT[i]], FEATURE_AT[i])
  if (RULES_LEFT != "" && RULES_LEFT == 0) ETH["rules"] = "yes"
  # A driver that cannot read its key may leave the answer blank: zeros, and no hash function.
  if (("rss_key" in ETH) && ETH["rss_key"] !~ /[1-9a-f]/ && !("rss_function" in ETH)) delete ETH["rss_key"]
  for (key in ETH) return
  while (next_line(path ".error")) {
    if (LINE ~ /Operation not supported|No private flags/) refused = 1
    else if (problem == "") problem = trim(LINE)
  }
  if (refused) ETH["unsupported"] = group
  else if (problem != "") ETH["problem"] = problem
}

function pair_up(map, text,    items, count, i) {
  count = split(text, items, /[=,]/)
  for (i = 1; i < count; i += 2) map[items[i]] = items[i + 1]
}

BEGIN {
  pair_up(SHORT_NAME, "rx-checksumming=rx,tx-checksumming=tx,scatter-gather=sg,tcp-segmentation-offload=tso," \
    "generic-segmentation-offload=gso,generic-receive-offload=gro,large-receive-offload=lro," \
    "rx-vlan-offload=rxvlan,tx-vlan-offload=txvlan,ntuple-filters=ntuple,receive-hashing=rxhash")
  pair_up(FIELD_LETTER, "L2DA=m,VLAN tag=v,L3 proto=t,IP SA=s,IP DA=d,IPv6 Flow Label=l," \
    "L4 bytes 0 & 1=f,L4 bytes 2 & 3=n,None=-")

  if (ethtool_group != "") {
    parse_ethtool(ethtool_group, ENVIRON["ETHTOOL_FILE"])
    for (ethtool_key in ETH) print ethtool_key, ETH[ethtool_key]
  }
}
