# What a load needs of pools and tables, and where a value is plainly wrong. Checks and sizing share it.
# Figures marked "judged" are our own rules of thumb. A named experiment is in lab/experiments.
import model/memcap-hits model/memory/startup

# A worker handles one packet at a time, so its pool only ever lends a few, for tunnels and reassembly. We
# object above the least that Suricata's guide suggests, and only where the waste is worth a restart (judged).
# 1024 is Suricata's default. Experiment pending-packets: more took memory, and saved no CPU time.
USUAL_PENDING=1024
PENDING_MOST=10000
WASTE_BYTES=$((64 << 20))
# Judged. With these, the stock memcaps just suit 1 Gbit/s, and 60 Gbit/s comes near Red Piranha's.
# memcap_needed is the formula; the experiments named *-memcap show the alerts that a short one loses.
FLOWS_PER_GIGABIT=50000
REASSEMBLY_BYTES_PER_FLOW=4096
DEFRAG_BYTES_PER_GIGABIT=$((8 << 20))
# A lookup walks its bucket's chain, a cache miss for each flow. Experiment flow-hash-size saw no cost at 8 in a
# table that fits the cache, so only more is a finding. A new table is sized for 2, as a bucket is cheap (judged).
MOST_FLOWS_PER_BUCKET=8
FLOWS_PER_BUCKET=2
# Suricata reckons a microsecond to sweep a bucket, so one manager gets round this many in four seconds.
BUCKETS_PER_MANAGER=$((4 << 20))
# A memcap this full is too small for a busier hour, and preallocation should leave it room (both judged).
FULL_PERCENT=80
PREALLOCATED_PERCENT=75

declare -grA MEMCAP_GAUGE=(
  ['flow.memcap']=flow.memuse ['stream.memcap']=tcp.memuse ['stream.reassembly.memcap']=tcp.reassembly_memuse
  ['defrag.memcap']=defrag.memuse ['host.memcap']=host.memuse ['ippair.memcap']=ippair.memuse
  ["$HTTP_MEMCAP"]=http.memuse
)

# wastes_pools WORKERS: whether the workers run mode leaves enough of the packet pools unused to mention, given VALUE.
wastes_pools() {
  local pending=${VALUE['max-pending-packets']}
  count_overhead "$1"
  ((pending > PENDING_MOST)) && ((MEMORY[pools] - MEMORY[pools] * USUAL_PENDING / pending > WASTE_BYTES))
}

# memcap_in_use VARIABLE MEMCAP: what traffic has filled it to; 0 while preallocation explains its gauge.
memcap_in_use() {
  local _gauge=${COUNTER["now/${MEMCAP_GAUGE[$2]}"]-0}
  printf -v "$1" %s $((_gauge > ${PREALLOCATED[$2]} ? _gauge : 0))
}

memcap_is_full() {
  local used
  memcap_in_use used "$1"
  ((${VALUE[$1]} && used > ${VALUE[$1]} * FULL_PERCENT / 100))
}

# crowded MEMCAP [PERCENT]: whether preallocation takes too much of it, given VALUE and PREALLOCATED.
crowded() { ((${VALUE[$1]} && ${PREALLOCATED[$1]} > ${VALUE[$1]} * ${2-$PREALLOCATED_PERCENT} / 100)); }

# Whether HTTP bodies are buffered without limit, and no memcap bounds them.
http_unbounded() {
  local side limit
  ((${VALUE[$HTTP_MEMCAP]} == 0)) || return 1
  for side in request response; do
    parse_size limit "${CONFIG["app-layer.protocols.http.libhtp.default-config.$side-body-limit"]-}" &&
      ((limit == 0)) && return
  done
  return 1
}

# memcap_needed VARIABLE MEMCAP FLOWS BITS-PER-SECOND WORKERS. Flows and sessions count twice, for those that
# have ended and await their timeout. What the gauge shows is needed whatever the formula says.
memcap_needed() {
  local _need=0 _used _start
  case $2 in
    flow.memcap) _need=$((2 * $3 * (BYTES_EACH[flow] + BYTES_EACH[bucket]))) ;;
    stream.memcap) _need=$((2 * ($3 > 2048 * $5 ? $3 : 2048 * $5) * BYTES_EACH[session])) ;;
    stream.reassembly.memcap | "$HTTP_MEMCAP") _need=$(($3 * REASSEMBLY_BYTES_PER_FLOW)) ;;
    defrag.memcap) _need=$((($4 / 1000000) * DEFRAG_BYTES_PER_GIGABIT / 1000)) ;;
  esac
  memcap_in_use _used "$2"
  ! memcap_reached "$2" || ((_used >= ${VALUE[$2]})) || _used=${VALUE[$2]}
  _used=$((_used * 100 / FULL_PERCENT + 1))
  ! overflows_at_start _start "$2" "$5" || [[ $2 == @(flow|stream).* ]] || ((_used >= _start)) || _used=$_start
  printf -v "$1" %s $((_used > _need ? _used : _need))
}

# Suricata's built-in normal and emergency timeouts, in seconds.
declare -grA TIMEOUT_DEFAULTS=([new]='30 10' [established]='300 100' [closed]='10 5' [bypassed]='100 50')

# inverted_timeouts ARRAY: KEY NORMAL EMERGENCY for each emergency timeout that is above its normal one.
inverted_timeouts() {
  local -n _inverted=$1
  local _protocol _state _normal _emergency
  _inverted=()
  for _protocol in default tcp udp icmp; do
    for _state in new established closed bypassed; do
      [[ $_state != closed || $_protocol == tcp ]] || continue
      _normal=${CONFIG["flow-timeouts.$_protocol.$_state"]-${TIMEOUT_DEFAULTS[$_state]% *}}
      _emergency=${CONFIG["flow-timeouts.$_protocol.emergency-$_state"]-${TIMEOUT_DEFAULTS[$_state]#* }}
      parse_size _normal "$_normal" && parse_size _emergency "$_emergency" && ((_emergency > _normal)) &&
        _inverted+=("flow-timeouts.$_protocol.emergency-$_state" "$_normal" "$_emergency")
    done
  done
  return 0
}
