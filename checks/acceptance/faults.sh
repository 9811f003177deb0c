# The faults that `make acceptance` plants. Each goes through apply's journal, so that `suritune revert` undoes
# it even after this process is killed.
import apply/prepare apply/run

# Adds to `faults` the id that each should trip.
plant_faults() {
  local slots=${PORT[rss_slots]-0}
  [[ -n ${PORT[master]-} ]] || plant nic.silent link arp on
  plant nic.offloads offload gro on
  plant nic.pause pause rx on tx on
  # The audit does not hold a sensor that pins nothing to this.
  [[ ${PORT[profile]-basic} == basic || ${PORT[virtual]-} == yes || -z ${PORT[coalesce_usecs]-} ]] ||
    plant nic.coalescing coalesce ${PORT[coalesce_adaptive]:+adaptive-rx off} rx-usecs 0
  plant nic.rps rps rx-0/rps_cpus 3
  # apply leaves the hash of a port alone until a Suricata reads it.
  [[ -n ${PORT[capture]-} ]] || return 0
  # Where the hash cannot be made symmetric, the only fix is one queue, and that is a change of layout.
  [[ ${PORT[rss_can_be_symmetric]-} == yes && ${PORT[queues]-1} != 1 && $slots != 0 ]] || return 0
  ! has flow-director-atr "${PORT[flags_on]-} ${PORT[flags_off]-}" || plant nic.flow-director private-flag flow-director-atr on
  # On i40e and ice, a new key deals the table afresh.
  plant_lopsided_key
  plant nic.rss-table rss table "weight $((slots - slots / 4)) $((slots / 4))"
}

plant_lopsided_key() {
  local key='' at
  # A transform, or another function, makes any key symmetric.
  [[ ${PORT[rss_key_bytes]-0} != 0 && (${PORT[rss_hash_symmetric]-} == no || -n ${PORT[rss_by_key]-}) ]] || return 0
  for ((at = 1; at <= PORT[rss_key_bytes]; at++)); do printf -v key '%s:%02x' "$key" $((at * at * 37 % 251)); done
  plant nic.rss-key rss hkey "${key#:}"
}

# plant ID KIND KEY VALUE...: a fault that the driver will not take is left out.
plant() {
  local reason
  if (apply_fault "$2" "$PORT_NAME" "${@:3}") >/dev/null 2>"$WORK/refusal"; then
    faults+=("$1")
  else
    read -r reason <"$WORK/refusal"
    echo "# $1 is left out: ${reason#suritune: }"
  fi
}

apply_fault() {
  local step steps=() wanted=() baseline=() changes=0 touched_ports='' reset_ports='' restarted='' needs_reboot=''
  local skipped=() refused=''
  local -A in_layout=() instance_of=() ids_of=() held_back=()
  pack_step step "$@"
  read_journal
  review_steps "$step"
  ((${#held_back[@]} == 0)) || die 'the driver has no such setting'
  guard_steps
  ((changes == 0)) || run_steps
}
