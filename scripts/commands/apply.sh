# Carry out a plan: show each change, ask, journal the old value, write, and read it back.
#
# Examples:
#   sudo suritune apply --dry-run                    show the steps, and change nothing
#   sudo suritune apply                              ask, then apply
#   sudo suritune apply --only nic.rss-key --yes --allow link-reset
#   sudo suritune apply --plan approved.json --persist --revert-after 300
#
# Options:
#   --dry-run               only show the steps
#   --yes                   do not ask; it gives none of the consents of --allow
#   --allow LIST            consent to link-reset, restart, inline-outage, addressed-port
#   --persist               store every setting, change the boot line, and take the ports from a network manager
#   --no-persist            store nothing, not even a profile; you then set the cards at boot yourself
#   --force-boot-line       with --persist, also change it through grubby or systemd-boot, which are untested
#   --revert-after SECONDS  undo this run unless 'suritune confirm' follows in time
#   --plan FILE             run just the steps of this 'suritune plan --format json', if the machine is unchanged
#   --interface, --profile, --only, --reserve, --rate, --flows, --memory, --cannot-set, --window, --site    as for 'suritune plan'
#
# A run that sets any part of a profile is stored, so that the profile outlasts a reboot or a driver reload.
# An advised step that is refused is skipped. If a step that the profile needs fails, the run is undone, and the next
# design that the card allows is offered. It never reboots. 'suritune revert' undoes it later.
# Exit status: 0 done or nothing to do, 1 it failed, 2 it was refused and changed nothing.
import plan/plan apply/approved apply/consent apply/prepare apply/run

main() {
  local steps=() boot_steps=() wanted=() baseline=() planned changes=0 touched_ports='' reset_ports='' restarted='' needs_reboot='' trouble
  local skipped=() refused='' has_profile='' storing=''
  local -A in_layout=() instance_of=() ids_of=() held_back=() consents=()
  parse_options 'dry-run yes allow+ persist no-persist force-boot-line revert-after= plan= interface+ profile= only+ reserve+ rate= flows= memory= cannot-set+ window= site=' \
    0 "$@"
  vet_consents
  option_number revert-after 1 86400
  [[ -z ${OPTION['force-boot-line']-} || -n ${OPTION[persist]-} ]] || usage_error '--force-boot-line needs --persist'
  [[ -z ${OPTION[persist]-} || -z ${OPTION['no-persist']-} ]] || usage_error '--persist and --no-persist exclude each other'
  need_root
  work_in_memory
  [[ -z ${OPTION[plan]-} ]] || adopt_approved_plan
  [[ -n ${OPTION['dry-run']-} ]] || take_lock
  read_journal
  [[ -n ${OPTION['dry-run']-} ]] || refuse_unfinished_run
  refuse_other_network 0

  make_plan "$WORK/plan.json"
  [[ -z ${MACHINE[enter_namespace]-} ]] ||
    die "Suricata's ports are in another network namespace; run this there, after: ${MACHINE[enter_namespace]}"
  [[ -z $SITE_NAME ]] || render apply/plan-site <"$WORK/plan.json"
  [[ -z ${OPTION[plan]-} ]] || keep_approved_steps "$WORK/plan.json"
  gather_steps "$WORK/plan.json"
  say "Profile ${MACHINE[profile]}: ${MACHINE[profile_reason]}"
  planned=("${steps[@]}") steps=()
  review_steps "${planned[@]}"
  review_persistence
  guard_steps
  show_held_back
  show_card_limits
  if ((changes == 0)); then
    echo 'Nothing to change.'
    return 0
  fi
  find_consents
  echo
  show_consents
  if [[ -n ${OPTION['dry-run']-} ]]; then
    echo 'Nothing was changed (--dry-run).'
    return 0
  fi
  obtain_consents 'Carry out these steps?'
  run_steps || { offer_next_design "$@" && return 1; }
  say_what_is_next
}

refuse_unfinished_run() {
  [[ ! -e $UNCONFIRMED ]] || die "the last apply waits for 'suritune confirm' or 'suritune revert --last'"
  ((${#RUN_DONE[@]})) && [[ -z ${RUN_DONE[-1]} ]] || return 0
  [[ -z ${RUN_UNDOES[-1]} ]] || die "the revert of ${RUN_TIME[-1]} did not finish; 'suritune revert --last' finishes it"
  die "the apply of ${RUN_TIME[-1]} did not finish; 'suritune revert --last' undoes it"
}

# What a card cannot do is said before anything changes.
show_card_limits() {
  local port
  for port in $reset_ports; do
    use_port "$port"
    use_driver
    [[ ${PORT[driver_known]-} != no ]] || say "suritune does not know ${PORT[driver]}, the driver of $port."
    [[ -z ${PORT[plan_irq_cpus]-} || -n ${PORT[irq_glob]-}${PORT[irq_unlisted]-} || ${PORT[kind]-} != physical ]] ||
      echo "The interrupts of $port were not found. For nic.irq-affinity, pin them in order to CPUs ${PORT[plan_irq_cpus]}."
    [[ ${wanted[*]} == *$'rss\t'"$port"$'\t'*equal* ]] || continue
    ! can_change_queues || continue
    echo "The queues of $port cannot be changed${PORT[queues_locked_by]:+ while ${PORT[queues_locked_by]} is bound to it}, so its RSS table selects those in use."
    [[ -z ${DRIVER[table_lost_in_reset]-} || -n $storing ]] ||
      echo "Its driver rebuilds that table at the next link reset, and this run is not stored."
  done
}

say_what_is_next() {
  local count
  counted count "$changes" change
  echo "Made $count. 'suritune check' audits the result, and 'suritune revert' undoes it."
  ((${#skipped[@]} == 0)) || { listed count "${skipped[@]}" && echo "Skipped what was refused: $count."; }
  if [[ -n $storing ]]; then
    echo "The settings are stored in $STORED_SETTINGS, and outlast a reboot."
  else
    echo 'Settings of the kernel and the cards last until a reboot; --persist keeps them.'
  fi
  [[ -z $needs_reboot ]] || echo 'The boot line takes effect at the next reboot.'
  [[ -z ${OPTION['revert-after']-} ]] ||
    echo "Run 'suritune confirm' within ${OPTION['revert-after']} s, or this run is undone."
}
