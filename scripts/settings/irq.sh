# The CPU of each receive queue's interrupt. Keys are queue numbers: a reset can renumber the interrupts.
setting irq 90 live port volatile profile lost-in-reset settles

irq_describe() {
  local irqs glob known=$((($# - 1) / 2))
  fact irqs PORT "$1" irq_numbers
  fact glob PORT "$1" irq_glob
  read -ra irqs <<<"$irqs"
  [[ -z ${performing-} ]] || irqs=("${QUEUE_IRQS[@]}") known=${#irqs[@]}
  ((${#irqs[@]} == known)) || is_named_by_queue "$glob" || describe_lookup "$1" "$glob"
  while shift && (($#)); do
    if ((${#irqs[@]} == known)); then
      by_write "/proc/irq/${irqs[$1]-of-queue-$1}/smp_affinity_list" "$2"
    elif is_named_by_queue "$glob"; then
      by_shell "echo $2 | tee /proc/irq/*/${glob//%/$1}/../smp_affinity_list"
    else
      by_shell "echo $2 >/proc/irq/\${irqs[$1]}/smp_affinity_list"
    fi
    shift
  done
}

is_named_by_queue() { [[ $1 == *%* && $1 != second-half:* ]]; }

# describe_lookup PORT GLOB: commands that list the receive interrupts in `irqs`, as they will be by then.
# shellcheck disable=SC2016 # for the operator's shell
describe_lookup() {
  local regex=${2#second-half:} rank='$(NF - 1)' own='' pci
  regex=${regex//./[.]} regex=${regex//+/[+]} regex=${regex//\*/.*} regex=${regex//%/[0-9]+}
  [[ $2 != *%* ]] || rank='$NF'
  # Such a name tells neither the port nor the device.
  if [[ $2 == *[:\|]\** ]] && fact pci PORT "$1" pci; then
    own=" | grep -Fx \"\$(ls /sys/bus/pci/devices/$pci/msi_irqs)\""
  fi
  by_shell "irqs=(\$(awk '\$NF ~ /^($regex)\$/ { print $rank, \$1 + 0 }' /proc/interrupts | sort -V | cut -d ' ' -f 2$own))"
  [[ $2 != second-half:* ]] || by_shell 'irqs=("${irqs[@]:${#irqs[@]}/2}")'
}

irq_read() {
  local queue cpus
  find_queue_irqs "$1" || return
  for queue in "${!QUEUE_IRQS[@]}"; do
    read_kernel_file "$queue" "/proc/irq/${QUEUE_IRQS[queue]}/smp_affinity_list"
  done
  was=("${now[@]}")
  for queue in "${!asked[@]}"; do
    [[ $queue == +([0-9]) ]] || fail "'$queue' is not a queue number" || return
    [[ -z ${QUEUE_IRQS[queue]-} ]] || continue
    if [[ -n ${undoing-} ]]; then
      now+=("$queue" "${asked[$queue]}")
    elif ((${#QUEUE_IRQS[@]} == 0)) && read -r cpus <"$ROOT/proc/irq/default_smp_affinity"; then
      # A port that is down shows no interrupts, and yet they would remember our CPUs.
      cpus_from_mask cpus "$cpus" && cpus_ranges cpus "$cpus" && was+=("$queue" "$cpus")
    fi
  done
}

# Sets QUEUE_IRQS as the audit would find them now.
find_queue_irqs() {
  local found part programs=() vectors=("$NET/$1"/device/msi_irqs/*)
  for part in parse/{common,interrupts} facts/{drivers,ports-{sysfs,interrupts},queue-interrupts}; do
    programs+=(-f "$SCRIPTS/$part.awk")
  done
  found=$(
    export PORT_DEVICE='' PORT_DRIVER='' PORT_VECTORS=${vectors[*]##*/}
    cd -P -- "$NET/$1/device" 2>/dev/null && PORT_DEVICE=$PWD && cd -P driver 2>/dev/null && PORT_DRIVER=$PWD
    SNAPSHOT=$ROOT SCRIPTS=$SCRIPTS PORT_ASKED=$1 exec awk "${programs[@]}"
  ) || return
  read -ra QUEUE_IRQS <<<"$found"
}

# The kernel gives an interrupt several CPUs. A driver that gives it one says so in its hint, and does so for every
# queue; others only hint. A killed run may have moved some queues already.
irq_is_default() {
  local irq irqs=("${QUEUE_IRQS[@]}") hint cpus
  [[ $2 == +([0-9]) ]] || return 0
  [[ -z ${undoing-} ]] || irqs=("${QUEUE_IRQS[$1]-}")
  for irq in "${irqs[@]}"; do
    { read -r hint <"$ROOT/proc/irq/$irq/affinity_hint" && read -r cpus <"$ROOT/proc/irq/$irq/smp_affinity_list"; } 2>/dev/null &&
      cpus_from_mask hint "$hint" || return 1
    [[ -z ${undoing-} ]] || cpus=$2
    [[ $cpus != +([0-9]) || $hint == "$cpus" ]] || return 1
  done
}
