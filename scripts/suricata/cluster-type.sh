import advice/methods/af-packet advice/nic

recommend 'Choose a cluster-type: cluster_flow, cluster_qm or cluster_cpu' required layout per-capture by-apply from-yaml method=af-packet
needs=(CAPTURE.cluster_type CAPTURE.threads)
read_from="ss -0 -e, and cluster-type in the af-packet entry for SUBJECT"
expected='each flow stays on one worker: cluster_flow, or cluster_qm with several RX queues and a symmetric RSS hash (cluster_cpu also needs pinned interrupts)'

judge() {
  local type=${CAPTURE[cluster_type]} ports port
  has_unusable_type && caution "'cluster-type: $written' is not a valid value in Suricata 7 or 8"
  if ((CAPTURE[threads] == 1)); then
    met 'one worker reads every packet, so cluster-type is not used'
    return
  fi
  case $type in
    cluster_flow) met "cluster_flow sends both directions of a flow to one of ${CAPTURE[threads]} workers" ;;
    cluster_ebpf) not_applicable 'with cluster_ebpf, your own eBPF program chooses the worker' ;;
    cluster_round_robin | cluster_random) unmet "$type sends the packets of one flow to several workers" ;;
    cluster_qm | cluster_cpu)
      need CAPTURE.ports || return
      read -ra ports <<<"${CAPTURE[ports]}"
      ((${#ports[@]})) || unseen "$type depends on the RX queues of a NIC, but no NIC was found for this interface"
      for port in "${ports[@]}"; do judge_card "$port"; done
      ;;
  esac
}

has_unusable_type() {
  entry_value written cluster-type && [[ $written != cluster_@(flow|qm|cpu|ebpf|round_robin|random) ]]
}

# These two types leave the choice of worker to the card.
judge_card() {
  use PORT "$1"
  need PORT.queues || return
  local queues=${PORT[queues_used]-${PORT[queues]}}
  if ((queues == 1)); then
    if [[ $type == cluster_cpu && -n ${PORT[rps_cpus]-} ]]; then
      caution "cluster_cpu uses the CPU that RPS chooses on $1, and RPS may split a flow between CPUs"
    else
      unmet "$1 receives on one queue, so $type sends every packet to one of ${CAPTURE[threads]} workers"
    fi
    caused_by nic.queues
    return
  fi
  if need PORT.rss_symmetric && [[ ${PORT[rss_symmetric]} == no ]]; then
    unmet "the RSS hash of $1 is not symmetric, so $type sends the two directions of a flow to different workers"
    caused_by nic.rss-key
  fi
  need_hash_fields
  [[ $type == cluster_qm ]] || judge_interrupts "$1"
  met "$type uses the symmetric RSS hash of $1, with $queues queues"
}

# A packet goes to the worker whose number is that of the receiving CPU, modulo the workers.
judge_interrupts() {
  local lists cpus reached=()
  need PORT.irq_cpus || return
  read -ra lists <<<"${PORT[irq_cpus]}"
  ((${#lists[@]} >= queues)) || unseen "the interrupts of only ${#lists[@]} of the $queues queues of $1 were found"
  for cpus in "${lists[@]}"; do
    if [[ $cpus != +([0-9]) ]]; then
      unmet "the interrupts of $1 are not pinned, so cluster_cpu sends flows to another worker each time an interrupt moves"
      caused_by nic.irq-affinity
      return
    fi
    reached[10#$cpus % CAPTURE[threads]]=yes
  done
  ((${#reached[@]} < CAPTURE[threads] && ${#reached[@]} < ${#lists[@]})) || return 0
  unmet "cluster_cpu chooses the worker by CPU number modulo ${CAPTURE[threads]}, so the interrupts of $1 reach only ${#reached[@]} of the workers"
  caused_by nic.irq-affinity
}

fix() {
  local type=${LAYOUT_CAPTURE[cluster_type]-cluster_flow}
  if [[ $type != "${CAPTURE[cluster_type]-}" ]] || has_unusable_type; then
    want af-packet "$subject" cluster-type "$type"
  elif [[ $verdict == @(warn|fail) ]]; then
    advise "Fix the NIC's queues, RSS hash and interrupts: 'suritune check --only nic' lists the steps. \
If you cannot, change to cluster_flow: 'suritune plan --profile basic' lists the steps."
  fi
  # The key `defrag` counts only from the moment that several workers fan out by flow.
  will_fan_out_by_flow && ! fans_out_by_flow || return 0
  if is_inline; then want af-packet "$subject" defrag no; else want_whole_datagrams; fi
}
