# Reads `suricata --dump-config`, and compares its address groups with the records of eve.json in the file $EVENTS.
# It prints no address, only KEY=VALUE:
#   external_empty   yes where EXTERNAL_NET is the opposite of a HOME_NET of `any`
#   unquoted_group   the name of a group with no value, as a list without quotes has
#   records          those with two unicast addresses
#   at_home          of them, those with an address in HOME_NET; absent where HOME_NET cannot be read

function binary(number, width,    text) {
  for (; width; width--) {
    text = number % 2 text
    number = int(number / 2)
  }
  return text
}

# An address as its family and its bits, which compare as text; "" for anything else.
function bits(address,    part, count, i, text, digit, at) {
  if (address ~ /^[0-9]+\.[0-9]+\.[0-9]+\.[0-9]+$/) {
    split(address, part, ".")
    return "a" binary(part[1], 8) binary(part[2], 8) binary(part[3], 8) binary(part[4], 8)
  }
  if (address !~ /^[0-9a-fA-F]*:[0-9a-fA-F:]+$/ || (count = split(tolower(address), part, ":")) > 8) return ""
  for (i = 1; i <= count; i++) {
    if (part[i] == "" && i > 1 && !at++) text = text binary(0, 16 * (8 - count))
    for (digit = length(part[i]) - 3; digit <= length(part[i]); digit++)
      text = text binary(digit < 1 ? 0 : index("123456789abcdef", substr(part[i], digit, 1)), 4)
  }
  return length(text) == 128 ? "b" text : ""
}

# Adds a network, a range or an address to LOW, HIGH and NEGATED.
function add_range(word, negated,    part, width) {
  NEGATED[++RANGES] = negated
  INCLUDES += !negated
  if (tolower(word) == "any") return HIGH[RANGES] = "c"
  if (split(word, part, "-") == 2) {
    LOW[RANGES] = bits(part[1])
    HIGH[RANGES] = bits(part[2])
  } else {
    width = split(word, part, "/") == 1 ? 128 : part[2] ~ /\./ ? index(bits(part[2]) "0", "0") - 2 : part[2] + 0
    LOW[RANGES] = substr(bits(part[1]), 1, width + 1)
    HIGH[RANGES] = LOW[RANGES] "2"
  }
  if (LOW[RANGES] == "" || HIGH[RANGES] == "") UNREADABLE = 1
}

function add_group(name, negated, depth,    text, word, count, i, level, outer, flip) {
  if (!(name in GROUP) || depth > 8 || ++GROUPS_READ > 100) return UNREADABLE = 1
  text = GROUP[name]
  gsub(/[][!]/, " & ", text)
  count = split(text, word, /[ ,]+/)
  for (i = 1; i <= count; i++) {
    if (word[i] == "") continue
    if (word[i] == "!") { flip = !flip; continue }
    if (word[i] == "[") { outer[++level] = negated; negated = (negated + flip) % 2 }
    else if (word[i] == "]") negated = outer[level--]
    else if (word[i] ~ /^\$/) add_group(substr(word[i], 2), (negated + flip) % 2, depth + 1)
    else add_range(word[i], (negated + flip) % 2)
    flip = 0
  }
}

function is_home(address,    i, found) {
  for (i = 1; i <= RANGES; i++) {
    if (address < LOW[i] "" || address > HIGH[i]) continue
    if (NEGATED[i]) return 0
    found = 1
  }
  return found || !INCLUDES
}

# Multicast, broadcast and link-local chatter belongs to no site.
function unicast(line, key,    address) {
  if (!match(line, "\"" key "\": ?\"[0-9a-fA-F.:]+")) return ""
  address = substr(line, RSTART, RLENGTH)
  sub(/.*"/, "", address)
  address = bits(address)
  return address ~ /^(a111|a00000000|a1010100111111110|b1111111|b0000000000000000)/ ? "" : address
}

$1 ~ /^vars\.address-groups\.[A-Za-z0-9_]+$/ {
  if ($3 != "(null)") GROUP[substr($1, 21)] = substr($0, length($1) + 4)
  else if (!unquoted++) print "unquoted_group=" substr($1, 21)
}

END {
  if (!("HOME_NET" in GROUP)) exit
  if (tolower(GROUP["HOME_NET"]) ~ /^[[ ]*any[] ]*$/ && GROUP["EXTERNAL_NET"] ~ /^[[ ]*![[ ]*\$HOME_NET[] ]*$/) print "external_empty=yes"
  add_group("HOME_NET", 0, 0)
  while (ENVIRON["EVENTS"] != "" && (getline line < ENVIRON["EVENTS"]) > 0) {
    if ((source = unicast(line, "src_ip")) == "" || (target = unicast(line, "dest_ip")) == "") continue
    records++
    at_home += is_home(source) || is_home(target)
  }
  print "records=" records + 0
  if (!UNREADABLE) print "at_home=" at_home + 0
}
