# Finds, adds and removes what includes the file ENVIRON["NAME"] in a YAML text, however that is laid out.
# The input has one line end more than the text; all else is copied byte for byte. ENVIRON["ACTION"] is
#   find      succeeds if the text includes the file
#   remove    prints the text without that; a comment other than ENVIRON["MARK"] stays
#   add       prints it with a marked line at the end of each af-packet entry for ENVIRON["PORT_NAME"], or fails

BEGIN {
  name = ENVIRON["NAME"]
  gsub(/\./, "[.]", name)
  FILE = "[\"']?([^][{}, \t\"']*/)?" name "[\"']?"
  KEY = "[\"']?include[\"']?[ \t]*:[ \t]*"
}

{
  LINE[NR] = CODE[NR] = $0
  if (match($0, /(^|[ \t]+)#|[ \t]*\r?$/)) CODE[NR] = substr($0, 1, RSTART - 1)
}

# Cuts the pattern and its comma out of line `at`, where it stands as a whole.
function cut(at, pattern,    code, rest) {
  code = " " CODE[at] " "
  if (!match(code, "[[{, \t]" pattern "[]}, \t]")) return 0
  rest = substr(code, RSTART + RLENGTH - 1)
  sub(/^[ \t]*,?[ \t]*/, "", rest)
  code = substr(code, 2, RSTART - 1) rest
  sub(/[ \t]+$/, "", code)
  rewrite(at, code)
  return ++found
}

function rewrite(at, code,    comment, mark) {
  comment = substr(LINE[at], length(CODE[at]) + 1)
  if ((mark = index(comment, ENVIRON["MARK"]))) comment = substr(comment, 1, mark - 1) (comment ~ /\r$/ ? "\r" : "")
  CODE[at] = code
  LINE[at] = code comment
  if (LINE[at] !~ /[^ \t\r]/) GONE[at] = 1
}

# The value of the `include` on line `at` is a list, or stands on the next line. An empty one would not load.
function cut_from_list(at,    item, before, left) {
  before = found
  if (CODE[at] ~ /\[/) {
    for (item = at; item <= NR; item++) {
      cut(item, FILE)
      if (CODE[item] ~ /\]/) break
    }
    if (found > before) cut(at, KEY "\\[[ \t]*\\]")
    return
  }
  for (item = at + 1; item <= NR; item++) {
    if (CODE[item] == "") continue
    if (CODE[item] ~ /:([ \t]|$)|^(---|\.\.\.)/) break
    if (CODE[item] ~ "^[ \t]*(-[ \t]+)?" FILE "$") { rewrite(item, ""); found++ }
    else { cut(item, FILE); left++ }
  }
  if (found > before && !left) cut(at, "[\"']?include[\"']?[ \t]*:")
}

function remove(    at) {
  for (at = 1; at <= NR; at++) {
    if (!index(CODE[at], "include")) continue
    while (cut(at, KEY FILE)) continue
    if (CODE[at] ~ "(^|[{, \t])" KEY "(\\[|$)") cut_from_list(at)
  }
}

function end_entry() {
  if (is_port && has_include) exit 1
  if (is_port) {
    ADDED[last] = sprintf("%" depth "s", "") "include: " ENVIRON["NAME"] ENVIRON["MARK"] (LINE[last] ~ /\r$/ ? "\r" : "")
    found++
  }
  is_port = has_include = 0
}

function add(    at, code, inside, dash) {
  for (at = 1; at <= NR; at++) {
    if ((code = CODE[at]) == "") continue
    if (code !~ /^( |- |-$)/) {
      end_entry()
      inside = code ~ /^["']?af-packet["']?:$/
      dash = 0
    } else if (inside) {
      if (match(code, /^ *-( +|$)/) && (!dash || index(code, "-") == dash)) {
        end_entry()
        dash = index(code, "-")
        depth = RLENGTH < length(code) ? RLENGTH : 0
      } else if (!depth) depth = match(code, /[^ ]/) - 1
      code = substr(code, depth + 1)
      gsub(/["']/, "", code)
      if (code ~ /^include *:/) has_include = 1
      if (sub(/^interface *: +/, "", code) && code == ENVIRON["PORT_NAME"]) is_port = 1
      last = at
    }
  }
  end_entry()
}

END {
  if (ENVIRON["ACTION"] == "add") add(); else remove()
  if (ENVIRON["ACTION"] == "find" || ENVIRON["ACTION"] == "add" && !found) exit !found
  for (at = 1; at <= NR; at++) {
    if (!(at in GONE)) printf "%s%s", printed++ ? "\n" : "", LINE[at]
    if (at in ADDED) printf "\n%s", ADDED[at]
  }
}
