# The machine's numbered interrupts. Those of a port's queues are facts of PORT too.

facts_interrupts() {
  local -A IRQ_COLUMN=()
  local numbers cpus
  # They matter only beside a capture port, and a large machine has thousands.
  [[ ${MACHINE[ports]-unread} != '' ]] || return 0
  [[ ! -f $SNAPSHOT/proc/interrupts ]] || parse_with facts/interrupts -f "$SCRIPTS/parse/interrupts.awk"
  if [[ -z ${IRQ_COLUMN[numbers]-} ]]; then
    MACHINE[gap_interrupts]='the snapshot has no /proc/interrupts; run the audit on the sensor'
    return
  fi
  split_irq_column numbers numbers
  MACHINE[interrupts]=${numbers[*]}
  store_irq_column IRQ_NAME names
  store_irq_column IRQ_CPUS asked
  store_irq_column IRQ_EFFECTIVE effective
  if cpus_from_mask cpus "${IRQ_COLUMN[default]-}"; then MACHINE[irq_default]=$cpus; fi
}

# `read` would take a here-string a byte at a time.
split_irq_column() {
  local - IFS='|'
  local -n _cells=$1
  set -o noglob
  # shellcheck disable=SC2206
  _cells=(${IRQ_COLUMN[$2]-})
}

store_irq_column() {
  local -n table=$1
  local values value at=0
  split_irq_column values "$2"
  for value in "${values[@]}"; do
    [[ -z $value ]] || table["${numbers[at]}"]=$value
    at=$((at + 1))
  done
}
