# Chooses rings, pools, memcaps and the flow table for all instances at once: needs.sh says what the load
# needs, and budget.sh fits that into RAM. A value that fits is kept, unless reasons.sh has a reason to raise it.
#
# `size_sensor` fills NOW and CHOSEN, by INSTANCE/KEY for the settings of memory.sh, and by CAPTURE/KEY for
# those of a capture method. SIZING[together] is set where one change pays for another.
# It follows the options --flows and --memory.
import model/memory/budget model/memory/reasons model/memory/tables

# Taken where the machine does not show its own. Nothing is lowered on the strength of it.
ASSUMED_RAM=$((4 << 30))
# For a port that the layout leaves out and that does not show its speed.
UNKNOWN_RATE=1000000000
# No memcap is sized below the least default.
MEMCAP_LEAST=$((16 << 20))
# A memcap that had no limit starts from the largest stock one.
LARGEST_STOCK_MEMCAP=$((256 << 20))

declare -gA NOW=() CHOSEN=() SIZING=()

size_sensor() {
  [[ -z ${SIZING[done]-} ]] || return 0
  local instance name
  SIZING=([done]=yes) NOW=() CHOSEN=()
  claim_memory sound
  if is_overdrawn && machine_memory name; then
    SIZING[together]=yes
    claim_memory frugal
    shrink_claims
  fi
  grow_claims
  for name in "${CLAIMS[@]}"; do CHOSEN[$name]=${CLAIM[$name]}; done
  for instance in ${NAMES[SURICATA]-}; do size_tables "$instance"; done
  growth_fits_alone || SIZING[together]=yes
}

differs() { [[ ${NOW[$1]-} != "${CHOSEN[$1]-}" ]]; }

# claim_memory sound|frugal: frugal gives up pools that are merely generous.
claim_memory() {
  local instance ram
  start_budget
  machine_memory ram || ram=$ASSUMED_RAM
  add_pool machine "$ram"
  SIZING[rate]=0
  for instance in ${NAMES[SURICATA]-}; do weigh_instance "$instance"; done
  for instance in ${NAMES[SURICATA]-}; do claim_instance "$instance" "$1"; done
}

# Sets SIZING[CAPTURE/...] and SIZING[INSTANCE/...] for rate and workers. Until the layout is replaced, the
# workers that run count where they outnumber the planned ones.
weigh_instance() {
  local captures capture rate threads workers total_rate=0 total_workers=0
  captures_of captures "$1"
  for capture in "${captures[@]}"; do
    use_capture "$capture"
    rate=$((${PORT[speed]-0} > 0 ? ${PORT[speed]-0} * 1000000 : UNKNOWN_RATE))
    rate=${LAYOUT_CAPTURE[rate]-$rate}
    threads=${LAYOUT_CAPTURE[threads]-${CAPTURE[threads]-1}} threads=$((threads > 0 ? threads : 1))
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
  local captures capture key need now least flows each pools=machine frugal=${2#sound}
  local workers=${SIZING["$1/workers"]} rate=${SIZING["$1/rate"]}
  count_memory "$1"
  for key in "${!VALUE[@]}"; do NOW["$1/$key"]=${VALUE[$key]}; done
  if [[ -z ${OPTION[memory]-} && ${SURICATA[limit_memory]-} == +([0-9]) ]]; then
    pools+=" cgroup/$1"
    add_pool "cgroup/$1" "${SURICATA[limit_memory]}"
  fi
  read -ra each <<<"$pools"
  reserve $((MEMORY[peak] - MEMORY[ceiling])) "${each[@]}"
  captures_of captures "$1"
  choose_pools "$2"
  for capture in "${captures[@]}"; do use_capture "$capture" && method claim_ring "$capture"; done
  use_suricata "$1"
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
      now=$LARGEST_STOCK_MEMCAP
      ((now >= least)) || now=$least
    fi
    add_claim "$1/$key" "$now" "$least" "$need" "${pools// /=1 }=1"
    CLAIM_SPARE["$1/$key"]=$LARGEST_STOCK_MEMCAP
    ! memcap_must_grow "$key" "$workers" || ask_memory "$1/$key" "$need"
  done
  for key in "${!VALUE[@]}"; do CHOSEN["$1/$key"]=${VALUE[$key]}; done
}

# count_flows VARIABLE RATE: this instance's share of --flows, else what it holds now. The figure for its rate
# counts where it holds none, and where --rate gives a peak that brings more.
count_flows() {
  local _active=${COUNTER['now/flow.active']-0} _by_rate=$(($2 * FLOWS_PER_GIGABIT / 1000000000))
  if [[ -n ${OPTION[flows]-} ]]; then
    printf -v "$1" %s $((OPTION[flows] * ($2 / 1000000 + 1) / (SIZING[rate] / 1000000 + 1)))
  elif ((_active == 0)) || { has_given_rate && ((_by_rate > _active)); }; then
    printf -v "$1" %s "$_by_rate"
  else
    printf -v "$1" %s "$_active"
  fi
}

will_run_workers() { [[ ${SURICATA[runmode]-workers} == workers || -n ${LAYOUT[replaced]-} ]]; }

# choose_pools sound|frugal: max-pending-packets and default-packet-size, in VALUE. A packet size of 0 is the
# same as none: each port's own MTU.
# A method sets `faulty` where the size is wrong, and `short` where 0 would be too.
choose_pools() {
  local capture widest=0 short=0 faulty=''
  for capture in "${captures[@]}"; do
    use_capture "$capture"
    method weigh_packet_size "${SIZING["$capture/workers"]}"
    ((widest >= ${PORT[mtu]-1500} + 24)) || widest=$((${PORT[mtu]-1500} + 24))
  done
  if pending_refused || { [[ $1 == frugal ]] && ((${VALUE['max-pending-packets']} > USUAL_PENDING)); } ||
    { will_run_workers && wastes_pools "$workers"; }; then
    VALUE['max-pending-packets']=$USUAL_PENDING
  fi
  [[ -z $faulty ]] || VALUE['default-packet-size']=$((short ? widest : 0))
}

# draw_for_rings VARIABLE RINGS BYTES-A-UNIT FIXED-BYTES: for a method's claim_ring. It takes each ring's fixed part
# from the instance's pools and its worker's node, and gives what one unit of the claim draws on them.
draw_for_rings() {
  local _draws='' pool cpus node ram
  for pool in $pools; do _draws+="$pool=$(($2 * $3)) "; done
  draw $(($2 * $4)) "${pools// /=1 }=1"
  count_overhead "$2"
  read -ra cpus <<<"${LAYOUT_CAPTURE[workers]-${CAPTURE[worker_cpus]-}}"
  count_node_workers "${cpus[@]}"
  for node in "${!NODE_WORKERS[@]}"; do
    node_memory ram "$node" || continue
    add_pool "node/$node" "$ram"
    _draws+="node/$node=$((NODE_WORKERS[$node] * $3)) "
    draw $(($4 + MEMORY[pool])) "node/$node=${NODE_WORKERS[$node]}"
  done
  printf -v "$1" %s "$_draws"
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
      *) count_memory "${pool#*/}" && used=${MEMORY[peak]} ;;
    esac
    fits $((used + ${POOL_GROWTH[$pool]})) "${POOL_RAM[$pool]}" || return 1
  done
}

# reserve_for_rings RINGS BYTES: for a method whose rings have no size to choose.
reserve_for_rings() {
  local unused
  draw_for_rings unused "$1" 0 "$2"
}
