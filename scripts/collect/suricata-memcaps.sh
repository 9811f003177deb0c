# The memcaps that the instance $pid runs with, which may not be those of its files.
import core/live-memcaps

# Files that `apply` or `revert` rewrote while they made the same change through the socket. A line is a file's
# version, and the time of the last change to it that only a restart would bring into force.
IN_FORCE=$ROOT/run/suritune.in-force
FILE_VERSION=%d:%i:%.9Y

collect_memcaps() {
  local list socket
  local -A PROBLEM=()
  if list_memcaps list; then
    socket=${SURICATA_SOCKET[$pid]#"$ROOT"}
    in_container "$pid" || socket=${socket#"/proc/$pid/root"}
    describe live_memcaps "$list"
    describe socket "$socket"
  elif [[ -n ${SURICATA_SOCKET[$pid]-} ]]; then
    describe gap_live "${PROBLEM[$pid]}"
  fi
}

# list_memcaps VARIABLE: as words KEY=SIZE. Fails with PROBLEM[$pid] set.
list_memcaps() {
  local _key _answer _list=''
  PROBLEM[$pid]='its unix socket is disabled'
  [[ -n ${SURICATA_SOCKET[$pid]-} ]] && import collect/counters-sources && ask_socket memcap-list || return
  _answer=$(tr -d ' \n\0' <"$WORK/answer")
  for _key in "${!MEMCAP_ON_SOCKET[@]}"; do
    [[ $_answer =~ \"name\":\"${MEMCAP_ON_SOCKET[$_key]}\",\"value\":\"([0-9]+[kmg]b|unlimited)\" ]] &&
      _list+=" $_key=${BASH_REMATCH[1]/unlimited/0}"
  done
  printf -v "$1" %s "${_list# }"
  PROBLEM[$pid]='its unix socket does not list the memcaps'
  [[ -n $_list ]]
}

# change_times ARRAY FILE...: when each last changed in a way that needs a restart.
change_times() {
  local -n _times=$1
  local -A _counts_as=()
  local _version _time
  _times=()
  [[ ! -r $IN_FORCE ]] || while read -r _version _time; do
    [[ $_time != +([0-9]) ]] || _counts_as[$_version]=$_time
  done <"$IN_FORCE"
  while read -r _version _time; do
    _times+=("${_counts_as[$_version]-$_time}")
  done < <(LC_ALL=C stat --format="$FILE_VERSION %Y" -- "${@:2}" 2>/dev/null)
}
