# The CPUs of interrupts other than the capture queues'. Keys are interrupt numbers, all with one CPU list;
# stored for the next boot, they are names.
setting other-irqs 89 live volatile this-boot

# The kernel refuses to move an interrupt that it manages itself.
other_irqs_describe() { by_loop irq "echo % >/proc/irq/\$irq/smp_affinity_list || true" "${@:2}"; }

other_irqs_write() {
  local irq irqs
  while shift && (($#)); do
    irqs_called irqs "$1"
    for irq in "${irqs[@]}"; do
      write_kernel_file "/proc/irq/$irq/smp_affinity_list" "$2" 2>/dev/null || note_immovable "irq:$irq"
    done
    shift
  done
}

# One that has gone, or will not move, is as well placed as it can be.
other_irqs_read() {
  local irq irqs cpus found fixed
  immovables fixed
  was=()
  while shift && (($#)); do
    irqs_called irqs "$1"
    found=$2
    for irq in "${irqs[@]}"; do
      has "irq:$irq" "$fixed" && continue
      read -r cpus 2>/dev/null <"$ROOT/proc/irq/$irq/smp_affinity_list" || continue
      was+=("$irq" "$cpus")
      [[ $cpus == "$2" ]] || found=$cpus
    done
    now+=("$1" "$found")
    shift
  done
}

# irqs_called ARRAY NUMBER|NAME
irqs_called() {
  local -n _irqs=$1
  _irqs=("$2")
  [[ $2 != +([0-9]) ]] || return 0
  _irqs=("$ROOT"/proc/irq/*/"$2"/)
  _irqs=("${_irqs[@]#"$ROOT"/proc/irq/}")
  _irqs=("${_irqs[@]%%/*}")
}

other_irqs_lasting() {
  local folder
  pairs=()
  while shift && (($#)); do
    for folder in "$ROOT/proc/irq/$1"/*/; do
      folder=${folder%/}
      pairs+=("${folder##*/}" "$2")
    done
    shift
  done
}

other_irqs_left() { for left in "${asked[@]}"; do break; done; }
