# Two interfaces or two programs use one cluster-id. Give each its own.
import causes/shared/log

cause 'The kernel refuses the fanout group' certain answers-start method=af-packet order=2160
signs=(
  'failed to set fanout mode: Invalid argument'
  "Couldn't set fanout mode"
  'fanout not supported by kernel: Kernel too old or cluster-id already in use'
)

detect() {
  logged fanout || logged_warning no-fanout || return 0
  certainty=likely
}

remedy() {
  if [[ $SAID == *'No space'* ]]; then
    advise "A fanout group takes 256 sockets at most. Lower 'threads' in the af-packet entry of suricata.yaml. $START_AGAIN"
  else
    advise 'Give each af-packet entry in suricata.yaml a cluster-id of its own, which no other program uses. Then restart Suricata.'
    advise "'pgrep -a Suricata-Main' shows whether another Suricata still uses the id."
  fi
}
