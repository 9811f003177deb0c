# Sorts pasted/ethtool and pasted/ip-link by port and by group. Prints lines of FILE, a tab, and a line of that file.
# PORT stands for a port that the paste does not name. Of an output that is there twice, the later one counts.

BEGIN {
  MOST_FILES = 200
  split("Features offloads Offload offloads Ring ring Channel channels Pause pause Coalesce coalesce Settings link RX rss", WORD, " ")
  for (i = 1; i in WORD; i += 2) GROUP_OF[WORD[i]] = WORD[i + 1]
  while (next_line("pasted/ethtool")) ethtool_line()
  while (next_line("pasted/ip-link")) link_line()
  for (i = 1; i <= FILES && i <= MOST_FILES; i++) print_file(FILE_AT[i])
}

function begin_output(port, group) {
  if (port == "") port = "PORT"
  FILE = is_port_name(port) && port != "lo" ? port "/" group : ""
  if (FILE != "" && !(FILE in COUNT)) FILE_AT[++FILES] = FILE
  if (FILE != "") COUNT[FILE] = 0
}

function keep(line) { if (FILE != "") KEPT[FILE, ++COUNT[FILE]] = line }

# What was pasted without a name is of the only port that ethtool was asked about.
function print_file(file,    i, path) {
  path = file
  if (NAMED == 1 && sub(/^PORT\//, "", path)) path = (ONLY_NAMED "/" path) in COUNT ? file : ONLY_NAMED "/" path
  for (i = 1; i <= COUNT[file]; i++) print "commands/ports/" path "\t" KEPT[file, i]
}

function name_asked(port) {
  ASKED = is_port_name(port) && port !~ /^-/ ? port : ""
  if (ASKED != "" && !SEEN[ASKED]++) { NAMED++; ONLY_NAMED = ASKED }
}

function ethtool_line(    word, words, group) {
  if (LINE ~ /^[$] /) {
    sub(/ *[|>;].*/, "", LINE)
    words = split(LINE, word, " ")
    name_asked(LINE ~ /ethtool +[^ ]/ && LINE !~ /ethtool.*[.](txt|log|out)$/ ? word[words] : "")
    GROUP = FILE = ""
    return
  }
  if (LINE ~ /^[A-Z][A-Za-z ]* for [^ ]+(:| with)/ && split(LINE, word, " ") && word[1] in GROUP_OF) {
    group = GROUP_OF[word[1]]
    split(substr(LINE, index(LINE, " for ") + 5), word, /[ :]/)
    name_asked(word[1])
  } else if (LINE ~ /^NIC statistics/ || GROUP == "" && LINE ~ /: +[0-9]+ *$/) group = "totals"
  else if (LINE ~ /^driver: /) group = "driver"
  else if (GROUP != "offloads" && LINE ~ /(offload|checksumming|rx-gro-hw): (on|off)/) group = "offloads"
  else if (GROUP == "" && LINE ~ /^Pre-set/) GROUP = "unnamed"
  if (group != "") begin_output(ASKED, GROUP = group)
  keep(LINE)
}

# Keeps NAME VALUE, by the names of sysfs.
function link_line(    word, words, i, name) {
  if (LINE ~ /^[$] /) return begin_link("")
  if (LINE ~ /^[0-9]+: |: flags=|Link encap:/) {
    split(LINE, word, /[ :@]+/)
    begin_link(word[LINE ~ /^[0-9]+: / ? 2 : 1])
  }
  if (LINE ~ /PROMISC/) keep("promiscuous 1")
  if (match(LINE, /(mtu |MTU:)[0-9]+/)) keep("mtu " substr(LINE, RSTART + 4, RLENGTH - 4))
  gsub(/:/, " ", LINE)
  words = split(LINE, word, " ")
  if (word[1] == "RX" && LINE !~ /[0-9]/) HEADINGS = split(substr(LINE, index(LINE, word[2] == "errors" ? "errors" : "RX")), HEADING, " ")
  else if (word[1] == "RX") for (i = 2; i < words; i++) keep_count(word[i], word[i + 1])
  else if (word[1] ~ /^[0-9]/) for (i = 1; i <= words && HEADINGS; i++) keep_count(HEADING[i + 1], word[i])
  if (word[1] != "RX") HEADINGS = 0
}

function begin_link(port) { begin_output(port, "link-totals") }

function keep_count(name, value) {
  if (name !~ /^(packets|dropped|missed|overruns?|fifo|crc|frame)$/ || value !~ /^[0-9]+([.][0-9]*[kMGT]|[kMGT])?$/) return
  # `ip -h` rounds.
  if (value ~ /[kMGT]$/) value = whole(value * 1000 ^ index("kMGT", substr(value, length(value))))
  if (name ~ /^(overrun|fifo)/) name = "fifo"
  keep("rx_" name (name ~ /packets|dropped/ ? "" : "_errors") " " value)
}
