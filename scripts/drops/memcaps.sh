import causes/shared/run model/memcap-hits

title='Keep Suricata from running into its memcaps'
level=required
about=suricata
nature=measured
fixed_by=apply
read_from="Suricata's memcap, emergency and exception-policy counters"
show_limit tolerated "$LOSS_LIMIT"
expected="no memcap reached; it fails from $tolerated of what the memcap is for"

judge() {
  local cap
  REACHED=() RAISED=()
  need_window || return
  find_causes
  [[ -z $verdict ]] && need_decoded || return 0
  for cap in "${HIT_MEMCAPS[@]}"; do
    ! memcap_unseen "$cap" || { unread "whether $cap was reached cannot be told: ${COUNTER["unseen/$cap"]}" && return; }
  done
  met "no memcap was reached in ${COUNTER[span]} s"
}

# One edit raises them all.
fix() {
  steps=()
  want yaml "$subject" "${RAISED[@]}"
}
