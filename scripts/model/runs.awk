# Sums readings (see stats.sh) into runs, as records for diagnose/drops.jq:
#
#   run INSTANCE RECORDS UPTIME FIRST-TIME LAST-TIME PACKETS DROPS
#   worst|recent|point UPTIME SECONDS PACKETS DROPS TIME     a stretch of that run, which ends at UPTIME
#   spikes COUNT PERIOD
#
# What precedes a run's first record counts as one interval. After a line `window` comes one of a snapshot's
# two readings. window.awk chooses the stretch of a log that is judged.

BEGIN {
  FS = "\t"
  OFS = "\037"
  # A plot has at most twice as many points. Where there are more intervals, a point shows its worst.
  POINTS = 120
  RECENT_SECONDS = 300
  # Enough intervals are remembered for a day of the stock ones.
  RING = 10800
}

$1 == "window" { PART = $1; split("", NOW); next }
PART == "window" { window_line(); next }

$1 == "reading" && NF >= 8 && is_count($7) && is_count($8) {
  if ($2 != RUN) end_run()
  RUN = $2
  add_interval($3, $4, $7, $8)
  note_record($9, $10, $5)
  COUNTER_PACKETS = $5
  COUNTER_DROPS = $6
}

END {
  end_run()
  if (ENVIRON["WINDOW_FILE"] != "") print_window()
}

function window_line(    packets) {
  if ($1 == "reading") NOW["uptime"] = $3
  if ($1 == "value" && $2 == "Total" && is_count($4)) NOW[$3] = $4
  if ($1 != "end" || RECORDS && NOW["uptime"] + 0 <= UPTIME + 0) return
  packets = growth(COUNTER_PACKETS, NOW["capture.kernel_packets"])
  if (RECORDS && packets + 0 == 0) return
  add_interval(NOW["uptime"], "-", packets, plus(growth(COUNTER_DROPS, NOW["capture.kernel_drops"]), 0))
  COUNTER_PACKETS = NOW["capture.kernel_packets"]
  COUNTER_DROPS = NOW["capture.kernel_drops"]
}

function add_interval(uptime, time, packets, drops,    seconds, interval, share, point) {
  if (!is_count(uptime)) uptime = ""
  if (time !~ /^[0-9][0-9T:.+Z-]+$/) time = ""
  if (uptime != "" && uptime + 0 >= UPTIME + 0) seconds = sprintf("%.0f", uptime - UPTIME)
  if (!RECORDS++) FIRST_TIME = time
  UPTIME = uptime
  if (time != "") LAST_TIME = time
  PACKETS = plus(PACKETS, packets)
  DROPS = plus(DROPS, drops)
  interval = uptime OFS seconds OFS packets OFS drops OFS time
  UPTIME_AT[RECORDS % RING] = uptime
  PACKETS_AT[RECORDS % RING] = PACKETS
  DROPS_AT[RECORDS % RING] = DROPS
  share = packets + 0 ? drops / packets : -1
  if (share >= 0 && (WORST == "" || badness(drops, packets) > WORST_SCORE)) { WORST = interval; WORST_SCORE = badness(drops, packets) }
  if (RECORDS > 1 && uptime != "") note_spike(uptime, seconds, packets, drops)

  if (!STRIDE) STRIDE = 1
  if (RECORDS > 2 * POINTS * STRIDE) halve_points()
  point = int((RECORDS - 1) / STRIDE)
  if ((RECORDS - 1) % STRIDE == 0 || share >= POINT_SHARE[point]) { POINT[point] = interval; POINT_SHARE[point] = share }
}

function halve_points(    i, worse) {
  for (i = 0; i < POINTS; i++) {
    worse = 2 * i + (POINT_SHARE[2 * i + 1] >= POINT_SHARE[2 * i])
    POINT[i] = POINT[worse]
    POINT_SHARE[i] = POINT_SHARE[worse]
  }
  STRIDE *= 2
}

function end_run(    i) {
  if (!RECORDS) return
  print "run", ENVIRON["INSTANCE"], RECORDS, UPTIME, FIRST_TIME, LAST_TIME, PACKETS, DROPS
  if (WORST != "") print "worst", WORST
  print_recent()
  for (i = 0; i * STRIDE < RECORDS; i++) print "point", POINT[i]
  print_spikes(PACKETS + 0 ? DROPS / PACKETS : 0)
  note_window()
  RECORDS = STRIDE = 0
  WORST = UPTIME = LAST_TIME = PACKETS = DROPS = ""
}

# What a figure of the run was at one of its records. Record 0 is the start of Suricata.
function at(figure, record) { return record ? figure[record % RING] : "0" }
function since(figure, record) { return at(figure, RECORDS) == "" || at(figure, record) == "" ? "" : minus(at(figure, RECORDS), at(figure, record)) }
function is_remembered(record) { return record >= 0 && record > RECORDS - RING }

# The record after which the last interval comes, with those before it that fit the time.
function recent_start(    start) {
  for (start = RECORDS - 1; is_remembered(start - 1); start--)
    if (since(UPTIME_AT, start - 1) == "" || since(UPTIME_AT, start - 1) + 0 > RECENT_SECONDS) break
  return start
}

# One record alone says nothing of what is recent.
function print_recent(    start) {
  if (RECORDS < 2) return
  start = recent_start()
  print "recent", UPTIME, since(UPTIME_AT, start), since(PACKETS_AT, start), since(DROPS_AT, start), LAST_TIME
}
