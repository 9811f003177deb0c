# Chooses rings, pools, memcaps and the flow table for all instances at once: needs.sh says what the load
# needs, and budget.sh fits that into RAM. A value that is sound and fits is kept.
#
# `size_sensor` fills NOW and CHOSEN, by INSTANCE/KEY for the settings of memory.sh, and by CAPTURE/tpacket,
# CAPTURE/block-size and CAPTURE/ring-size. SIZING[together] is set where one change pays for another.
# It follows the options --flows and --memory.
import lib/memory/budget lib/memory/needs

# Taken where the machine does not show its own. Nothing is lowered on the strength of it.
ASSUMED_RAM=$((4 << 30))
# For a port that the layout leaves out and that does not show its speed.
UNKNOWN_RATE=1000000000
# No ring is sized below what Suricata gives a lone worker, unless RAM runs out; no memcap below its least default.
RING_LEAST=2048
MEMCAP_LEAST=$((16 << 20))
# A memcap that had no limit starts from the largest stock one.
UNLIMITED_START=$((256 << 20))

declare -gA NOW=() CHOSEN=() SIZING=()

size_sensor() {
  [[ -z ${SIZING[done]-} ]] || return 0
  local instances instance name
  SIZING=([done]=yes) NOW=() CHOSEN=()
  names instances SURICATA
  claim_memory sound
  if is_overdrawn && machine_memory name; then
    SIZING[together]=yes
    claim_memory frugal
    shrink_claims
  fi
  grow_claims
  for name in "${CLAIMS[@]}"; do CHOSEN[$name]=${CLAIM[$name]}; done
  for instance in "${instances[@]}"; do size_tables "$instance"; done
  growth_fits_alone || SIZING[together]=yes
}

# claim_memory sound|frugal: frugal gives up pools that are merely generous.
claim_memory() {
  local instance ram
  start_budget
  machine_memory ram || ram=$ASSUMED_RAM
  add_pool machine "$ram"
  SIZING[rate]=0
  for instance in "${instances[@]}"; do weigh_instance "$instance"; done
  for instance in "${instances[@]}"; do claim_instance "$instance" "$1"; done
}

# Sets SIZING[CAPTURE/...] and SIZING[INSTANCE/...] for rate and workers. Until the layout is replaced, the
# workers that run count where they outnumber the planned ones.
weigh_instance() {
  local captures capture rate threads workers total_rate=0 total_workers=0
  captures_of captures "$1"
  for capture in "${captures[@]}"; do
    use_capture "$capture"
    rate=$((${PORT[speed]-0} > 0 ? ${PORT[speed]-0} * 1000000 : UNKNOWN_RATE))
    rate=${CAPTURE[plan_rate]-$rate}
    threads=${CAPTURE[plan_threads]-${CAPTURE[threads]-1}} threads=$((threads > 0 ? threads : 1))
    workers=${CAPTURE[sockets]-$((${CAPTURE[threads]-0} * ${CAPTURE[batches]-1}))}
    [[ -z ${LAYOUT[replaced]-} ]] && ((workers > threads)) || workers=$threads
    SIZING+=(["$capture/rate"]=$rate ["$capture/threads"]=$threads ["$capture/workers"]=$workers)
    total_rate=$((total_rate + rate)) total_workers=$((total_workers + workers))
  done
  use_suricata "$1"
  ((total_workers)) || total_workers=${SURICATA[threads_workers]-1} total_rate=${MACHINE[bits_per_second]-0}
  SIZING+=(["$1/rate"]=$total_rate ["$1/workers"]=$total_workers [rate]=$((SIZING[rate] + total_rate)))
}

