import model/rivals

cause 'The workers wait for a CPU' likely stage=capture-ring order=250
reported_by=drops.capture
explains=(overflow)
needs=(CAPTURE.load_waiting)

detect() {
  is_crowded || return 0
  find_rivals
  evidence "a worker spent $LOAD_WAITING% of the time waiting for a CPU, $RIVALS_FOUND"
}

remedy() {
  local others
  case $RIVAL in
    own)
      caused_by suricata.affinity suricata.threads suricata.management-cpus
      advise "Suricata has more busy threads than CPU $RIVAL_CPUS can run. Give each worker a CPU of its own in threading.cpu-affinity, and the service enough CPUs. Or lower 'threads' for ${CAPTURE[interface]}, and run fewer rules."
      ;;
    '') advise "Watch 'top -H -d 1' and 'ps -eLo psr,pcpu,comm' for short-lived tasks on CPU ${RIVAL_CPUS:-of the workers}, and stop them or move them to other CPUs." ;;
    *)
      cpus_without others "${MACHINE[topology_cpus]-}" "$RIVAL_CPUS" "${MACHINE[worker_cpus]-}" "${MACHINE[capture_irq_cpus]-}"
      cpus_ranges others "$others"
      if [[ -n $others ]]; then
        advise "Stop the tasks named, or move them off the workers' CPUs, as in 'taskset -apc $others $RIVAL'. CPUAffinity=$others in a task's systemd unit keeps it there."
      else
        advise "Stop the tasks named, or let them have only the time that Suricata leaves, as in 'chrt --idle --all-tasks --pid 0 $RIVAL'. CPUWeight=1 in a task's systemd unit keeps it so."
      fi
      ;;
  esac
}
