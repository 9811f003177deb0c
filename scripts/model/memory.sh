# What Suricata's configuration costs in memory. The audit, the plan and `suritune memory` share this model.
# No setting bounds datasets, most protocol state and output buffers: they show only in the resident size.
import core/live-memcaps core/methods facts/store facts/yaml-keys
import_methods model

# Suricata fits when, at its peak, it leaves a fifth of RAM for protocol state and the system.
FIT_PERCENT=80

# Resident bytes for one more of each, measured on x86-64 with Suricata 7.0.10 and 8.0.8; the larger of the
# two. `program` is what remains of a process without rules, and `worker` of a thread, once the rest is counted.
declare -grA BYTES_EACH=(
  [program]=$((21 << 20)) [worker]=$((560 << 10)) [packet]=1096 [bucket]=64 [flow]=320 [session]=352
  [segment]=96 [tracker]=176 [tracker_bucket]=56 [fragment]=56 [host]=144 [ippair]=160
)
# Resident bytes for each rule of a set; docs/memory.rst has the measurements. With Hyperscan, the first cost more.
FIRST_RULES=5000
declare -grA RULE_BYTES=([first]=$((15 << 10)) [hyperscan]=$((9 << 10)) [aho_corasick]=$((23 << 10)))

HTTP_MEMCAP=app-layer.protocols.http.memcap
MEMCAPS=(flow.memcap stream.memcap stream.reassembly.memcap defrag.memcap host.memcap ippair.memcap "$HTTP_MEMCAP")

# The value built into Suricata, then the one in the stock suricata.yaml.
declare -grA MEMORY_DEFAULTS=(
  ['max-pending-packets']='1024 1024' ['default-packet-size']='0 0'
  ['flow.memcap']='32mb 128mb' ['flow.hash-size']='65536 65536' ['flow.prealloc']='10000 10000'
  ['flow.managers']='1 1' ['flow.recyclers']='1 1'
  ['stream.memcap']='64mb 64mb' ['stream.prealloc-sessions']='2048 2048'
  ['stream.reassembly.memcap']='256mb 256mb' ['stream.reassembly.segment-prealloc']='2048 2048'
  ['defrag.memcap']='16mb 32mb' ['defrag.hash-size']='4096 65536' ['defrag.trackers']='1000 65535'
  ['defrag.max-frags']='65535 65535'
  ['host.memcap']='16mb 32mb' ['host.hash-size']='4096 4096' ['host.prealloc']='1000 1000'
  ['ippair.memcap']='16mb 16mb' ['ippair.hash-size']='4096 4096' ['ippair.prealloc']='1000 1000'
  ["$HTTP_MEMCAP"]='0 0'
)

declare -gA VALUE=() FILED=() RING=() PREALLOCATED=() MEMORY=() NODE_WORKERS=() NODE_BYTES=() NODE_OF_LIST=()

# method HOOK [ARGUMENT...]: for the capture in use. Fails where its method lacks the hook.
#   count_ring              see capture_ring
#   weigh_packet_size       see choose_pools, and
#   claim_ring              claim_instance, in memory/sizing.sh
#   ring_changes            see want_sizes in advice/resize.sh
method() { call_hook "${CAPTURE[method]-$USUAL_METHOD}" "$@"; }

# Fills RING for the capture in use, given VALUE. The method may keep more there.
#   count, mapped, allocated    how many rings it has; the bytes of one, as they are resident and as they take RAM
#   locked, lock_key            yes where they are locked in RAM; the key that asks for that
#   refusals, gap               why Suricata would refuse them, a line each; why these figures are no bound
#   details                     NAME=NUMBER for each further field of `suritune memory`
capture_ring() {
  RING=()
  method count_ring
  [[ -n ${RING[count]-} ]] ||
    RING=([count]=${CAPTURE[threads]-1} [mapped]=0 [allocated]=0 [gap]="the buffers of ${CAPTURE[interface]} are not counted")
}

