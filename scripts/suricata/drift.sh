recommend 'Keep the tuning that was applied' required by-hand
read_from="suritune's journal and stored settings, against ethtool, /sys, systemd and 'suricata --dump-config'"
expected="everything that 'suritune apply' has set is still in force"

judge() {
  local row text
  states=''
  for row in ${NAMES[DRIFT]-}; do
    use DRIFT "$row"
    states+=" ${DRIFT[state]}"
    judge_difference "${DRIFT[target]-}" "${DRIFT[detail]-}"
  done
  need MACHINE.drift_compared || return
  if [[ -z ${MACHINE[drift_since]+set} ]]; then
    not_applicable "'suritune apply' has left nothing here that should still hold"
  else
    counted text "${MACHINE[drift_compared]}" value
    met "no change in $text${MACHINE[drift_since]:+; the last apply was on ${MACHINE[drift_since]%T*}}"
  fi
}

# judge_difference TARGET DETAIL
judge_difference() {
  case ${DRIFT[state]} in
    gone) unmet "the tuning is gone, as Suricata's configuration no longer includes $1: $2" ;;
    overridden) unmet "the tuning in $1 is overridden: $2" ;;
    missing) unmet "$1 is gone, and Suricata cannot start without it" ;;
    lost) unmet "$2" ;;
    replaced) unmet "$2, so it does not have the tuning" ;;
    changed) caution "$2" ;;
    removed) caution "$1 has been removed" ;;
    absent) caution "$1 was tuned, and is no longer there" ;;
    unused) caution "the tuning is in $1, which no running Suricata reads" ;;
    hiding) caution "the command of $1 has changed, and suritune's drop-in still starts the old one" ;;
    edited) met "your edits of $1 count as the tuning" ;;
    *) unseen "${2:-the snapshot has a difference that this release does not know}" ;;
  esac
}

fix() {
  if has replaced "$states" || has absent "$states" || has unused "$states"; then
    advise "Run 'sudo suritune apply', which plans for the sensor as it is now. 'sudo suritune revert' gives the old tuning up."
  fi
  has replaced "$states" || [[ $states != *@(gone|overridden|missing|lost|changed|removed|hiding)* ]] ||
    advise "Run 'sudo suritune apply --restore', which puts back what was applied, whatever the load is now."
  ! has gone "$states" || advise 'If a template took the include away, add --managed, so that the next run of the template cannot.'
  ! has overridden "$states" || advise "First look for a --set, an --include or a key that comes after suritune's file."
  [[ $states != *@(gone|overridden|lost|changed)* ]] ||
    advise "To keep a new value instead, write it in suritune's file that has the old one: suritune*.yaml, or /etc/suritune/settings."
}
