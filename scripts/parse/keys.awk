# Finds the keys that a Suricata does not read, by data/suricata-keys.tsv. keys.sh lists the facts and writes the
# input: for each instance a line "instance NAME VERSION CAPTURED WHOLE", then "key KEY VALUE" lines, apart by tabs.

BEGIN {
  FS = "\t"
  LONGEST_NAME = 64 # a longer name is no slip of the pen, and comparing names is quadratic
  MOST_FINDINGS = 50
  read_table(ENVIRON["SCRIPTS"] "/data/suricata-keys.tsv")
}

$1 == "instance" {
  judge_instance()
  instance = $2
  split($3, version, /[^0-9]+/)
  captured = $4
  is_part = $5 == "no"
}

$1 == "key" {
  keys[++key_count] = $2
  value[$2] = $3
  for (path = $2; path != "" && !(path in is_set); sub(/\.?[^.]*$/, "", path)) is_set[path] = 1
}

END { judge_instance() }

function read_table(path,    line, field, names, count, i, row) {
  while ((getline line < path) > 0) {
    if (line ~ /^(#|$)/) continue
    split(line, field)
    if (field[1] == "releases") {
      RELEASES = field[2]
      continue
    }
    count = split(field[2], names, " ")
    for (i = 1; i <= count; i++) {
      row = field[1] SUBSEP names[i]
      READ_IN[row] = field[3]
      IGNORED[row] = field[4]
      REMEDY[row] = field[5]
      if (field[3] == "-" || names[i] == "*") continue
      NAMES_IN[field[1]] = NAMES_IN[field[1]] " " names[i]
      if (field[4] !~ /\./) HOMES[names[i]] = HOMES[names[i]] " " field[1]
    }
  }
}

# The patch level that a list of releases gives for this instance's major version; -1 where it gives none.
function patch_in(releases,    list, part, i) {
  for (i = split(releases, list, " "); i; i--) {
    split(list[i], part, ".")
    if (part[1] == (version[1] > 8 ? 8 : version[1])) return part[3] + 0
  }
  return -1
}

function is_read(row,    first) {
  first = patch_in(READ_IN[row])
  return first >= 0 && (version[1] > 8 || version[2] > 0 || version[3] >= first)
}

function table_covers_release() { return version[1] <= 8 && version[2] == 0 && version[3] <= patch_in(RELEASES) }

function judge_instance(    i) {
  if (instance == "") return
  for (i = 1; i <= key_count && findings < MOST_FINDINGS; i++) judge_path(keys[i])
  for (i = 1; i <= key_count; i++) if (keys[i] ~ /^af-packet\.[0-9]+\.interface$/) judge_entry(keys[i])
  emit_number("SURICATA", instance, "ignored", findings + 0)
  findings = key_count = 0
  split("", value)
  split("", is_set)
  split("", is_ignored)
}

# Always true, so that a caller can return it.
function report(key, why, remedy) {
  findings++
  emit("SURICATA", instance, "ignored_key_" findings, key)
  emit("SURICATA", instance, "ignored_why_" findings, why)
  emit("SURICATA", instance, "ignored_remedy_" findings, remedy)
  return 1
}

# Walks down a key's path as far as the first name that is not read: what stands below it is the same fault.
function judge_path(key,    name, depth, i, path, section) {
  if (key ~ /^threading\.cpu-affinity\./ && !is_true(value["threading.set-cpu-affinity"] "")) return
  if (key ~ /^af-packet\./ && captured == "") return
  depth = split(key, name, ".")
  section = "."
  for (i = 1; i <= depth; i++) {
    path = path (i > 1 ? "." : "") name[i]
    if (!(path in is_ignored)) is_ignored[path] = name[i] !~ /^[0-9]+$/ && judge_name(section, name[i], path)
    if (is_ignored[path]) return
    section = (i > 1 ? section "." : "") placeholder(section, name[i])
  }
}

function placeholder(section, name) {
  if (name ~ /^[0-9]+$/) return "N"
  if (section ~ /^threading\.cpu-affinity(\.N)?$/) return "SET"
  return section == "flow-timeouts" ? "PROTOCOL" : name
}

function judge_name(section, name, path,    open, other) {
  if ((section, name) in READ_IN) return judge_known(section SUBSEP name, path)
  if (!(section in NAMES_IN)) return 0
  open = (section, "*") in READ_IN
  if ((other = nearest(section, name, open)) != "") return report(path, "is misspelt", "rename it to " other)
  # A pasted part may have lost its indents.
  if (is_part && section == ".") return 0
  if ((other = home(section, name, open)) != "") return report(path, "is misplaced", "move it " other)
  if (open || !table_covers_release()) return 0
  return report(path, "is not a setting of Suricata " version[1], "correct it or remove it")
}

function judge_known(row, path,    when, text) {
  when = IGNORED[row]
  text = (path in value) ? value[path] : ""
  if (READ_IN[row] == "-") {
    if (when == "true" && !is_true(text) || when == "false" && is_true(text)) return 0
    return report(path, "is " (when ~ /^mis/ ? when : "obsolete"), REMEDY[row])
  }
  if (!is_read(row)) {
    text = READ_IN[row]
    sub(/ .*/, "", text)
    return report(path, "needs Suricata " text " or later", "remove it, or upgrade Suricata")
  }
  if (when == "not-integer" && text !~ /^([0-9]+|0[xX][0-9a-fA-F]+|\(null\)|)$/)
    return report(path, "is '" text "', which is not a plain number", REMEDY[row])
  return (when in is_set) && report(path, "is overridden by " when, REMEDY[row])
}

# The section's name that this one is a slip for. Where the section has names that we lack, it must be nearer.
function nearest(section, name, open,    names, count, i, limit, slips, best) {
  if (length(name) > LONGEST_NAME) return ""
  name = tolower(name)
  gsub(/_/, "-", name)
  limit = int(length(name) / (open ? 5 : 4))
  if (limit > 3 - open) limit = 3 - open
  count = split(NAMES_IN[section], names, " ")
  for (i = 1; i <= count; i++) {
    if ((length(names[i]) - length(name)) ^ 2 > limit ^ 2) continue
    slips = distance(name, names[i])
    if (slips > limit) continue
    best = names[i]
    if (!slips) break
    limit = slips - 1
  }
  return best
}

# Where a name belongs: its only section, or else its only one directly above or below this one.
function home(section, name, open,    homes, count, i, place, near) {
  count = (name in HOMES) ? split(HOMES[name], homes, " ") : 0
  if (count == 1) place = homes[1]
  for (i = 1; i <= count && count > 1 && !open; i++) {
    if (index(homes[i], section ".") != 1 && index(section, homes[i] ".") != 1) continue
    if (near++) return ""
    place = homes[i]
  }
  if (place == "") return ""
  if (place == ".") return "to the top level"
  if (place == "af-packet.N") return "into the interface's entry under af-packet"
  sub(/(\.N)?\.SET/, ", in its CPU set", place)
  sub(/\.PROTOCOL/, ", in its protocol", place)
  return "under " place
}

# The stock file has an entry for eth0, so only one that somebody has tuned is worth a finding.
function judge_entry(key,    entry, port, tuned) {
  port = value[key]
  if (captured == "" || port == "default" || index(" " captured " ", " " port " ")) return
  entry = key
  sub(/\.interface$/, "", entry)
  tuned = value[entry ".threads"] ~ /^[0-9]/ || value[entry ".cluster-type"] ~ /^cluster_(qm|cpu|ebpf)$/
  if (tuned || (entry ".ring-size") in is_set || (entry ".block-size") in is_set || (entry ".xdp-filter-file") in is_set)
    report(entry, "tunes " port ", which is not captured", "change it to a capture interface (" captured "), or remove it")
}