# claim_instance INSTANCE sound|frugal
claim_instance() {
  local captures capture key need now least flows pools=machine
  local workers=${SIZING["$1/workers"]} rate=${SIZING["$1/rate"]}
  use_suricata "$1"
  read_memory_settings
  for key in "${!VALUE[@]}"; do NOW["$1/$key"]=${VALUE[$key]}; done
  if [[ -z ${OPTION[memory]-} && ${SURICATA[limit_memory]-} == +([0-9]) ]]; then
    pools+=" cgroup/$1"
    add_pool "cgroup/$1" "${SURICATA[limit_memory]}"
  fi
  captures_of captures "$1"
  choose_pools "$2"
  for capture in "${captures[@]}"; do claim_ring "$capture"; done
  count_overhead "$workers"
  draw $((MEMORY[pools] + MEMORY[program])) "${pools// /=1 }=1"
  count_flows flows "$rate"
  SIZING["$1/flows"]=$flows
  count_preallocation "$workers"
  for key in "${MEMCAPS[@]}"; do
    [[ $key != "$HTTP_MEMCAP" ]] || ((${VALUE[$key]})) || http_unbounded || continue
    memcap_needed need "$key" "$flows" "$rate" "$workers"
    now=${VALUE[$key]} least=$MEMCAP_LEAST
    # Only the preallocation of flows, sessions and segments is ours to lower.
    [[ $key == @(flow|stream).* ]] || ((${PREALLOCATED[$key]} <= least)) || power_of_two least "${PREALLOCATED[$key]}"
    if ((!now)); then
      now=$UNLIMITED_START
      ((now >= least)) || now=$least
    fi
    add_claim "$1/$key" "$now" "$least" "$need" "${pools// /=1 }=1"
  done
  for key in "${!VALUE[@]}"; do CHOSEN["$1/$key"]=${VALUE[$key]}; done
}

# count_flows VARIABLE RATE: this instance's share of --flows, else what it holds now, else from its rate.
count_flows() {
  if [[ -n ${OPTION[flows]-} ]]; then
    printf -v "$1" %s $((OPTION[flows] * ($2 / 1000000 + 1) / (SIZING[rate] / 1000000 + 1)))
  elif ((${COUNTER['now/flow.active']-0} > 0)); then
    printf -v "$1" %s "${COUNTER['now/flow.active']}"
  else
    printf -v "$1" %s $(($2 * FLOWS_PER_GIGABIT / 1000000000))
  fi
}

# Version 3 holds packets back until a block is done, which an inline pair cannot afford, and needs workers.
choose_tpacket() {
  if is_inline; then
    printf -v "$1" 2
  elif will_run_workers; then
    printf -v "$1" 3
  else
    printf -v "$1" %s "${CAPTURE[tpacket]-2}"
  fi
}

will_run_workers() { [[ ${SURICATA[runmode]-workers} == workers || -n ${LAYOUT[replaced]-} ]]; }

# choose_pools sound|frugal: max-pending-packets and default-packet-size, in VALUE. A packet size of 0 is the
# same as none: each port's own MTU. Only defrag's slots can then fall short, on a port with a larger MTU.
choose_pools() {
  local capture fault tpacket excess widest=0 short=0 snap faulty=''
  for capture in "${captures[@]}"; do
    use_capture "$capture"
    choose_tpacket tpacket
    packet_size_fault fault "${CAPTURE[tpacket]-$tpacket}" "${SIZING["$capture/workers"]}" "$workers" && faulty=yes
    snap_length snap "${CAPTURE[tpacket]-$tpacket}" 0 "${SIZING["$capture/workers"]}"
    ((snap >= ${PORT[mtu]-1500} + FRAME_OVERHEAD)) || short=1
    ((widest >= ${PORT[mtu]-1500} + 24)) || widest=$((${PORT[mtu]-1500} + 24))
  done
  if pending_refused || { [[ $1 == frugal ]] && ((${VALUE['max-pending-packets']} > USUAL_PENDING)); } ||
    { will_run_workers && pending_excess excess "$workers"; }; then
    VALUE['max-pending-packets']=$USUAL_PENDING
  fi
  [[ -z $faulty ]] || VALUE['default-packet-size']=$((short ? widest : 0))
}

