# A capture filter discards packets before any rule or counter sees them.

cause 'A capture filter may hide the traffic' possible answers-alerts diagnose-only order=3150
needs=(LOG.said_filter LOG.alerts)
signs=('using BPF')

detect() { ((LOG[alerts])) || caution "the run raised no alert, and the log says '${LOG[said_filter]}'"; }

remedy() {
  advise "Try that filter with tcpdump on your test traffic. It comes from bpf-filter in suricata.yaml, from -F, or from stray words at the end of the command line. Restart Suricata after a change."
}
