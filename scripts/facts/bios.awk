# Judges BIOS attributes by data/bios.tsv. Only attributes that the table names are ever printed: the others
# hold password hashes, service tags and addresses.

function bios(key, value) { if (value != "") emit("BIOS", "-", key, value) }

function plain(text) {
  text = tolower(text)
  gsub(/[^a-z0-9]/, "", text)
  return text
}

function plain_name(name) {
  sub(/[_#][0-9A-F][0-9A-F][0-9A-F][0-9A-F]$/, "", name)
  return plain(name)
}

function plain_value(value) {
  value = plain(value)
  return value ~ /^(en|dis)able$/ ? value "d" : value
}

function read_table() {
  while (next_row("bios")) {
    settings[setting[++rows] = CELL[1]] = 1
    maker[rows] = CELL[2]
    cpu[rows] = CELL[3]
    attribute[rows] = CELL[4]
    wanted[rows] = CELL[5]
    also[rows] = CELL[6]
    menu[rows] = CELL[7]
  }
}

function take(name, value) {
  if (plain(value) == "") return
  names[plain_name(name)] = name
  values[plain_name(name)] = substr(value, 1, 60)
}

# A Redfish document comes second, so it wins where both name an attribute.
function read_attributes(    paths, count, i, parts, last, line, field) {
  count = split(ENVIRON["ATTRIBUTE_FILES"], paths, "\n")
  for (i = 1; i <= count; i++) {
    if ((last = split(paths[i], parts, "/")) < 2) continue
    take(parts[last - 1], first_line(paths[i]))
    source = "/sys/class/firmware-attributes"
  }
  if (ENVIRON["REDFISH"] == "") return
  while ((getline line < ENVIRON["REDFISH"]) > 0)
    if (split(line, field, "\t") == 2) take(field[1], field[2])
  source = "the --bios file"
}

function vendor_named(text) {
  text = tolower(text)
  if (text ~ /^dell/) return "Dell"
  if (text ~ /^(hp|hewlett)/) return "HPE"
  if (text ~ /^lenovo/) return "Lenovo"
  return text ~ /^super ?micro/ ? "Supermicro" : ""
}

# Gives the vendor whose names the attributes use, and notes the kind of CPU that they imply.
function recognise(    row, votes, best) {
  for (row = 1; row <= rows; row++)
    if (plain(attribute[row]) in values && ++votes[maker[row]] > votes[best] + 0) best = maker[row]
  for (row = 1; row <= rows; row++)
    if (maker[row] == best && plain(attribute[row]) in values) votes[cpu[row]]++
  if (votes["amd"] + votes["intel"]) implied_cpu = votes["amd"] + 0 > votes["intel"] + 0 ? "amd" : "intel"
  return best
}

function state_of(row, value,    fine, i) {
  for (i = split(wanted[row] "," also[row], fine, ","); i; i--) if (plain_value(fine[i]) == plain_value(value)) return "good"
  return plain(value) == "auto" ? "auto" : "bad"
}

function join(list, separator, item) { return list == "" ? item : list separator item }

function judge_rows(    row, key, name) {
  for (row = 1; row <= rows; row++) {
    key = plain(attribute[row])
    if (maker[row] != author) continue
    name = setting[row]
    if (!(key in values)) {
      if (cpu[row] == "-" || cpu[row] == kind) partial[name] = 1
      continue
    }
    state[row] = state_of(row, values[key])
    shown[name, state[row]] = join(shown[name, state[row]], ", ", names[key] "=" values[key])
    attribute[row] = names[key]
  }
}

function place(row) { return menu[row] == "-" ? "the Redfish attribute " attribute[row] : menu[row] " (" attribute[row] ")" }

# What to set on one vendor's machines: the rows seen to be wrong, else all that this kind of CPU has.
function changes(name, vendor, worst,    row, text) {
  for (row = 1; row <= rows; row++) {
    if (setting[row] != name || maker[row] != vendor) continue
    if (vendor == author && worst ~ /bad|auto/ ? state[row] !~ /bad|auto/ : cpu[row] != "-" && cpu[row] != kind) continue
    text = join(text, ", and ", place(row) " to " wanted[row])
  }
  return text
}

function describe(name,    worst, fix, text, vendors, count, i) {
  worst = shown[name, "bad"] != "" ? "bad" : shown[name, "auto"] != "" ? "auto" : "good"
  # Where several attributes make up a setting, those that were seen cannot vouch for the rest.
  if (shown[name, worst] != "" && !(worst == "good" && name in partial)) {
    bios(name, worst)
    bios(name "_shown", shown[name, worst])
  }
  count = split(vendor != "" ? vendor : "Dell HPE Lenovo Supermicro", vendors)
  for (i = 1; i <= count; i++)
    if ((text = changes(name, vendors[i], worst)) != "")
      fix = join(fix, "; ", (count > 1 ? "on " vendors[i] ", " : "") "set " text)
  bios(name "_fix", fix)
}

BEGIN {
  read_table()
  read_attributes()
  author = recognise()
  vendor = vendor_named(ENVIRON["VENDOR"])
  if (ENVIRON["REDFISH"] != "" && author == "")
    bios("doubt", "The --bios file contains no setting that suritune knows for Dell, HPE, Lenovo or Supermicro.")
  else if (ENVIRON["REDFISH"] != "" && vendor != "" && author != vendor)
    bios("doubt", "The --bios file uses " author "'s setting names, but this machine is from " vendor ". Is it the right file?")
  if (vendor == "") vendor = author
  kind = ENVIRON["CPU"] ~ /AMD/ ? "amd" : ENVIRON["CPU"] ~ /Intel|INTEL/ ? "intel" : implied_cpu
  bios("cpu", kind)
  if (kind == "") kind = "intel"
  bios("vendor", vendor)
  if (author != "") bios("source", source)
  judge_rows()
  for (name in settings) describe(name)
}
