# Splits a paste into its parts. This file cleans each line and follows the prompts. The rules in parse/pasted/ then
# see the line, and one may `claim` it. A line that none claims is prose. They may read:
#   COMMAND   the last prompt's command, or at first the file's name
#   KIND      the kind of the part that is open; a prompt, a fence or prose closes it
# The parts of a kind go to one file in the folder PASTED. Prints each kind, and how many lines it has.

BEGIN {
  PASTED = ENVIRON["PASTED"]
  COMMAND = ENVIRON["FILE_COMMAND"]
  # Other programs read these, so no line `$ COMMAND` starts their parts.
  BARE["statistics"]; BARE["events"]; BARE["yaml"]; BARE["dump-config"]
  PROGRAMS = "(sudo|suricata|suricatasc|suricata-update|ethtool|ip|top|htop|cat|tail|head|grep|less|journalctl|systemctl|" \
    "service|dmesg|df|free|docker|ifconfig|lscpu|uname)"
}

function claim(kind) {
  if (kind != KIND && !(kind in BARE)) print "$ " COMMAND > (PASTED "/" kind)
  if (!LINES[kind]++) KINDS[++KIND_COUNT] = kind
  print > (PASTED "/" (KIND = kind))
  UNCLAIMED = 0
}

function name_port(port) { if (!NAMED_PORTS[port]++) print port > (PASTED "/ports") }

function clean_line() {
  # An event as Suricata wrote it is clean, and its strings must stay as they are.
  if (index($0, "{\"timestamp\"") == 1 && substr($0, length($0)) == "}") return 1
  if (index($0, "\033")) gsub(/\033(\[[0-9;?]*[A-Za-z]|\([A-Z]|\][^\007]*\007)/, "")
  # A colour code that lost its escape, or shows it as syslog or `less` does.
  if (index($0, "[0m") || $0 ~ /\[[01];3[0-9]m|\[3[0-9]m/) gsub(/(#033|\^\[|ESC|\\033|\\x1[bB]|\\u001[bB]|\357\277\275)?\[[0-9;]+m/, "")
  if ($0 ~ /[\302\342]/) {
    gsub(/\302\240/, " ")
    gsub(/\342\200[\234\235]/, "\"")
    gsub(/\342\200[\230\231]/, "'")
    # Forums make dashes of Suricata's hyphens.
    gsub(/\342\200\223/, "--")
    gsub(/\342\200\224/, "---")
  }
  if (index($0, "&")) { gsub(/&lt;/, "<"); gsub(/&gt;/, ">"); gsub(/&quot;/, "\"") }
  while ($0 ~ /^ ? ?>/) sub(/^ *> ?/, "")
  if (index($0, "`") || index($0, "code")) {
    if ($0 ~ /^[ \t]*(```+[A-Za-z]*|\[\/?code\]|<\/?code>)[ \t]*$/) return 0
    sub(/^(`+|\[code\]|<code>)/, "")
    sub(/(`+|\[\/code\]|<\/code>)[ \t]*$/, "")
  }
  return $0 !~ /^(~~~+[a-z]*|<\/?pre>)[ \t]*$/
}

# A lone # also starts a comment, so there it takes a program's name.
function is_prompt() {
  if (!match($0, /^ *(\[?[A-Za-z0-9_.-]+@[A-Za-z0-9_.-]+[: ][^#$%]*[#$%]|\[[^]]*\]\[[^]]*@[^]]*\][^:]*:|(ba)?sh-[0-9.]+[#$]|[~\/][^ ]* ?[#$]|\$)( |$)/) &&
    !($0 ~ "^ *# ?" PROGRAMS "( |$)" && match($0, /# ?/))) return 0
  COMMAND = substr($0, RSTART + RLENGTH)
  sub(/^ *(sudo +)?/, "", COMMAND)
  return 1
}

{
  if (UNCLAIMED) KIND = ""
  UNCLAIMED = 1
  if (!clean_line()) next
  if ($0 ~ /^[ \t]*$/) {
    if (KIND != "") print "" > (PASTED "/" KIND)
    UNCLAIMED = 0
    next
  }
  TEXT_LINES++
  if ($0 ~ /[#$%@]/ && is_prompt() && !(KIND == "yaml" && $0 ~ /^ *#/)) next
}

END {
  for (SPLIT_AT = 1; SPLIT_AT <= KIND_COUNT; SPLIT_AT++) print KINDS[SPLIT_AT], LINES[KINDS[SPLIT_AT]], TEXT_LINES
}
