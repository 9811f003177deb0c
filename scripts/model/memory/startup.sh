# The sizes with which Suricata does not start: FlowInitConfig, FlowSparePoolInit, StreamTcpThreadInit,
# StreamTcpReassembleInitThreadCtx, DefragInitConfig, HostInitConfig and IPPairInitConfig.
import model/memory

# Bytes that Suricata 7, and then 8, charges to a memcap for each, on x86-64. From its gauges and its refusals.
# They are below BYTES_EACH, which includes what the allocator adds.
declare -grA BYTES_CHARGED=(
  [bucket]='64 64' [flow]='304 304' [session]='304 320' [segment]='56 56' [tracker]='160 144'
  [tracker_bucket]='56 48' [host]='136 120' [ippair]='152 136'
)
# Suricata 7 counts pending packets in 16 bits.
PENDING_LIMIT_ON_7=65534

declare -grA PREALLOCATED_BY=(
  ['flow.memcap']='flow.hash-size and flow.prealloc take'
  ['stream.memcap']='stream.prealloc-sessions, multiplied by the number of workers, takes'
  ['stream.reassembly.memcap']='segment-prealloc, multiplied by the number of workers, takes'
  ['defrag.memcap']='defrag.hash-size and defrag.trackers take'
  ['host.memcap']='host.hash-size and host.prealloc take'
  ['ippair.memcap']='ippair.hash-size and ippair.prealloc take'
)

# overflows_at_start VARIABLE MEMCAP WORKERS: whether start-up needs more than it allows, given VALUE; and how much.
overflows_at_start() {
  local _kind
  local -A _charged=() PREALLOCATED=()
  for _kind in "${!BYTES_CHARGED[@]}"; do
    _charged[$_kind]=${BYTES_CHARGED[$_kind]% *}
    ((${SURICATA[major]-${LOG[major]-7}} < 8)) || _charged[$_kind]=${BYTES_CHARGED[$_kind]#* }
  done
  count_preallocation "$3" _charged
  printf -v "$1" %s "${PREALLOCATED[$2]}"
  ! is_unlimited "$2" && ((${PREALLOCATED[$2]} > ${VALUE[$2]}))
}

pending_refused() {
  local pending=${VALUE['max-pending-packets']}
  ((pending < 1 || ${SURICATA[major]-7} < 8 && pending > PENDING_LIMIT_ON_7))
}

# find_refusals INSTANCE: fills REFUSALS with the reasons why it would not start, or not capture.
find_refusals() {
  local key bytes cap captures capture as_filed=yes
  REFUSALS=()
  count_memory "$1"
  for key in "${MEMCAPS[@]}"; do
    if [[ ${CONFIG[$key]-0} != @(+([0-9])|'(hidden)'|'(null)'|) ]] && ! parse_size bytes "${CONFIG[$key]}"; then
      REFUSALS+=("$key is '${CONFIG[$key]}', which is not a valid size")
    elif overflows_at_start bytes "$key" "${MEMORY[workers]}"; then
      show_bytes bytes "$bytes"
      show_bytes cap "${VALUE[$key]}"
      REFUSALS+=("${PREALLOCATED_BY[$key]} $bytes, but $key is only $cap")
    fi
  done
  ! pending_refused || REFUSALS+=("this Suricata version rejects a max-pending-packets of ${VALUE['max-pending-packets']}")
  captures_of captures "$1"
  for capture in "${captures[@]}"; do
    use_capture "$capture"
    capture_ring
    [[ -z ${RING[refusals]-} ]] || mapfile -t -O ${#REFUSALS[@]} REFUSALS <<<"${RING[refusals]%$'\n'}"
  done
  [[ -z ${SURICATA[live_memcaps]-} ]] || as_filed='' count_memory "$1"
}
