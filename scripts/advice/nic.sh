# What the checks of a port share. All of these are about the port in use.
import facts/store facts/yaml-keys advice/verdict

# What drivers give each descriptor at an MTU of 1500.
BUFFER_BYTES=2048

# has_control GROUP REASON: fails, with the verdict n/a, where the driver lacks this group of settings.
has_control() {
  has "$1" "${PORT[unsupported]-}" || return 0
  not_applicable "$2"
  return 1
}

# need_settings FACT...: as `need` for facts of ethtool, but a driver that lacks a fact's group has nothing to show.
need_settings() {
  local _fact
  for _fact; do has "${_fact%%_*}" "${PORT[unsupported]-}" || need "PORT.$_fact" || return; done
}

is_in_bond() {
  local kind
  fact kind PORT "${PORT[master]-}" kind && [[ $kind == bond ]]
}

offload_is_on() { has "$1" "${PORT[offloads_on]-}"; }

# Fails, with a verdict, unless the card spreads flows over several queues.
spreads_flows() {
  if [[ ${DRIVER[hash]-} == none || ${PORT[kind]-physical} != physical ]]; then
    not_applicable 'the interface has no RSS hash'
  elif ! need PORT.queues; then
    :
  elif ((PORT[queues] == 1)); then
    not_applicable 'one RX queue receives every flow'
  else
    return 0
  fi
  return 1
}

# Whether each queue has a worker of its own, so that the card alone decides who sees a flow.
card_picks_worker() { [[ ${CAPTURE[cluster_type]-} == cluster_@(qm|cpu) ]] || reads_own_queue; }

# Fails, with the verdict `unknown`, where a Suricata reads the port and it was not seen how.
need_fanout() { [[ -z ${SURICATA[pid]-} ]] || reads_own_queue || need CAPTURE.cluster_type; }

# Fails, with the verdict `unknown`, where the hash may be over fields that were not read.
need_hash_fields() {
  [[ -n ${PORT[fields_unseen]-} ]] || return 0
  unread "${PORT[gap_fields]-the snapshot does not show all the fields of the RSS hash (run the check on the sensor itself, as root)}"
  return 1
}

# Only its RSS table shows which of a port's queues receive.
need_table() { ((${PORT[queues]-1} == 1)) || [[ ${PORT[kind]-physical} != physical ]] || need_settings rss; }

# planned_queues VARIABLE: the queues that should receive, once the fixes are followed.
planned_queues() {
  local _queues=${LAYOUT_PORT[queues]-${PORT[queues]-1}}
  [[ ${PORT[rss_can_be_symmetric]-} != no ]] || _queues=1
  printf -v "$1" %s "$_queues"
}

# planned_interrupts ARRAY: QUEUE CPU... for the queues that should receive.
planned_interrupts() {
  local -n _pairs=$1
  local _cpu _count _queue=0
  _pairs=()
  planned_queues _count
  for _cpu in ${LAYOUT_PORT[irq_cpus]-}; do ((_queue >= _count)) || _pairs+=("$((_queue++))" "$_cpu"); done
}

# Fails where fixes leave the hash alone: there is none, or one queue will receive everything.
will_spread_flows() {
  local _planned
  planned_queues _planned
  ((_planned > 1)) && [[ ${PORT[kind]-physical} == physical ]]
}

# A port that ethtool was never asked about is taken to have both controls, unless its driver has not.
can_change_queues() {
  [[ ${DRIVER[channels]-} != no && -z ${PORT[queues_locked_by]-} ]] && ! has queues "${PORT[cannot_set]-}" &&
    ! has channels "${PORT[unsupported]-}"
}

can_change_table() { [[ -n ${PORT[rss_slots]-}${PORT[assumed]-} ]] && ! has table "${PORT[cannot_set]-}"; }

# irqbalance too gives an interrupt a single CPU, for ten seconds at a time. isolation.irqbalance reads its bans.
irqbalance_places() {
  [[ -n ${MACHINE[irqbalance_running]+set} && ${MACHINE[irqbalance_running]} != *--@(banirq|banmod|policyscript)* ]]
}

# Fails, with the verdict `unknown`, where is_local_cpu cannot tell.
need_node() {
  need MACHINE.topology || return
  [[ ${PORT[virtual]-} == yes ]] || need PORT.node
}

# is_local_cpu CPU: whether it is on the card's node; true where either node is unknown.
is_local_cpu() { [[ -z ${PORT[node]-} || -z ${NODE_CPUS[${PORT[node]}]-} || ${CPU_NODE[$1]-${PORT[node]}} == "${PORT[node]}" ]]; }
