# The closing counts of a firewall queue tell how many packets Suricata blocked, and not why.

cause 'Suricata blocks most of the packets in its queue' possible answers-ips diagnose-only order=3234
needs=(LOG.verdicts_accepted LOG.verdicts_dropped)
signs=('Verdict: Accepted')

# Fewer may be a test of one drop rule (judged).
FEWEST_BLOCKED=100

detect() {
  ((LOG[verdicts_dropped] >= FEWEST_BLOCKED && LOG[verdicts_dropped] > LOG[verdicts_accepted])) || return 0
  caution "by its closing counts, it blocked ${LOG[verdicts_dropped]} packets and accepted ${LOG[verdicts_accepted]}"
  ask_for 'tail -n 400 /var/log/suricata/stats.log' 'why packets were blocked, from Suricata 7 on'
}

remedy() {
  advise "Look in eve.json for alerts whose action is 'blocked'. If there are none, no rule did it: stream.drop-invalid blocks packets that do not fit a TCP session, and so may exception-policy. See that the firewall queues both directions. A change to those keys in suricata.yaml needs a restart."
}
