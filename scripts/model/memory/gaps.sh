# What keeps the sums of memory.sh from being a bound. With any of these, nothing is said to fit.
import model/memory

OUTGROWN_ADVICE='Protocol state grows with the number of open flows. Shorten the flow timeouts, and check the size of any datasets.'

# find_gaps INSTANCE: fills GAPS with a phrase for each.
find_gaps() {
  local key captures capture bytes pinned=''
  GAPS=()
  count_memory "$1"
  if [[ ${SURICATA[config]-} != yes ]]; then
    GAPS=('the configuration could not be read')
    return
  fi
  [[ -n ${MEMORY[rules]-} ]] || GAPS+=('the number of rules is unknown, so their memory is not counted')
  for key in stream.memcap stream.reassembly.memcap; do
    ! is_unlimited "$key" || GAPS+=("$key is 0, which means no limit")
  done
  if has_outgrown_its_settings; then
    show_bytes bytes "${MEMORY[other]}"
    GAPS+=("Suricata already uses $bytes more than its rules and full memcaps explain, and no setting limits that memory")
  fi
  [[ -z ${SURICATA[unstarted_cpus]-} ]] || return 0
  [[ -n ${SURICATA[resident]-} ]] || GAPS+=('the resident memory size could not be read')
  [[ -n ${SURICATA[limit_memory]-} ]] || GAPS+=('the cgroup memory limit could not be read')
  [[ -n ${SURICATA[threads_workers]-} ]] || GAPS+=('the workers could not be counted')
  captures_of captures "$1"
  for capture in "${captures[@]}"; do
    use_capture "$capture"
    capture_ring
    [[ -z ${RING[gap]-} ]] || GAPS+=("${RING[gap]}")
    [[ ${CAPTURE[pinned]-} != yes ]] || pinned=yes
  done
  [[ -z $pinned || -n ${MACHINE[topology]-} ]] || GAPS+=("the NUMA nodes of the pinned workers are unknown")
}
