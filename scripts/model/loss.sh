# The one model of loss: how much was lost at each place on a packet's way, and how much is too much.
import core/shares model/workload facts/store

FACT_STAGES+=(model/loss)

# One packet in a thousand, as a share in millionths: at that rate most transfers of a few megabytes have a hole.
LOSS_LIMIT=1000
# The worst of a day's ten thousand intervals is held to a looser limit, or every sensor would have a bad one.
PAST_LOSS_LIMIT=10000
# Gaps for each million new sessions. Sound feeds show a percent or two, from sessions that end badly (judged).
GAP_LIMIT=50000
# Ethernet allows one bad bit in 10^12, about one frame in 10^8; this is a thousand times that.
ERROR_LIMIT=10
# Real links carry a few bad checksums; an offload spoils every packet of a sender (judged).
CHECKSUM_LIMIT=10000
# A site file may set those five. These are fixed: for faults of the sensor, for the malformed and stray
# packets that any link carries (judged), and for a handful in a quiet window.
OVERSIZE_LIMIT=10
FAULT_LIMIT=1000
STRAY_LIMIT=10000
DOUBTED_LIMIT=10000
FEWEST_DOUBTED=10
# Rows pasted without their date have no uptime. Over this long a span no rate reaches any threshold.
UNKNOWN_SPAN=999999999
# Among fewer packets than this, a loss at the limit would not show even once.
ENOUGH_PACKETS=1000
# Workers publish their counters every 3 s, so a packet can take this long, beyond the interval, to show.
PUBLISH_SECONDS=4

declare -gA LOSS=()

# loss_at ROW: for the port or the capture in use. Fails where the row was not counted. Fills LOSS:
#   lost, of      packets lost, and of how many; 0 where they were not counted
#   by            the port's counters that say so
#   state         unknown, none, minor (under the limit), doubtful (a handful, but a large share) or losing
# The rows are:
#   errors, oversize    damaged frames, and those that are too long: faults, and no overload
#   card, host          for want of room in the card, and of a free descriptor; `port` is the two together
#   backlog             in the kernel, for all ports
#   rings               as Suricata's statistics count them, which may be for all its ports together
#   capture-ring        the same, unless they cannot be this capture's
#   past                the worst interval of the last day
loss_at() {
  local _lost _of=${PORT[traffic_packets]-0} _by='' _limit=$LOSS_LIMIT _state=none
  case $1 in
    errors | oversize)
      _lost=${PORT[lost_$1]-} _by=${PORT[lost_$1_by]-} _of=$((_of + ${PORT[lost_errors]-0} + ${PORT[lost_oversize]-0})) _limit=$ERROR_LIMIT
      [[ $1 == errors ]] || _limit=$OVERSIZE_LIMIT
      ;;
    card | host) _lost=${PORT[lost_$1]-} _by=${PORT[lost_$1_by]-} _of=$((_of + _lost)) ;;
    port)
      _lost=${PORT[lost_host]-}${PORT[lost_card]-} _lost=${_lost:+$((${PORT[lost_host]-0} + ${PORT[lost_card]-0}))} _of=$((_of + _lost))
      ;;
    backlog) _lost=${MACHINE[softnet_dropped]-} _of=$((${MACHINE[softnet_processed]-0} + _lost)) ;;
    rings | capture-ring)
      _lost=${CAPTURE[traffic_drops]-} _of=${CAPTURE[traffic_packets]-0}
      [[ $1 == rings ]] || ! is_idle_among_others || _lost=
      [[ -z ${CAPTURE[swamped]-} ]] || _state=losing
      ;;
    past) _lost=${COUNTER[past_drops]-} _of=${COUNTER[past_packets]-0} _limit=$PAST_LOSS_LIMIT ;;
  esac
  if [[ $_state == losing ]] || exceeds "${_lost:-0}" "$_of" "$_limit"; then
    _state=losing
  elif [[ -z $_lost ]]; then
    _state=unknown
  elif is_doubtful "$_lost" "$_of"; then
    _state=doubtful
  elif ((_lost)); then
    _state=minor
  fi
  LOSS=([lost]=${_lost:-0} [of]=$_of [by]=$_by [state]=$_state)
  [[ -n $_lost ]]
}

