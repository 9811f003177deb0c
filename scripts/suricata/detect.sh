import advice/config

recommend 'Match detect.profile to the RAM, and turn off delayed-detect' advised per-suricata by-apply from-yaml
from_sections=(detect)
read_from='detect in suricata --dump-config, suricata --build-info and /proc/meminfo'
expected='detect.profile suits the RAM, rules load before capture starts, and Suricata is built without profiling'

# By our judgement: with a full rule set, which a reload holds twice, more groups need about this much memory.
ROOM_FOR_MORE_GROUPS=$((4 << 30))

judge() {
  local profile=${CONFIG['detect.profile']-medium} prefilter=${CONFIG['detect.prefilter.default']-mpm} memory shown
  values=()
  if has profiling "${SURICATA[build]-}"; then
    unmet 'this Suricata is built with profiling, which slows down every packet'
    advise 'Install a Suricata that was configured without --enable-profiling.'
  fi
  need_keys || return
  if is_true "${CONFIG['detect.delayed-detect']-}"; then
    unmet 'delayed-detect is on, so after each start no rule checks the packets until the rules are loaded'
    values+=(detect.delayed-detect no)
  fi
  need SURICATA.build MACHINE.memory_total || return
  memory=${MACHINE[memory_total]}
  [[ ${SURICATA[limit_memory]-} != +([0-9]) ]] || ((SURICATA[limit_memory] > memory)) || memory=${SURICATA[limit_memory]}
  show_bytes shown "$memory"
  ((memory >= ROOM_FOR_MORE_GROUPS)) || judge_small_memory
  [[ $profile != high?(est) && ${CONFIG['detect.sgh-mpm-context']-} != full ]] || need_cgroup memory
  met "detect.profile is $profile and the prefilter is $prefilter, with $shown of memory"
}

judge_small_memory() {
  if [[ $profile == high?(est) ]] && ! was_measured detect.profile; then
    unmet "detect.profile is $profile, which is too large for $shown of memory"
    values+=(detect.profile medium)
  fi
  if [[ ${CONFIG['detect.sgh-mpm-context']-} == full ]] && ! was_measured detect.sgh-mpm-context; then
    unmet "'sgh-mpm-context: full' builds a pattern matcher for each rule group, which is too large for $shown of memory"
    values+=(detect.sgh-mpm-context auto)
  fi
}

fix() { want yaml "$subject" "${values[@]}"; }
