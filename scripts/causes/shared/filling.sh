# Why a memcap of the Suricata in use fills, where its counters show it. More memory only hides some of these reasons.
import causes/shared/feed model/loss

# Of the stock suricata.yaml, in seconds.
declare -grA STOCK_TIMEOUTS=(['tcp.new']=60 ['tcp.established']=600 ['tcp.closed']=60 ['udp.new']=30 ['udp.established']=300)
STOCK_DEPTH=$((1 << 20))
# Sessions that each hold this much for reassembly are large, rather than many (judged).
LARGE_SESSION_BYTES=$((64 << 10))

# explain_filling MEMCAP: gives the finding a reason, and the fix its remedy. A plan has only the size.
explain_filling() {
  local why='' cure='' open=${COUNTER['now/tcp.active_sessions']-0} things='TCP sessions' new=${COUNTER['tcp.sessions']-0}
  local syn synack handshakes protocols=tcp
  [[ $1 == @(flow|stream).* && -z ${OPTION[planning]-} ]] && ((${COUNTER[span]-0})) && has_counters tcp.syn tcp.synack || return 0
  [[ $1 != flow.* ]] || open=${COUNTER['now/flow.active']-0} things=flows new=${COUNTER['flow.total']-0} protocols='tcp udp'
  ((open >= FEWEST_EVENTS)) || return 0
  weigh_handshakes
  if [[ $1 == stream.reassembly.* ]]; then
    feed_is_one_sided || streams_are_deep || flows_linger || flows_are_many "$1"
  else
    feed_is_one_sided || sessions_are_half_open || flows_linger || flows_are_many "$1"
  fi || return 0
  found+=", and it fills because $why"
  [[ -z $cure ]] || advise_first "$cure"
}

# Data flows, so this is no scan.
feed_is_one_sided() {
  [[ $handshakes == one-way ]] && ((${COUNTER['decoder.tcp']-0} > 3 * (syn + synack))) || return 1
  why="flows are seen in one direction only ($syn SYNs and $synack SYN-ACKs), and so stay until they time out"
  cure='First mirror both directions (drops.traffic).'
}

# Each stays for the timeout of a new flow. They count where that makes them half of all that are open.
sessions_are_half_open() {
  local timeout unanswered=$((syn - synack - ${COUNTER['tcp.rst']-0}))
  parse_size timeout "${CONFIG['flow-timeouts.tcp.new']-30}" || return 1
  ((unanswered >= FEWEST_EVENTS && 2 * unanswered > syn && 2 * unanswered * timeout / COUNTER[span] >= open)) || return 1
  why="sessions are half open: $syn SYNs got $synack SYN-ACKs, and each of the rest stays for $timeout s"
  cure='First look for a scan or a SYN flood, and shorten flow-timeouts.tcp.new.'
}

# The mean stay is those that are open, over the rate of new ones. The stock timeout would have ended it sooner.
flows_linger() {
  local key timeout stay long=()
  ((new >= FEWEST_EVENTS)) || return 1
  stay=$((open * COUNTER[span] / new))
  for key in tcp.{established,closed,new} udp.{established,new}; do
    has "${key%.*}" "$protocols" || continue
    parse_size timeout "${CONFIG["flow-timeouts.$key"]-}" || continue
    ((timeout > ${STOCK_TIMEOUTS[$key]} && stay > ${STOCK_TIMEOUTS[$key]})) || continue
    long+=("flow-timeouts.$key from $timeout to ${STOCK_TIMEOUTS[$key]}")
  done
  ((${#long[@]})) || return 1
  listed key "${long[@]}"
  why="the timeouts are long, and $things stay for $stay s on average"
  cure="First shorten $key, and restart Suricata for that."
}

streams_are_deep() {
  local depth each=$((${COUNTER['now/tcp.reassembly_memuse']-0} / open))
  parse_size depth "${CONFIG['stream.reassembly.depth']-0}" && [[ ${SURICATA[config]-} == yes ]] &&
    ((each >= LARGE_SESSION_BYTES && (depth == 0 || depth > STOCK_DEPTH))) || return 1
  show_bytes each "$each"
  if ((depth)); then show_bytes depth "$depth"; else depth=unlimited; fi
  why="a session uses $each on average, and stream.reassembly.depth is $depth"
  cure='First lower stream.reassembly.depth, unless rules or file extraction need it, and restart Suricata for that. The stock value is 1mb.'
}

# Only where the other reasons could have been seen.
flows_are_many() {
  [[ $handshakes == even && ${SURICATA[config]-} == yes ]] && ((new >= FEWEST_EVENTS && 2 * synack >= syn)) || return 1
  [[ $1 != stream.reassembly.* ]] || ((${COUNTER['now/tcp.reassembly_memuse']-0} / open < LARGE_SESSION_BYTES)) || return 1
  why="$open $things are open at once"
}

# The printed fix puts advice that starts with "First" before its steps.
advise_first() { [[ ${advice[*]} == *"$1"* ]] || advise "$1"; }
