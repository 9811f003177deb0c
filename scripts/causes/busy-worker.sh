# `top -H` shows a worker near 100%, and no count of drops was given. Such a worker loses packets at any peak.
import causes/shared/rings

cause 'A worker has no time to spare' possible per-capture typical_percent=1 order=310
needs=(CAPTURE.load_pasted)

# Where the drops were counted, they decide.
detect() {
  ! loss_at rings || return 0
  weigh_workers
  ((LOAD_OVERWORKED)) || return 0
  caution "$LOAD_OVERWORKED of $LOAD_WORKERS workers are over $SATURATED_PERCENT% busy, $LOAD_BUSIEST the most, at $LOAD_MOST%"
  ask_for 'tail -n 200 /var/log/suricata/stats.log' 'whether packets are dropped'
}

remedy() {
  if ((LOAD_OVERWORKED * 4 > LOAD_WORKERS * 3)); then with_cause saturated remedy; else advise_on_elephants "$LOAD_BUSIEST"; fi
}
