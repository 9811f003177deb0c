import advice/nic
recommend 'Pin the interrupt of each RX queue (IRQ affinity)' required practice layout per-port by-apply
read_from='/proc/irq/*/smp_affinity_list and effective_affinity_list'
expected="each RX queue's interrupt pinned to one CPU of the NIC's NUMA node"

# report FUNCTION TEXT QUEUE...: gives the verdict, if there are any queues, with their list for QUEUES.
report() {
  local list noun=queue
  (($# > 2)) || return 0
  (($# == 3)) || noun=queues
  cpus_ranges list "${*:3}"
  "$1" "${2/QUEUES/$noun $list}"
}

# Fills `placed` with the CPU of each queue that has one.
judge_placement() {
  local queue asked effective missing=() loose=() remote=() pending=()
  read -ra asked <<<"${PORT[irq_cpus]}"
  read -ra effective <<<"${PORT[irq_effective]-}"
  for queue in ${PORT[queues_active]-${!asked[*]}}; do
    if [[ -z ${asked[queue]-} ]]; then
      missing+=("$queue")
      continue
    elif [[ ${asked[queue]} != +([0-9]) ]]; then
      loose+=("$queue")
      continue
    fi
    placed[queue]=$((10#${asked[queue]}))
    is_local_cpu "${placed[queue]}" || remote+=("$queue")
    [[ ${effective[queue]-${asked[queue]}} == "${asked[queue]}" ]] || pending+=("$queue")
  done
  report unseen 'for QUEUES, no interrupt was found in /proc/interrupts' "${missing[@]}"
  report unmet 'for QUEUES, the interrupt is not pinned to one CPU' "${loose[@]}"
  report unmet "for QUEUES, the interrupt is not on the NIC's NUMA node (node ${PORT[node]-})" "${remote[@]}"
  report caution 'for QUEUES, the interrupt is not yet on the configured CPU (it moves when it next fires)' "${pending[@]}"
}

judge_single_queue() {
  local cpu port others
  expected="the interrupt on a dedicated core of the NIC's NUMA node"
  for cpu in "${placed[@]}"; do
    ! has "$cpu" "${MACHINE[worker_cpus]}" || unmet "the interrupt shares CPU $cpu with a worker"
    for port in ${MACHINE[ports]}; do
      [[ $port != "$subject" ]] && fact others PORT "$port" irq_cpus && has "$cpu" "$others" &&
        caution "the interrupt shares CPU $cpu with the interrupt of $port"
    done
    return
  done
}

# The kernel records a queue's number plus one, so cluster_qm gives queue q to worker q + 1.
judge_symmetric_rss() {
  local queue apart=() same_number=0 count=${#workers[@]} why='' shift=0
  expected="each RX queue's interrupt on the CPU of the worker that reads the queue"
  reads_own_queue || shift=1 expected+=' (worker q + 1 reads queue q, both counted from 0)'
  for queue in "${!placed[@]}"; do
    [[ ${placed[queue]} == "${workers[(queue + shift) % count]}" ]] || apart+=("$queue")
    [[ ${placed[queue]} != "${workers[queue % count]}" ]] || same_number=$((same_number + 1))
  done
  ((same_number < count)) || why=": the order is off by one"
  report unmet "for QUEUES, the interrupt is not on the CPU of the worker that reads the queue$why" "${apart[@]}"
}

# cluster_cpu gives a packet to the worker whose index is the CPU's number modulo the number of workers.
judge_per_cpu() {
  local queue cpu apart=() clashing=() taken=() count=${#workers[@]}
  expected="each interrupt on a worker's CPU, and a different remainder for each of those CPU numbers when divided by $count"
  for queue in "${!placed[@]}"; do
    cpu=${placed[queue]}
    has "$cpu" "${workers[*]}" || apart+=("$queue")
    [[ -z ${taken[cpu % count]-} ]] || clashing+=("${taken[cpu % count]}" "$queue")
    taken[cpu % count]=$queue
  done
  report unmet "for QUEUES, the interrupt is on a CPU that has no worker" "${apart[@]}"
  report unmet "the CPU numbers of QUEUES are equal modulo $count, so some workers read two queues and other workers read none" "${clashing[@]}"
}

judge() {
  local placed=() workers cpus
  if [[ ${PORT[kind]-physical} != physical ]]; then
    not_applicable 'the interface has no NIC, so it has no interrupts'
    return
  elif [[ -n ${PORT[irq_unlisted]-} ]]; then
    not_applicable 'the driver lists no interrupts to pin'
    return
  fi
  if [[ ${PORT[profile]} == basic && -n ${SURICATA[pid]-} ]]; then
    unmet 'the sensor uses the basic profile, which lets the system choose the CPUs for the interrupts'
    return
  fi
  need PORT.irq_cpus || return 0
  judge_placement
  read -ra workers <<<"${CAPTURE[worker_cpus]-}"
  if [[ ${PORT[profile]} == single-queue ]]; then
    judge_single_queue
  elif [[ ${PORT[profile]} != basic && ${workers[*]} != +([0-9 ]) ]]; then
    unseen 'the workers are not pinned to one CPU each, so the interrupts cannot be matched to the workers'
    caused_by suricata.affinity
  elif [[ ${PORT[profile]} != basic ]]; then
    [[ ${PORT[queues_used]-${PORT[queues]-}} == "${#workers[@]}" ]] || caused_by nic.queues
    "judge_${PORT[profile]//-/_}"
  fi
  cpus_ranges cpus "${placed[*]}"
  if [[ -z $verdict ]] && irqbalance_places; then
    unseen "the interrupts are on CPU $cpus now, but irqbalance can move them (stop irqbalance, then check again)"
    caused_by isolation.irqbalance
  fi
  [[ -n $verdict ]] || { need_node && need PORT.irq_effective; }
  met "each RX queue's interrupt is pinned (CPU $cpus)"
}

fix() {
  local queues values
  [[ ${PORT[kind]-physical} == physical && -z ${PORT[irq_unlisted]-} ]] || return 0
  planned_queues queues
  planned_interrupts values
  if ((${#values[@]} == 0)); then
    [[ $verdict == @(warn|fail) ]] || return 0
    # A basic sensor that has outgrown the defaults needs a whole profile, not one setting of it.
    [[ -n ${LAYOUT[problem]-} ]] || caused_by suricata.affinity
    advise "${LAYOUT[problem]:-"Change to the ${LAYOUT[suggested]-single-queue} profile. 'suritune plan' shows the steps."}"
  elif [[ -z ${PORT[irq_glob]-} && ${PORT[queues]-} != "$queues" || -z ${PORT[irq_glob]-}${PORT[irq_numbers]-} ]]; then
    advise "Find the receive interrupts of $subject in /proc/interrupts, and pin them, in queue order, to CPUs ${LAYOUT_PORT[irq_cpus]}."
  elif [[ $verdict == @(warn|fail) || ${PORT[irq_cpus]-} != "${LAYOUT_PORT[irq_cpus]}" ]]; then
    want irq "$subject" "${values[@]}"
  fi
}
