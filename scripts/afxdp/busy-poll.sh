recommend 'Use busy polling only with pinned workers and deferred interrupts' advised layout per-capture by-apply method=af-xdp
needs=(CAPTURE.entries CAPTURE.worker_cpus)
read_from='enable-busy-poll under af-xdp; gro_flush_timeout and napi_defer_hard_irqs in /sys/class/net/SUBJECT'
expected='busy polling off; or a CPU for each worker, and both sysfs values above 0'
import facts/yaml-keys

# Suricata's own defaults, in nanoseconds and in polls.
USUAL_FLUSH_TIMEOUT=2000000
USUAL_DEFERRED_IRQS=2

judge() {
  if ! entry_is_on enable-busy-poll yes; then
    met 'busy polling is off, so a worker sleeps while it has no packets'
  elif [[ ${CAPTURE[pinned]} == no ]]; then
    unmet 'busy polling keeps each worker at 100% CPU even without traffic, and the workers have no CPUs of their own'
  elif ! need CAPTURE.gro_flush_timeout CAPTURE.napi_defer_hard_irqs; then
    return
  elif ((CAPTURE[gro_flush_timeout] == 0 || CAPTURE[napi_defer_hard_irqs] == 0)); then
    unmet "gro_flush_timeout is ${CAPTURE[gro_flush_timeout]} and napi_defer_hard_irqs is ${CAPTURE[napi_defer_hard_irqs]}, so interrupts still take CPU time from the polling workers"
  else
    met 'each worker polls on its own CPU, and interrupts are deferred'
  fi
}

fix() {
  entry_is_on enable-busy-poll yes || return 0
  if [[ -z ${LAYOUT_CAPTURE[workers]-} ]]; then
    want af-xdp "$subject" enable-busy-poll no
  else
    want_deferral gro-flush-timeout gro_flush_timeout "$USUAL_FLUSH_TIMEOUT"
    want_deferral napi-defer-hard-irq napi_defer_hard_irqs "$USUAL_DEFERRED_IRQS"
  fi
}

# want_deferral KEY FILE USUAL: Suricata writes the key's value to the file as it starts, if it has the right to.
# It never puts the old value back, so a plan sets the file too, and a revert restores it.
want_deferral() {
  local value
  entry_number value "$1" "$3"
  ((value)) || { want af-xdp "$subject" "$1" "$3" && value=$3; }
  ((${CAPTURE[$2]-0})) || want file "/sys/class/net/${CAPTURE[interface]}/$2" value "$value"
}
