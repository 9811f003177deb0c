# The CPU layout that fixes and plans aim at. A running layout that is sound is kept as it is.
#
# LAYOUT
#   housekeeping, isolated, workers, irqs, tickless, reserved    CPU lists
#   pinnable     the CPUs that Suricata can pin a thread to: those below online_count
#   kept         yes, where the running workers stay where they are
#   replaced     yes, where they do not in a plan
#   fault        why they do not
#   problem      why there is no layout, where there is none
#   notes        what was assumed or given up, a line each
#   suggested    the profile for a basic sensor that has outgrown it
#   affinity/INSTANCE    keys and values for its cpu-affinity step
# LAYOUT_CAPTURE    profile, cluster_type, node, rate (bit/s), workers (CPUs), threads, batch (threads in each entry)
# LAYOUT_PORT       queues, irq_cpus (by queue; empty where the system places them)
import facts/view model/profile model/layout/keep model/layout/place model/layout/order

PROFILES=(basic single-queue symmetric-rss per-cpu)
declare -grA CLUSTER_TYPE=([basic]=cluster_flow ['single-queue']=cluster_flow
  ['symmetric-rss']=cluster_qm ['per-cpu']=cluster_cpu)

# The kernel's limit on the sockets of one fanout group.
FANOUT_MOST=256
# Where no link speed is known: a virtual port is taken to be slow, a card to be worth tuning.
ASSUMED_RATE_VIRTUAL=1000000000
ASSUMED_RATE=10000000000
# A measured load may be off peak (judged). Sizes follow it in steps, so that they hold while it drifts.
PEAK_FACTOR=4

# lay_out [PROFILE]: with a profile, a plan: the layout obeys every rule, or is replaced.
# Without, an audit's fixes: each capture stays in its profile, and as near as it can to what runs.
lay_out() {
  local planned_profile=${1-} captures=() capture
  local -A workers=() irq_cpu=() most=()
  LAYOUT=([housekeeping]='' [isolated]='' [workers]='' [irqs]='' [tickless]='' [notes]='')
  cpus_union 'LAYOUT[reserved]' "${OPTION[reserve]-}"
  find_pinnable_cpus
  find_captures
  for capture in "${captures[@]}"; do prepare_capture "$capture"; done

  if keep_running_layout; then
    LAYOUT[kept]=yes
  else
    [[ -z $planned_profile ]] || LAYOUT[replaced]=yes
    place_captures || workers=() irq_cpu=()
  fi
  for capture in "${captures[@]}"; do settle_capture "$capture"; done
  settle_machine
  settle_affinity
  [[ ${MACHINE[profile]-} != basic || ${MACHINE[at_ease]} == yes ]] || tuned_profile 'LAYOUT[suggested]'
}

# start_result TABLE THING: gives it an empty LAYOUT_TABLE, and puts it in use.
start_result() {
  local array
  add_table "LAYOUT_$1" "$2" array
  declare -gA "$array=()"
  use "$1" "$2"
}

layout_note() {
  [[ ${LAYOUT[notes]} == *"$1"* ]] || LAYOUT[notes]+=${LAYOUT[notes]:+$'\n'}$1
}

# Suricata takes the count of online CPUs for the end of their numbers, and ignores a CPU from there up.
find_pinnable_cpus() {
  local count
  cpus_count count "${MACHINE[online_cpus]-${MACHINE[topology_cpus]-0}}"
  cpus_common 'LAYOUT[pinnable]' "${MACHINE[topology_cpus]-}" "0-$((count - 1))"
  LAYOUT[online_count]=$count
}

