# The boot line, isolation, other tasks, frequency and idle states.
import collect/system-daemons

collect_system() {
  collect_boot_line
  collect_isolation
  collect_tasks
  collect_daemons
  collect_power
}

# The rest of a boot line names disks, addresses and sometimes passwords.
collect_boot_line() {
  local words word name kept=()
  local cpus='isolcpus|nohz|nohz_full|rcu_nocbs|rcu_nocb_poll|irqaffinity|threadirqs|workqueue.unbound_cpus'
  local machine='nosmt|maxcpus|nr_cpus|numa|numa_balancing|mem|transparent_hugepage|hugepages|hugepagesz'
  local power='idle|cpuidle.off|intel_idle.max_cstate|processor.max_cstate|intel_pstate|amd_pstate|cpufreq.@(off|default_governor)'
  local bus='iommu|iommu.passthrough|iommu.strict|intel_iommu|amd_iommu|intremap|pcie_aspm|pcie_aspm.policy'
  local safety='selinux|enforcing|apparmor|audit|mce|mitigations|nopti|pti|nospectre_v[12]|spectre_v2'
  local listed="@($cpus|$machine|$power|$bus|$safety)"
  [[ -r $ROOT/proc/cmdline ]] || return 0
  read -ra words <"$ROOT/proc/cmdline"
  for word in "${words[@]}"; do
    [[ $word != -- ]] || break
    word=${word//\"/} name=${word%%=*}
    # shellcheck disable=SC2053 # a pattern
    [[ ${name//-/_} != $listed ]] || kept+=("$word")
  done
  printf '%s\n' "${kept[*]}" >"$SNAPSHOT/proc/cmdline"
}

collect_isolation() {
  local release='' config file kind cpus
  [[ ! -r $ROOT/proc/sys/kernel/osrelease ]] || read -r release <"$ROOT/proc/sys/kernel/osrelease"
  for config in "$ROOT/boot/config-$release" "$ROOT/proc/config.gz"; do
    [[ -r $config ]] || continue
    gzip -dcf -- "$config" | grep -E '^CONFIG_(NO_HZ|HZ_PERIODIC|RCU_NOCB)' >"$SNAPSHOT/commands/kernel-config"
    break
  done 2>/dev/null

  # A partition's parents are partitions too, or hand it their CPUs; none lies deep. Groups' names are left out.
  for file in "$ROOT"/sys/fs/cgroup/{*,*/*,*/*/*}/cpuset.cpus.partition; do
    read -r kind <"$file" && [[ $kind == @(root|isolated) ]] &&
      read -r cpus <"${file%.partition}.effective" && printf '%s %s\n' "$kind" "$cpus"
  done >"$SNAPSHOT/commands/cpuset-partitions" 2>/dev/null

  # Recent kernels make the affinity of an interrupt that cannot be moved read-only.
  find "$ROOT/proc/irq" -maxdepth 2 -name smp_affinity_list ! -perm -u+w -printf '%h\n' \
    >"$SNAPSHOT/commands/fixed-irqs" 2>/dev/null
}

# One grep reads every thread, and passes over those that end meanwhile. Only a whole list gets its last line.
collect_tasks() {
  local timed_out=124
  printf '%s\0' "$ROOT"/proc/[0-9]*/task/[0-9]*/stat{,us} |
    timeout 20 xargs -0 grep -asHE '^([0-9]+ \(|Cpus_allowed_list:)' -- 2>/dev/null |
    awk -v audit=$$ -f "$SCRIPTS/collect/system-tasks.awk" >"$SNAPSHOT/commands/tasks"
  ((PIPESTATUS[1] == timed_out || PIPESTATUS[2])) || echo end >>"$SNAPSHOT/commands/tasks"
}

collect_power() {
  local cpu=$ROOT/sys/devices/system/cpu
  local governors=("$cpu"/cpu*/cpufreq/scaling_governor)
  keep "$cpu"/{online,isolated,nohz_full,intel_pstate/no_turbo,cpufreq/boost,cpuidle/current_driver} \
    "${governors[@]}" "${governors[@]/%governor/driver}" \
    "$cpu"/cpu[0-9]*/{cpuidle/state*/{name,latency,disable},power/pm_qos_resume_latency_us} \
    "$ROOT/sys/devices/virtual/workqueue/cpumask"
  [[ ${#governors[@]} != 0 || ! -d $cpu ]] || : >"$SNAPSHOT/commands/cpufreq.absent"
  # Reading gives the strictest request that any program holds, and makes none.
  [[ ! -e $ROOT/dev/cpu_dma_latency ]] || record cpu_dma_latency od -An -td4 -N4 "$ROOT/dev/cpu_dma_latency"
  return 0
}
