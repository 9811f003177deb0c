# The course of `suritune apply`: plan, review, ask, run. The files that it imports share the variables of apply_plan.
import plan/plan apply/approved apply/consent apply/prepare apply/restore apply/run

# apply_plan ARGUMENT...: the command's own, with which it may start again.
apply_plan() {
  # Steps: to carry out, for the boot line, to journal as wanted, and to journal as found.
  local steps=() boot_steps=() wanted=() baseline=() planned
  # What the review finds, and what the machine then refuses.
  local changes=0 touched_ports='' reset_ports='' restarted='' needs_reboot='' has_profile='' storing='' skipped=() refused='' trouble
  # Set where a change of Suricata's configuration is held back.
  local untuned=''
  local -A in_layout=() instance_of=() ids_of=() held_back=() consents=() own_text=()
  need_root
  work_in_memory
  [[ -z ${OPTION[plan]-} ]] || adopt_approved_plan
  [[ -n ${OPTION['dry-run']-} ]] || take_lock
  read_journal
  [[ -n ${OPTION['dry-run']-} ]] || refuse_unfinished_run
  refuse_other_network 0

  if [[ -n ${OPTION[restore]-} ]]; then review_restore; else review_plan; fi
  review_raises
  guard_steps
  show_held_back
  [[ -z $untuned || -n ${OPTION[restore]-} ]] || show_pillar "$WORK/plan.json"
  show_card_limits
  if ((changes == 0)); then
    echo 'Nothing to change.'
    end_apply
    return
  fi
  find_consents
  echo
  show_consents
  if [[ -n ${OPTION['dry-run']-} ]]; then
    echo 'Nothing was changed (--dry-run).'
    end_apply
    return
  fi
  obtain_consents 'Apply these steps?'
  run_steps || { offer_next_design "$@" && return 1; }
  say_what_is_next
  end_apply
}

review_plan() {
  make_plan "$WORK/plan.json"
  [[ -z ${MACHINE[enter_namespace]-} ]] ||
    die "Suricata's interfaces are in another network namespace; run this command again with this prefix: ${MACHINE[enter_namespace]}"
  ((${#UNBOUND[@]} == 0)) ||
    die 'nothing was changed: DPDK cannot use a NIC that has its kernel driver, and suritune never takes a NIC from the kernel' \
      "first follow the steps of 'suritune plan --capture dpdk' by hand, and bind the NIC while Suricata is stopped: ${UNBOUND[*]/%/;}" \
      "when Suricata runs with --dpdk, run 'suritune apply' to store the settings"
  [[ -z $SITE_NAME ]] || render apply/plan-site <"$WORK/plan.json"
  [[ -z ${OPTION[plan]-} ]] || keep_approved_steps "$WORK/plan.json"
  gather_steps "$WORK/plan.json"
  say "Profile ${MACHINE[profile]}: ${MACHINE[profile_reason]}"
  # A note that starts with an id says what that trade-off gives up.
  jq -r '.notes[] | select(test("^[a-z]+[.][a-z-]+: ")) | "Trade-off \(.)"' "$WORK/plan.json" | printable_report
  mention_lost_tuning
  show_tuned_notes
  planned=("${steps[@]}") steps=()
  review_steps "${planned[@]}"
  review_persistence
}

end_apply() {
  [[ -n $untuned ]] || return 0
  note "Suricata's configuration was not tuned; see the steps under 'Held back'"
  return 3
}

refuse_unfinished_run() {
  [[ ! -e $UNCONFIRMED ]] || die "the last apply is waiting for 'suritune confirm' or 'suritune revert --last'"
  ((${#RUN_DONE[@]})) && [[ -z ${RUN_DONE[-1]} ]] || return 0
  [[ -z ${RUN_UNDOES[-1]} ]] || die "the revert of ${RUN_TIME[-1]} did not finish; 'suritune revert --last' finishes it"
  die "the apply of ${RUN_TIME[-1]} did not finish; 'suritune revert --last' undoes it"
}

# What a card cannot do is said before anything changes.
show_card_limits() {
  local port
  [[ -z ${OPTION[restore]-} ]] || return 0
  for port in $reset_ports; do
    use_port "$port"
    [[ ${PORT[driver_known]-} != no ]] || say "suritune does not know ${PORT[driver]}, the driver of $port."
    [[ -z ${LAYOUT_PORT[irq_cpus]-} || -n ${PORT[irq_glob]-}${PORT[irq_unlisted]-} || ${PORT[kind]-} != physical ]] ||
      echo "The IRQs of $port were not found. To fix nic.irq-affinity, pin them by hand, in queue order, to CPUs ${LAYOUT_PORT[irq_cpus]}."
    [[ ${wanted[*]} == *$'rss\t'"$port"$'\t'*equal* ]] || continue
    ! can_change_queues || continue
    echo "The queues of $port cannot be changed${PORT[queues_locked_by]:+ while ${PORT[queues_locked_by]} is bound to it}, so its RSS table selects the queues that are used."
    [[ -z ${DRIVER[table_lost_in_reset]-} || -n $storing ]] ||
      echo "Its driver resets that table at the next link reset, and the settings of this run are not stored."
  done
}

say_what_is_next() {
  local count
  counted count "$changes" change
  echo "Made $count. Run 'suritune check' to audit the result, or 'suritune revert' to undo it."
  ((${#skipped[@]} == 0)) || { listed count "${skipped[@]}" && echo "Skipped because the driver or kernel refused them: $count."; }
  if [[ -n $storing ]]; then
    echo "The settings are stored in $STORED_SETTINGS, and survive a reboot."
  else
    echo 'Kernel and NIC settings are lost at the next reboot. Use --persist to keep them.'
  fi
  [[ -z $needs_reboot ]] || echo 'The new kernel command line takes effect at the next reboot.'
  [[ -z ${OPTION['revert-after']-} ]] ||
    echo "Run 'suritune confirm' within ${OPTION['revert-after']} s, or this run is undone."
}
