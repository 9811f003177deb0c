# Turns Suricata's statistics into readings; stats.sh describes them. This file knows what all forms share.
# table.awk knows stats.log, and json.awk knows JSON.

BEGIN {
  DETAIL = ENVIRON["STATS_DETAIL"]
  HEADINGS_ONLY = DETAIL == "none" || DETAIL == "index"
  ONLY_LAST = ENVIRON["STATS_ONLY"] == "last"
  PROGRESS = ENVIRON["STATS_PROGRESS"]
  PACKETS = "capture.kernel_packets"
  DROPS = "capture.kernel_drops"
  BY_THREAD = "^(capture[.](kernel_.*|.*polls)|decoder[.](pkts|bytes)|tcp[.]syn(ack)?)$"
}

# Some editors end lines with a carriage return alone, and syslog writes a line break as #012.
index($0, "\r") || index($0, "#012") && !index($0, "{") { read_lines($0); next }
{ read_line($0) }

END {
  end_of_json()
  if (TABLE && !ROWS) ENDS_CUT = 1
  end_table()
  # A record that is cut off would show too little, so it counts only where there is no other.
  printf "%s", READINGS ? LAST_TEXT : CUT_OFF
  if (INDEX != "") end_index()
  if (PROGRESS && READINGS >= 500) printf "\r\033[K" > "/dev/stderr"
  exit !READINGS && CUT_OFF == ""
}

function read_lines(text,    line, lines, i) {
  lines = split(text, line, index(text, "\r") ? "\r" : "#012")
  for (i = 1; i <= lines; i++) if (line[i] != "") read_line(line[i])
}

function read_line(line) {
  if (line ~ /^[A-Za-z][A-Za-z0-9_.-]* *\|[^|{]+\| *[0-9]+[ \t]*$/) table_row(line)
  else if (index(line, "{")) json_line(line)
  else if (DEPTH && index(line, "\"") || !table_line(line)) {
    if (DEPTH) json_line(line)
    else if (FIRST_ERROR == "" && match(line, /(^E|Error): |<Error> /)) FIRST_ERROR = substr(line, RSTART, 200)
  }
}

function begin_record() {
  forget_counts()
  UPTIME = TIME = "-"
  UNPARSED = ""
}

function forget_counts() {
  if (ROWS) split("", COUNT)
  ROWS = 0
}

function store(thread, name, value) {
  if (!is_count(value) || name ~ /_delta$/) return
  if (!((thread, name) in COUNT)) ROW[++ROWS] = thread SUBSEP name
  COUNT[thread, name] = value
}

# A counter that only threads have gets a total. An average has none.
function add_totals(    rows, i, key, total, name, names, count) {
  rows = ROWS
  for (i = 1; i <= rows; i++) {
    split(ROW[i], key, SUBSEP)
    if (("Total", name = key[2]) in COUNT || name ~ /avg/) continue
    if (!(name in total)) names[++count] = name
    if (name !~ /max_(pkt_size|mac)|_max$/) total[name] = plus(total[name], COUNT[ROW[i]])
    else if (total[name] + 0 <= COUNT[ROW[i]] + 0) total[name] = COUNT[ROW[i]]
  }
  for (i = 1; i <= count; i++) store("Total", names[i], total[names[i]])
}

function count_of(thread, name) { return (thread, name) in COUNT ? COUNT[thread, name] : "" }
function total_of(name) { return count_of("Total", name) }

function end_record(complete,    text) {
  ENDS_CUT = !complete
  if (!ROWS || !complete && READINGS) return
  add_totals()
  add_capture_counts()
  find_moment()
  if (DETAIL == "index") text = index_line()
  else text = heading(UPTIME, TIME, MOMENT, total_of(PACKETS), total_of(DROPS)) "\n" (HEADINGS_ONLY ? "" : rows_kept("value", "\t", "\n"))
  if (!complete) {
    CUT_OFF = text
    forget_runs()
    return
  }
  LAST_UPTIME = UPTIME
  if (!HEADINGS_ONLY) text = text (TABLE ? "" : "form\tjson\n") "end\n"
  if (ONLY_LAST) LAST_TEXT = text
  else printf "%s", text
  if (++READINGS % 500 == 0 && PROGRESS) printf "\r\033[KReading statistics: %d records", READINGS > "/dev/stderr"
}

# stats.log gives local time with no zone. Where that jumps by an hour and the uptime does not, summer time began or ended.
function find_moment(    start) {
  if ((MOMENT = epoch(TIME)) == "" || UPTIME == "-" || !TABLE) return
  start = MOMENT + CLOCK_SHIFT - UPTIME
  if (LAST_START && distance(distance(start, LAST_START), 3600) <= SAME_START && distance(UPTIME + 0, LAST_UPTIME + 0) < 1800)
    CLOCK_SHIFT += start > LAST_START ? -3600 : 3600
  MOMENT += CLOCK_SHIFT
  LAST_START = MOMENT - UPTIME
}

# As `value` lines or, with no KIND, as rows of stats.log. Joined in pieces, as appending to one long string
# would copy it for every row.
function rows_kept(kind, between, end,    i, key, text, piece) {
  for (i = 1; i <= ROWS; i++) {
    if (COUNT[ROW[i]] + 0 == 0 && index(ROW[i], "Total" SUBSEP) != 1) continue
    split(ROW[i], key, SUBSEP)
    if (key[1] != "Total" && (DETAIL == "totals" || key[2] !~ BY_THREAD)) continue
    piece = piece (kind ? kind between key[1] between key[2] : key[2] between key[1]) between COUNT[ROW[i]] end
    if (length(piece) > 4096) { text = text piece; piece = "" }
  }
  return text piece
}
