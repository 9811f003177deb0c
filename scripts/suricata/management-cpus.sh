recommend 'Keep management-cpu-set off the capture CPUs' advised practice layout per-suricata by-apply
needs=(SURICATA.threads_management)
read_from='Cpus_allowed_list in /proc/PID/task/*/status'
expected='management threads run only on CPUs that do not capture and are not isolated'
import advice/isolation

judge() {
  local thread list cpus all='' capture isolated=${MACHINE[isolated_cpus]-} shown
  need_capture_cpus || return
  for thread in ${SURICATA[threads_management]}; do
    cpus_union list "${thread##*=}"
    # A thread that may run anywhere is never moved to an isolated CPU.
    [[ $list != "${MACHINE[topology_cpus]}" ]] || cpus_without list "$list" "$isolated"
    all+=" $list"
  done
  if [[ $all != *[0-9]* ]]; then
    unseen 'no management thread was found; run the audit again after Suricata has started'
    return
  fi
  capture_cpus capture
  cpus_common cpus "$all" "$capture"
  name_cpus shown "$cpus"
  [[ -z $cpus ]] || unmet "management threads may run on capture $shown"
  cpus_without cpus "$all" "$capture"
  cpus_common cpus "$cpus" "$isolated"
  name_cpus shown "$cpus"
  [[ -z $cpus ]] || unmet "management threads are assigned to isolated $shown, where the scheduler does not balance them"
  need MACHINE.isolated_cpus
  name_cpus shown "$all"
  met "management threads run on $shown"
  [[ -n ${LAYOUT[kept]-} ]] || caused_by suricata.affinity
}

fix() {
  local spare allowed
  advised_whole_layout && return
  if [[ -z ${LAYOUT[kept]-} ]]; then
    want_affinity "$subject" && return
  fi
  [[ $verdict == @(warn|fail) ]] && spare_cpus spare || return 0
  cpus_common allowed "$spare" "${LAYOUT[pinnable]}"
  [[ -z $allowed ]] || cpus_ranges spare "$allowed"
  cpus_common allowed "$spare" "${SURICATA[allowed_cpus]-$spare}"
  cpus_ranges allowed "$allowed"
  want cpu-affinity "$subject" management "${allowed:-$spare}"
  [[ -n $allowed ]] || advise "Add CPUs $spare to the cpuset of Suricata's service or container."
}
