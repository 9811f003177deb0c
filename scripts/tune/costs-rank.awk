# Orders the rules for the search into ENVIRON["RANKED"], and prints how many there are, and how many are suspects.
# Suspects come first. Rules that share state come next, so that most groups need no rule from another.
# A line has the sid, the message, the hints, the state that the rule reads, the state that it writes, and the rule.
BEGIN {
  OFS = "\037"
  while ((getline line <ENVIRON["HINTS"]) > 0) {
    split(line, word, " ")
    suspect[word[1]] = word[2] + 0
    hints[word[1]] = substr(line, length(word[1]) + 4)
  }
}

# A semicolon inside a value has a backslash before it.
!/\037/ && match($0, /([^\\];|\()[ \t]*sid[ \t]*:[ \t]*[0-9]+/) {
  sid = substr($0, RSTART, RLENGTH)
  sub(/.*[^0-9]/, "", sid)
  read_state($0)
  class = suspect[sid] ? 1 : reads writes != "" ? 2 : 3
  ranked[class, ++count[class]] = sid OFS message($0) OFS hints[sid] OFS reads OFS writes OFS $0
}

END {
  printf "" >ENVIRON["RANKED"]
  for (class = 1; class <= 3; class++) for (i = 1; i <= count[class]; i++) print ranked[class, i] >ENVIRON["RANKED"]
  printf "%d %d\n", count[1] + count[2] + count[3], count[1]
}

function message(rule) {
  if (!match(rule, /[(;][ \t]*msg[ \t]*:[ \t]*"([^\\;]|\\.)*/)) return ""
  rule = substr(rule, RSTART, RLENGTH)
  sub(/^[^"]*"/, "", rule)
  sub(/"[ \t]*$/, "", rule)
  gsub(/\\;/, ";", rule)
  gsub(/\\"/, "\"", rule)
  return rule
}

# Sets `reads` and `writes` to names of flowbits, xbits, hostbits, flowints and datasets.
function read_state(rest,    keyword, part, names) {
  reads = writes = ""
  if (!index(rest, "bits") && !index(rest, "flowint") && !index(rest, "dataset")) return
  while (match(rest, /[(;][ \t]*((flow|x|host)bits|flowint|dataset)[ \t]*:[^;]*/)) {
    keyword = substr(rest, RSTART + 1, RLENGTH - 1)
    rest = substr(rest, RSTART + RLENGTH)
    gsub(/[ \t]/, "", keyword)
    sub(/:/, ",", keyword)
    split(keyword, part, ",")
    names = part[1] == "flowint" ? part[2] : part[3]
    gsub(/\|/, " ", names)
    if (names == "") continue
    if (part[1] == "flowint" ? part[3] ~ /^[=+-]$/ : part[2] !~ /^is/) writes = writes " " names
    else reads = reads " " names
  }
}
