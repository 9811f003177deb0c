import advice/resize causes/shared/run model/memcap-hits

recommend 'Keep Suricata from running into its memcaps' required measured per-suricata by-apply
read_from="Suricata's memcap, emergency and exception-policy counters"
expect 'no memcap reached; it fails from LIMIT of what the memcap is for' "$LOSS_LIMIT"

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
  want_in_file "$subject" "${RAISED[@]}"
}
