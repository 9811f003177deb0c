# The worst interval of the last day, by the share lost, from the readings of a Suricata's log. A part of
# counters-suricata.awk. The log may not reach back that far, or up to the window, so what lies before its first
# reading and after its last counts as one interval each.

BEGIN {
  DAY = 86400
  # Loss before a restart stands until the new run has carried this share of the load that caused it (judged).
  SAME_LOAD = 0.8
}

# NOW is the uptime at the end of the window.
function parse_past(instance, pid, now,    field, rows, row, line, first, uptime, packets, drops) {
  while (next_line(counters_file(2, pid ".history"))) {
    if (split(LINE, field, "\t") != 8 || field[1] != "reading" || !is_count(field[3])) continue
    if (!rows || field[2] != PAST_RUN) first = rows + 1
    PAST_RUN = field[2]
    line[++rows] = LINE
  }
  WORST_DROPS = ""
  CARRIED = instance in SPAN ? carried(counted(instance, "Total", "capture.kernel_packets"),
    counted(instance, "Total", "capture.kernel_drops"), SPAN[instance]) : 0
  for (row = first; rows && row <= rows; row++) {
    split(line[row], field, "\t")
    if (now - field[3] <= DAY && (row > first || now + 0 <= DAY)) weigh_interval(field[7], field[8], field[3] - uptime, now - field[3])
    uptime = field[3]
    packets = field[5]
    drops = field[6]
  }
  if ((instance, 1, "Total", "capture.kernel_packets") in VALUE && UPTIME[1] + 0 > uptime + 0)
    weigh_interval(minus(VALUE[instance, 1, "Total", "capture.kernel_packets"], packets),
      minus(VALUE[instance, 1, "Total", "capture.kernel_drops"], drops), UPTIME[1] - uptime, now - UPTIME[1])
  if (first > 1 && epoch(field[4]) != "") weigh_earlier_runs(line, first - 1, epoch(field[4]) + now - uptime)
  if (WORST_DROPS == "") return
  emit_number("COUNTER", instance, "past_packets", WORST_PACKETS)
  emit_number("COUNTER", instance, "past_drops", WORST_DROPS)
  emit_number("COUNTER", instance, "past_span", whole(WORST_SPAN))
  emit_number("COUNTER", instance, "past_age", whole(WORST_AGE > 0 ? WORST_AGE : 0))
  if (WORST_RESTARTED) emit("COUNTER", instance, "past_restarted", "yes")
}

function carried(packets, drops, span) { return span > 0 ? (packets - drops) / span : 0 }

# Their ages come from their times, as each run has an uptime of its own.
function weigh_earlier_runs(line, rows, moment,    row, field, run, uptime, span, age) {
  for (row = 1; row <= rows; row++) {
    split(line[row], field, "\t")
    span = field[3] - (field[2] == run ? uptime : 0)
    age = moment - epoch(field[4])
    if (span > 0 && age + span <= DAY && field[7] / span * SAME_LOAD > CARRIED) weigh_interval(field[7], field[8], span, age, 1)
    run = field[2]
    uptime = field[3]
  }
}

function weigh_interval(packets, drops, span, age, restarted,    score) {
  if (!is_count(packets) || !is_count(drops) || packets + 0 == 0) return
  if (!restarted && carried(packets, drops, span) > CARRIED) CARRIED = carried(packets, drops, span)
  score = badness(drops, packets)
  if (WORST_DROPS != "" && (score < WORST_SCORE || restarted && score == WORST_SCORE && !WORST_RESTARTED)) return
  WORST_SCORE = score
  WORST_PACKETS = packets
  WORST_DROPS = drops
  WORST_SPAN = span
  WORST_AGE = age
  WORST_RESTARTED = restarted
}
