import causes/shared/rings

cause 'Flows move between workers' certain typical_percent=1 order=600
signs=(tcp.pkt_on_wrong_thread stream.wrong_thread)
reported_by=drops.wrong-thread

detect() {
  too_many "${COUNTER['lost/wrong-thread']-0}" "${COUNTER['decoder.tcp']-0}" 'TCP packets' "$FAULT_LIMIT" &&
    say_why "$share reached the wrong worker"
}

say_why() {
  local capture
  for capture in ${SURICATA[captures]-}; do
    use CAPTURE "$capture"
    ! from_other_method || continue
    case ${CAPTURE[cluster_type]-} in
      '')
        name_port text "$capture"
        unmet "$1; the cluster-type of $text is unknown"
        caused_by suricata.cluster-type nic.rss-key
        advise 'With cluster_qm or cluster_cpu, give the NIC a symmetric hash, or go back to cluster_flow. With cluster_flow, look for a flow that arrives on two interfaces or tunnels, or in fragments.'
        ;;
      cluster_flow | cluster_ebpf) continue ;;
      cluster_qm | cluster_cpu)
        unmet "$1: ${CAPTURE[cluster_type]} follows the NIC, and flows on $capture change queue or CPU"
        caused_by nic.rss-key nic.flow-director nic.rss-fields isolation.irqbalance nic.irq-affinity nic.rps
        advise "Stop what moves them on $capture: an asymmetric hash, Flow Director, irqbalance, RPS, or a hash on TCP and UDP ports where there are fragments. Or set cluster-type to cluster_flow."
        ;;
      *)
        unmet "$1: ${CAPTURE[cluster_type]} on $capture takes no notice of flows"
        caused_by suricata.cluster-type
        advise "Set cluster-type to cluster_flow for $capture, and restart Suricata."
        ;;
    esac
    return
  done
  if from_other_method; then
    unmet "$1"
    caused_by nic.rss-key dpdk.rss
    advise "Give the NIC a symmetric hash, or one queue. Then look for a flow that arrives on two interfaces or tunnels, or in fragments."
    return
  fi
  unmet "$1: a flow arrives on two interfaces or tunnels, or in fragments"
  caused_by suricata.duplicate-interface nic.split-feed suricata.defrag nic.fanout-hash
  advise 'Send each flow to one capture interface, once, and have tunnels stripped before the sensor: the kernel and Suricata may look at different headers.'
}
