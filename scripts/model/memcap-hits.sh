# Which memcaps the Suricata in use ran into during the window. data/suricata-counters.tsv has their counters.
import core/live-memcaps model/loss

HIT_MEMCAPS=(flow.memcap stream.memcap stream.reassembly.memcap defrag.memcap defrag.max-frags
  app-layer.protocols.{http,ftp}.memcap)

# In percent of stream.reassembly.memcap, as read before and after the window (judged). Memory is freed in between,
# so many failures can be the memcap's from a lower figure than a few.
REASSEMBLY_FULL=80
REASSEMBLY_MAYBE_FULL=50

memcap_reached() {
  [[ -n ${COUNTER["by/$1"]-} ]] || return 1
  [[ $1 == stream.reassembly.memcap ]] || return 0
  # A stream with too many holes fails to store segments too, and any real link has a few.
  local _fill
  reassembly_fill _fill
  ((${COUNTER['lost/segment-pool']-0} || ${_fill:-0} >= REASSEMBLY_FULL)) && return
  ((${_fill:-100} >= REASSEMBLY_MAYBE_FULL)) && exceeds "${COUNTER["lost/$1"]-0}" "${COUNTER['decoder.tcp']-0}" "$LOSS_LIMIT"
}

# memcap_in_force VARIABLE KEY: as the configuration writes it, unless Suricata runs with another. Fails where neither is known.
memcap_in_force() {
  local _text=${CONFIG[$2]-} _filed _live
  parse_size _filed "$_text" || _filed=''
  if live_memcap _live "$2" "${SURICATA[live_memcaps]-}" "$_filed" && [[ $_live != "$_filed" ]]; then
    _text=" ${SURICATA[live_memcaps]}" _text=${_text#*" $2="} _text=${_text%% *}
  fi
  printf -v "$1" %s "$_text"
  [[ -n $_text ]]
}

# reassembly_fill VARIABLE: in percent; empty where it is not known.
# Without the configuration, the fullest of all memcaps can only show that this one has room.
reassembly_fill() {
  local _cap _used=${COUNTER['used/stream.reassembly.memcap']-} _percent=
  if [[ -n $_used ]] && memcap_in_force _cap stream.reassembly.memcap && parse_size _cap "$_cap"; then
    _percent=$((_cap ? _used / (_cap / 100 + 1) : 0))
  elif ((${COUNTER['used/pressure']-100} < REASSEMBLY_MAYBE_FULL)); then
    _percent=${COUNTER['used/pressure']}
  fi
  printf -v "$1" %s "$_percent"
}

# count_fragments VARIABLE: fails where the statistics do not say.
count_fragments() {
  printf -v "$1" %s $((${COUNTER['defrag.ipv4.fragments']-0} + ${COUNTER['defrag.ipv6.fragments']-0}))
  has_counters defrag.ipv{4,6}.fragments
}

# memcap_unseen CAP: whether it could be reached without a counter to show it. That takes something to refuse.
memcap_unseen() {
  local _fragments
  [[ -n ${COUNTER["unseen/$1"]-} ]] || return 1
  [[ $1 != defrag.* ]] || ! count_fragments _fragments || ((_fragments))
}
