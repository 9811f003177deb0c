BEGIN {
  for (i = split(ENVIRON["PIDS_AND_NAMES"], word, " "); i > 0; i -= 2) read_home_net(word[i - 1], word[i])
  read_events()
  read_df()
  if (next_line("pasted/rule-count") && split_line(":")) emit_number("MACHINE", "-", "events_rules_loaded", GIVEN)
}

# collect/home-net.awk wrote it.
function read_home_net(pid, name) {
  while (next_line("commands/suricata/" pid "/home-net")) {
    split_line("=")
    if (LABEL ~ /^(external_empty|unquoted_group)$/) emit("SURICATA", name, LABEL, GIVEN)
    else if (LABEL ~ /^(records|at_home)$/) emit_number("SURICATA", name, "events_" LABEL, GIVEN)
  }
}

# A field of the record in LINE, as it is written.
function field(key) { return match(LINE, "\"" key "\":[^,}]*") ? substr(LINE, RSTART + length(key) + 3, RLENGTH - length(key) - 3) : "" }

# A scan or a retried SYN is unanswered too, but its packets are small.
function weigh_directions(count,    sent, answers, source, target) {
  sent = field("pkts_toserver") + 0
  answers = field("pkts_toclient") + 0
  if (sent + answers < 3 || field("bytes_toserver") + field("bytes_toclient") < 90 * (sent + answers)) return
  count["talks"]++
  if (sent && answers) return
  count["unanswered"]++
  source = field("src_ip") field("src_port")
  target = field("dest_ip") field("dest_port")
  if (source > target) source = target source
  else source = source target
  count["split"] += source in TAG && TAG[source] != field("vlan")
  TAG[source] = field("vlan")
}

function read_events(    count, key, reason, blocked, most) {
  while (next_line("pasted/events")) {
    gsub(/": /, "\":", LINE)
    if (LINE ~ /"event_type":"alert"/) count["alerts"]++
    if (LINE ~ /"event_type":"flow"/) {
      count["flows"]++
      count["passed"] += LINE ~ /"action":"pass"/
      if (LINE ~ /"proto":"TCP"/) weigh_directions(count)
    }
    if (LINE !~ /"event_type":"drop"/ || !match(LINE, /"reason":"[a-z ]+"/)) continue
    reason = substr(LINE, RSTART + 10, RLENGTH - 11)
    count["drops"]++
    if (reason ~ /^(stream (error|midstream|reassembly)|applayer error|[a-z]+ memcap)$/ && ++blocked[reason] > most + 0) {
      most = blocked[reason]
      emit_machine("events_drop_reason", reason)
      emit_number("MACHINE", "-", "events_drops_for_reason", most)
    }
  }
  for (key in count) emit_number("MACHINE", "-", "events_" key, count[key])
}

# The row of the usual log folder is the one with the longest mount point above it. A long device name wraps its row.
function read_df(    column, count, mount, longest, full) {
  while (next_line("pasted/df")) {
    if (LINE ~ /Inodes/) longest = ""
    if ((count = split(LINE, column, " ")) < 5 || column[count - 1] !~ /^[0-9]+%$/) continue
    mount = column[count]
    if (index("/var/log/suricata/", mount == "/" ? mount : mount "/") != 1 || length(mount) < length(longest)) continue
    if (mount != full) full = column[count - 1] + 0 >= 100 && column[count - 2] ~ /^(0[BK]?$|-)/ ? mount : ""
    longest = mount
  }
  if (full != "") emit_machine("full_log_mount", full)
}
