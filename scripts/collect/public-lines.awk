# Rewrites the files that hold names, or another program's words. Its arguments are those files.

# The line's first fields are numbers and our own words; a name follows them.
function name_after(fields, line,    at) {
  for (at = 0; fields-- && match(substr(line, at + 1), /^[^ ]+ /); at += RLENGTH) continue
  return fields < 0 ? substr(line, 1, at) public_name(substr(line, at + 1)) : line
}

function boot_line(line,    options, count, i, name, parts, j, kept) {
  count = split(line, options, " ")
  for (i = 1; i <= count; i++) {
    name = options[i]
    sub(/=.*/, "", name)
    for (j = split(tolower(substr(options[i], length(name) + 2)), parts, ","); j; j--)
      if (!(("boot", parts[j]) in LISTED) && parts[j] !~ /^(([0-9]+|n|all)(-([0-9]+|n))?(:[0-9]+(\/[0-9]+)?)?[kmgt]?b?)?$/)
        options[i] = name "=hidden"
    kept = kept (i > 1 ? " " : "") options[i]
  }
  return kept
}

# Here an entry of af-packet goes by its port's name.
function public_key(key,    port) {
  if (match(key, /^af-packet\.[^.]+/) && is_public_port(port = substr(key, 11, RLENGTH - 10)))
    key = "af-packet.0" substr(key, RLENGTH + 1)
  else port = ""
  if (!is_listed(key)) key = LISTED_PART (LISTED_PART == "" ? "" : ".") "unlisted"
  return port == "" ? key : "af-packet." port substr(key, 12)
}

# A line of KEY=VALUE. Gives nothing for one that is left out.
function setting_line(line,    key, text) {
  key = substr(line, 1, index(line, "="))
  text = substr(line, length(key) + 1)
  if (key == "override=") return is_listed(text) ? line : ""
  if (key == "hidden_edit=") return key public_key(text)
  if (key == "runmode=") return is_word(text) ? line : key "hidden"
  if (key == "problem=") return line
  if (key == "interface=") return is_public_port(text) ? line : ""
  if (key ~ /^(IRQBALANCE_|--banirq)/) return text ~ /^(0x)?[0-9a-fA-F,-]*$/ ? line : key "hidden"
  return key (key ~ /^(source|--banmod)=$/ ? public_name(text) : public_path(text))
}

# A thread's stat file shows where its code and stack lie in memory.
function thread_line(line) {
  if (line ~ /\/stat:/) gsub(/ [0-9][0-9][0-9][0-9][0-9][0-9][0-9][0-9][0-9][0-9][0-9][0-9]+/, " 0", line)
  return line
}

function drift_line(line,    field) {
  return split(line, field, "\t") < 3 ? line : field[1] "\t" public_path(field[2]) "\t" without_addresses(field[3])
}

function public_line(file, line) {
  if (file ~ /\/drift$/) return drift_line(line)
  if (file ~ /\/cmdline$/) return boot_line(line)
  if (file ~ /\/counters\/tasks$/) return name_after(4, line)
  if (file ~ /\/tasks$/) return name_after(5, line)
  if (file ~ /\/(owners|persistence)$/ || line ~ /^name /) return name_after(2, line)
  if (file ~ /\/threads$/) return thread_line(line)
  if (file ~ /\.(logs|error)$|\/namespace$/) return without_addresses(line)
  return setting_line(line)
}

BEGIN {
  for (argument = 1; argument < ARGC; argument++) {
    file = ARGV[argument]
    for (content = lines = ""; (getline line < file) > 0; lines++)
      if ((kept = public_line(file, line)) != "" || line == "") content = content kept "\n"
    close(file)
    if (lines) printf "%s", content > file
    close(file)
  }
  exit
}
