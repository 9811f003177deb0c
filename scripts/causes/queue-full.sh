# Suricata gives its verdicts more slowly than packets reach the queue. Spread them over several queues and workers.

cause "NFQUEUE's queue is full, so the kernel drops packets" certain answers-ips typical_percent=50 order=3230
needs=(LOG.said_queue-full)
signs=('nf_queue: full at')

detect() {
  unmet "the kernel says '${LOG['said_queue-full']}'"
  ask_for 'top -H -b -n 2 | head -n 30; cat /proc/net/netfilter/nfnetlink_queue' 'whether the workers are busy, and each queue'
}

remedy() {
  advise "Distribute the load: give the firewall rule '--queue-balance 0:3', and start Suricata with '-q 0:3 --runmode workers'. For bursts, raise max-pending-packets in suricata.yaml: the queue stores four times as many. With 'fail-open: yes' under nfq, a full queue passes packets uninspected. Each change needs a restart."
}