# A port that no Suricata reads is viewed, and laid out, as if one did.
find_captures() {
  local port capture others
  read -ra captures <<<"${MACHINE[captures]-}"
  for port in ${MACHINE[ports]-}; do
    use_port "$port"
    capture=${PORT[capture]-${PORT[master]:-$port}}
    if [[ -z ${PORT[capture]-} ]]; then
      fact others CAPTURE "$capture" ports
      choose PORT "$port" capture "$capture"
      choose CAPTURE "$capture" interface "$capture" suricata suricata ports "${others:+$others }$port" \
        profile "${PORT[profile]}" pinned no inline no
      [[ -z ${OPTION[capture]-} ]] || choose CAPTURE "$capture" method "${OPTION[capture]}"
      ! is_inline || choose CAPTURE "$capture" inline yes
      assume SURICATA suricata
    fi
    has "$capture" "${captures[*]}" || captures+=("$capture")
  done
}

# tuned_profile VARIABLE: the design that these cards' drivers allow.
tuned_profile() {
  local port
  printf -v "$1" symmetric-rss
  for port in ${MACHINE[ports]-}; do
    use_port "$port"
    ! reads_own_queue || continue
    [[ ${PORT[rss_can_be_symmetric]-yes} == yes && ${PORT[queues_hashable]-} != 1 ]] || printf -v "$1" single-queue
  done
}

# Sets the capture's profile and rate, and the most workers that it may have.
prepare_capture() {
  local port speed hashable rate=0 peak=$MODEST_BITS_PER_SECOND limit=$FANOUT_MOST
  start_result CAPTURE "$1"
  use_capture "$1"
  LAYOUT_CAPTURE[profile]=${planned_profile:-${CAPTURE[profile]}}
  LAYOUT_CAPTURE[cluster_type]=${CLUSTER_TYPE[${LAYOUT_CAPTURE[profile]}]}
  ! reads_own_queue || { LAYOUT_CAPTURE[cluster_type]='' && limit_own_queues "$1"; }
  for port in ${CAPTURE[ports]-}; do
    fact speed PORT "$port" speed && rate=$((rate + speed * 1000000))
    has_queue_per_worker && fact hashable PORT "$port" queues_hashable &&
      ((hashable > 0 && hashable < limit)) && limit=$hashable
  done
  if ((rate == 0)); then
    rate=$ASSUMED_RATE
    [[ ${MACHINE[virtual]-} != yes ]] || rate=$ASSUMED_RATE_VIRTUAL
  fi
  while ((peak < PEAK_FACTOR * ${CAPTURE[traffic_bps]-0} && peak < rate)); do peak=$((peak * PEAK_FACTOR)); done
  # Loss shows that bursts are well above the mean.
  [[ ${MACHINE[losing]-} != yes ]] || peak=$((peak * PEAK_FACTOR))
  ((${CAPTURE[traffic_bps]-0} == 0 || peak > rate)) || rate=$peak
  LAYOUT_CAPTURE[rate]=${OPTION[rate]-$rate}
  most[$1]=$limit
}

has_queue_per_worker() { [[ ${LAYOUT_CAPTURE[profile]} == @(symmetric-rss|per-cpu) ]] || reads_own_queue; }

# Lowers `limit`. No software hash stands behind the NIC's. And a DPDK worker uses a whole CPU at any load, so more
# of them are planned only for a given rate, and only for a NIC that is known to have the queues.
limit_own_queues() {
  if [[ ${PORT[rss_can_be_symmetric]-} == no ]]; then
    limit=1
    layout_note "The RSS hash of $1 cannot be made symmetric, so it gets one RX queue and one worker. With AF_PACKET, several workers can share one queue."
  elif [[ -z ${PORT[detached]-} ]]; then
    return
  elif [[ -n ${CAPTURE[threads_asked]-} && -n ${CAPTURE[threads]-} ]]; then
    [[ -n ${OPTION[rate]-} && -n ${PORT[queues_hashable]-} ]] || limit=${CAPTURE[threads]}
  elif [[ -z ${PORT[queues_hashable]-} ]]; then
    limit=1
    layout_note "The number of RX queues that $1 supports is unknown, so it gets one worker. Name its kernel driver with --driver."
  fi
}

