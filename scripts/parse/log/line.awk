# Takes one line of Suricata's log or console, the journal, `systemctl status`, dmesg or a shell apart.

BEGIN {
  split("E error W warning i notice", LEVEL_NAMES, " ")
  for (i = 1; i < 6; i += 2) SHORT_LEVEL[LEVEL_NAMES[i]] = LEVEL_NAMES[i + 1]
  LEVELS = "(Emergency|Alert|Critical|Error|Warning|Notice|Info|Perf|Config|Debug)"
  CLOCK = "[0-9][0-9]:[0-9][0-9]:[0-9][0-9]"
  MONTHS = "Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec"
  YEAR_SECONDS = 12 * 31 * 86400
  # Words that people write before or after an error, and that Suricata does not.
  PROSE_BEFORE = "i|i'm|i've|my|we|our|you|your|they|he|she|if|whether|unless|that|which|about|like|such|or|as|says?|said|sees?|saw|" \
    "seen|gets?|got|reads?|wrote|shows?|mentions?|quotes?|search|never|once|sometimes|message|messages|errors|example|there"
  PROSE_AFTER = "i|i'm|i've|my|me|we|our|they|means?|meant|happens?|happened|occurs?|usually|often|sometimes|anyone|someone|caused|" \
    "comes from|points to|tells|indicates|is (what|common|logged|printed|shown)|(was|is now) (fixed|solved|gone)|(appears|shows up) (when|if|in)"
  # With these words alone before it, the writer reports an error of their own Suricata.
  FIRST_HAND = "^((hi|hello)[,!.]? )?((and|but|now|then) )*((it|suricata|the log|suricata[.]log) (just |only |always )?(says|prints|shows|logs|reports|" \
    "(fails|exits|stops|dies) with)|(i|we)('m| am| are)? (just |only |always |keep )?(get|getting|see|seeing))( th(is|e)( following)?)?( error| message)?[:,]? [\"'`]?"
}

