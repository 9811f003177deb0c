# Finds statistics in JSON, a line at a time: eve's stats events and the answer to dump-counters, compact or
# pretty-printed, with other events and other text around them. A part of read.awk.
#
# A record is an object that stands alone or in an array. Its counters are in its BODY, an object named stats or
# message at any depth, or else in the record itself. For each open object, PREFIX is the start of its counters'
# names and OWNER their thread. Where OWNER is "", nothing is stored.

function json_line(line,    piece, pieces, i) {
  if (index(line, "\\\"") && is_quoted_event(line)) return read_quoted_events(line)
  # A cell of a CSV file has its quotes doubled.
  if (!DEPTH && line ~ /^[^{]*\{ ?""[@a-z]/) gsub(/""/, "\"", line)
  # Events share a line in an array, and after a crash, which leaves half of a line.
  if (!index(substr(line, 2), "{\"timestamp\"")) return json_piece(line)
  pieces = split(line, piece, /\{"timestamp"/)
  for (i = 1; i <= pieces; i++) json_piece((i > 1 ? "{\"timestamp\"" : "") piece[i])
}

# A log shipper puts an event in a string. An alert's payload can hold one too, and that is only traffic.
function is_quoted_event(line) {
  if (FOREIGN || line !~ /[^\\]\\"event_type\\": ?\\"stats\\"/ || line ~ /"stats": ?\{/) return 0
  return line !~ /"event_type": ?"/ || line ~ /"event_type": ?"stats"/ && index(line, "\"_raw\"")
}

function read_quoted_events(line,    part, parts, i) {
  gsub(/\\\\/, "", line)
  gsub(/\\"/, "\001", line)
  parts = split(line, part, "\"")
  for (i = 1; i <= parts; i++) {
    if (!index(part[i], "\001event_type\001")) continue
    gsub(/\\[nr]/, "", part[i])
    gsub(/\001/, "\"", part[i])
    end_json()
    json_line(part[i])
  }
}

function json_piece(line,    unskimmed) {
  SKIPPED = ""
  # A record that starts inside another shows that the other was cut off.
  if (DEPTH && (line ~ /^\{ ?"timestamp"/ || !ARRAYS && line ~ /^\{/)) end_json()
  if (!DEPTH) {
    if (!index(line, "{")) return
    line = substr(line, index(line, "{"))
    if (line ~ /"event_type": ?"/ && line !~ /"event_type": ?"stats"/ && line ~ /\}[^{]*$/) return SKIPPED = line
    if (HEADINGS_ONLY && (line = capture_section(unskimmed = line)) != unskimmed) SKIMMED = unskimmed
  }
  json_tokens(line)
}

function json_tokens(line,    part, parts, i) {
  if (index(line, "\\")) gsub(/\\./, "", line)
  parts = split(line, part, "\"")
  # Odd parts are outside quotes. Most are a key's number and a comma.
  for (i = 1; i <= parts; i += 2) {
    if (i > 1) KEY = part[i - 1]
    if (part[i] ~ /^: ?[0-9]+, *$/) {
      if (OWNER[DEPTH] == "Total" || part[i] !~ /^: ?0,/) json_number(part[i])
    } else if (part[i] !~ /^[ \t]*:[ \t]*$/) json_marks(part[i])
    else if (DEPTH && i + 1 < parts) json_string(part[i + 1])
  }
}

function json_string(text) {
  if (KEY == "timestamp" || KEY == "@timestamp" && !OWN_TIME) {
    sub(/ /, "T", text)
    if (text !~ /^[0-9][0-9T:.+Z-]+$/) return
    TIME = text
    OWN_TIME = KEY == "timestamp"
  } else if (KEY == "event_type" && text != "stats") {
    OWNER[DEPTH] = ""
    if (!FOREIGN) FOREIGN = DEPTH
  } else if (text ~ /^[0-9][0-9,]*$/) {
    gsub(/,/, "", text)
    json_number(text)
  }
}

# Where only packets and drops are wanted, the rest of a whole event need not be parsed.
function capture_section(line) {
  if (line !~ /^\{ ?"timestamp"/ || substr(line, length(line) - 6) !~ /\} ?\}[], ]*$/) return line
  if (!match(line, /"stats": ?\{ ?"uptime": ?[0-9]+, ?"capture": ?\{ ?"(kernel_|afxdp_)?packets": ?[0-9]+,[^{}]*"(kernel_drops|rx_errors)": ?[0-9]+[,}]/))
    return line
  return substr(line, 1, RSTART + RLENGTH - 2) "}}}"
}

function json_number(text,    name) {
  if (!DEPTH || OWNER[DEPTH] == "" || BODY < 0) return
  match(text, /[0-9]+/)
  text = substr(text, RSTART, RLENGTH)
  # A search engine flattens the names: stats.capture.kernel_drops.
  name = index(KEY, "stats.") && match(KEY, /(^|[.])stats[.]/) ? substr(KEY, RSTART + RLENGTH) : PREFIX[DEPTH] KEY
  if (name == "uptime") UPTIME = is_count(text) ? text : "-"
  else if (OWNER[DEPTH] != "threads" && KEY ~ /^[A-Za-z0-9_.-]+$/) store(OWNER[DEPTH], name, text)
}

function json_marks(text,    mark) {
  if (match(text, /^[ \t]*:[ \t]*[0-9]+(\.[0-9]+)?[eE][+]?[0-9]+/)) json_number(sprintf("%.0f", substr(text, index(text, ":") + 1) + 0))
  else if (text ~ /^[ \t]*:[ \t]*[0-9]+(\.0+)?([]}, \t\r]|$)/) json_number(text)
  gsub(/[^][{}]+/, "", text)
  for (; text != ""; text = substr(text, 2)) {
    mark = substr(text, 1, 1)
    if (mark == "{") open_object()
    else if (!DEPTH) continue
    else if (mark == "}") close_object()
    else if (mark == "[") { ARRAYS++; ARRAY[DEPTH]++ }
    else if (ARRAY[DEPTH]) { ARRAYS--; ARRAY[DEPTH]-- }
  }
}

function open_object(    owner, prefix, is_record) {
  if (!DEPTH) {
    end_table()
    begin_record()
    UNPARSED = SKIMMED
    SKIMMED = ""
    ARRAYS = FOREIGN = 0
  }
  if ((is_record = !DEPTH || ARRAY[DEPTH] && !FOREIGN && !is_statistics())) {
    forget_counts()
    BODY = OWN_TIME = 0
    owner = "Total"
  } else if (KEY ~ /^(stats|message)$/ && !FOREIGN && !is_statistics()) {
    forget_counts()
    BODY = DEPTH + 1
    owner = "Total"
  } else if (!ARRAY[DEPTH] && (owner = OWNER[DEPTH]) != "") {
    prefix = PREFIX[DEPTH]
    if (owner == "threads") owner = KEY ~ /^[!-z]+$/ ? KEY : ""
    else if (prefix == "" && owner == "Total" && KEY == "threads") owner = "threads"
    # A dot in a port's name (eth1.100) splits its thread's name as it splits a counter's.
    else if (prefix == "" && owner != "Total" && KEY ~ /^[0-9]+$/) owner = owner "." KEY
    else if (KEY !~ /^[A-Za-z0-9_.-]+$/) owner = ""
    else prefix = prefix KEY "."
  }
  OWNER[++DEPTH] = owner
  PREFIX[DEPTH] = prefix
  IS_RECORD[DEPTH] = is_record
  ARRAY[DEPTH] = 0
}

# After the body of statistics, BODY is below zero: the numbers that follow are the shipper's.
function close_object() {
  if (DEPTH == FOREIGN) FOREIGN = 0
  if (DEPTH == BODY) BODY = -is_statistics()
  if (!IS_RECORD[DEPTH--] || !is_statistics()) return
  end_record(1)
  begin_record()
}

function is_statistics() { return UPTIME != "-" || ("Total", PACKETS) in COUNT || ("Total", "decoder.pkts") in COUNT }

function end_json() {
  if (DEPTH && is_statistics()) end_record(0)
  DEPTH = FOREIGN = 0
}

# The last event shows whether the file is whole, whatever its type.
function end_of_json(    open) {
  if (SKIPPED != "") json_tokens(SKIPPED)
  open = DEPTH
  end_json()
  if (open) ENDS_CUT = 1
}
