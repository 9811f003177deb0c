# What the causes share that read a pasted port's totals since it came up.
import advice/loss

# weigh_totals PORT NOUN MILLIONTHS KIND...: gives the verdict on these kinds of loss together, or fails.
# Old loss stays in a total, so only a large share of it is a fault.
weigh_totals() {
  local kind lost=0 by=() name
  use_port "$1"
  for kind in "${@:4}"; do
    [[ -z ${PORT[total_lost_$kind]-} ]] || lost=$((lost + ${PORT[total_lost_$kind]})) by+=("${PORT[total_by_$kind]}")
  done
  listed kind "${by[@]}"
  name_port name "$1"
  if [[ -z ${PORT[total_packets]-} ]]; then
    ((lost >= ENOUGH_PACKETS)) || return
    certainty=possible
    caution "$name has lost $lost $2 since it came up, by $kind, of a total that is unknown"
  else
    too_many "$lost" $((PORT[total_packets] + lost)) "$2" "$3" || return
    text="$name has lost $share since it came up, by $kind"
    if has_share "$lost" $((PORT[total_packets] + lost)) "$PAST_LOSS_LIMIT"; then unmet "$text"; else caution "$text"; fi
  fi
  ask_for "ethtool -S $1; sleep 10; ethtool -S $1" 'whether these counters still grow'
}
