import model/memcap-hits advice/resize

title='Keep Suricata from running into its memcaps'
level=required
about=suricata
nature=measured
fixed_by=apply
read_from="Suricata's memcap, emergency and exception-policy counters"
show_limit tolerated "$LOSS_LIMIT"
expected="no memcap reached; it fails from $tolerated of what the memcap is for"

judge() {
  local cap whole noun
  reached=()
  need_window || return
  for cap in "${HIT_MEMCAPS[@]}"; do
    ! memcap_reached "$cap" || reached+=("$cap")
  done
  # `drops` takes the first for the cause.
  for cap in "${reached[@]}"; do ! costs_too_much "$cap" || report unmet "$cap"; done
  for cap in "${reached[@]}"; do costs_too_much "$cap" || report caution "$cap"; done
  has stream.reassembly.memcap "${reached[*]}" || judge_holes
  [[ -z $verdict ]] && need_decoded || return 0
  for cap in "${HIT_MEMCAPS[@]}"; do
    ! memcap_unseen "$cap" || { unread "whether $cap was reached cannot be told: ${COUNTER["unseen/$cap"]}" && return; }
  done
  met "no memcap was reached in ${COUNTER[span]} s"
}

# Sets `whole` and `noun`: what this memcap is for.
costs_too_much() {
  local lost=${COUNTER["lost/$1"]-0}
  case $1 in
    flow.*) whole=${COUNTER['decoder.pkts']-0} noun=packets ;;
    stream.memcap) whole=$((${COUNTER['tcp.sessions']-0} + lost)) noun='attempts at a TCP session' ;;
    stream.*) whole=${COUNTER['decoder.tcp']-0} noun='TCP packets' ;;
    defrag.*) noun=fragments && count_fragments whole ;;
    *) whole=${COUNTER['tcp.sessions']-0} noun='' ;;
  esac
  exceeds "$lost" "$whole" "$LOSS_LIMIT" && return
  # One emergency shortens the timeouts of every flow.
  [[ $1 == flow.memcap ]] &&
    { ((${COUNTER['lost/flow-emergency']-0})) || exceeds "${COUNTER['lost/evicted']-0}" "${COUNTER['flow.total']-0}" "$LOSS_LIMIT"; }
}

# report VERB CAP
report() {
  local text share='' fill=0 lost=${COUNTER["lost/$2"]-0}
  show_growth text "$2"
  [[ -z $noun ]] || ((lost == 0 || whole == 0)) || share_of share "$lost" "$whole" "$noun"
  [[ $2 != stream.reassembly.memcap ]] || ((${COUNTER['lost/segment-pool']-0})) || reassembly_fill fill
  if [[ $2 == stream.reassembly.memcap ]] && ((${COUNTER['lost/segment-pool']-0} == 0 && ${fill:-0} < REASSEMBLY_FULL)); then
    "$1" "$2${CONFIG[$2]:+ (${CONFIG[$2]})} was probably reached: $text${share:+, which cost $share}"
    symptom "$2" likely
  else
    "$1" "$2${CONFIG[$2]:+ (${CONFIG[$2]})} was reached: $text${share:+, which cost $share}"
    symptom "$2"
  fi
}

judge_holes() {
  local text share fill lost=${COUNTER['lost/stream.reassembly.memcap']-0} packets=${COUNTER['decoder.tcp']-0}
  share_of share "$lost" "$packets" 'TCP packets'
  doubt_handful "$lost" "$packets" "$share could not be stored for reassembly"
  reassembly_fill fill
  [[ -n $fill ]] || ((lost == 0)) || unread "$share could not be stored for reassembly, and how full its memcap is was not seen"
  exceeds "$lost" "$packets" "$LOSS_LIMIT" || return 0
  show_growth text stream.reassembly.memcap
  unmet "$share could not be stored for reassembly, with no more than $fill% of its memcap in use: $text"
  symptom reassembly-limit
  caused_by drops.capture drops.nic-overflow drops.wrong-thread drops.gaps
  advise 'A stream can have only stream.reassembly.max-regions parts (8 by default) between its holes. Mend the loss or reordering that makes the holes, or else double that setting.'
}

# The size for this load, or else twice the present one where RAM allows.
fix() {
  local cap now size values=()
  ((${#reached[@]})) || return 0
  size_sensor
  use_suricata "$subject"
  for cap in "${reached[@]}"; do
    now=${NOW["$subject/$cap"]-0} size=${CHOSEN["$subject/$cap"]-0}
    if ((size <= now && now)); then
      draw "$now" "${CLAIM_DRAWS["$subject/$cap"]-machine=1}"
      ! within "$FIT_PERCENT" "${!POOL_RAM[*]}" || size=$((2 * now))
    fi
    if ((size > now)); then
      size_for_yaml size "$size"
      values+=("$cap" "$size")
    elif ((now)); then
      advise "There is no RAM to raise $cap. Add some, or shorten the flow timeouts and stream.reassembly.depth."
    else
      advise "Double $cap in ${SURICATA[edit_in]-suricata.yaml}, and restart Suricata."
    fi
  done
  ((${#values[@]} == 0)) || want yaml "$subject" "${values[@]}"
}
