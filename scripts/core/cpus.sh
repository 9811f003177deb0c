# CPU lists. Each function takes lists in the kernel's form (0-3,8) or as numbers apart by spaces,
# and writes into the variable that its first argument names. Results are ascending numbers apart by
# spaces, fit for `for cpu in $list`.

# Linux's own ceiling; it also bounds the work that a damaged list can ask for.
CPU_LIMIT=8192

# Marks the list's CPUs in the caller's sparse array `_set`, which keeps them sorted and unique.
cpus_mark() {
  local _part _cpu _last
  [[ $1 != *[!0-9,\ -]* ]] || return 1
  # Most lists are plain small numbers, which need no vetting one by one.
  if [[ $1 != *[,-]* && $1 != *[0-9][0-9][0-9][0-9][0-9]* && $1 != *[89][0-9][0-9][0-9]* && " $1" != *' 0'[0-9]* ]]; then
    for _cpu in $1; do _set[_cpu]=; done
    return 0
  fi
  for _part in ${1//,/ }; do
    _cpu=${_part%%-*} _last=${_part#*-}
    [[ -n $_cpu && -n $_last && $_last != *-* && ${#_part} -lt 12 ]] || return 1
    _cpu=$((10#$_cpu)) _last=$((10#$_last))
    ((_cpu <= _last && _last < CPU_LIMIT)) || return 1
    for (( ; _cpu <= _last; _cpu++)); do _set[_cpu]=; done
  done
}

# cpus_union VARIABLE LIST...: fails on text that is no CPU list. With one list, it expands it.
cpus_union() {
  local _set=() _list _previous='' _status=0
  for _list in "${@:2}"; do
    [[ $_list == "$_previous" ]] || cpus_mark "$_list" || _status=1
    _previous=$_list
  done
  printf -v "$1" %s "${!_set[*]}"
  return "$_status"
}

# cpus_without VARIABLE LIST OTHER...
cpus_without() {
  local _set=() _others _cpu
  cpus_union _others "${@:3}"
  cpus_mark "$2"
  for _cpu in $_others; do unset '_set[_cpu]'; done
  printf -v "$1" %s "${!_set[*]}"
}

# cpus_common VARIABLE LIST LIST
cpus_common() {
  local _set=() _first _cpu _both=''
  cpus_union _first "$2"
  cpus_mark "$3"
  for _cpu in $_first; do _both+=${_set[_cpu]+ $_cpu}; done
  printf -v "$1" %s "${_both# }"
}

# cpus_count VARIABLE LIST
cpus_count() {
  local _set=()
  cpus_mark "$2"
  printf -v "$1" %s "${#_set[@]}"
}

# cpus_ranges VARIABLE LIST: the kernel's form, for people and for commands.
cpus_ranges() {
  local _set=() _cpu _text=
  cpus_mark "$2"
  for _cpu in "${!_set[@]}"; do
    if ((_cpu == 0)) || [[ -z ${_set[_cpu - 1]+set} ]]; then
      _text+=,$_cpu
    elif [[ -z ${_set[_cpu + 1]+set} ]]; then
      _text+=-$_cpu
    fi
  done
  printf -v "$1" %s "${_text#,}"
}

# cpus_mask VARIABLE LIST: hexadecimal, in the groups of 32 bits that sysfs wants.
cpus_mask() {
  local _set=() _words=(0) _cpu _index _text
  cpus_mark "$2"
  for _cpu in "${!_set[@]}"; do
    _words[_cpu / 32]=$((${_words[_cpu / 32]-0} | 1 << _cpu % 32))
  done
  _index=$((${_cpu-0} / 32))
  printf -v _text %x "${_words[_index]}"
  while ((_index--)); do printf -v _text %s,%08x "$_text" "${_words[_index]-0}"; done
  printf -v "$1" %s "$_text"
}

# cpus_from_mask VARIABLE MASK
cpus_from_mask() {
  local _set=() _digits=${2//,/} _index _nibble _bit
  printf -v "$1" ''
  [[ $_digits == +([0-9a-fA-F]) ]] && ((${#_digits} <= CPU_LIMIT / 4)) || return 1
  for ((_index = 0; _index < ${#_digits}; _index++)); do
    _nibble=$((16#${_digits:${#_digits}-1-_index:1}))
    for ((_bit = 0; _nibble >> _bit; _bit++)); do
      ((_nibble >> _bit & 1)) && _set[_index * 4 + _bit]=
    done
  done
  printf -v "$1" %s "${!_set[*]}"
}
