# What a load needs of an AF_PACKET ring, and whether one has to grow. It goes with model/memory/reasons.sh.
# Figures marked "judged" are our own rules of thumb. A named experiment is in lab/experiments.
import facts/store facts/yaml-keys

# A ring should outlast a stall of its worker this long (judged: a slow log write, a rule swap, a burst).
# frames_needed is the formula; experiment ring-size shows that what a ring keeps grows with its size.
STALL_MS=200
# Judged: below the usual mean on a mixed link, since a v2 ring fills by packets and not by bytes.
MEAN_PACKET_BYTES=600
# Inline, a packet waits behind all that its ring holds. Half of Linux's shortest TCP retransmission timeout (judged).
INLINE_DELAY_MS=100
# What a fast worker inspects, by the papers' figures for a core (judged).
WORKER_BITS_PER_SECOND=1000000000
# What Suricata gives a lone worker. No ring is sized below this, unless RAM runs out.
RING_LEAST=2048
# Suricata's own block from 7.0.9 on: the least power of two above the largest reassembled packet.
# Experiment block-size: for the same memory, the papers' larger blocks keep less.
USUAL_BLOCK=131072
LARGEST_PACKET=65561
# Bursts reach this many times the mean rate, and a gigabit at least (judged).
BURST_FACTOR=4

# frames_needed VARIABLE TPACKET BITS-PER-SECOND WORKERS: the ring-size that lasts STALL_MS, for the blocks in
# RING. Version 3 packs packets end to end, but gives up a block at each timeout however empty it is.
frames_needed() {
  local _bytes=$(($3 * STALL_MS / 8000 / $4)) _timeout=${CAPTURE[block_timeout]-10} _blocks _timed
  if (($2 == 2)); then
    printf -v "$1" %s $((_bytes / MEAN_PACKET_BYTES))
  else
    _blocks=$((_bytes / (RING[block] + !RING[block]))) _timed=$((STALL_MS / (_timeout > 0 ? _timeout : 10)))
    printf -v "$1" %s $(((_blocks > _timed ? _blocks : _timed) * RING[per_block]))
  fi
}

# block_too_small TPACKET BLOCK: version 3 cuts a packet at the end of its block.
block_too_small() {
  local least=$((${PORT[mtu]-1500} + 128))
  [[ $1 != 3 || ${CAPTURE[defrag]-} != yes ]] || least=$LARGEST_PACKET
  (($2 < least))
}

# packet_size_fault VARIABLE TPACKET THREADS WORKERS: what is wrong with the snap length of the capture in
# use, given VALUE: short, wide (slots of twice the frame) or pooled (a buffer in every pooled packet).
packet_size_fault() {
  local _size=${VALUE['default-packet-size']} _frame=$((${PORT[mtu]-1500} + FRAME_OVERHEAD)) _snap _unset
  snap_length _snap "$2" "$_size" "$3"
  snap_length _unset "$2" 0 "$3"
  # Leaving out the VLAN tag is no fault: the kernel takes it out of the frame before capture.
  if ((_snap < _frame - 4)); then
    printf -v "$1" short
  elif ((_size > 2 * _frame && _size > 2 * _unset)); then
    printf -v "$1" wide
  elif ((_unset >= _frame && _size * ${VALUE['max-pending-packets']} * $4 > WASTE_BYTES)) && ! has_early_rings; then
    printf -v "$1" pooled
  else
    return 1
  fi
}

carries_heavy_load() {
  ((${CAPTURE[traffic_bps]-0} > MODEST_BITS_PER_SECOND || ${CAPTURE[traffic_pps]-0} > MODEST_PACKETS_PER_SECOND))
}

# A ring-size that is not written down follows the number of workers by itself.
layout_removes_rings() {
  [[ -n ${LAYOUT[replaced]-} ]] && ((${LAYOUT_CAPTURE[threads]-${RING[count]}} < RING[count])) && is_written ring-size
}

# ring_reason VARIABLE: for the capture in use, given RING. Fails where there is none.
#   rate       --rate gives the peak
#   link       no load was measured for a new layout, so the link's speed is taken for it
#   loss       the rings overflow, though the workers have time
#   past       they overflowed in the last day
#   load       the measured load is heavy, or saturates the workers, and they hold less than STALL_MS of it
#   layout     the new layout has fewer workers, and so fewer rings
ring_reason() {
  local _needed _reason=''
  frames_needed _needed "${RING[tpacket]}" "${CAPTURE[traffic_bps]-0}" "${RING[count]}"
  if has_given_rate; then
    _reason=rate
  elif is_new_instance || [[ -z ${CAPTURE[threads]-} && -n ${OPTION[planning]-} ]] ||
    { [[ -n ${LAYOUT[replaced]-} ]] && ((${MACHINE[bits_per_second]-0} == 0)); }; then
    _reason='link'
  elif workers_fall_behind; then
    # No ring makes up for a lack of CPU time. But one that lasts STALL_MS carries a busy worker over the peaks,
    # and that raises the loss-free rate (experiment headline-rate).
    is_inline || workers_lack_cpu || ((${CAPTURE[traffic_bps]-0} == 0 || RING[frames] >= _needed)) || _reason=load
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
