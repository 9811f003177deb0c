# What the causes of drops.traffic share, for the capture in use.

# Scans leave most SYNs unanswered on some links, so only a near absence of one side counts (judged).
ONE_WAY_PERCENT=1
LOPSIDED_PERCENT=5

# count_received VARIABLE: the packets of its ports; empty where they were not counted.
count_received() {
  local _port _count _sum=''
  for _port in ${CAPTURE[ports]-}; do
    ! fact _count PORT "$_port" traffic_packets || _sum=$((_sum + _count))
  done
  printf -v "$1" %s "$_sum"
}

# Sets `syn`, `synack`, and `handshakes`: few, even, refused, lopsided or one-way.
weigh_handshakes() {
  local more fewer resets=${COUNTER['tcp.rst']-0} packets=${COUNTER['decoder.tcp']-0}
  syn=${COUNTER['tcp.syn']-0} synack=${COUNTER['tcp.synack']-0} handshakes=one-way
  more=$((syn > synack ? syn : synack)) fewer=$((syn + synack - more))
  if ((more < FEWEST_EVENTS)); then
    handshakes=few
  elif ((fewer * 100 >= more * LOPSIDED_PERCENT)); then
    handshakes=even
  elif ((2 * resets >= syn && syn > synack && packets && 2 * packets <= 3 * (syn + resets))); then
    # A closed port answers with a reset. Clients reset too, but only after more packets of their own.
    handshakes=refused
  elif ((fewer * 100 >= more * ONE_WAY_PERCENT)); then
    handshakes=lopsided
  fi
}
