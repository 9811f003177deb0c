# Tells which run a record belongs to, where records come oldest first. Runs beside digits.awk.
# Time less uptime is the moment when a Suricata started, and so tells apart several that share a log.

BEGIN {
  # Seconds. Both times are rounded, and a log shipper that stamps the records itself may be late.
  SAME_START = 2
  LATE_STAMP = 60
  MOST_AT_ONCE = 64
  APART = ENVIRON["STATS_APART"] != ""
}

function distance(a, b) { return a > b ? a - b : b - a }

# The `reading` line of a record. MOMENT is its time in seconds, or "".
function heading(uptime, time, moment, packets, drops,    run, new_packets, new_drops) {
  if (uptime == "-") moment = ""
  if (!(run = find_run(uptime, moment, packets))) run = ++RUNS
  LAST_RUN = run
  new_packets = growth(RUN_PACKETS[run], packets)
  if (new_packets == "") new_packets = new_drops = 0
  else {
    new_drops = plus(growth(RUN_DROPS[run], drops), 0)
    RUN_PACKETS[run] = packets
    if (drops != "") RUN_DROPS[run] = drops
  }
  # PF_RING leaves its drops out of its packets. Unless it was named, that shows here only where the drops are more.
  if (APART || new_drops + 0 > new_packets + 0) new_packets = plus(new_packets, new_drops)
  RUN_UPTIME[run] = uptime
  RUN_SEEN[run] = moment
  return "reading\t" run "\t" uptime "\t" time "\t" (packets == "" ? "-" : packets) "\t" plus(drops, 0) "\t" new_packets "\t" new_drops
}

# 0 for a new run: its uptime or its packets go back, or it started at another moment.
function find_run(uptime, moment, packets,    run, more, best, least, repeated) {
  for (run = RUNS; moment != "" && run > 0 && run > RUNS - MOST_AT_ONCE; run--) {
    if (RUN_SEEN[run] == "" || uptime + 0 < RUN_UPTIME[run] + 0) continue
    if (distance(moment - uptime, RUN_SEEN[run] - RUN_UPTIME[run]) > SAME_START) continue
    if ((more = growth(RUN_PACKETS[run], packets)) == "") {
      # At its end Suricata writes one more record, which may have the same second as the one before.
      if (uptime == RUN_UPTIME[run] && packets * 2 > RUN_PACKETS[run] + 0 && RUN_GOES_ON[run]) repeated = run
    } else if (!best || more + 0 < least) {
      best = run
      least = more + 0
    }
  }
  if (best) RUN_GOES_ON[best] = 1
  if (best || repeated) return best ? best : repeated
  run = LAST_RUN
  if (!run || growth(RUN_PACKETS[run], packets) == "" || uptime != "-" && uptime + 0 < RUN_UPTIME[run] + 0) return 0
  if (moment == "" || RUN_SEEN[run] == "" || moment == RUN_SEEN[run]) return run
  if (moment - uptime > RUN_SEEN[run] + 0) return 0
  return distance(moment - uptime, RUN_SEEN[run] - RUN_UPTIME[run]) <= LATE_STAMP ? run : 0
}

function forget_runs() {
  RUNS = LAST_RUN = 0
  split("", RUN_PACKETS)
  split("", RUN_DROPS)
}
