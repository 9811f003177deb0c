# The receive hash. Keys: hkey, hfunc, xfrm, and equal (the queues that the table spreads over).
# The journal holds the table under `table`, as the words with which ethtool would build it again.
import facts/drivers parse/ethtool settings/shared/rss-shares
setting rss 81 link-reset port volatile profile lost-in-reset

rss_describe() {
  local words settable
  rss_words "$@"
  by_command ethtool -X "${words[@]}"
  # A kernel without transforms refuses the request of an ethtool that has them, unless it names none.
  [[ -z ${performing-} || -n ${ETHTOOL[rss_transform]-} ]] || by_fallback ethtool -X "${words[@]}" xfrm none 2>/dev/null
  # `apply` plans anew after a refusal. A printed fix has to bring its own way out.
  [[ -z ${performing-} && ${words[1]} == hkey ]] && driver_fact settable "${words[0]}" key_settable &&
    [[ $settable == maybe ]] || return 0
  by_fallback ethtool -X "${words[0]}" equal 1
}

# rss_words PORT KEY VALUE...: sets `words` for `ethtool -X`. While performing, the last query must have been -x.
rss_words() {
  local table transform=${ETHTOOL[rss_transform]-} quirk
  words=("$1")
  [[ -n ${performing-} ]] || fact transform PORT "$1" rss_transform
  while shift && (($#)); do
    read -ra table <<<"$2"
    if [[ $1 == table ]]; then words+=("${table[@]}"); else words+=("$1" "$2"); fi
    shift
  done
  # Some drivers take a request that names no transform for one that turns it on.
  [[ $transform == @(none|symmetric-xor) && ${words[*]} != *' xfrm '* ]] && driver_fact quirk "${words[0]}" xfrm_named ||
    return 0
  words+=(xfrm "$transform")
}

# The table comes last, as a new key makes some drivers rebuild it.
rss_write() {
  local at hash=() status=0
  for ((at = 0; at < ${#differing[@]}; at += 2)); do
    [[ ${differing[at]} == @(table|equal) ]] || hash+=("${differing[@]:at:2}")
  done
  ((${#hash[@]} == 0)) || perform rss_describe "$1" "${hash[@]}" || status=1
  # A wider table would spread flows with the key that could not be replaced.
  ((status == 0)) || [[ -n ${undoing-} ]] || return 1
  write_rss_table "$@" && return "$status"
}

write_rss_table() {
  local now=() was lacking unrestorable table
  local -A asked shown
  pairs_into asked "${@:2}"
  table=${asked[table]-${asked[equal]:+equal ${asked[equal]}}}
  [[ -n $table ]] || return 0
  rss_read "$@" || return
  pairs_into shown "${now[@]}"
  [[ -n ${shown[table]-} ]] || fail 'it has no RSS table' || return
  [[ $table != "${shown[table]}" && ${asked[equal]-} != "${shown[equal]}" ]] || return 0
  # The default is the same table, and does not stand in the way of a later `ethtool -L`.
  ! becomes_default "$table" || table=default
  perform rss_describe "$1" table "$table"
}

rss_read() {
  local table equal
  query_ethtool rss -x "$1" || return
  from_ethtool hfunc rss_function xfrm rss_transform
  was=("${now[@]}")
  read_rss_key "$1"
  [[ -n ${ETHTOOL[rss_table]-} ]] || return 0
  if table_recipe table "${ETHTOOL[rss_table]}"; then
    # The kernel does not tell whether a table was set by hand. One like the default is taken to be that.
    [[ $table != "equal ${ETHTOOL[rss_rings]-}" ]] || table=default
    was+=(table "$table")
  else
    table=irregular unrestorable='ethtool cannot recreate its current RSS table'
  fi
  [[ $table != default ]] || ! becomes_default "${asked[table]-}" || table=${asked[table]}
  queues_reached equal "${ETHTOOL[rss_table]}"
  now+=(table "$table" equal "$equal")
}

# Some drivers show a key and refuse a new one. They may also draw another at each reset. Such a key is not
# journalled, and one that is in a journal is as good as any other random key.
read_rss_key() {
  local key=${ETHTOOL[rss_key]-} wanted=${asked[hkey]-} performing=yes quirk
  if [[ -n $key ]] && key_can_be_put_back "$1"; then was=(hkey "$key" "${was[@]}"); fi
  if [[ -z $wanted || $key == "$wanted" ]]; then
    :
  elif [[ -z ${undoing-} ]]; then
    [[ -z ${written-} ]] || ! rss_stands_for hkey "$key" "$wanted" || key=$wanted
  elif [[ -z $key ]] || { ! key_repeats "$key" && ! key_repeats "$wanted" && driver_fact quirk "$1" key_redrawn; }; then
    key=$wanted
  fi
  [[ -z $key ]] || now+=(hkey "$key")
}

# A card may show its key in another order of bytes.
rss_stands_for() { [[ $1 == hkey && $2 == "${3:3}:${3::2}" ]] && key_repeats "$2"; }

key_can_be_put_back() {
  key_repeats "$key" && return
  # This ethtool turns the driver's symmetric transform off with any -X, so the old key would split flows.
  [[ -z ${ETHTOOL[rss_transform]-} ]] && driver_fact quirk "$1" hash && [[ $quirk == symmetric ]] && return 1
  [[ -n $wanted ]] || { driver_fact quirk "$1" key_settable && [[ $quirk == shown ]]; }
}

# A key that repeats every two bytes is symmetric. No driver draws one, so someone has set it.
key_repeats() { [[ -n $1 && ${1:6} == "${1::${#1}-6}" ]]; }

rss_left() { [[ $1 != table ]] || left=${asked[equal]:+equal ${asked[equal]}}; }

# A run that is killed as it changes the number of queues may leave a table of one queue.
rss_is_default() {
  case $1 in
    hkey) ! key_repeats "$2" ;;
    equal) [[ $2 == ?("${ETHTOOL[rss_rings]-}") ]] ;;
    table) [[ $2 == @(default|equal 1) ]] || is_in_even_blocks "$2" "${run_queues:-${ETHTOOL[rss_rings]-}}" ;;
  esac
}

# is_in_even_blocks TABLE QUEUES: igb and igc give each queue one run of slots, where other drivers deal them in turn.
is_in_even_blocks() {
  local words weight
  read -ra words <<<"$1"
  [[ ${words[0]-} == weight && $((${#words[@]} - 1)) == "$2" ]] || return 1
  for weight in "${words[@]:1}"; do ((weight - words[1] <= 1 && words[1] - weight <= 1)) || return 1; done
}

# becomes_default TABLE: it names all of the port's queues alike, or more than the port now has.
becomes_default() {
  local words rings=${ETHTOOL[rss_rings]-}
  read -ra words <<<"$1"
  case ${rings:+$1} in
    'equal '+([0-9])) ((words[1] >= rings)) ;;
    'start '+([0-9])' equal '+([0-9])) ((words[1] + words[3] > rings)) ;;
    'weight '*) ((${#words[@]} - 1 > rings)) ;;
    *) false ;;
  esac
}

rss_limit() { if [[ " ${differing[*]} " == *\ @(hkey|hfunc|xfrm)\ * ]]; then limit='hash'; else limit=table; fi; }

# queues_reached VARIABLE QUEUE-LIST: N, where the table is spread evenly over the first N queues; else `uneven`.
queues_reached() {
  local _queue _shares=() _least _most=0
  for _queue in $2; do _shares[10#$_queue]=$((${_shares[10#$_queue]-0} + 1)); done
  _least=${_shares[0]-0}
  for ((_queue = 0; _queue < ${#_shares[@]}; _queue++)); do
    ((${_shares[_queue]-0} >= _least)) || _least=${_shares[_queue]-0}
    ((${_shares[_queue]-0} <= _most)) || _most=${_shares[_queue]}
  done
  printf -v "$1" %s "${#_shares[@]}"
  ((_least > 0)) && ! shares_are_uneven "$_least" "$_most" || printf -v "$1" uneven
}

# table_recipe VARIABLE QUEUE-LIST: ethtool deals slots out in turn, or in one run for each queue.
table_recipe() {
  local _slots _turn _count=1 _queue _weights=() _last=0 _dealt=''
  read -ra _slots <<<"$2"
  while [[ ${_slots[_count]-} == $((_slots[0] + _count)) ]]; do _count=$((_count + 1)); done
  _turn="${_slots[*]::_count} "
  while ((${#_dealt} <= ${#2})); do _dealt+=$_dealt$_turn; done
  if [[ $_dealt == "$2 "* ]]; then
    _turn="start ${_slots[0]} equal $_count"
    printf -v "$1" %s "${_turn#start 0 }"
    return
  fi
  for ((_queue = 0; _queue <= _slots[-1]; _queue++)); do _weights[_queue]=0; done
  for _queue in "${_slots[@]}"; do
    ((_queue >= _last && _queue <= _slots[-1])) || return 1
    _last=$_queue _weights[_queue]=$((_weights[_queue] + 1))
  done
  printf -v "$1" %s "weight ${_weights[*]}"
}
