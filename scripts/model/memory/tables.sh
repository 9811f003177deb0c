# The part of sizing.sh that chooses the flow table and the preallocation.
import model/memory/reasons

# The hash, preallocation and managers, inside the memcaps that were chosen. They rise to half of a memcap at
# most, and are lowered only once they crowd it.
size_tables() {
  local key flows=${SIZING["$1/flows"]} workers=${SIZING["$1/workers"]} managers
  use_suricata "$1"
  for key in "${!MEMORY_DEFAULTS[@]}"; do VALUE[$key]=${CHOSEN["$1/$key"]}; done
  lower_within flow.memcap flow.prealloc flow.hash-size
  lower_within stream.memcap stream.prealloc-sessions
  lower_within stream.reassembly.memcap stream.reassembly.segment-prealloc
  if is_new_instance || has_given_load || hash_is_crowded || managers_are_few; then
    raise_flow_setting flow.hash-size $((flows / FLOWS_PER_BUCKET))
    # Flows beyond these are allocated on demand, so a reserve for start-up and bursts will do (judged).
    raise_flow_setting flow.prealloc $((flows / 8))
    managers=$((${VALUE['flow.hash-size']} / BUCKETS_PER_MANAGER))
    for key in flow.managers flow.recyclers; do
      ((${VALUE[$key]} >= managers)) || VALUE[$key]=$managers
    done
  fi
  for key in "${!VALUE[@]}"; do CHOSEN["$1/$key"]=${VALUE[$key]}; done
}

# lower_within MEMCAP KEY...: back to the stock value first, one key after another, and then by halves.
lower_within() {
  local key stock round
  count_preallocation "$workers"
  crowded "$1" || return 0
  for ((round = 0; round < 16; round++)); do
    for key in "${@:2}"; do
      crowded "$1" 50 || return 0
      stock=${MEMORY_DEFAULTS[$key]#* }
      VALUE[$key]=$((${VALUE[$key]} > stock ? stock : ${VALUE[$key]} / 2 + 1))
      count_preallocation "$workers"
    done
  done
}

# raise_flow_setting KEY NEED
raise_flow_setting() {
  local before=${VALUE[$1]} value
  ((before < $2)) || return 0
  aim_for value "$2"
  while ((value > before)); do
    VALUE[$1]=$value
    count_preallocation "$workers"
    crowded flow.memcap 50 || return 0
    value=$((value / 2))
  done
  VALUE[$1]=$before
}