# Sets ORIGIN (suricata, systemd, kernel, shell or build; "" for any other line), LEVEL, TEXT and STAMP.
function split_message(line,    lower) {
  if (index(line, "\033") || index(line, "[0m")) gsub(/(\033|#033|\^\[)?\[[0-9;]*m/, "", line)
  sub(/^[> \t`]+/, "", line)
  sub(/[ \t\r`]+$/, "", line)
  LEVEL = STAMP = ""
  TEXT = line
  lower = tolower(line)
  if (line ~ /"event_type": ?"engine"/) ORIGIN = split_json(line)
  else if (line ~ /^\{/) ORIGIN = ""
  else if (split_level(line)) ORIGIN = "suricata"
  else if (line ~ /^(This is Suricata version [^ ]+ (RELEASE|\(.*\))|SIMD support:.*|Hyperscan support: .*)$/) ORIGIN = "build"
  else if (match(line, /systemd(-coredump)?\[[0-9]+\]: /)) ORIGIN = after_match(line, lower ~ /suricata/ ? "systemd" : "")
  else if (line ~ /^(Active: [a-z]+ \(|(Process|Main PID): [0-9]+ .*code=|Job for suricata|suricata[^ ]*\.service: )/) ORIGIN = "systemd"
  else if (match(line, /kernel: (\[ *[0-9.]+\] )?|^\[ *[0-9]+\.[0-9]+\] |^\[[A-Z][a-z][a-z] [^]]* 20[0-9][0-9]\] /)) ORIGIN = after_match(line, "kernel")
  else if (line ~ /[Oo]ut of memory: Kill|^pid [0-9]+ \(suricata\)|netmap_transmit |^nm_os_[a-z_]+: /) ORIGIN = "kernel"
  else if (match(line, /suricata\[[0-9]+\]:? /)) ORIGIN = after_match(line, "suricata")
  else ORIGIN = line ~ /^([^ ]+: line [0-9]+: +[0-9]+ |\[[0-9]+\][-+ ]+([0-9]+ )?)?(Illegal instruction|Segmentation fault|Bus error|Aborted|Killed)( +\(core dumped\))?( +[^ ]*suricata.*)?$|suricata: error while loading shared|suricata: [^ ]+:[0-9]+: .*Assertion/ ? "shell" : ""
  if (ORIGIN != "" && line !~ /^\{/ && starts_as_prose(lower)) {
    ORIGIN = LEVEL = ""
    TEXT = line
  }
  if (ORIGIN != "") STAMP = stamp_of(line)
  return ORIGIN != ""
}

function has_any_word(text, words) { return (" " text " ") ~ ("[ (](" words ")[,.:]? ") }

# Whether a sentence leads up to the log's own prefix. A host's name comes after the time, and so is not looked at.
function starts_as_prose(lower) {
  if (lower !~ /^[a-z][a-z',]* /) return 0
  sub(FIRST_HAND, "", lower)
  sub(/([0-9]+[-:\/][0-9]|[[<|]|[^ ]+: [^ ]+: |out of memory: |kernel: |suricata[^ ]*: |active: |process: |job for ).*/, "", lower)
  return lower ~ /[a-z] +["'`]$/ || lower ~ / [^ ]/ && has_any_word(lower, PROSE_BEFORE)
}

# The first line of `systemctl status`, with its mark.
function is_unit_heading(line) { return line ~ /^([^A-Za-z]*|x )[A-Za-z][^ ]*\.service( - |$)/ }

function after_match(line, origin) {
  TEXT = substr(line, RSTART + RLENGTH)
  return origin
}

function split_json(line) {
  LEVEL = tolower(json_text(line, "log_level"))
  TEXT = json_text(line, "message")
  return "suricata"
}

function json_text(line, key) {
  if (!match(line, "\"" key "\": ?\"([^\"\\\\]|\\\\.)*")) return ""
  line = substr(line, RSTART + length(key) + 3, RLENGTH - length(key) - 3)
  sub(/^ ?"/, "", line)
  gsub(/\\"/, "\"", line)
  gsub(/\\\//, "/", line)
  sub(/\\n.*/, "", line)
  return line
}

# Versions 5 and 6, pfSense and OPNsense write <Error>. Later ones write the level, or its letter, and the module.
function split_level(line,    word) {
  if (match(line, "<" LEVELS ">")) {
    LEVEL = tolower(substr(line, RSTART + 1, RLENGTH - 2))
    after_match(line)
    sub(/^ *(\([A-Za-z0-9_]+\) )?-* */, "", TEXT)
  } else if (match(line, "(^|[]0-9:|Z] +|\t)(" LEVELS "|[EWi]): [a-z][a-z0-9_:-]*: ")) {
    after_match(line)
    word = substr(line, RSTART, RLENGTH)
    match(word, /[A-Za-z]+/)
    word = substr(word, RSTART, RLENGTH)
    LEVEL = word in SHORT_LEVEL ? SHORT_LEVEL[word] : tolower(word)
    sub(/ \[[A-Za-z0-9_]+:[a-z0-9-]+\.(c|rs):[0-9]+\]$/, "", TEXT)
  } else if (match(line, /\[ERRCODE: SC_/)) {
    LEVEL = line ~ /SC_WARN|Warning/ ? "warning" : "error"
    TEXT = substr(line, RSTART)
  } else return 0
  sub(/^\[ERRCODE: [^]]*\] *-? */, "", TEXT)
  if (LEVEL ~ /^(emergency|alert|critical)$/) LEVEL = "error"
  return 1
}

# The line's first time, as seconds that only serve to put lines in order. Without a year it is below YEAR_SECONDS.
function stamp_of(line,    date, part, year, month, day) {
  if (!match(line, CLOCK)) return ""
  date = substr(line, 1, RSTART - 1)
  split(substr(line, RSTART, 8), part, ":")
  line = substr(line, RSTART + 8, 6)
  if (match(date, /[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9][T ]$/)) {
    year = substr(date, RSTART, 4); month = substr(date, RSTART + 5, 2); day = substr(date, RSTART + 8, 2)
  } else if (match(date, /[0-9]+\/[0-9]+\/[0-9]+ -- $/)) {
    split(substr(date, RSTART), DATE_PART, /[\/ ]/)
    year = DATE_PART[3]; month = DATE_PART[2]; day = DATE_PART[1]
  } else if (match(date, "(" MONTHS ") +[0-9]+ $")) {
    month = (index(MONTHS, substr(date, RSTART, 3)) + 3) / 4; day = substr(date, RSTART + 3)
    year = line ~ /^ 20[0-9][0-9]\]/ ? substr(line, 2, 4) : 0
  } else return ""
  return year * YEAR_SECONDS + ((month - 1) * 31 + day - 1) * 86400 + part[1] * 3600 + part[2] * 60 + part[3]
}

function read_message_table() {
  while (next_row("log-messages")) {
    MESSAGE_KIND[++MESSAGE_ROWS] = CELL[1]
    MESSAGE_ORIGINS[MESSAGE_ROWS] = CELL[3]
    MESSAGE_PATTERN[MESSAGE_ROWS] = CELL[4]
    ROLE[CELL[1]] = CELL[2]
  }
  ROLE["error"] = "unknown"
  ROLE["warning"] = "figure"
}

# The kind of TEXT in data/log-messages.tsv; else `error` or `warning`, by its level.
function message_kind(    lower, row) {
  if (!MESSAGE_ROWS) read_message_table()
  lower = tolower(TEXT)
  # A rule that is quoted may hold any words.
  sub(/\( *msg *:.*/, "", lower)
  for (row = 1; row <= MESSAGE_ROWS; row++)
    if (index(MESSAGE_ORIGINS[row], ORIGIN) && match(lower, MESSAGE_PATTERN[row])) return MESSAGE_KIND[row]
  return LEVEL ~ /^(error|warning)$/ ? LEVEL : ""
}

# People paste an error without its prefix. It takes a long match, in a line that is not a sentence about that error.
function quoted_kind(    kind) {
  if (TEXT ~ /^[{#]/ || length(TEXT) < 24) return ""
  ORIGIN = "suricata"
  if (match(tolower(TEXT), FIRST_HAND)) TEXT = substr(TEXT, RLENGTH + 1)
  kind = message_kind()
  if (kind == "" || ROLE[kind] !~ /^(start|config|fatal)$/ || RLENGTH < 24) return ORIGIN = ""
  return is_talked_about(tolower(substr(TEXT, 1, RSTART - 1)), tolower(substr(TEXT, RSTART + RLENGTH))) ? ORIGIN = "" : kind
}

# Takes the text on each side of an error. Suricata puts names in quotes, and never its message.
function is_talked_about(before, after,    bare) {
  bare = before
  gsub(/"[^"]*"|(^| )'[^']*'/, " ", bare)
  if (bare ~ /["`]|(^| )'/ && (bare ~ /^[^"'`]*[a-z]/ || after ~ /["'`][,.]? +[a-z]+ [a-z][^"'`]*$/)) return 1
  if (after ~ /`|^["']? is (an?|the|one) |[a-z] [a-z]+ [a-z]+\?$/ || has_any_word(after, PROSE_AFTER)) return 1
  return has_any_word(bare, PROSE_BEFORE)
}

# A terminal breaks a long line anywhere, and a mail at a space. The kind that only both halves together have.
function wrapped_kind(first, second,    kind) {
  if (length(first) < 60 || !split_message(first) || message_kind() !~ /^(error|warning)?$/) return ""
  if (split_message(first " " trim(second)) && (kind = message_kind()) !~ /^(error|warning)?$/) return kind
  return split_message(first second) && (kind = message_kind()) !~ /^(error|warning)?$/ ? kind : ""
}
