# Which settings of the port in use a reboot would lose. nic.persistent reports them, and `apply` stores them.
import advice/isolation advice/nic

# Fills `changed` with the topics in which the port is known to differ from how its driver starts.
find_changed() {
  changed=()
  [[ ${PORT[queues]-} != 1 || ${PORT[queues_max]-1} == 1 || ${MACHINE[topology_cores]-1} == 1 ]] || changed+=(channels)
  [[ ${PORT[queues]-1} == 1 || -z ${PORT[rss_by_key]-} ]] || changed+=(rss)
  [[ ${PORT[irq_pinned]} == no ]] || irqbalance_places || changed+=(irq)
  [[ -z ${PORT[ring]-} || ${PORT[ring]} == "${DRIVER[ring_default]-${PORT[ring]}}" ]] || changed+=(ring)
  if [[ ${DRIVER[adaptive_default]-} == on && ${PORT[coalesce_adaptive]-} == off ]] ||
    [[ -n ${DRIVER[dynamic_usecs]-} && -n ${PORT[coalesce_usecs]-} && ,${DRIVER[dynamic_usecs]}, != *,${PORT[coalesce_usecs]},* ]]; then
    changed+=(coalesce)
  fi
  [[ ${DRIVER[pause_default]-} != on || ${PORT[pause_autoneg]-} != off || ${PORT[pause_rx]-} != off ]] || changed+=(pause)
  ! has flow-director-atr "${PORT[flags_off]-}" || changed+=(flags)
  # Suricata turns GRO off itself, but not on the members of a bond.
  [[ -z ${PORT[master]-} ]] || ! has gro "${PORT[offloads_off]-}" || changed+=(offloads)
  ((${PORT[mtu]-1500} <= 1500)) || changed+=(mtu)
}

# find_lost [FILE-TO-IGNORE]: fills `files` with those that reapply a changed setting, and `lost` with the other topics.
find_lost() {
  local topic file entry kept
  files=() lost=()
  for topic in "${changed[@]}"; do
    kept=
    for file in "${!PERSISTENCE[@]}"; do
      [[ $file != "${1-}" ]] || continue
      entry=${PERSISTENCE[$file]}
      [[ ,${entry% *}, == *,$topic,* && ,${entry#* }, == *,@('*'|"$subject"|"${PORT[master]-$subject}"),* ]] || continue
      kept=yes
      has "$file" "${files[*]}" || files+=("$file")
    done
    [[ -n $kept ]] || lost+=("$topic")
  done
}
