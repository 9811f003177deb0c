# Verdicts that rest on counters.
import model/loss

# doubt_handful PART WHOLE TEXT
doubt_handful() { ! is_doubtful "$1" "$2" || unseen "$3, which are too few to judge; audit with a longer --window"; }

# show_growth VARIABLE CAUSE: "flow.memcap grew by 70 in 8 s", for a cause of data/suricata-counters.tsv.
show_growth() {
  local _name _grew=()
  for _name in ${COUNTER["by/$2"]-}; do _grew+=("$_name grew by ${COUNTER[$_name]-0}"); done
  listed "$1" "${_grew[@]:0:3}"
  printf -v "$1" '%s in %s s' "${!1}" "${COUNTER[span]}"
}

# need_loss_counters KIND...
need_loss_counters() {
  lacks_loss_counters "$@" || return 0
  unread "the loss counters of ${PORT[driver]-this driver} were not all read; look in 'ethtool -S $subject'"
  return 1
}

# symptom CAUSE [CERTAINTY]: for `suritune drops`, which of its causes a check found. diagnose/rank.jq
# lists them. A check that lacks some of the usual evidence gives a lower certainty.
symptom() { [[ -z ${NAME_SYMPTOMS-} ]] || print_record symptom "$id" "$subject" "$1" "${2-}"; }

# need_traffic PACKETS [NOUN]: in a handful of packets no loss could raise an alarm, and that is no pass.
need_traffic() {
  (($1 < FEWEST_EVENTS)) || return 0
  local _count=no
  (($1 == 0)) || _count="only $1"
  unseen "$_count ${2-packets} were counted during the window; audit again under load, or with a longer --window"
  caused_by drops.traffic
  return 1
}

# These three fail with the verdict `unknown`.
need_counters() {
  local _counter
  for _counter; do
    has_counters "$_counter" || { unread "the statistics lack $_counter" && return 1; }
  done
}

need_decoded() { need_counters decoder.pkts && need_traffic "${COUNTER['decoder.pkts']-0}"; }

# need_seen CAUSE...
need_seen() {
  local _cause
  for _cause; do
    [[ -z ${COUNTER["unseen/$_cause"]-} ]] || { unread "${COUNTER["unseen/$_cause"]}" && return 1; }
  done
}

# Fails, with the verdict `unknown`, unless the Suricata in use gave two fresh readings.
need_window() {
  need COUNTER.window && return
  caused_by drops.traffic
  return 1
}

# met_for_suricata TEXT: a clean stage passes only where there is a Suricata for its packets to reach.
met_for_suricata() {
  if [[ -n ${MACHINE[suricatas]-} ]]; then
    met "$1"
  else
    unseen "$1, but no running Suricata was seen; start it, then audit again"
    caused_by suricata.running
  fi
}
