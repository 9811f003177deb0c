recommend 'Move other IRQs off the capture CPUs (irqaffinity)' advised practice layout by-apply
read_from='/proc/irq/*/effective_affinity_list'
expected='all other movable interrupts run on CPUs that do not capture'
import advice/isolation

# Before Linux 6.12 only its name shows that an interrupt cannot be moved: the queues of storage drivers,
# which the kernel spreads itself, and the timer.
FIXED_NAMES='*@(nvme+([0-9])q[1-9]|-req.|-request|megasas|mpt[23]sas|mpi3mr|smartpqi|hpsa|aacraid|qla2xxx|lpfc|hisi_sas)*'
FIXED_NAMES="@($FIXED_NAMES|timer|cascade|arch_timer|arm-pmu)"

judge() {
  local capture strays names hit unplaced first shown
  need_capture_cpus && need MACHINE.interrupts || return
  if [[ ${IRQ_CPUS[*]-} != *[0-9]* ]]; then
    unseen 'the snapshot does not show which CPUs handle interrupts; run the audit on the sensor'
    return
  fi
  capture_cpus capture
  find_strays "$capture"
  [[ -z $unplaced ]] || unseen "the snapshot does not show which CPU handles interrupt $unplaced; run the audit on the sensor"
  [[ -z ${MACHINE[interrupts_cut_off]-} ]] || unseen "the snapshot's /proc/interrupts is truncated; run the audit on the sensor"
  name_cpus shown "${hit[*]:-$capture}"
  if ((${#strays[@]} == 0)); then
    met "no other movable interrupt runs on $shown"
    return
  fi
  listed first "${names[@]}"
  if [[ ${MACHINE[capture_irq_cpus]} == "${MACHINE[topology_cpus]%% *}" ]]; then
    unmet "the capture interrupts share $shown with the other interrupts, possibly because a script moved every IRQ there"
    caused_by nic.irq-affinity
  else
    unmet "other interrupts run on capture $shown: $first"
  fi
}

# find_strays CPUS: sets strays, their names, and the CPUs that they hit; and unplaced, to one whose CPUs were not seen.
find_strays() {
  local port irq cpus asked each shared
  local -A own=() common=()
  strays=() names=() hit=() unplaced=''
  for port in ${MACHINE[ports]-}; do
    fact cpus PORT "$port" irq_numbers
    fact each PORT "$port" irq_spare
    for irq in $cpus $each; do own[$irq]=yes; done
  done
  for irq in ${MACHINE[interrupts]-}; do
    cpus=${IRQ_EFFECTIVE[$irq]:-${IRQ_CPUS[$irq]-}}
    [[ -z ${own[$irq]-}${IRQ_READ_ONLY[$irq]-} ]] || continue
    if [[ -z $cpus ]]; then
      ! is_movable "$irq" || unplaced=$irq
      continue
    fi
    # One that was told to leave does so when it next fires, and a quiet one may never.
    asked=${IRQ_CPUS[$irq]:-$cpus}
    for each in "$cpus" "$asked"; do
      if [[ -z ${common[$each]+set} ]]; then
        cpus_common shared "$each" "$1"
        common[$each]=$shared
      fi
      [[ -n ${common[$each]} ]] || continue 2
    done
    is_movable "$irq" || continue
    # A capture port's transmit queues belong with its workers.
    for port in ${MACHINE[ports]-}; do [[ ${IRQ_NAME[$irq]} != "$port"-tx-* ]] || continue 2; done
    strays+=("$irq") names+=("$irq (${IRQ_NAME[$irq]})") hit+=("${common[$cpus]}")
  done
}

# shellcheck disable=SC2053 # a pattern
is_movable() { [[ -n ${IRQ_NAME[$1]-} && ${IRQ_NAME[$1]} != $FIXED_NAMES ]]; }

fix() {
  local spare strays names hit unplaced open='' mask capture="${LAYOUT[workers]-} ${LAYOUT[irqs]-}"
  advised_whole_layout && return
  [[ $capture == *[0-9]* ]] && spare_cpus spare || return 0
  # Until a plan's first step stops it, irqbalance can move any interrupt there.
  [[ -z ${OPTION[planning]-} || -z ${MACHINE[irqbalance_running]+set} ]] || open=$spare
  find_strays "$capture $open"
  want_each other-irqs machine "$spare" "${strays[@]}"
  [[ ${MACHINE[capture_irq_cpus]-} != "${MACHINE[topology_cpus]%% *}" ]] ||
    advise 'Pin the capture interrupts again. If a script loops over /proc/irq, change it to skip the IRQ numbers of the capture interfaces.'
  # A new number of queues brings new interrupts, and so does each boot.
  cpus_common open "${MACHINE[irq_default]-}" "$capture"
  cpus_mask mask "$spare"
  [[ -z $open ]] || want file /proc/irq/default_smp_affinity value "$mask"
  [[ ${CMDLINE[irqaffinity]-} == "$spare" ]] || want cmdline kernel irqaffinity "$spare"
}
