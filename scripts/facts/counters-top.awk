# The load that a pasted top, htop or free shows. It is of one moment, and the last screen counts.

# The workers of these methods poll without a pause, so their load says nothing.
BEGIN { ALWAYS_BUSY = "^(af-xdp|dpdk|napatech)$" }

function read_top(    tasks, busy) {
  while (next_line("pasted/top")) {
    gsub(/\t/, " ", LINE)
    if (LINE ~ /%?Cpu\(s\) *:|^CPU: /) read_top_cpus()
    else if (LINE ~ /(Mem|Swap) ?:/) read_top_memory()
    else if (LINE ~ /^ *[0-9]+ /) read_top_task()
    else if (LINE ~ /^ *(Tasks|Threads):/) TOP_LISTS = LINE ~ /Tasks:.* total/ ? "processes" : "threads"
  }
  for (tasks in TOP_NAME) {
    if (TOP_NAME[tasks] ~ /^kswapd/) busy += TOP_BUSY[tasks]
    else if (TOP_LISTS == "processes" && TOP_NAME[tasks] ~ /^(Suricata-M|suricata$)/) TOP["process"] += TOP_BUSY[tasks]
  }
  if ("process" in TOP) emit_number("MACHINE", "-", "top_suricata", whole(TOP["process"]))
  if ("idle" in TOP) emit_number("MACHINE", "-", "top_idle", whole(TOP["idle"]))
  if (TOP["steal"] && TOP["idle"] < 99) emit_number("MACHINE", "-", "steal_percent", percent(TOP["steal"], 100 - TOP["idle"]))
  if (busy >= 1) emit_number("MACHINE", "-", "top_reclaim", whole(busy))
  if (TOP["memory"] && "available" in TOP) emit_number("MACHINE", "-", "top_available", percent(TOP["available"], TOP["memory"]))
  if ("swapped" in TOP) emit_number("MACHINE", "-", "top_swapped", whole(TOP["swapped"]))
}

# Some locales write a comma for the point.
function decimal(text) {
  sub(/,/, ".", text)
  return text + 0
}

# The number in LINE before a word; "" where there is none.
function before_word(word) {
  return match(LINE, "[0-9]+([.,][0-9]+)?[kKMG%]?[ +]*" word) ? substr(LINE, RSTART, RLENGTH) : ""
}

function read_top_cpus() {
  if (before_word("id") == "") return
  TOP["idle"] = decimal(before_word("id"))
  TOP["steal"] = decimal(before_word("st"))
}

# free names its unit only with -h. Without one it is KiB or, for a machine that would then have under 256 MiB, MiB.
function top_bytes(text, unit) {
  if (match(text, /^[0-9.,]+[kKMGTB]/)) unit = toupper(substr(text, RLENGTH, 1))
  return decimal(text) * 1024 ^ index("KMGT", unit)
}

function read_top_memory(    word, words, unit) {
  if (LINE ~ /total/) {
    unit = match(LINE, /[KMGT]iB/) ? substr(LINE, RSTART, 1) : "K"
    # A figure that top cut short ends in a plus.
    if (LINE ~ /[0-9][+]/) return
    if (LINE ~ /Mem ?:/) TOP["memory"] = top_bytes(before_word("total"), unit)
    else TOP["swapped"] = top_bytes(before_word("used"), unit)
    if (before_word("avail") != "") TOP["available"] = top_bytes(before_word("avail"), unit)
  } else if ((words = split(LINE, word, " ")) == 7 && word[1] == "Mem:") {
    FREE_UNIT = word[2] + 0 < 2 ^ 18 ? "M" : "K"
    TOP["memory"] = top_bytes(word[2], FREE_UNIT)
    TOP["available"] = top_bytes(word[7], FREE_UNIT)
  } else if (words == 4 && FREE_UNIT) TOP["swapped"] = top_bytes(word[3], FREE_UNIT)
}

# FreeBSD gives all threads the process's id, and writes suricata{W#01-igb0}.
function read_top_task(    busy, name, word, task) {
  if (match(LINE, / [RSDITZ] +[0-9]+[.,]?[0-9]* +[0-9]+[.,][0-9]+ +[0-9]+[:h.,][0-9:.,]+ /)) busy = substr(LINE, RSTART + 2)
  else if (match(LINE, / [0-9]+[.][0-9][0-9]% /)) busy = substr(LINE, RSTART)
  else return
  name = substr(LINE, RSTART + RLENGTH)
  if (match(name, /(W|RX)(#[0-9]+|-NFQ#[0-9]+|-Q[0-9]+)[^ }]*/)) name = substr(name, RSTART, RLENGTH)
  else name = split(name, word, " ") ? word[1] : ""
  gsub(/[^A-Za-z0-9_.#:@^+-]/, "_", name)
  split(LINE, word, " ")
  if (!((task = word[1] " " name) in TOP_NAME)) TOP_AT[++TOP_TASKS] = task
  TOP_NAME[task] = name
  TOP_BUSY[task] = decimal(trim(busy))
}

function thread_port(name) { return name ~ /#[0-9]+-/ ? substr(name, index(name, "-") + 1) : "" }

# Where one capture stands for all ports, the busiest worker's port is judged: the others' say nothing of its spread.
function busiest_port(    i, most, port) {
  for (i = 1; i <= TOP_TASKS; i++)
    if (TOP_NAME[TOP_AT[i]] ~ /^W[#-]/ && TOP_BUSY[TOP_AT[i]] >= most + 0) {
      most = TOP_BUSY[TOP_AT[i]]
      port = thread_port(TOP_NAME[TOP_AT[i]])
    }
  return port ""
}

function parse_top_load(capture, port, is_alone,    i, name, load, least, names, busy, count, highest, reader) {
  if (is_alone) port = busiest_port()
  least = TOP_TASKS > 1 ? 100 : 0
  for (i = 1; i <= TOP_TASKS; i++) {
    name = TOP_NAME[TOP_AT[i]]
    load = percent(TOP_BUSY[TOP_AT[i]], 100)
    if (load + 0 < least + 0) least = load
    if (name ~ /^RX[#-]/ && (is_alone || thread_port(name) == port) && load + 0 >= reader + 0) reader = load
    if (name !~ /^W[#-]/ || thread_port(name) != port && thread_port(name) != "") continue
    names = append(names, name)
    busy = append(busy, load)
    count++
    if (name ~ /^W#/ && substr(name, 3, 3) + 0 > highest) highest = substr(name, 3, 3) + 0
  }
  emit_number("CAPTURE", capture, "load_reader", reader)
  if (!count) return
  # top lists the busiest first, so a worker that is off the screen is no busier than its last row.
  for (; count < highest; count++) busy = append(busy, least)
  emit("CAPTURE", capture, "worker_names", names)
  emit("CAPTURE", capture, "load_busy", busy)
  emit("CAPTURE", capture, "load_pasted", "yes")
}
