# How much loss is too much, at any stage of a packet's way.
import core/words

# One packet in a thousand, as a share in millionths: at that rate most transfers of a few megabytes have a hole.
LOSS_LIMIT=1000
# The worst of a day's ten thousand intervals is held to a looser limit, or every sensor would have a bad one.
PAST_LOSS_LIMIT=10000
# Gaps for each million new sessions. Sound feeds show a percent or two, from sessions that end badly (judged).
GAP_LIMIT=50000
# Ethernet allows one bad bit in 10^12, about one frame in 10^8; this is a thousand times that.
ERROR_LIMIT=10
# Real links carry a few bad checksums; an offload spoils every packet of a sender (judged).
CHECKSUM_LIMIT=10000
# A site file may set those five. These three are fixed: for a fault of the sensor, for the malformed and stray
# packets that any link carries (judged), and for a handful in a quiet window.
FAULT_LIMIT=1000
STRAY_LIMIT=10000
DOUBTED_LIMIT=10000
# Fewer events than this are a handful, whatever their share.
FEWEST_EVENTS=50
FEWEST_DOUBTED=10
# Among fewer packets than this, a loss at the limit would not show even once.
ENOUGH_PACKETS=1000
# Workers publish their counters every 3 s, so a packet can take this long, beyond the interval, to show.
PUBLISH_SECONDS=4

# exceeds PART WHOLE MILLIONTHS: whether PART is more than a handful, and at least that share of WHOLE.
exceeds() { (($1 >= FEWEST_EVENTS)) && has_share "$@"; }

has_share() {
  local part=$1 whole=$2
  while ((part > 1 << 40 || whole > 1 << 40)); do part=$((part >> 8)) whole=$((whole >> 8)); done
  ((part * 1000000 >= whole * $3))
}

# doubt_handful PART WHOLE TEXT: a handful raises no alarm, but as a large share of a quiet window it is no pass.
doubt_handful() {
  (($1 >= FEWEST_DOUBTED && $1 < FEWEST_EVENTS && $1 * 1000000 >= $2 * DOUBTED_LIMIT && $1 * 1000000 >= $2 * LOSS_LIMIT)) ||
    return 0
  unseen "$3, which are too few to judge; audit with a longer --window"
}

# show_limit VARIABLE MILLIONTHS: "0.1%".
show_limit() {
  local _text
  printf -v _text %d.%04d $(($2 / 10000)) $(($2 % 10000))
  _text=${_text%%+(0)}
  printf -v "$1" %s%% "${_text%.}"
}

# share_of VARIABLE PART WHOLE NOUN: "177 of 5905 packets (3%)".
share_of() {
  local _percent _whole=$(($3 > $2 ? $3 : $2))
  show_percent _percent "$2" $((_whole ? _whole : 1))
  printf -v "$1" '%s of %s %s (%s)' "$2" "$_whole" "$4" "$_percent"
}

# show_span VARIABLE SECONDS: "8 s", "12 min", "3 h", "2 days".
show_span() {
  if (($2 < 120)); then
    printf -v "$1" '%s s' "$2"
  elif (($2 < 7200)); then
    printf -v "$1" '%s min' $(($2 / 60))
  elif (($2 < 172800)); then
    printf -v "$1" '%s h' $(($2 / 3600))
  else
    printf -v "$1" '%s days' $(($2 / 86400))
  fi
}

# show_growth VARIABLE CAUSE: "flow.memcap grew by 70 in 8 s", for a cause of data/suricata-counters.tsv.
show_growth() {
  local _name _grew=()
  for _name in ${COUNTER["by/$2"]-}; do _grew+=("$_name grew by ${COUNTER[$_name]-0}"); done
  listed "$1" "${_grew[@]:0:3}"
  printf -v "$1" '%s in %s s' "${!1}" "${COUNTER[span]}"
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

# has_counters NAME...: whether the statistics show the growth of each, if only by leaving a zero out.
has_counters() {
  local _name
  for _name; do
    [[ -n ${COUNTER["now/$_name"]-}${COUNTER[sparse]-} && -z ${COUNTER["unmeasured/$_name"]-} ]] || return 1
  done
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
