# Reads the blocks of stats.log, with anything before each line: a syslog prefix, a file's name, a quote mark.
# A part of read.awk.

# Fails on a line that is no part of a block.
function table_line(line) {
  if (line ~ /Date: +[0-9]+\/[0-9]+\/[0-9]+ +-- /) date_line(line)
  else if (line ~ /Counter *\| *TM Name/) ROWS_ABOVE_HEADER = TABLE ? ROWS : 0
  else if (match(line, /[A-Za-z][A-Za-z0-9_.-]*[ \t]*\|[^|{]+\|[ \t]*[0-9][0-9,]*[ \t|"]*$/)) {
    line = substr(line, RSTART)
    gsub(/[,"]/, "", line)
    table_row(line)
  } else if (line ~ /^Date:[ 0-9\/-]*$/) {
    end_table()
    ENDS_CUT = 1
  } else return 0
  return 1
}

# Date: 4/24/2020 -- 09:46:41 (uptime: 0d, 00h 01m 28s)
function date_line(line,    number, upside_down) {
  # With its lines in reverse, a block has its rows, then its header, then its date.
  upside_down = ROWS && ROWS_ABOVE_HEADER == ROWS && TABLE == "undated"
  ROWS_ABOVE_HEADER = 0
  if (!upside_down) {
    # Rows above the first date are the end of a block whose start was cut off.
    if (TABLE == "undated") TABLE = ""
    end_table()
    start_table("dated")
  }
  line = substr(line, index(line, "Date:"))
  sub(/\).*/, "", line)
  gsub(/[^0-9]+/, " ", line)
  if (split(line, number, " ") == 10) {
    TIME = sprintf("%04d-%02d-%02dT%02d:%02d:%02d", number[3], number[1], number[2], number[4], number[5], number[6])
    UPTIME = sprintf("%.0f", ((number[7] * 24 + number[8]) * 60 + number[9]) * 60 + number[10])
  }
  if (upside_down) end_table()
}

function start_table(kind) {
  DEPTH = HAS_END = 0
  begin_record()
  TABLE = kind
  THREAD_NAME = ""
  split("", BATCHES)
}

# Threads may share a name. Each one's rows are together, so the second becomes NAME~2.
function table_row(line,    cell, name) {
  gsub(/[> \t\r]+/, "", line)
  split(line, cell, "|")
  name = cell[1]
  if (TABLE == "undated" && cell[2] == "Total" && ("Total", name) in COUNT) end_table()
  if (!TABLE) start_table("undated")
  if (cell[2] != THREAD_NAME || (THREAD, name) in COUNT) {
    THREAD = THREAD_NAME = cell[2]
    if (THREAD != "Total" && BATCHES[THREAD]++ && name ~ /^(capture|decoder)\./) THREAD = THREAD "~" BATCHES[THREAD]
  }
  if (name == "flow.memuse") HAS_END = 1
  store(THREAD, name, cell[3])
}

# A block has no closing mark. It is cut off if it lacks flow.memuse, which is never zero and comes near the end,
# where other blocks have it. So it is if it lacks the last row of the block before it in its run, or if that row
# is its own last and has lost digits.
function end_table(    complete) {
  if (TABLE && ROWS) {
    complete = TABLE == "undated" || FINAL_ROW == "" || UPTIME != "-" && UPTIME + 0 < LAST_UPTIME + 0 ||
      FINAL_ROW in COUNT || ROWS >= FINAL_ROWS || CUT_BLOCKS || HAS_END && !FINAL_IS_THREADS
    if (HAD_END && !HAS_END && !CUT_BLOCKS) complete = 0
    if (!HAS_END && FINAL_ROW == ROW[ROWS] && FINAL_ROW ~ /capture\.kernel/ && UPTIME + 0 > LAST_UPTIME + 0 &&
      growth(FINAL_VALUE, COUNT[FINAL_ROW]) == "") complete = 0
    CUT_BLOCKS = !complete
    if (complete) {
      HAD_END = HAS_END
      FINAL_ROWS = ROWS
      FINAL_VALUE = COUNT[FINAL_ROW = ROW[ROWS]]
      FINAL_IS_THREADS = index(FINAL_ROW, "Total") != 1
    }
    end_record(complete)
  }
  TABLE = ""
}
