# Chooses the stretch of a log that is judged. A part of runs.awk. It prints the record
#
#   judged RUN LATER-PACKETS OTHERS IDLE-SECONDS
#
# LATER-PACKETS are those of the runs after it, where there are any. OTHERS ran beside it. WINDOW_FILE gets the run
# and OTHERS, then a line for each end of the stretch: RECORD UPTIME PACKETS DROPS. Record 0 is Suricata's start.

BEGIN {
  ENOUGH = ENVIRON["ENOUGH_PACKETS"] + 0
  # A young run shows that loss has ended once it has seen a tenth of the packets that showed the loss (judged).
  PROOF_SHARE = 0.1
}

function note_record(number, moment, packets) {
  NUMBER_AT[RECORDS % RING] = number
  if (RECORDS == 1) BEGAN[RUN] = moment + 0
  ENDED[RUN] = moment + 0
  COUNTS_PACKETS[RUN] = packets != "-"
}

function loses_since(start) { return exceeds(since(DROPS_AT, start), since(PACKETS_AT, start), ENVIRON["LOSS_LIMIT"]) }

function end_of_stretch(record) {
  return at(NUMBER_AT, record) " " (at(UPTIME_AT, record) == "" ? "-" : at(UPTIME_AT, record)) " " \
    (COUNTS_PACKETS[RUN] ? at(PACKETS_AT, record) : "-") " " at(DROPS_AT, record)
}

# A run's last five minutes, or as much more as it takes to hold enough packets. A feed that has been dead for
# those five minutes is the news, unless it was losing packets when it stopped.
function note_window(    recent, start, busy) {
  start = recent = recent_start()
  while (since(PACKETS_AT, start) + 0 < ENOUGH && !loses_since(start) && is_remembered(start - 1)) start--
  for (busy = recent; is_remembered(busy - 1) && since(PACKETS_AT, busy - 1) == "0"; ) busy--
  IDLE[RUN] = since(PACKETS_AT, recent) == "0" && since(UPTIME_AT, busy) + 0 >= RECENT_SECONDS ? since(UPTIME_AT, busy) : ""
  if (IDLE[RUN] != "" && !loses_since(start) || !COUNTS_PACKETS[RUN]) start = recent
  LOSES[RUN] = loses_since(start)
  HELD[RUN] = since(PACKETS_AT, start) + 0
  LOST[RUN] = since(DROPS_AT, start) + 0
  ALL_PACKETS[RUN] = PACKETS
  AGE[RUN] = UPTIME + 0
  ENDS[RUN] = end_of_stretch(start) "\n" end_of_stretch(RECORDS)
}

function print_window(    run, last, judged, others, later) {
  for (run = last = 1; run <= RUN + 0; run++) if (ENDED[run] >= ENDED[last]) last = run
  judged = last
  for (run = 1; run <= RUN + 0; run++) {
    if (run == last || ENDED[run] <= BEGAN[last] || ENDED[run] < ENDED[last] - RECENT_SECONDS) continue
    others++
    if (is_worse(run, judged)) judged = run
  }
  for (run = last; !others && !LOSES[last] && run > 1; ) {
    later = plus(later, ALL_PACKETS[run--])
    if (HELD[run] < ENOUGH && !LOSES[run]) continue
    if (!settles(last, run)) judged = run
    break
  }
  print "judged", judged, (judged == last || others ? "" : later), others + 0, IDLE[judged]
  print judged " " (others + 0) "\n" ENDS[judged] > ENVIRON["WINDOW_FILE"]
}

function is_worse(run, other) {
  if (LOSES[run] != LOSES[other]) return LOSES[run]
  return LOSES[run] ? LOST[run] * HELD[other] > LOST[other] * HELD[run] : HELD[run] > HELD[other]
}

# Whether a run has seen enough to take the place of an earlier one.
function settles(run, earlier) {
  if (!LOSES[earlier]) return HELD[run] >= ENOUGH || AGE[run] >= RECENT_SECONDS
  return HELD[run] >= ENOUGH && (AGE[run] >= RECENT_SECONDS || HELD[run] >= PROOF_SHARE * HELD[earlier])
}
