# The course of `suritune revert`: review, ask, undo.
import collect/collect apply/consent apply/undo

revert_runs() {
  local first=0 steps=() baseline=() stopped=() started=() changes=0 touched_ports='' reset_ports='' running='' needs_reboot=''
  local -A consents=()
  need_root
  work_in_memory
  [[ -n ${OPTION['dry-run']-} ]] || take_lock
  read_journal
  if ((${#RUN_WAS[@]} == 0)); then
    [[ -n ${OPTION['dry-run']-} ]] || forget_runs 0
    echo 'Nothing to revert.'
    return 0
  fi
  [[ -z ${OPTION[last]-} ]] || first=${RUN_UNDOES[-1]:-$((${#RUN_WAS[@]} - 1))}
  refuse_other_network "$first"
  say "Reverting to the state before the apply of ${RUN_TIME[first]}:"
  review_undo "$first"
  find_undo_consents
  show_consents
  if [[ -n ${OPTION['dry-run']-} ]]; then
    echo 'Nothing was changed (--dry-run).'
    return 0
  fi
  obtain_consents
  trap '' HUP PIPE
  if ! carry_out_undo "$first"; then
    if [[ -n ${OPTION[forget]-} ]]; then
      note 'everything else was restored, and these runs were removed from the journal'
    else
      say_what_is_left ${OPTION[last]:+--last}
    fi
    return 1
  fi
  say "Reverted to before ${RUN_TIME[first]}."
  [[ -z $needs_reboot ]] || echo 'The old kernel command line takes effect at the next reboot.'
}

# A port may have gained an address, or become inline, since the apply.
find_undo_consents() {
  local instance pid restarted=''
  [[ -n $touched_ports$running ]] || return 0
  OPTION[interface]=$touched_ports
  collect_snapshot suricata ports
  unset 'OPTION[interface]'
  read_facts machine topology suricata ports
  for instance in ${MACHINE[suricatas]-}; do
    fact pid SURICATA "$instance" pid && has "$pid" "$running" && restarted+=" $instance"
  done
  [[ -z $running || -n $restarted ]] || needs_consent restart Suricata
  find_consents
}
