# Turns what sizing.sh chose into steps. Each function asks for one group of settings that can be changed
# without harm to the others, and only for what differs. Where one group pays for another, all are asked for.
import advice/loss model/memory/sizing

FLOW_TABLE_KEYS=(flow.hash-size flow.prealloc flow.managers flow.recyclers stream.prealloc-sessions
  stream.reassembly.segment-prealloc)

# Fails, with the verdict `unknown`, unless the gauges of the instance in use are current and show some traffic.
need_gauges() {
  need COUNTER.seen || return
  if [[ ${COUNTER[state]-} == @(paused|stale|restarted) ]]; then
    unseen "${COUNTER[gap_window]}"
  elif ((${COUNTER['now/decoder.pkts']-0} < FEWEST_EVENTS)); then
    unseen 'Suricata has counted too few packets to show how much memory the traffic needs; run the audit again under load'
  else
    return 0
  fi
  caused_by drops.traffic
  return 1
}

# want_sizes INSTANCE rings|pending|memcaps|flow-table|all [CAPTURE]: with a capture, its ring alone, unless
# the change reaches the others.
want_sizes() {
  local group=$2 keys=() captures capture values
  size_sensor
  captures_of captures "$1"
  if [[ -n ${SIZING[together]-} && $group != all ]]; then
    group=all
    caused_by suricata.memory
  fi
  case $group in
    rings) keys=(default-packet-size) ;;
    pending) keys=(max-pending-packets default-packet-size) ;;
    memcaps) keys=("${MEMCAPS[@]}") ;;
    flow-table) list_table_keys "$1" ;;
    all) keys=(max-pending-packets default-packet-size "${MEMCAPS[@]}" "${FLOW_TABLE_KEYS[@]}") ;;
  esac
  want_values "$1" "${keys[@]}"
  [[ $group != @(memcaps|flow-table) ]] || return 0
  [[ $group != rings || -z ${3-} ]] || differs "$1/default-packet-size" || captures=("$3")
  for capture in "${captures[@]}"; do
    use_capture "$capture"
    # The hook adds each key that must change, and its value.
    values=()
    method ring_changes "$capture" "$group"
    want "${CAPTURE[method]-$USUAL_METHOD}" "$capture" "${values[@]}"
  done
}

# want_startable_sizes INSTANCE: the groups whose present values Suricata refuses.
want_startable_sizes() {
  local key bytes memcaps=() table='' pending='' captures capture
  count_memory "$1"
  for key in "${MEMCAPS[@]}"; do
    overflows_at_start bytes "$key" "${MEMORY[workers]}" || continue
    if [[ $key == @(flow|stream).* ]] && ((${VALUE[$key]})); then table=yes; else memcaps+=("$key"); fi
  done
  ! pending_refused || pending=yes
  want_values "$1" "${memcaps[@]}"
  [[ -z $table ]] || want_sizes "$1" flow-table
  [[ -z $pending ]] || want_sizes "$1" pending
  captures_of captures "$1"
  for capture in "${captures[@]}"; do
    use_capture "$capture"
    read_memory_settings
    capture_ring
    [[ -z ${RING[refusals]-} ]] || want_sizes "$1" rings "$capture"
  done
}

# Fills `keys` with the flow table's, and with each memcap that the new table would otherwise crowd.
list_table_keys() {
  local key
  keys=("${FLOW_TABLE_KEYS[@]}")
  [[ -n ${CHOSEN["$1/flow.memcap"]-} ]] || return 0
  for key in "${!MEMORY_DEFAULTS[@]}"; do VALUE[$key]=${CHOSEN["$1/$key"]}; done
  count_preallocation "${SIZING["$1/workers"]}"
  for key in flow.memcap stream.memcap stream.reassembly.memcap; do
    VALUE[$key]=${NOW["$1/$key"]}
    ! crowded "$key" 50 || keys+=("$key")
  done
}

# planned_raises VARIABLE INSTANCE KEY...: those that the sizing raises, as a phrase. Fails where there are none.
planned_raises() {
  local _key _raised=()
  size_sensor
  for _key in "${@:3}"; do ((${CHOSEN["$2/$_key"]-0} <= ${NOW["$2/$_key"]-0})) || _raised+=("$_key"); done
  use_suricata "$2"
  listed "$1" "${_raised[@]}"
  ((${#_raised[@]}))
}

# want_values INSTANCE KEY...
want_values() {
  local key value values=()
  for key in "${@:2}"; do
    differs "$1/$key" || is_unfiled "$1" "$key" || continue
    value=${CHOSEN["$1/$key"]}
    [[ $key != *memcap ]] || size_for_yaml value "$value"
    values+=("$key" "$value")
  done
  want_in_file "$1" "${values[@]}"
}

# is_unfiled INSTANCE KEY: whether it runs with another value than its file has.
is_unfiled() {
  local -A VALUE=() FILED=()
  [[ -n ${MEMCAP_ON_SOCKET[$2]-} ]] || return 1
  use_suricata "$1"
  [[ -n ${SURICATA[live_memcaps]-} ]] && read_memory_settings && [[ -n ${FILED[$2]-} ]]
}

# want_in_file INSTANCE KEY VALUE...: raises of memcaps alone need no restart. A memcap that the file has raised
# further already gets the file's value.
want_in_file() {
  local kind=memcap list at size live filed values=("${@:2}")
  fact list SURICATA "$1" live_memcaps || list=''
  for ((at = 0; at < ${#values[@]}; at += 2)); do
    fact filed CONFIG "$1" "${values[at]}" && parse_size filed "$filed" || filed=''
    if live_memcap live "${values[at]}" "$list" "$filed" && parse_size size "${values[at + 1]}" && is_no_lower "$size" "$live"; then
      ((${filed:-0} <= size)) || size_for_yaml 'values[at + 1]' "$filed"
    else
      kind=yaml
    fi
  done
  [[ -z ${OPTION[planning]-} ]] || kind=yaml
  want "$kind" "$1" "${values[@]}"
}

# size_for_yaml VARIABLE BYTES: in the units that every version reads.
size_for_yaml() {
  if (($2 % (1 << 30) == 0)); then
    printf -v "$1" %sgb $(($2 >> 30))
  else
    printf -v "$1" %smb $((($2 + (1 << 20) - 1) >> 20))
  fi
}