# is_losing ROW: only this may ask for a change. MACHINE[losing] has the answer for all rows of overload together.
is_losing() {
  loss_at "$1"
  [[ ${LOSS[state]} == losing ]]
}

# is_doubtful PART WHOLE: a handful raises no alarm, but as a large share of a quiet window it is no pass.
is_doubtful() {
  (($1 >= FEWEST_DOUBTED && $1 < FEWEST_EVENTS)) && has_share "$1" "$2" "$DOUBTED_LIMIT" && has_share "$1" "$2" "$LOSS_LIMIT"
}

# Drops that are counted for all ports together are not those of an idle one.
is_idle_among_others() { [[ -n ${CAPTURE[traffic_shared]-} ]] && ((${PORT[traffic_packets]-$FEWEST_EVENTS} < FEWEST_EVENTS)); }

# Whether the facts are those of a file of statistics, which shows nothing of the machine.
from_statistics() { [[ ${SOURCE_KIND-} == statistics ]]; }

# ring_counts_too ROW: whether the driver counts this loss together with a full descriptor ring.
ring_counts_too() { [[ ${PORT[lost_host_or]-} == "$1" ]]; }

# Whether the rings overflow because a worker is too slow or gets too little CPU time. A ring of any size then fills.
workers_fall_behind() {
  is_losing capture-ring || return
  weigh_workers
  ((LOAD_SATURATED)) || workers_lack_cpu
}

workers_lack_cpu() { is_throttled || is_swapping || is_stolen_from || is_crowded; }

# has_counters NAME...: whether the statistics show the growth of each, if only by leaving a zero out.
has_counters() {
  local _name
  for _name; do
    [[ -n ${COUNTER["now/$_name"]-}${COUNTER[sparse]-} && -z ${COUNTER["unmeasured/$_name"]-} ]] || return 1
  done
}

# lacks_loss_counters KIND...: whether the driver is known to count one of these, and that count was not read.
lacks_loss_counters() {
  local _kind _counters
  for _kind; do
    loss_at "$_kind" || ring_counts_too "$_kind" || ! fact _counters DRIVER "${PORT[driver]-}" "lost_$_kind" || return 0
  done
  [[ -z ${PORT[driver]-} ]]
}

# A TPACKET v2 worker publishes its counters only when its ring is empty, so the worst overload shows as silence.
is_swamped() {
  [[ -n ${CAPTURE[share_stuck]-} || ${CAPTURE[traffic_packets]-} == 0 ]] || return 1
  ((${COUNTER[span]-0} > PUBLISH_SECONDS && ${MACHINE[window_ms]-0} >= PUBLISH_SECONDS * 1000)) || return 1
  ((${CAPTURE[traffic_pps]-0} >= FEWEST_EVENTS)) || return 1
  weigh_workers
  ((LOAD_SATURATED))
}

# A guest may have only a function of a card, without the card's own counters.
host_loss_seen() {
  [[ -n ${MACHINE[softnet_dropped]-} ]] && ! lacks_loss_counters host &&
    { [[ ${MACHINE[virtual]-} == yes ]] || ! lacks_loss_counters card; }
}

# Loss at any stage is a yes. A no takes Suricata's own counters, and those that the kernel and the driver have.
facts_loss() {
  local name losing='' lately='' seen=${MACHINE[captures]-}
  for name in ${MACHINE[captures]-}; do
    use_capture "$name"
    ! is_swamped || CAPTURE[swamped]=yes
    ! is_losing rings || losing=yes
    [[ ${LOSS[state]} != unknown ]] || seen=
    if is_losing past; then lately=yes; elif loss_at past; then : "${lately:=no}"; fi
  done
  for name in ${MACHINE[ports]-}; do
    use PORT "$name"
    [[ -n ${PORT[detached]-} ]] || host_loss_seen || seen=
    ! is_losing port || losing=yes
  done
  ! is_losing backlog || losing=yes
  [[ -z $losing$seen ]] || MACHINE[losing]=${losing:-no}
  [[ -z $lately ]] || MACHINE[lost_lately]=$lately
  use_port ''
}
