# Reads logs into one list of the messages that matter, oldest first: ORDER[1..EVENTS] indexes the EVENT_ arrays.

BEGIN { MOST_EVENTS = 1500; LONGEST_TEXT = 400 }

function read_log(file,    line, before, kind, other_unit) {
  start_part()
  while ((getline line < file) > 0) {
    line = substr(clean(line), 1, 4000)
    if (is_unit_heading(line)) other_unit = tolower(line) !~ /suricata/
    if (line ~ /^\$ /) {
      order_events()
      start_part()
      line = other_unit = ""
    } else if (split_message(line)) {
      if (ORIGIN == "build") read_build()
      else if (ORIGIN != "systemd" || !other_unit || tolower(line) ~ /suricata/) add_event(message_kind(), line)
    } else if ((kind = wrapped_kind(before, line)) != "") {
      if (LEVEL == "error" && LAST >= FIRST && EVENT_KIND[LAST] == "error") LAST--
      add_event(kind, before)
    } else if (!split_message(line)) add_event(quoted_kind(), line)
    before = line
  }
  close(file)
  order_events()
}

# In a paste, each command's output is a part of its own.
function start_part() {
  FIRST = LAST + 1
  STAMP_BEFORE = ""
  RISES = 0
}

function read_build() {
  if (TEXT ~ /^This/) BUILT_VERSION = TEXT
  if (TEXT ~ /^SIMD/) BUILT_SIMD = trim(substr(TEXT, 14))
  if (TEXT ~ /^Hyperscan/) BUILT_HYPERSCAN = yes_no(TEXT ~ /yes/)
}

function add_event(kind, line,    at) {
  if (ORIGIN == "suricata" && kind != "bad-rule") note_method(tolower(line))
  if (kind == "") return
  # `systemctl status` gives the outcome above the lines that led to it.
  if (STAMP != "" && TEXT ~ /^Active: / && kind != "unit-running") STAMP += 0.5
  if (STAMP != "" && STAMP_BEFORE != "" && STAMP != STAMP_BEFORE) RISES += STAMP > STAMP_BEFORE ? 1 : -1
  if (STAMP != "") STAMP_BEFORE = STAMP
  if (STAMP >= YEAR_SECONDS) DATED = STAMP
  # Only the last of several warnings can be why Suricata gave up.
  if (kind == "warning" && LAST >= FIRST && EVENT_KIND[LAST] == kind) LAST--
  # The errors before a refused rule say what is wrong with that rule.
  for (at = 0; kind == "bad-rule" && at < 3 && LAST >= FIRST && EVENT_KIND[LAST] ~ /^(error|warning)$/; at++)
    if (EVENT_KIND[LAST--] == "error") RULE_REASON = EVENT_TEXT[LAST + 1]
  for (at = LAST; at >= FIRST && at > LAST - 4 && ROLE[EVENT_KIND[at]] !~ /^(step|death|fatal)$/; at--)
    if (EVENT_KIND[at] == kind && (kind == "bad-rule" || ROLE[kind] ~ /^(note|aside|lasting)$/ && EVENT_TEXT[at] == TEXT)) return EVENT_TIMES[at]++
  EVENT_KIND[++LAST] = kind
  EVENT_TEXT[LAST] = substr(TEXT, 1, LONGEST_TEXT)
  EVENT_STAMP[LAST] = ORIGIN == "kernel" ? STAMP : STAMP_BEFORE
  EVENT_ORIGIN[LAST] = ORIGIN
  EVENT_LEVEL[LAST] = LEVEL
  EVENT_TIMES[LAST] = 1
  if (LAST - FIRST >= MOST_EVENTS) forget_event(FIRST++)
}

function forget_event(at) {
  delete EVENT_KIND[at]; delete EVENT_TEXT[at]; delete EVENT_STAMP[at]; delete EVENT_ORIGIN[at]
  delete EVENT_LEVEL[at]; delete EVENT_TIMES[at]
}

function note_method(line) {
  if (line ~ /not enabled|support|faster capture/) return
  if (line ~ /af[-_]xdp/) LOGGED_METHOD = "af-xdp"
  else if (line ~ /af[-_]packet|afp capture|sc_err_afp/) LOGGED_METHOD = "af-packet"
  else if (line ~ /pf_?ring|zc interface/) LOGGED_METHOD = "pfring"
  else if (match(line, /netmap|dpdk|nfq|napatech/)) LOGGED_METHOD = substr(line, RSTART, RLENGTH)
  else if (line ~ /: pcap: |source-pcap\.c|pcap handler|pcap total/ && line !~ /file/) LOGGED_METHOD = "pcap"
}

# A firewall's web page, and `journalctl -r`, show the newest line first.
function order_events(    at) {
  for (at = FIRST; at <= LAST; at++) ORDER[++EVENTS] = RISES < 0 ? LAST + FIRST - at : at
}

# Merges the logs by time. Lines without one stay in their order, after the others.
function sort_events(    i, at, event, stamp) {
  for (i = 1; i <= EVENTS; i++) {
    event = ORDER[i]
    stamp = EVENT_STAMP[event]
    if (stamp != "" && stamp < YEAR_SECONDS) {
      if (!DATED) DATED = stamp + 2000 * YEAR_SECONDS
      EVENT_STAMP[event] = stamp += whole((DATED - stamp) / YEAR_SECONDS) * YEAR_SECONDS
    }
    for (at = i; at > 1 && stamp != "" && (EVENT_STAMP[ORDER[at - 1]] == "" || EVENT_STAMP[ORDER[at - 1]] > stamp); at--) ORDER[at] = ORDER[at - 1]
    ORDER[at] = event
  }
}
