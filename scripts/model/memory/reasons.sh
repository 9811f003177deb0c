# Whether a ring or a memcap has to grow, and why. The checks report these reasons, and sizing raises nothing
# without one.
import model/loss model/profile model/memory/needs

# Bursts reach this many times the mean rate, and a gigabit at least (judged).
BURST_FACTOR=4

# The load is one that the operator gave for this plan.
has_given_rate() { [[ -n ${MACHINE[planning]-} && -n ${OPTION[rate]-} ]]; }
has_given_load() { has_given_rate || [[ -n ${MACHINE[planning]-} && -n ${OPTION[flows]-} ]]; }

# given_load VARIABLE: its name, for a finding.
given_load() {
  local _rate
  if [[ -n ${OPTION[flows]-} ]]; then
    printf -v "$1" 'a peak of %s flows' "${OPTION[flows]}"
  else
    show_bit_rate _rate "${OPTION[rate]}"
    printf -v "$1" 'a peak of %s' "$_rate"
  fi
}

# Fails, with the verdict `unknown`, unless the gauges of the instance in use are current and show some traffic.
need_gauges() {
  need COUNTER.seen || return
  if [[ ${COUNTER[state]-} == @(paused|stale|restarted) ]]; then
    unseen "${COUNTER[gap_window]}"
  elif ((${COUNTER['now/decoder.pkts']-0} < FEWEST_EVENTS)); then
    unseen 'Suricata has counted too few packets to show what traffic needs; audit again under load'
  else
    return 0
  fi
  caused_by drops.traffic
  return 1
}

# The instance in use exists only in the plan, so it has no sizes of its own and no load to measure.
is_new_instance() { [[ -z ${SURICATA[pid]-} || -n ${LAYOUT[assumed]-} ]]; }

carries_heavy_load() {
  ((${CAPTURE[traffic_bps]-0} > MODEST_BITS_PER_SECOND || ${CAPTURE[traffic_pps]-0} > MODEST_PACKETS_PER_SECOND))
}

# A ring-size that is not written down follows the number of workers by itself.
layout_removes_rings() {
  [[ -n ${LAYOUT[replaced]-} ]] && ((${CAPTURE[plan_threads]-${RING[count]}} < RING[count])) && is_written ring-size
}

# ring_reason VARIABLE: for the capture in use, given RING. Fails where there is none.
#   rate       --rate gives the peak
#   link       no load was measured for a new layout, so the link's speed is taken for it
#   loss       the rings overflow, though the workers have time
#   past       they overflowed in the last day
#   load       the measured load is heavy, and they hold less than STALL_MS of it
#   layout     the new layout has fewer workers, and so fewer rings
ring_reason() {
  local _needed _reason=''
  frames_needed _needed "${RING[tpacket]}" "${CAPTURE[traffic_bps]-0}" "${RING[count]}"
  if has_given_rate; then
    _reason=rate
  elif is_new_instance || [[ -z ${CAPTURE[threads]-} && -n ${MACHINE[planning]-} ]] ||
    { [[ -n ${LAYOUT[replaced]-} ]] && ((${MACHINE[bits_per_second]-0} == 0)); }; then
    _reason='link'
  elif workers_fall_behind; then
    :
  elif is_losing capture-ring; then
    _reason=loss
  elif is_losing past; then
    _reason=past
  elif carries_heavy_load && ((RING[frames] < _needed)); then
    _reason=load
  fi
  [[ -n $_reason ]] || ! layout_removes_rings || _reason=layout
  printf -v "$1" %s "$_reason"
  [[ -n $_reason ]]
}

# limit_to_bursts VARIABLE: lowers that rate to what bursts may reach, from the load now and when it last overflowed.
limit_to_bursts() {
  local _bits=${CAPTURE[traffic_bps]-0} _past=0
  ! is_losing past ||
    _past=$((${COUNTER[past_packets]-0} * MEAN_PACKET_BYTES * 8 / (${COUNTER[past_span]-0} > 0 ? COUNTER[past_span] : 1)))
  _bits=$((BURST_FACTOR * (_bits > _past ? _bits : _past)))
  ((_bits > MODEST_BITS_PER_SECOND)) || _bits=$MODEST_BITS_PER_SECOND
  ((${!1} <= _bits)) || printf -v "$1" %s "$_bits"
}

# Whether the capture in use needs the room that TPACKET v3 gains by packing packets, given RING.
needs_packed_ring() {
  local reason
  ring_reason reason && [[ $reason != layout ]] && return
  carries_heavy_load && ! workers_fall_behind
}

# inline_pace VARIABLE WORKERS: packets per second that each worker of the capture in use takes from a full ring.
# That is measured only while they fall behind. Otherwise it is the most that the link or a fast worker gives.
inline_pace() {
  local _bits=$((${PORT[speed]-0} * 1000000 / $2)) _pace
  ((_bits > 0 && _bits < WORKER_BITS_PER_SECOND)) || _bits=$WORKER_BITS_PER_SECOND
  _pace=$((_bits / 8 / MEAN_PACKET_BYTES))
  if [[ -z ${LAYOUT[replaced]-}${CAPTURE[swamped]-} ]] && workers_fall_behind; then
    _pace=$(((${CAPTURE[traffic_packets]-0} - CAPTURE[traffic_drops]) / (${COUNTER[span]-0} > 0 ? COUNTER[span] : 1) / $2))
  fi
  printf -v "$1" %s $((_pace > 0 ? _pace : 1))
}

# inline_frames VARIABLE PACKETS-PER-SECOND: the ring-size that delays a packet by INLINE_DELAY_MS at that pace.
inline_frames() {
  local _frames=$(($2 * INLINE_DELAY_MS / 1000))
  printf -v "$1" %s $((_frames > RING_LEAST ? _frames : RING_LEAST))
}

# memcap_must_grow MEMCAP WORKERS: for the instance in use, given VALUE and PREALLOCATED.
memcap_must_grow() {
  local bytes
  is_new_instance || has_given_load || ((${VALUE[$1]} == 0)) || memcap_is_full "$1" || memcap_reached "$1" ||
    overflows_at_start bytes "$1" "$2" || { [[ $1 == @(flow|stream).* ]] && crowded "$1"; }
}

# Whether the flows of the instance in use crowd its hash table, given VALUE.
hash_is_crowded() {
  ((${COUNTER['now/flow.active']-0} > ${VALUE['flow.hash-size']} * MOST_FLOWS_PER_BUCKET)) && [[ ${MACHINE[at_ease]-} != yes ]]
}

# Whether there are too few flow managers for the table, and enough flows for that to matter.
managers_are_few() {
  ((${COUNTER['now/flow.active']-0} > BUCKETS_PER_MANAGER && ${VALUE['flow.hash-size']} / BUCKETS_PER_MANAGER > ${VALUE['flow.managers']}))
}
