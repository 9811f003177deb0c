# Runs the parsers beside it on the ports, instances and captures that SUBJECTS lists.

# Where reading 1 or 2 of a file is: the collector's own files, and those at their native path.
function counters_file(reading, name) { return "commands/" (reading == 1 ? "before/" : "") "counters/" name }
function native_file(reading, path) { return (reading == 1 ? "commands/before/" : "") path }

# Reads lines of NAME VALUE into values[READING, NAME].
function read_pairs(path, reading, values,    word) {
  while (next_line(path))
    if (split(LINE, word, " ") == 2 && is_count(word[2])) values[reading, word[1]] = word[2]
}

# The growth of values[1, KEY] to values[2, KEY]; "" unless both were read.
function grown(values, key) {
  return (1, key) in values && (2, key) in values ? growth(values[1, key], values[2, key]) : ""
}

function percent(part, total) { return total <= 0 ? 0 : part >= total ? 100 : whole(100 * part / total) }

function append(list, word) { return list == "" ? word : list " " word }

# After the BEGIN of every other part.
END {
  WINDOW = ENVIRON["WINDOW_MS"] / 1000
  parse_kernel()
  read_links()
  read_threads()
  if (WINDOW <= 0) read_top()
  subjects = split(ENVIRON["SUBJECTS"], subject, "\n")
  for (at = 1; at <= subjects; at++) {
    split(subject[at], about, "\t")
    if (about[1] == "port" && about[2] !~ /\//) parse_port(about[2], about[3])
    else if (about[1] == "suricata" && is_count(about[3])) parse_suricata(about[2], about[3], about[4], about[5])
    else if (about[1] == "capture") parse_capture(about[2], about[3], about[4], about[5])
    if (about[1] == "capture" && TOP_TASKS && about[6] !~ ALWAYS_BUSY) parse_top_load(about[2], about[4], ENVIRON["CAPTURED"] !~ / /)
  }
  name_pasted_ports(ENVIRON["CAPTURED"])
  parse_zero_copy()
}