claim_ring() {
  local tpacket block snap need least each draws pool node ram cpus
  local threads=${SIZING["$1/threads"]} count=${SIZING["$1/workers"]} pending=${VALUE['max-pending-packets']}
  use_capture "$1"
  capture_ring
  NOW+=(["$1/tpacket"]=${RING[tpacket]} ["$1/block-size"]=${RING[block]} ["$1/ring-size"]=${RING[size]})
  choose_tpacket tpacket
  block=${RING[block_allocated]}
  ((tpacket == RING[tpacket])) && ! block_too_small "$tpacket" "$block" || block=$USUAL_BLOCK
  snap_length snap "$tpacket" "${VALUE['default-packet-size']}" "$count"
  ring_geometry "$tpacket" 0 "$block" "$snap"
  CHOSEN+=(["$1/tpacket"]=$tpacket ["$1/block-size"]=$block)
  frames_needed need "$tpacket" "${SIZING["$1/rate"]}" "$threads"
  ((need >= RING_LEAST)) || need=$RING_LEAST
  # Suricata raises a ring-size that would leave a port with fewer frames than max-pending-packets.
  power_of_two least $((pending / threads + 1))
  each=$((block / RING[per_block] + 1)) draws=''
  for pool in $pools; do draws+="$pool=$((count * each)) "; done
  draw $((count * block)) "${pools// /=1 }=1"
  count_overhead "$count"
  read -ra cpus <<<"${CAPTURE[plan_workers]-${CAPTURE[worker_cpus]-}}"
  count_node_workers "${cpus[@]}"
  for node in "${!NODE_WORKERS[@]}"; do
    node_memory ram "$node" || continue
    add_pool "node/$node" "$ram"
    draws+="node/$node=$((NODE_WORKERS[$node] * each)) "
    draw $((block + MEMORY[pool])) "node/$node=${NODE_WORKERS[$node]}"
  done
  add_claim "$1/ring-size" "${NOW["$1/ring-size"]}" "$least" "$need" "$draws" \
    $(((RING_MOST_BYTES / block - 1) * RING[per_block]))
}

# The hash, preallocation and managers, inside the memcaps that were chosen. They rise to half of a memcap at
# most, and are lowered only once they crowd it.
size_tables() {
  local key flows=${SIZING["$1/flows"]} workers=${SIZING["$1/workers"]} managers
  for key in "${!MEMORY_DEFAULTS[@]}"; do VALUE[$key]=${CHOSEN["$1/$key"]}; done
  lower_within flow.memcap flow.prealloc flow.hash-size
  lower_within stream.memcap stream.prealloc-sessions
  lower_within stream.reassembly.memcap stream.reassembly.segment-prealloc
  raise_flow_setting flow.hash-size $((flows / FLOWS_PER_BUCKET))
  # Flows beyond these are allocated on demand, so a reserve for start-up and bursts will do (judged).
  raise_flow_setting flow.prealloc $((flows / 8))
  managers=$((${VALUE['flow.hash-size']} / BUCKETS_PER_MANAGER))
  for key in flow.managers flow.recyclers; do
    ((${VALUE[$key]} >= managers)) || VALUE[$key]=$managers
  done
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

# Whether every raise would still fit if it were the only change made.
growth_fits_alone() {
  local pool used total
  count_all_memory total
  for pool in "${!POOL_RAM[@]}"; do
    ((${POOL_GROWTH[$pool]})) || continue
    case $pool in
      machine) used=$total ;;
      node/*) used=${NODE_BYTES[${pool#*/}]-0} ;;
      *) count_memory "${pool#*/}" && used=${MEMORY[ceiling]} ;;
    esac
    fits $((used + ${POOL_GROWTH[$pool]})) "${POOL_RAM[$pool]}" || return 1
  done
}