# power_of_two VARIABLE NUMBER: the least one that is not below the number.
power_of_two() {
  local _power=1
  while ((_power < $2 && _power < 1 << 62)); do _power=$((_power * 2)); done
  printf -v "$1" %s "$_power"
}

# Before 7.0.9, blocks were smaller, defrag did not widen the slots, and pooled packets carried a buffer.
has_early_rings() { [[ ${SURICATA[version]-} == @([1-6].*|7.0.[0-8]?([!0-9]*)) ]]; }

# Fills VALUE with the settings above, as numbers, for the instance in use: stock ones where it has no file.
# A memcap is as Suricata runs, unless the caller sets `as_filed`. FILED has the file's value of those that differ.
read_memory_settings() {
  local key default live
  FILED=()
  for key in "${!MEMORY_DEFAULTS[@]}"; do
    default=${MEMORY_DEFAULTS[$key]#* }
    [[ ${SURICATA[config]-} != yes ]] || default=${MEMORY_DEFAULTS[$key]% *}
    parse_size default "${CONFIG[$key]-$default}" || parse_size default "$default"
    # A petabyte is as good as more, and keeps the sums inside 64 bits.
    VALUE[$key]=$((default < 1 << 50 ? default : 1 << 50))
    [[ -z ${as_filed-} && -n ${SURICATA[live_memcaps]-} ]] || continue
    live_memcap live "$key" "${SURICATA[live_memcaps]-}" "${VALUE[$key]}" || continue
    # Without its parser, Suricata does not read HTTP's memcap.
    [[ $key != "$HTTP_MEMCAP" || ${CONFIG['app-layer.protocols.http.enabled']-} != @(no|false|off|0|detection-only) ]] || continue
    ((live == ${VALUE[$key]} || live > 1 << 50)) || FILED[$key]=${VALUE[$key]} VALUE[$key]=$live
  done
  [[ ${SURICATA[config]-} != yes ]] || is_true "${CONFIG['defrag.prealloc']-}" || VALUE['defrag.trackers']=0
}

# describe_unfiled VARIABLE MEMCAP: fails unless it runs with another value than its file has.
describe_unfiled() {
  local _live _filed
  [[ -n ${FILED[$2]-} ]] || return 1
  show_memcap _live "${VALUE[$2]}"
  show_memcap _filed "${FILED[$2]}"
  printf -v "$1" %s "$2 is $_live in the running Suricata, but $_filed in its configuration, so the next restart will change the value"
}

# is_unlimited MEMCAP: given VALUE. The other memcaps take 0 as a size.
is_unlimited() { [[ $1 == @(stream.*|"$HTTP_MEMCAP") ]] && ((${VALUE[$1]} == 0)); }

# captures_of ARRAY INSTANCE. The layout adds captures for ports that nothing reads; beside a running
# Suricata, those count only in a plan.
captures_of() {
  local -n _own=$1
  local _all _capture _value
  _own=()
  for _capture in ${NAMES[CAPTURE]-}; do
    fact _value CAPTURE "$_capture" suricata
    [[ $_value == "$2" ]] || continue
    if fact _value CAPTURE "$_capture" threads || ! fact _value SURICATA "$2" pid || [[ -n ${LAYOUT[replaced]-} ]]; then
      _own+=("$_capture")
    fi
  done
}

# count_preallocation WORKERS [SIZES]: fills PREALLOCATED with what start-up takes out of each memcap, given VALUE.
count_preallocation() {
  local -n _each=${2-BYTES_EACH}
  local bucket=${_each[bucket]}
  PREALLOCATED=(
    ['flow.memcap']=$((${VALUE['flow.hash-size']} * bucket + ${VALUE['flow.prealloc']} * _each[flow]))
    ['stream.memcap']=$(($1 * ${VALUE['stream.prealloc-sessions']} * _each[session]))
    ['stream.reassembly.memcap']=$(($1 * ${VALUE['stream.reassembly.segment-prealloc']} * _each[segment]))
    ['defrag.memcap']=$((${VALUE['defrag.hash-size']} * _each[tracker_bucket] + \
    ${VALUE['defrag.trackers']} * _each[tracker]))
    ['host.memcap']=$((${VALUE['host.hash-size']} * bucket + ${VALUE['host.prealloc']} * _each[host]))
    ['ippair.memcap']=$((${VALUE['ippair.hash-size']} * bucket + ${VALUE['ippair.prealloc']} * _each[ippair]))
    ["$HTTP_MEMCAP"]=0
  )
}

# count_overhead WORKERS: what no memcap covers, rings aside, given VALUE. Sets MEMORY[pool] for one thread,
# MEMORY[pools] for the workers and flow managers together, and MEMORY[program].
count_overhead() {
  local buffer=${VALUE['default-packet-size']}
  ((buffer)) || ! has_early_rings || buffer=$((${PORT[mtu]-${OPTION[mtu]-1500}} + 24))
  MEMORY[pool]=$((${VALUE['max-pending-packets']} * (BYTES_EACH[packet] + buffer)))
  MEMORY[pools]=$((($1 + ${VALUE['flow.managers']}) * MEMORY[pool]))
  MEMORY[program]=$((BYTES_EACH[program] + $1 * BYTES_EACH[worker] + \
    ${VALUE['defrag.max-frags']} * BYTES_EACH[fragment]))
}

# count_node_workers CPU-LIST...: fills NODE_WORKERS, from a list for each worker. One that may run on
# several nodes counts for none.
count_node_workers() {
  local list cpus cpu node
  NODE_WORKERS=()
  [[ -n ${MACHINE[topology]-} ]] || return 0
  for list; do
    if [[ -z ${NODE_OF_LIST[$list]-} ]]; then
      node=''
      cpus_union cpus "$list" || cpus=''
      for cpu in $cpus; do
        [[ ${CPU_NODE[$cpu]-$node} == "${node:=${CPU_NODE[$cpu]-}}" || -z ${CPU_NODE[$cpu]-} ]] || node=none
      done
      NODE_OF_LIST[$list]=${node:-none}
    fi
    node=${NODE_OF_LIST[$list]}
    [[ $node == none ]] || NODE_WORKERS[$node]=$((${NODE_WORKERS[$node]-0} + 1))
  done
}

# count_memory INSTANCE: puts it in use, and fills VALUE, PREALLOCATED and MEMORY:
#   workers, rings (mapped), rings_allocated, locked, pools, program, preallocated
#   fixed     resident before any traffic
#   ceiling   taken from the machine once every memcap is full, without rules
#   rules     one set of them; absent where their number is not known
#   other     resident now, beyond the ceiling and the rules
#   peak      the ceiling, `other`, and two sets of rules, as during a reload
# It adds to NODE_BYTES the rings and pools of the workers that are confined to each node.
count_memory() {
  local captures capture lists key node room=0
  use_suricata "$1"
  read_memory_settings
  MEMORY=([workers]=0 [rings]=0 [rings_allocated]=0 [locked]=0 [preallocated]=0)
  captures_of captures "$1"
  for capture in "${captures[@]}"; do
    use_capture "$capture"
    capture_ring
    ((MEMORY[workers] += RING[count], MEMORY[rings] += RING[count] * RING[mapped]))
    ((MEMORY[rings_allocated] += RING[count] * RING[allocated]))
    [[ ${RING[locked]-} != yes ]] || MEMORY+=([locked]=$((MEMORY[locked] + RING[count] * RING[mapped])) [lock_key]=${RING[lock_key]})
    count_overhead "${RING[count]}"
    read -ra lists <<<"${CAPTURE[worker_cpus]-}"
    count_node_workers "${lists[@]}"
    for node in "${!NODE_WORKERS[@]}"; do
      NODE_BYTES[$node]=$((${NODE_BYTES[$node]-0} + NODE_WORKERS[$node] * (RING[allocated] + MEMORY[pool])))
    done
  done
  ((MEMORY[workers])) || MEMORY[workers]=${SURICATA[threads_workers]-1}
  if [[ ${SURICATA[runmode]-} == autofp ]]; then
    # The threads that read the rings have pools too, and hand their packets to workers that have no ring.
    count_overhead $((MEMORY[workers] + ${SURICATA[threads_workers]-0}))
    MEMORY[workers]=${SURICATA[threads_workers]-${MEMORY[workers]}}
  else
    count_overhead "${MEMORY[workers]}"
  fi
  count_preallocation "${MEMORY[workers]}"
  for key in "${MEMCAPS[@]}"; do
    MEMORY[preallocated]=$((MEMORY[preallocated] + ${PREALLOCATED[$key]}))
    ((${VALUE[$key]} < ${PREALLOCATED[$key]})) || room=$((room + ${VALUE[$key]} - ${PREALLOCATED[$key]}))
  done
  MEMORY[fixed]=$((MEMORY[rings] + MEMORY[pools] + MEMORY[program] + MEMORY[preallocated]))
  MEMORY[ceiling]=$((MEMORY[fixed] + MEMORY[rings_allocated] - MEMORY[rings] + room))
  count_rule_memory
  MEMORY[other]=$((${SURICATA[resident]-0} - MEMORY[fixed] - room - ${MEMORY[rules]-0}))
  ((MEMORY[other] > 0)) || MEMORY[other]=0
  MEMORY[peak]=$((MEMORY[ceiling] + MEMORY[other] + 2 * ${MEMORY[rules]-0}))
}

count_rule_memory() {
  local rules=${SURICATA[rules_loaded]-} first
  [[ ${SURICATA[detection]-} != no ]] || rules=0
  [[ -n $rules ]] || return 0
  rules=$((rules < 1 << 32 ? rules : 1 << 32)) first=$((rules < FIRST_RULES ? rules : FIRST_RULES))
  if allows_hyperscan mpm-algo && has hyperscan "${SURICATA[build]-}"; then
    MEMORY[rules]=$((first * RULE_BYTES[first] + (rules - first) * RULE_BYTES[hyperscan]))
  else
    MEMORY[rules]=$((rules * RULE_BYTES[aho_corasick]))
  fi
}

# Whether the instance last counted holds more than its settings and rules explain. The allocator keeps the
# memory of the rules that a reload replaced, so a second set is explained.
has_outgrown_its_settings() { [[ -n ${MEMORY[rules]-} ]] && ((MEMORY[other] > MEMORY[rules])); }

# count_all_memory VARIABLE: the peak of all instances together. Fills NODE_BYTES for them all.
count_all_memory() {
  local _instance _total=0
  NODE_BYTES=()
  for _instance in ${NAMES[SURICATA]-}; do
    count_memory "$_instance"
    _total=$((_total + MEMORY[peak]))
  done
  printf -v "$1" %s "$_total"
}

# machine_memory VARIABLE: from --memory, else the kernel, else hwloc. Fails where it is unknown.
machine_memory() {
  local _bytes=${OPTION[memory]-${MACHINE[memory_total]-0}} _node
  if ((!_bytes)); then
    for _node in ${MACHINE[topology_nodes]-}; do _bytes=$((_bytes + ${NODE_MEMORY[$_node]-0})); done
  fi
  printf -v "$1" %s "$_bytes"
  ((_bytes > 0))
}

# node_memory VARIABLE NODE: fails where it is unknown, or where the node is the whole machine.
node_memory() {
  local _nodes
  read -ra _nodes <<<"${MACHINE[topology_nodes]-}"
  ((${#_nodes[@]} > 1)) || return 1
  if [[ -n ${OPTION[memory]-} ]]; then
    printf -v "$1" %s $((OPTION[memory] / ${#_nodes[@]}))
  else
    printf -v "$1" %s "${NODE_MEMORY[$2]-0}"
    ((${NODE_MEMORY[$2]-0} > 0))
  fi
}

# fits BYTES RAM
fits() { (($1 <= $2 * FIT_PERCENT / 100)); }
