recommend 'Stop irqbalance and TuneD from moving capture IRQs' required practice layout per-port by-apply
read_from='the options of irqbalance, and the active profile of TuneD'
expected='no daemon moves the pinned capture interrupts to other CPUs'
import advice/isolation

judge() {
  if [[ ${PORT[profile]-basic} == basic ]]; then
    need CAPTURE.worker_cpus && need_profile && not_applicable 'the basic profile does not pin interrupts'
    return
  fi
  need_tasks || return
  local options=${MACHINE[irqbalance_running]-${MACHINE[irqbalance_boot]-}} note=''
  if ! irqbalance_may_move; then
    :
  elif has --policyscript "$options"; then
    unseen "irqbalance uses a policy script; check that the script prints ban=true for the interrupts of $subject"
  elif [[ -n ${MACHINE[irqbalance_running]+set} ]] && ! is_exempt "$options"; then
    [[ $options != *BANNED_CPU* ]] || note=' (irqbalance also moves pinned interrupts off a banned CPU)'
    unmet "irqbalance is running and may move the interface's interrupts$note"
  elif has --oneshot "${MACHINE[irqbalance_boot]-}"; then
    caution 'irqbalance runs once after each boot, and overwrites any interrupt affinity that was set earlier'
  else
    caution "irqbalance is enabled, and will move the interface's interrupts after the next boot"
  fi
  [[ ${MACHINE[tuned_moves_irqs]-} != yes ]] || all_interrupts_seen
  ! tuned_may_move || unmet "TuneD's profile ${MACHINE[tuned_profile]-} moves the interface's interrupts each time TuneD starts"
  if has tuned "${MACHINE[daemons]-}" && [[ -z ${MACHINE[tuned_moves_irqs]-} ]]; then
    unseen "TuneD is running, and its profile could not be read; see 'tuned-adm active'"
  elif [[ -z ${MACHINE[irqbalance_boot]+set}${MACHINE[irqbalance_disabled]-} ]]; then
    unseen "the snapshot does not show whether irqbalance starts at boot; see 'systemctl is-enabled irqbalance'"
  elif [[ -n ${MACHINE[irqbalance_running]+set} ]]; then
    met "irqbalance is configured to ignore the interface's interrupts"
  else
    met "neither irqbalance nor TuneD moves the interface's interrupts"
  fi
}

irqbalance_may_move() {
  local when
  for when in irqbalance_{running,boot}; do
    [[ -z ${MACHINE[$when]+set} ]] || is_exempt "${MACHINE[$when]}" || return 0
  done
  return 1
}

# --banmod matches any part of the driver's name or of the interrupt's.
is_exempt() {
  local irq option
  for irq in ${PORT[irq_numbers]:-none}; do
    for option in $1; do
      [[ $option != "--banirq=$irq" ]] || continue 2
      [[ $option != --banmod=?* || "${PORT[driver]-} ${IRQ_NAME[$irq]-}" != *"${option#*=}"* ]] || continue 2
    done
    return 1
  done
}

# TuneD takes interrupts off its isolated_cores, and leaves the others.
tuned_may_move() {
  local cpus=${LAYOUT_PORT[irq_cpus]-} moved
  [[ ${MACHINE[tuned_moves_irqs]-} == yes ]] || return 1
  [[ ${PORT[irq_pinned]-} != yes ]] || cpus+=" ${PORT[irq_cpus]}"
  cpus_common moved "$cpus" "${MACHINE[tuned_isolated_cores]-$cpus}"
  [[ -n $moved ]]
}

fix() {
  [[ ${PORT[profile]-basic} != basic || -n ${LAYOUT_PORT[irq_cpus]-} ]] || return 0
  ! irqbalance_may_move || want service irqbalance active no enabled no
  ! tuned_may_move || advise "Create a TuneD profile that includes ${MACHINE[tuned_profile]-your current profile}. \
In its tuned.conf, set irq_process=false under [scheduler], and do not list $subject in an [irq] section. \
Or switch profiles with 'tuned-adm profile network-throughput'."
}
