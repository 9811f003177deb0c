recommend 'Keep the applied tuning active (configuration drift)' required by-hand
read_from="suritune's journal and stored settings, compared with ethtool, /sys, systemd and 'suricata --dump-config'"
expected="everything that 'suritune apply' has set is still active"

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
    not_applicable "'suritune apply' has made no change here that should still be active"
  else
    counted text "${MACHINE[drift_compared]}" value
    met "no change in $text${MACHINE[drift_since]:+; the last apply was on ${MACHINE[drift_since]%T*}}"
  fi
}

# judge_difference TARGET DETAIL
judge_difference() {
  case ${DRIFT[state]} in
    gone) unmet "the tuning is gone, because Suricata's configuration no longer includes $1: $2" ;;
    overridden) unmet "the tuning in $1 is overridden: $2" ;;
    missing) unmet "$1 is gone, and Suricata cannot start without it" ;;
    lost) unmet "$2" ;;
    replaced) unmet "$2, so it does not have the tuning" ;;
    changed) caution "$2" ;;
    removed) caution "$1 has been removed" ;;
    absent) caution "$1 was tuned, but no longer exists" ;;
    unused) caution "the tuning is in $1, which no running Suricata reads" ;;
    hiding) caution "the command of $1 has changed, but suritune's systemd drop-in still runs the old command" ;;
    edited) met "your edits of $1 are accepted as part of the tuning" ;;
    *) unseen "${2:-the snapshot has a difference that this release does not know}" ;;
  esac
}

fix() {
  if has replaced "$states" || has absent "$states" || has unused "$states"; then
    advise "Run 'sudo suritune apply' to tune the sensor as it is now. Or run 'sudo suritune revert' to remove the old tuning."
  fi
  has replaced "$states" || [[ $states != *@(gone|overridden|missing|lost|changed|removed|hiding)* ]] ||
    advise "Run 'sudo suritune apply --restore'. It restores the applied values, and does not depend on the current load."
  ! has gone "$states" || advise 'If configuration management removed the include line, add --managed. The tuning then does not need that line.'
  ! has overridden "$states" || advise "First look for what overrides suritune's file: a --set or --include option, or a key after the include line."
  [[ $states != *@(gone|overridden|lost|changed)* ]] ||
    advise "To keep a new value instead, write it in the file that has the old value: suritune*.yaml or /etc/suritune/settings."
}