settle_capture() {
  local port cpus threads online
  use_capture "$1"
  read -ra cpus <<<"${workers[$1]-}"
  threads=${#cpus[@]}
  if ((threads == 0)); then
    # Unpinned workers: as many as now, and no more than the CPUs that they may run on.
    cpus_without online "${SURICATA[allowed_cpus]-${MACHINE[topology_cpus]-}}" "${LAYOUT[reserved]}"
    cpus_count online "$online"
    threads=$((${CAPTURE[threads]-online / ${#captures[@]}} * ${CAPTURE[batches]-1}))
    ! reads_own_queue || threads=${PORT[queues_used]-${PORT[queues]-$threads}}
    ((online == 0 || threads <= online)) || threads=$online
    ((threads <= ${most[$1]})) || threads=${most[$1]}
    ((threads > 0)) || threads=1
  fi
  cpus_union 'LAYOUT_CAPTURE[workers]' "${cpus[*]}"
  LAYOUT_CAPTURE[threads]=$threads LAYOUT_CAPTURE[batch]=$threads
  LAYOUT[workers]+=" ${cpus[*]}"
  for port in ${CAPTURE[ports]-}; do
    use PORT "$port"
    [[ ${PORT[capture]-} != "$1" ]] || settle_port "$port"
  done
}

# Reads its capture's `cpus`, which are in the order in which the workers join the fanout.
settle_port() {
  local queues=$threads irqs=
  start_result PORT "$1"
  case ${LAYOUT_CAPTURE[profile]} in
    single-queue) queues=1 irqs=${irq_cpu[$1]-} ;;
    per-cpu) irqs=${cpus[*]} ;;
    symmetric-rss)
      irqs=${cpus[*]}
      # For a fanout, the kernel records the queue's number plus one, so worker q + 1 reads queue q.
      ((${#cpus[@]} == 0)) || reads_own_queue || irqs="${cpus[*]:1} ${cpus[0]}"
      ;;
    basic)
      queues=${PORT[queues]-1}
      ((queues <= ${PORT[queues_hashable]-$queues})) || queues=${PORT[queues_hashable]}
      [[ ${PORT[rss_symmetric]-} == yes || ${PORT[rss_can_be_symmetric]-yes} == yes ]] || queues=1
      ! reads_own_queue || queues=$threads
      ;;
  esac
  [[ ${PORT[irq_unlisted]-}${PORT[detached]-} != yes* ]] || irqs=''
  LAYOUT_PORT[queues]=$queues LAYOUT_PORT[irq_cpus]=${irqs# }
  LAYOUT[irqs]+=" $irqs"
}

settle_machine() {
  local online=${MACHINE[topology_cpus]-} cpu whole_cores='' stranded=''
  cpus_union 'LAYOUT[workers]' "${LAYOUT[workers]}"
  cpus_union 'LAYOUT[irqs]' "${LAYOUT[irqs]}"
  [[ -n $online && -z ${LAYOUT[problem]-} ]] || return 0
  if [[ -n ${LAYOUT[kept]-} ]]; then
    stranded=${MACHINE[isolated_cpus]-}
  else
    # Whatever ran on a worker's sibling would take half of its core.
    for cpu in ${LAYOUT[workers]}; do whole_cores+=" ${CPU_SIBLINGS[$cpu]-}"; done
  fi
  for cpu in "${irq_cpu[@]}"; do whole_cores+=" ${CPU_SIBLINGS[$cpu]-}"; done
  [[ $planned_profile != basic ]] || whole_cores='' stranded=${MACHINE[isolated_cpus]-}
  cpus_without 'LAYOUT[isolated]' "${LAYOUT[workers]} $whole_cores" "${online%% *}" "${LAYOUT[reserved]}"
  cpus_without 'LAYOUT[housekeeping]' "$online" "${LAYOUT[isolated]}" "${LAYOUT[reserved]}" "$stranded"
  [[ -n ${LAYOUT[housekeeping]} ]] || LAYOUT[housekeeping]=${online%% *}
  # Each interrupt restarts a stopped tick, which then costs more than it saves.
  cpus_without 'LAYOUT[tickless]' "${LAYOUT[workers]}" "${LAYOUT[irqs]}" "${LAYOUT[housekeeping]}"
}
