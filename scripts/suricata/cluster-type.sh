import advice/methods/af-packet advice/nic

recommend 'Choose a fanout that keeps each flow on one worker' required layout per-capture by-apply from-yaml method=af-packet
needs=(CAPTURE.cluster_type CAPTURE.threads)
read_from="ss -0 -e, and cluster-type in af-packet's entry for SUBJECT"
expected='cluster_flow; or, over several queues with a symmetric hash, cluster_qm, or cluster_cpu with pinned interrupts'

judge() {
  local type=${CAPTURE[cluster_type]} ports port
  has_unusable_type && caution "'cluster-type: $written' is no fanout that Suricata 7 or 8 offers"
  if ((CAPTURE[threads] == 1)); then
    met 'one worker reads every packet, so there is no fanout'
    return
  fi
  case $type in
    cluster_flow) met "cluster_flow hashes both directions of a flow to one of ${CAPTURE[threads]} workers" ;;
    cluster_ebpf) not_applicable 'with cluster_ebpf, a program of your own chooses the worker' ;;
    cluster_round_robin | cluster_random) unmet "$type deals a flow's packets to several workers" ;;
    cluster_qm | cluster_cpu)
      need CAPTURE.ports || return
      read -ra ports <<<"${CAPTURE[ports]}"
      ((${#ports[@]})) || unseen "$type relies on a card's queues, and no card was found behind this interface"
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
      caution "cluster_cpu follows RPS on $1, whose hash may split a flow"
    else
      unmet "$1 receives on one queue, so $type gives every packet to one of ${CAPTURE[threads]} workers"
    fi
    caused_by nic.queues
    return
  fi
  if need PORT.rss_symmetric && [[ ${PORT[rss_symmetric]} == no ]]; then
    unmet "the hash of $1 is not symmetric, so $type gives a flow's two directions to different workers"
    caused_by nic.rss-key
  fi
  need_hash_fields
  [[ $type == cluster_qm ]] || judge_interrupts "$1"
  met "$type follows the symmetric hash of $1 over $queues queues"
}

# A packet goes to the worker whose number is that of the receiving CPU, modulo the workers.
judge_interrupts() {
  local lists cpus reached=()
  need PORT.irq_cpus || return
  read -ra lists <<<"${PORT[irq_cpus]}"
  ((${#lists[@]} >= queues)) || unseen "the interrupts of only ${#lists[@]} of the $queues queues of $1 were seen"
  for cpus in "${lists[@]}"; do
    if [[ $cpus != +([0-9]) ]]; then
      unmet "the interrupts of $1 are not pinned, so cluster_cpu moves flows whenever one of them moves"
      caused_by nic.irq-affinity
      return
    fi
    reached[10#$cpus % CAPTURE[threads]]=yes
  done
  ((${#reached[@]} < CAPTURE[threads] && ${#reached[@]} < ${#lists[@]})) || return 0
  unmet "the interrupt CPUs of $1, modulo ${CAPTURE[threads]}, reach only ${#reached[@]} of the workers"
  caused_by nic.irq-affinity
}

fix() {
  local type=${LAYOUT_CAPTURE[cluster_type]-cluster_flow}
  if [[ $type != "${CAPTURE[cluster_type]-}" ]] || has_unusable_type; then
    want af-packet "$subject" cluster-type "$type"
  elif [[ $verdict == @(warn|fail) ]]; then
    advise "Set the card's queues, hash and interrupts as 'suritune check --only nic' says, or use cluster_flow."
  fi
  # The key `defrag` counts only from the moment that several workers fan out by flow.
  will_fan_out_by_flow && ! fans_out_by_flow || return 0
  if is_inline; then want af-packet "$subject" defrag no; else want_whole_datagrams; fi
}
