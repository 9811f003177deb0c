# Finds the spikes of loss in a run, and the period of those that recur. A part of runs.awk.

BEGIN {
  # All judged. A spike loses this many times the run's own share; adjacent intervals are one spike.
  SPIKE_FACTOR = 2
  # A period needs this many spikes, and this share of the gaps between them to agree.
  FEWEST_SPIKES = 3
  AGREEING = 0.75
  MOST_LOSSY = 100000
}

function note_spike(uptime, seconds, packets, drops) {
  if (!exceeds(drops, packets, ENVIRON["LOSS_LIMIT"]) || packets + 0 == 0 || LOSSY >= MOST_LOSSY) return
  LOSSY_END[++LOSSY] = uptime + 0
  LOSSY_SECONDS[LOSSY] = seconds + 0
  LOSSY_SHARE[LOSSY] = drops / packets
}

function print_spikes(usual,    i, spikes, start, end, gaps, seconds, intervals) {
  for (i = 1; i <= LOSSY; i++) {
    if (LOSSY_SHARE[i] < SPIKE_FACTOR * usual) continue
    if (!spikes || LOSSY_END[i] - LOSSY_SECONDS[i] > end) {
      if (spikes++) gaps[LOSSY_END[i] - start]++
      start = LOSSY_END[i]
    }
    end = LOSSY_END[i]
    seconds += LOSSY_SECONDS[i]
    intervals++
  }
  print "spikes", spikes + 0, (spikes < FEWEST_SPIKES ? "" : period(gaps, spikes - 1, seconds / intervals))
  LOSSY = 0
}

# Gaps agree to within one interval, which is all that the log resolves. Chance gives short ones too easily.
function period(gaps, total, interval,    gap, other, count, sum, most, mean) {
  for (gap in gaps) {
    count = sum = 0
    for (other in gaps)
      if (other - gap >= 0 && other - gap <= 1.25 * interval + 1 + gap / 50) { count += gaps[other]; sum += other * gaps[other] }
    if (count > most || count == most && sum / count < mean) { most = count; mean = sum / count }
  }
  return most >= AGREEING * total && mean >= (total > 4 ? 3 : 4) * interval ? sprintf("%.0f", mean) : ""
}
