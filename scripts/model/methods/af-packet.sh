# The part of the memory model that is exact: the AF_PACKET ring that Suricata asks the kernel for.
import facts/yaml-keys model/methods/af-packet/{needs,sizing}

PAGE_BYTES=4096
# The kernel keeps a ring's length in 32 bits.
RING_MOST_BYTES=$(((1 << 32) - 1))
# What a frame adds to the MTU: an Ethernet header and one VLAN tag.
FRAME_OVERHEAD=18
# With kernel defrag, Suricata gives TPACKET v2 slots of this size, to hold a reassembled packet.
DEFRAG_SNAP_LENGTH=9216

# is_written KEY [VALUE]: whether the entry of the capture in use, or the default one, gives it.
is_written() {
  local value
  entry_value value "$1"
  [[ -n $value && $value == "${2-$value}" ]]
}

# snap_length VARIABLE TPACKET DEFAULT-PACKET-SIZE THREADS: for the capture in use.
# A lone thread joins no fanout group, and so gets no defrag.
snap_length() {
  if (($3)); then
    printf -v "$1" %s "$3"
  elif (($2 == 2 && $4 > 1)) && [[ ${CAPTURE[defrag]-} == yes ]] && ! has_early_rings; then
    printf -v "$1" %s "$DEFRAG_SNAP_LENGTH"
  else
    printf -v "$1" %s $((${PORT[mtu]-${OPTION[mtu]-1500}} + 24))
  fi
}

# ring_geometry TPACKET RING-SIZE BLOCK-SIZE SNAP-LENGTH: fills RING for one worker, as AFPComputeRingParams
# and AFPComputeRingParamsV3 do. A frame that no block can hold, which Suricata refuses, counts as one a block.
ring_geometry() {
  local frame=$((($4 + ($1 == 3 ? 82 : 66) + 15) / 16 * 16)) per_block
  per_block=$(($3 > frame ? $3 / frame : 1))
  lay_ring "$frame" "$3" $(($2 / per_block + 1))
}

# lay_ring FRAME BLOCK BLOCKS. The kernel allocates each block as a power of two of pages, and maps only
# what was asked for.
lay_ring() {
  local whole per_block=$(($1 > 0 && $2 > $1 ? $2 / $1 : 1))
  power_of_two whole $(($2 > PAGE_BYTES ? $2 : PAGE_BYTES))
  RING=([frame]=$1 [block]=$2 [block_allocated]=$whole [per_block]=$per_block [blocks]=$3
    [frames]=$(($3 * per_block)) [mapped]=$(($3 * $2)) [allocated]=$(($3 * whole)))
}

# From the sockets, where they were seen. Where nothing runs and there is no file, it is a stock configuration's.
af_packet_count_ring() {
  local threads=${CAPTURE[threads]-${LAYOUT_CAPTURE[threads]-1}} tpacket=${CAPTURE[tpacket]-} snap size
  ((threads > 0)) || threads=1
  : "${tpacket:=$((${SURICATA[major]-7} >= 8 ? 3 : 2))}"
  size=${CAPTURE[ring_size]-$((2 * ${VALUE['max-pending-packets']} / threads))}
  snap_length snap "$tpacket" "${VALUE['default-packet-size']}" "$threads"
  if [[ -n ${CAPTURE[live_frame_size]-} && -n ${CAPTURE[live_block_size]-} && -n ${CAPTURE[live_blocks]-} ]]; then
    lay_ring "${CAPTURE[live_frame_size]}" "${CAPTURE[live_block_size]}" "${CAPTURE[live_blocks]}"
  else
    ring_geometry "$tpacket" "$size" "${CAPTURE[block_size]-131072}" "$snap"
    ((${CAPTURE[live_mapped]-0} == 0)) ||
      lay_ring "${RING[frame]}" "${RING[block]}" $((CAPTURE[live_mapped] / (RING[block] + !RING[block])))
  fi
  RING+=([tpacket]=$tpacket [size]=$size [threads]=$threads [count]=${CAPTURE[sockets]-0})
  ((RING[count])) || RING[count]=$((threads * (${CAPTURE[batches]-0} > 1 ? CAPTURE[batches] : 1)))
  RING+=([lock_key]=mmap-locked [locked]=${CAPTURE[mmap_locked]-no})
  ((RING[mapped] <= RING_MOST_BYTES)) || RING[refusals]="an AF_PACKET ring of ${CAPTURE[interface]} exceeds the kernel's limit of 4 GiB"$'\n'
  ((RING[frame] <= RING[block])) || RING[refusals]+="a frame of ${CAPTURE[interface]} is larger than the ring's block-size"$'\n'
  [[ -n ${PORT[mtu]-}${CAPTURE[live_mapped]-}${CAPTURE[live_blocks]-} ]] ||
    RING[gap]="the MTU of ${CAPTURE[interface]} could not be read, so 1500 is assumed"
  RING[details]="tpacket=$tpacket frame_bytes=${RING[frame]} frames=${RING[frames]}"
  RING[details]+=" block_bytes=${RING[block]} blocks=${RING[blocks]}"
}
