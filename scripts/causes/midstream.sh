# Suricata tracks a TCP connection only from its handshake, unless stream.midstream is on. Most rules need that tracking.
import model/forwarding

cause 'Connections are seen without their handshake, and so are not inspected' likely answers-alerts per-suricata diagnose-only typical_percent=40 order=3100
needs=(COUNTER.window)
signs=(tcp.sessions tcp.midstream_pickups)

# Both judged. Late packets and connections older than Suricata give some such flows on any link.
MIDSTREAM_FLOWS=100
TRACKED_PERCENT=10

detect() {
  local flows=${COUNTER['flow.tcp']-0} sessions=${COUNTER['tcp.sessions']-0}
  local handshakes=$((${COUNTER['tcp.syn']-0} + ${COUNTER['tcp.synack']-0}))
  ((flows >= MIDSTREAM_FLOWS && (sessions + handshakes) * 100 < flows * TRACKED_PERCENT)) || return 0
  has_counters tcp.sessions tcp.syn tcp.synack && ! can_block && ! is_true "${CONFIG['stream.midstream']-}" || return 0
  caution "$flows new TCP flows gave $sessions sessions, with $handshakes SYNs and SYN-ACKs; most rules need a session"
}

remedy() {
  advise "If the mirrored traffic or the capture file lacks the start of its connections, set stream.midstream to yes in ${SURICATA[edit_in]-suricata.yaml}, and restart Suricata. Just after a start, wait instead: new connections are inspected."
}
