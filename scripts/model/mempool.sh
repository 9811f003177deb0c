# DPDK's pool of packet buffers (mbufs) for the capture in use, as runmode-dpdk.c sizes it, and the huge pages for it.
import facts/store facts/yaml-keys

# A worker takes this many packets at a time, and the NIC needs new buffers before it returns them.
DPDK_BURST=32
# RTE_MEMPOOL_CACHE_MAX_SIZE
MEMPOOL_CACHE_MOST=512
# Each mbuf has 128 bytes of headroom, a header of 128 and the pool's own of 64.
MBUF_OVERHEAD=320
# Suricata 8 takes `auto` for the NIC's most descriptors. Intel's NICs have no more than the first, NVIDIA's the second.
AUTO_DESCRIPTORS=8192
AUTO_DESCRIPTORS_MLX=32768

declare -gA MEMPOOL=() HUGE=()

# read_mempool THREADS: fills MEMPOOL as the configuration has it.
#   rx, tx, mtu, size, cache   the settings; `cache` is 0 for auto
#   auto, guessed              yes where Suricata chooses the size; where that depends on a limit of the NIC that is assumed
#   least                      the smallest size with which Suricata starts and no queue runs out of buffers
#   mbuf, bytes                the size of one buffer, and of all
read_mempool() {
  local rx tx size cache mtu most=1024 late=$((${SURICATA[major]-7} >= 8)) sends=0
  ! is_inline || sends=1
  if ((late)); then
    most=$AUTO_DESCRIPTORS
    [[ ${PORT[driver]-} != mlx* ]] || most=$AUTO_DESCRIPTORS_MLX
  fi
  MEMPOOL=([auto]='' [guessed]='')
  entry_number rx rx-descriptors ''
  [[ -n $rx ]] || ((!late)) || MEMPOOL[guessed]=yes
  entry_number tx tx-descriptors $((late && !sends ? 0 : most))
  entry_number cache mempool-cache-size 0
  entry_number mtu mtu 1500
  # A plan for a new method keeps the MTU that the interface has.
  ((${PORT[mtu]-0} <= mtu)) || mtu=${PORT[mtu]}
  : "${rx:=$most}"
  MEMPOOL+=([rx]=$rx [tx]=$tx [mtu]=$mtu [cache]=$cache [least]=$(($1 * (rx + DPDK_BURST + sends * tx))))
  # Suricata 8 refuses a pool that is smaller than the one that it would choose.
  most=$(($1 * (rx + (tx ? tx : rx))))
  ((!late || MEMPOOL[least] >= most - 1)) || MEMPOOL[least]=$((most - 1))
  entry_number size mempool-size ''
  [[ -n $size ]] || ((!late)) || MEMPOOL[auto]=yes size=$most
  MEMPOOL[mbuf]=$(((mtu + 22 + 1023) / 1024 * 1024 + MBUF_OVERHEAD))
  MEMPOOL+=([size]=${size:-65535} [bytes]=$((${size:-65535} * MEMPOOL[mbuf])))
}

mempool_is_short() { [[ -z ${MEMPOOL[auto]} ]] && ((MEMPOOL[size] < MEMPOOL[least])); }

# cache_is_refused THREADS: rte_mempool_create's rule. Suricata 8 makes a pool for each queue.
cache_is_refused() {
  local pool=${MEMPOOL[size]}
  ((${SURICATA[major]-7} < 8)) || pool=$((pool / $1 - 1))
  ((MEMPOOL[cache] > MEMPOOL_CACHE_MOST || MEMPOOL[cache] * 3 / 2 > pool))
}

# plan_mempool THREADS: as read_mempool, once the keys and values in MEMPOOL[changes] are set.
plan_mempool() {
  local size=1 changes=''
  read_mempool "$1"
  if mempool_is_short; then
    # A pool of 2^n - 1 wastes none of its ring.
    while ((size < $1 * (MEMPOOL[rx] + (MEMPOOL[tx] > MEMPOOL[rx] ? MEMPOOL[tx] : MEMPOOL[rx])) || size < MEMPOOL[least])); do size=$((2 * size + 1)); done
    changes="mempool-size $size"
    ((${SURICATA[major]-7} < 8)) || changes='mempool-size auto' size=$((MEMPOOL[least] + 1))
    MEMPOOL+=([size]=$size [bytes]=$((size * MEMPOOL[mbuf])))
  fi
  ! cache_is_refused "$1" || changes+=' mempool-cache-size auto'
  MEMPOOL[changes]=$changes
}

# count_huge_pages NODE: fills HUGE for that node, or for all where it is empty.
#   total, free     bytes
#   usable          the free ones, and those that the Suricata in use would give back at a restart
#   kib, pages      the size in which to reserve more, and how many of that size there are
count_huge_pages() {
  local pool node kib total free
  HUGE=([total]=0 [free]=0 [kib]=2048 [pages]=0)
  for pool in ${MACHINE[huge_pages]-}; do
    IFS=: read -r node kib total free <<<"$pool"
    [[ $node == "${1:-$node}" ]] || continue
    ((HUGE[total] += total * kib << 10, HUGE[free] += free * kib << 10))
    ((total == 0 || HUGE[pages] * HUGE[kib] > total * kib)) || HUGE+=([kib]=$kib [pages]=$total)
  done
  total=$((HUGE[free] + ${SURICATA[huge_bytes]-0}))
  HUGE[usable]=$((total < HUGE[total] ? total : HUGE[total]))
}
