# Whether a memcap or a table has to grow, and why. The checks report these reasons, and sizing raises nothing
# without one.
import model/loss model/profile model/memory/needs

# The load is one that the operator gave, for a plan or in the site file.
has_given_rate() { [[ -n ${OPTION[rate]-} ]]; }
has_given_load() { has_given_rate || [[ -n ${OPTION[flows]-} ]]; }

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

# The instance in use exists only in the plan, so it has no sizes of its own and no load to measure.
is_new_instance() { [[ -z ${SURICATA[pid]-} || -n ${MACHINE[assumed_suricata]-} ]]; }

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
