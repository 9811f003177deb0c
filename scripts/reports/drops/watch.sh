# `suritune drops --watch`: one window after another, each drawn over the last. It ends with a signal.
import diagnose/examine

watch_drops() {
  local rows=0
  trap 'progress; exit 130' INT
  trap 'exit 143' TERM
  : >"$WORK/rounds"
  while true; do
    (examine_round) || exit
    tail -n 59 -- "$WORK/rounds" >"$WORK/earlier"
    jq --compact-output '{loss_percent}' "$WORK/round/drops.json" | cat -- "$WORK/earlier" - >"$WORK/rounds"
    if [[ -t 1 && ${TERM-} != dumb ]]; then
      read -r rows _ < <(stty size 2>/dev/null </dev/tty)
      [[ $rows == [1-9]*([0-9]) ]] || rows=24
      printf '\033[H\033[J'
    fi
    render reports/drops/watch --argjson rows "$rows" --slurpfile rounds "$WORK/rounds" <"$WORK/round/drops.json" || exit
    rm -rf -- "$WORK/round"
  done
}

# Each round starts from nothing, so it finds a Suricata that has restarted.
examine_round() {
  local COMMAND=watch WORK=$WORK/round
  mkdir -- "$WORK" || die "cannot write to $WORK"
  examine_loss '' "$WORK/drops.json"
}
