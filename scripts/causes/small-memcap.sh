# The hash table and the preallocated entries count against the memcap. Raise it along with hash-size.
import causes/shared/log model/memory/startup

cause 'A table that Suricata allocates at start does not fit its memcap' certain answers-start order=2210
signs=(
  'max flow memcap is smaller than projected hash size'
  'preallocating defrag trackers failed: max defrag memcap reached'
  'preallocating hosts failed: max host memcap reached'
)

detect() { logged table-memcap; }

remedy() {
  local memcap=flow.memcap needed=0 bytes enough
  [[ ! $SAID =~ max\ (defrag|host|ippair)\ memcap ]] || memcap=${BASH_REMATCH[1]}.memcap
  [[ ! $SAID =~ table\ size\ ([1-9][0-9]{0,14}) ]] || needed=${BASH_REMATCH[1]}
  use_logged_suricata
  read_memory_settings
  overflows_at_start bytes "$memcap" 1 || ((needed)) || bytes=0
  ((bytes < needed)) || needed=$bytes
  power_of_two enough $((2 * needed > 16 << 20 ? 2 * needed >> 20 : 16))
  if ((needed)); then enough="set $memcap to ${enough}mb"; else enough="raise $memcap"; fi
  advise "In suricata.yaml, $enough. Or lower what ${PREALLOCATED_BY[$memcap]} from it. $START_AGAIN"
}
