# The steps that make the others last. It shares apply's variables.
import apply/stored apply/persist-boot apply/persist-ports apply/persist-units

WRITTEN_BY="# Written by 'suritune apply'; 'suritune revert' removes it."

# decide_storing STEP...: sets `has_profile` and `storing`. Suricata's configuration outlasts a reboot, so the
# card's part of a profile must too. Stored settings follow every run, or a reboot would bring old values back.
decide_storing() {
  local line kind target pairs at earlier=()
  ! adopts_settings || mapfile -t earlier < <(printf %s "${RUN_SET[@]}")
  for line in "$@" "${earlier[@]}"; do
    unpack_step "$line" && has_trait profile || [[ $kind == cpu-affinity || $line == *$'\tcluster-type\t'* || $line == *$'\tstart-with\t'* ]] && has_profile=yes
  done
  if [[ -f $ROOT$STORED_SETTINGS ]] || { [[ -n $has_profile${OPTION[persist]-} && -z ${OPTION['no-persist']-} ]] && has_systemd; }; then
    storing=yes
    return
  fi
  [[ -z ${OPTION[persist]-} ]] ||
    die "nothing was changed: --persist needs systemd, with the interfaces in systemd's network namespace; instead, run the script from 'suritune plan --format script' at boot"
  [[ -n ${OPTION['no-persist']-} || $* != *$'\tcluster-type\tcluster_'@(qm|cpu)* ]] ||
    die "nothing was changed: without systemd this profile cannot be stored, and it would split flows after a reboot resets the NIC" \
      "use '--profile single-queue', or give --no-persist and run the script from 'suritune plan --format script' at boot"
  # Pinned interrupts last until a reboot, so the service that would move them must start again then.
  for at in "${!steps[@]}"; do
    [[ ${steps[at]} != service$'\t'* ]] || { unpack_step "${steps[at]}" && pack_step "steps[at]" "$kind" "$target" active no; }
  done
}

adopts_settings() { has nic "${OPTION[only]:-nic}" || has nic.persistent "${OPTION[only]}"; }

# Follows the review of the plan's own steps, as it stores those.
review_persistence() {
  local extra=() kept=() earlier ports text
  mapfile -t earlier < <(printf %s "${RUN_SET[@]}")
  add_boot_line
  if [[ -n $storing ]]; then
    gather_kept
    adopt_port_settings
  fi
  [[ -n ${OPTION[persist]-} ]] || ! has nic.persistent "${OPTION[only]-}" || held_back['nic.persistent needs --persist.']+=''
  if ((${#kept[@]})) || [[ -f $ROOT$STORED_SETTINGS ]]; then
    stored_text text "${kept[@]}"
    add_file "$STORED_SETTINGS" "$text"
    ports_of_steps ports "${kept[@]}"
    ! has_systemd || add_units "$ports"
  else
    storing=''
  fi
  sort_steps extra
  review_steps "${extra[@]}"
}

add_file() { add_step extra owned-file "$1" content "$2"; }

# Sets `kept` to what every run so far, and this one, wants of the settings that a reboot loses.
gather_kept() {
  local line kind target pairs port all
  gather_volatile "${earlier[@]}" "${wanted[@]}"
  # A card that has gone would hold up each boot. Its settings stay only while Suricata still names its port.
  all=("${kept[@]}") kept=()
  for line in "${all[@]}"; do
    unpack_step "$line"
    ! port_of_step port || [[ -d $NET/$port ]] || has "$port" "${MACHINE[ports]-}" || continue
    kept+=("$line")
  done
}
