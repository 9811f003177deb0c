# How the settings' readers and writers reach the machine. Nothing else in them does.
import parse/ethtool core/port-names

# 10GBASE-T can take over ten seconds to train.
LINK_SECONDS=30
NET=$ROOT/sys/class/net
# Interrupts and threads that the kernel has refused to move since it started.
IMMOVABLE=$ROOT/run/suritune.immovable

# has_tool NAME: under a fake root only the tools inside it count, as the real ones act on the real machine.
has_tool() { hash "$1" 2>/dev/null && [[ ${BASH_CMDS[$1]-} == "$ROOT"/* ]]; }

tool() {
  has_tool "$1" || fail "$1 is not installed${ROOT:+ in $ROOT}" || return
  "$@"
}

# perform FUNCTION ARGUMENT...: runs the commands that it would print, as far as the first that fails.
perform() {
  local performing=yes
  "$@"
  [[ $performing != failed ]]
}

write_kernel_file() {
  local error
  [[ $1 == /@(sys|proc)/* && $1 != */../* && -f $ROOT$1 ]] || fail "there is no $1" || return
  { printf '%s\n' "$2" >"$ROOT$1"; } 2>"$WORK/error" && return
  read -r error <"$WORK/error"
  fail "$1: ${error##*: }"
}

# is_same_mask PATH VALUE ASKED: the kernel pads masks with zeros, which is no difference.
is_same_mask() { [[ -n $3 && $1 == *@(cpumask|smp_affinity|rps_cpus) && ${2##+([0,])} == "${3##+([0,])}" ]]; }

# read_kernel_file KEY PATH [ASKED]: adds to `now`.
read_kernel_file() {
  local value asked=${3-}
  [[ -f $ROOT$2 ]] && read -r value <"$ROOT$2" || return
  ! is_same_mask "$2" "$value" "$asked" || value=$asked
  now+=("$1" "$value")
}

# query_ethtool GROUP ARGUMENT...: fills ETHTOOL.
query_ethtool() {
  tool ethtool "${@:2}" >"$WORK/ethtool" 2>"$WORK/ethtool.error"
  parse_query "$1"
}

parse_query() {
  read_ethtool "$1" "$WORK/ethtool"
  [[ -z ${ETHTOOL[unsupported]-} ]] || lacking=yes
  [[ -z ${ETHTOOL[problem]-} ]] || fail "${ETHTOOL[problem]}"
}

# from_ethtool KEY FACT...: adds to `now` those that the driver has.
from_ethtool() {
  while (($#)); do
    [[ -z ${ETHTOOL[$2]-} ]] || now+=("$1" "${ETHTOOL[$2]}")
    shift 2
  done
}

# switches_from_ethtool GROUP NAME...: the same for offloads and private flags.
switches_from_ethtool() {
  local name
  for name in "${@:2}"; do
    if has "$name" "${ETHTOOL[$1_on]-}"; then now+=("$name" on); fi
    if has "$name" "${ETHTOOL[$1_off]-}"; then now+=("$name" off); fi
  done
}

# `ip` shows the flags that were asked for. Those in sysfs also count Suricata's own hold on promiscuous mode.
link_flags() {
  local _line
  _line=$(tool ip -oneline link show dev "$2") || return
  _line=${_line#*<} _line=${_line%%>*}
  printf -v "$1" %s "${_line//,/ }"
}

port_is_up() {
  local flags
  read -r flags 2>/dev/null <"$NET/$1/flags" && [[ $flags == 0x+([0-9a-f]) ]] && ((flags & 1))
}

has_carrier() {
  local carrier
  read -r carrier 2>/dev/null <"$NET/$1/carrier" && [[ $carrier == 1 ]]
}

# await SECONDS COMMAND...: until it succeeds.
await() {
  local _deadline=$((SECONDS + $1))
  until "${@:2}"; do
    ((SECONDS < _deadline)) || return 1
    sleep 0.3
  done
}

# ports_with_link VARIABLE PORTS
ports_with_link() {
  local _port _linked=''
  for _port in $2; do ! has_carrier "$_port" || _linked+=" $_port"; done
  printf -v "$1" %s "$_linked"
}

# await_links PORTS: those that are up have a link again.
await_links() {
  local port
  for port in $1; do
    ! port_is_up "$port" || await "$LINK_SECONDS" has_carrier "$port" && continue
    note "the link of $port did not come back within $LINK_SECONDS s"
    return 1
  done
}

# immovables VARIABLE: a list of words, KIND:KEY.
immovables() {
  printf -v "$1" ''
  [[ ! -f $IMMOVABLE ]] || read -r "${1?}" <"$IMMOVABLE"
  return 0
}

note_immovable() { printf '%s ' "$1" >>"$IMMOVABLE"; }
