# Verdicts that rest on counters.
import model/loss

# doubt_handful PART WHOLE TEXT
doubt_handful() { ! is_doubtful "$1" "$2" || unseen "$3, which are too few for a result; audit with a longer --window"; }

# loses ROW NOUN: as `is_losing`, and sets `share` to "177 of 5905 packets (3%)".
loses() {
  loss_at "$1"
  share_of share "${LOSS[lost]}" "${LOSS[of]}" "$2"
  [[ ${LOSS[state]} == losing ]]
}

# port_loses_most_in host|card: as `loses port`, where most of it is in this row. Leaves that row in LOSS.
port_loses_most_in() {
  local _all _most=card
  loses port packets || return
  _all=${LOSS[lost]}
  loss_at host
  ((2 * LOSS[lost] < _all)) || _most=host
  [[ $_most == "$1" ]] && loss_at "$1"
}

# too_many PART WHOLE NOUN MILLIONTHS: the same for any count.
too_many() {
  share_of share "$1" "$2" "$3"
  exceeds "$1" "$2" "$4"
}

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

# name_port VARIABLE PORT: for a sentence. PORT stands for one that Suricata's statistics do not name.
name_port() { if [[ $2 == PORT ]]; then printf -v "$1" 'the capture interface'; else printf -v "$1" %s "$2"; fi; }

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

JUMBO_MTU=9000
