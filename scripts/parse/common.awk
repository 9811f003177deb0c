# What every parser of a snapshot shares. Written for mawk and gawk alike.

BEGIN {
  SNAPSHOT = ENVIRON["SNAPSHOT"]
  if ((MAKER = ENVIRON["FACT_MAKER"]) != "") read_schema(ENVIRON["SCRIPTS"] "/data/facts.tsv")
}

# Keeps the kind of each fact that this stage may make. A name with a variable part becomes a pattern.
function read_schema(file,    line, cells, names, count, i) {
  while ((getline line < file) > 0) {
    if (!index(line, MAKER) || split(line, cells, "\t") < 5 || !index(" " cells[5] " ", " " MAKER " ")) continue
    count = split(cells[2], names, " ")
    for (i = 1; i <= count; i++) {
      if (sub(/<.*>/, ".+", names[i])) FACT_PATTERN[cells[1], ++FACT_PATTERNS[cells[1]]] = names[i] = "^" names[i] "$"
      FACT_KIND[cells[1], names[i]] = cells[3]
    }
  }
  close(file)
}

# The kind of a fact; "" where this stage may not make it.
function declaration(table, key,    i) {
  if ((table, key) in FACT_KIND) return FACT_KIND[table, key]
  for (i = 1; i <= FACT_PATTERNS[table]; i++) if (key ~ FACT_PATTERN[table, i]) return FACT_KIND[table, FACT_PATTERN[table, i]]
  return ""
}

# NAME is "-" for a table that exists once.
function emit(table, name, key, value,    kind) {
  if (name == "" || key == "") return
  if (MAKER != "" && !(kind = declaration(table, key))) {
    print "suritune: data/facts.tsv does not let " MAKER " make " table "." key ", which is a bug in suritune" > "/dev/stderr"
    exit 2
  }
  if (kind == "count" && value !~ /^-?[0-9]+$/ || kind == "flag" && value !~ /^(yes|no)$/) return
  gsub(/[\t\n]/, " ", key)
  gsub(/[\t\n]/, " ", value)
  gsub(/[\t\n ]/, "_", name)
  print table "\t" name "\t" key "\t" value
}

# A fact that reaches arithmetic is digits, or absent. Leading zeros would make it octal there.
function emit_number(table, name, key, value) {
  if (value !~ /^-?[0-9]+$/ || length(value) > 18) return
  while (value ~ /^0[0-9]/) value = substr(value, 2)
  emit(table, name, key, value)
}

function emit_machine(key, value) { emit("MACHINE", "-", key, value) }

# A computed number as digits: awk itself would print a large one with an exponent.
function whole(number) { return sprintf("%.0f", number) }

function trim(text) {
  sub(/^[ \t]+/, "", text)
  sub(/[ \t]+$/, "", text)
  return text
}

function squeeze(text) {
  gsub(/[ \t]+/, " ", text)
  return trim(text)
}

# gawk 5.2 can crash on an unset array element passed to a function, so callers add "" to one.
function joined(list, word) { return list == "" ? word : list " " word }
function has_word(word, list) { return index(" " list " ", " " word " ") }

# A line without the marks that editors on Windows add.
function clean(line) {
  if (substr(line, 1, 3) == "\357\273\277") line = substr(line, 4)
  while (substr(line, length(line)) == "\r") line = substr(line, 1, length(line) - 1)
  return line
}

# Reads the next line of a file of the snapshot into LINE; false at its end, or where it is absent.
function next_line(path) {
  if ((getline LINE < (SNAPSHOT "/" path)) > 0) {
    LINE = clean(LINE)
    return 1
  }
  close(SNAPSHOT "/" path)
  return 0
}

# Splits LINE at its first separator into LABEL and GIVEN.
function split_line(separator,    at) {
  at = index(LINE, separator)
  LABEL = trim(substr(LINE, 1, at - 1))
  GIVEN = trim(substr(LINE, at + 1))
  return at
}

# Reads the next row of data/TABLE.tsv into CELL, from 1; false at its end.
function next_row(table,    line) {
  table = ENVIRON["SCRIPTS"] "/data/" table ".tsv"
  while ((getline line < table) > 0)
    if (line !~ /^#/ && split(clean(line), CELL, "\t") > 1 && ROWS_READ[table]++) return 1
  return 0
}

# The value of a file of one line, as sysfs has them; "" where it is absent.
function first_line(path,    line) {
  line = next_line(path) ? trim(LINE) : ""
  close(SNAPSHOT "/" path)
  return line
}

function exists(path,    line, status) {
  status = (getline line < (SNAPSHOT "/" path))
  close(SNAPSHOT "/" path)
  return status >= 0
}

function from_hex(digits,    i, number) {
  digits = tolower(digits)
  sub(/^0x/, "", digits)
  for (i = 1; i <= length(digits); i++)
    number = number * 16 + index("0123456789abcdef", substr(digits, i, 1)) - 1
  return number + 0
}

function is_true(text) { return tolower(text) ~ /^(1|yes|true|on)$/ }
function is_cpu_list(text) { return text ~ /^[0-9]+(-[0-9]+)?(,[0-9]+(-[0-9]+)?)*$/ }
function is_pci(text) { return text ~ /^[0-9a-f]+:[0-9a-f][0-9a-f]:[0-9a-f][0-9a-f]\.[0-7]$/ }
function yes_no(truth) { return truth ? "yes" : "no" }

# core/port-names.sh gives the rule. Suricata also takes a name with a colon, such as an alias.
function is_port_name(name) { return length(name) <= ENVIRON["PORT_NAME_MOST"] + 0 && name ~ ENVIRON["PORT_NAME_PATTERN"] }
function is_interface(name) {
  gsub(/:/, "-", name)
  return is_port_name(name)
}
