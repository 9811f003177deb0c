# Lists records that may come in any order, and keeps the newest whole. A part of read.awk. Each record gives:
#
#   MOMENT NUMBER UPTIME TIME PACKETS DROPS
#
# The remarks are:
#   backwards=yes   the records come newest first          cut=end, cut=all   the last record is cut off; each is
#   table=yes       they are of stats.log, not JSON        drops=unseen       none shows whether packets were dropped
#   error=LINE      the first error of Suricata's own log among them

BEGIN {
  INDEX = ENVIRON["STATS_INDEX"]
  # Over an hour of stock intervals, and five minutes of the shortest. Records with many threads are fewer.
  MOST_KEPT = 600
  MOST_KEPT_BYTES = 32 * 2 ^ 20
  OLDEST_KEPT = 1
}

function index_line(    moment) {
  # A record without a time stays beside the one before it.
  moment = MOMENT == "" ? INDEXED_MOMENT + 0 : MOMENT
  if (UPTIME != "-" && READINGS) TREND += (UPTIME + 0 > LAST_UPTIME + 0) - (UPTIME + 0 < LAST_UPTIME + 0)
  if (("Total", DROPS) in COUNT || ("Total", "decoder.pkts") in COUNT || total_of(PACKETS) + 0 == 0) DROPS_SEEN = 1
  if (TABLE) FROM_TABLE = 1
  INDEXED_MOMENT = moment
  keep_if_new(moment, ++INDEXED)
  return sprintf("%.6f\t%d\t", moment, INDEXED) UPTIME "\t" TIME "\t" total_of(PACKETS) "\t" total_of(DROPS) "\n"
}

function goes_backwards() { return TREND < -1 }

# The kept records are in the order of their times, from OLDEST_KEPT to NEWEST_KEPT.
function keep_if_new(moment, number,    at) {
  if (IS_FULL && !is_later(moment, KEPT_MOMENT[OLDEST_KEPT])) return
  for (at = ++NEWEST_KEPT; at > OLDEST_KEPT && !is_later(moment, KEPT_MOMENT[at - 1]); at--) {
    KEPT_MOMENT[at] = KEPT_MOMENT[at - 1]
    KEPT_NUMBER[at] = KEPT_NUMBER[at - 1]
  }
  KEPT_MOMENT[at] = moment
  KEPT_NUMBER[at] = number
  KEPT_BYTES += length(KEPT_TEXT[number] = UNPARSED != "" ? UNPARSED : rows_kept("", "|", "\r"))
  while (NEWEST_KEPT > OLDEST_KEPT && (NEWEST_KEPT - OLDEST_KEPT >= MOST_KEPT || KEPT_BYTES > MOST_KEPT_BYTES)) {
    KEPT_BYTES -= length(KEPT_TEXT[KEPT_NUMBER[OLDEST_KEPT]])
    delete KEPT_TEXT[KEPT_NUMBER[OLDEST_KEPT]]
    delete KEPT_MOMENT[OLDEST_KEPT]
    delete KEPT_NUMBER[OLDEST_KEPT++]
    IS_FULL = 1
  }
}

function is_later(moment, other) { return moment > other || moment == other && !goes_backwards() }

function end_index(    number, remarks) {
  printf "" > (INDEX "/newest")
  for (number in KEPT_TEXT) print number "\t" KEPT_TEXT[number] > (INDEX "/newest")
  remarks = "backwards=" (goes_backwards() ? "yes" : "no")
  if (!READINGS || ENDS_CUT) remarks = remarks "\ncut=" (READINGS ? "end" : "all")
  if (FROM_TABLE) remarks = remarks "\ntable=yes"
  if (!DROPS_SEEN) remarks = remarks "\ndrops=unseen"
  if (FIRST_ERROR != "") remarks = remarks "\nerror=" FIRST_ERROR
  print remarks > (INDEX "/remarks")
}
