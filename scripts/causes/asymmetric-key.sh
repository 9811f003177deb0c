# With cluster_qm the card's queue picks the worker, and the usual key sends a flow's two directions to different queues.
# Set a symmetric key, or use cluster_flow.
cause "The NIC's key sends a flow's two directions to different workers" likely per-capture method=af-packet typical_percent=50 order=1635
explains=(wrong-thread upstream)
signs=(tcp.pkt_on_wrong_thread 'RSS hash key')

# On a sensor, nic.rss-key shows this as asymmetric-hash, with a fix for that card.
detect() {
  from_statistics && [[ ${CAPTURE[cluster_type]-} == cluster_@(qm|cpu) && ${PORT[queues_used]-} != 1 ]] || return 0
  case ${PORT[rss_hash_symmetric]-} in
    no) unmet "the cluster-type is ${CAPTURE[cluster_type]}, and in 'ethtool -x' ${PORT[rss_reason]}" ;;
    '') ask_for "ethtool -x $subject" "whether the NIC's hash is symmetric, as ${CAPTURE[cluster_type]} needs" ;;
  esac
}

remedy() {
  advise "In suricata.yaml, under af-packet, set 'cluster-type: cluster_flow' for $subject, and restart Suricata. Or give the NIC a symmetric key: 'suritune explain nic.rss-key'."
}
