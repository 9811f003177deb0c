# A step as it is held: one line of KIND, TARGET and KEY VALUE..., apart by tabs, with backslash escapes.
# The journal stores the same lines. This is the only caller of the settings' readers.
import settings/shared/settings settings/shared/machine

# What unpack_step and read_step set. A function that reads steps of its own makes these local.
STEP_IN_HAND=(kind target pairs now was differing lacking unrestorable trouble)

# pack_step VARIABLE KIND TARGET KEY VALUE...
pack_step() {
  local _field _line=
  for _field in "${@:2}"; do
    _field=${_field//\\/\\\\} _field=${_field//$'\t'/\\t} _field=${_field//$'\n'/\\n} _field=${_field//$'\r'/\\r}
    # `read` would drop an empty field between two tabs; \c ends what printf's %b prints.
    _line+=$'\t'${_field:-\\c}
  done
  printf -v "$1" %s "${_line#$'\t'}"
}

# add_step ARRAY KIND TARGET KEY VALUE...: a step with no values is left out.
add_step() {
  local -n _added=$1
  local _step
  (($# < 4)) || { pack_step _step "${@:2}" && _added+=("$_step"); }
}

# unpack_fields ARRAY LINE
unpack_fields() {
  local -n _unpacked=$1
  local _index
  IFS=$'\t' read -ra _unpacked <<<"$2"
  for _index in "${!_unpacked[@]}"; do printf -v "$1[_index]" %b "${_unpacked[_index]}"; done
}

# unpack_step LINE: sets `kind`, `target` and the array `pairs`, and loads the kind.
unpack_step() {
  local _fields
  unpack_fields _fields "$1"
  kind=${_fields[0]-} target=${_fields[1]-} pairs=("${_fields[@]:2}")
  [[ $kind == +([a-z-]) && -f $SCRIPTS/settings/$kind.sh ]] && ((${#pairs[@]} % 2 == 0)) || return 1
  import "settings/$kind"
}

# sort_steps ARRAY [undo]: into the order of application. Undoing goes the same way, not backwards:
# a queue count put back last would lose the hash and the interrupts that were put back before it. Suricata's
# configuration is the last to change and the first to go back, so that no kill leaves it without its card.
sort_steps() {
  local -n _steps=$1
  local _sorted=() _line _order kind
  for _line in "${_steps[@]}"; do
    kind=${_line%%$'\t'*}
    import "settings/$kind"
    _order=${SETTING_ORDER[$kind]}
    if [[ ${2-} != undo ]]; then
      :
    elif [[ ${SETTING_COST[$kind]} == restart ]]; then
      _order=$((200 - _order))
    elif has_trait undone-first; then
      _order=200
    elif has_trait undone-last; then
      _order=$((2000 - _order))
    else
      _order=$((200 + _order))
    fi
    _sorted[_order * 100000 + ${#_sorted[@]}]=$_line
  done
  _steps=("${_sorted[@]}")
}

# merge_steps ARRAY: one step for each kind and target, in which later values stand.
merge_steps() {
  local -n _all=$1
  local -A _keys=() _values=()
  local _line _name _key _index _names=() _fields
  for _line in "${_all[@]}"; do
    IFS=$'\t' read -ra _fields <<<"$_line"
    _name=${_fields[0]}$'\t'${_fields[1]}
    [[ -n ${_keys[$_name]+set} ]] || _names+=("$_name") _keys[$_name]=''
    for ((_index = 2; _index < ${#_fields[@]}; _index += 2)); do
      _key=$_name$'\t'${_fields[_index]}
      [[ -n ${_values[$_key]+set} ]] || _keys[$_name]+=$'\t'${_fields[_index]}
      _values[$_key]=${_fields[_index + 1]}
    done
  done
  _all=()
  for _name in "${_names[@]}"; do
    _line=$_name
    IFS=$'\t' read -ra _fields <<<"${_keys[$_name]}"
    for _key in "${_fields[@]}"; do _line+=$'\t'$_key$'\t'${_values["$_name"$'\t'"$_key"]}; done
    _all+=("$_line")
  done
}

# The rest act on the step that was last unpacked. On failure `trouble` says why.

has_trait() { has "$1" "${SETTING_TRAITS[$kind]}"; }

# kind_has HOOK, kind_call HOOK ARGUMENT...: the function KIND_HOOK.
kind_has() { declare -F "${kind//-/_}_$1" >/dev/null; }
kind_call() { "${kind//-/_}_$1" "${@:2}"; }

# Whether this key loses its meaning with a new number of queues.
is_about_queues() { [[ $kind == @(irq|rps) || $kind/$1 == rss/@(equal|table) ]]; }

# drop_pairs TEST...: takes out of `pairs` each KEY VALUE that passes the test. Fails if none is left.
drop_pairs() {
  local _pair _others=()
  for ((_pair = 0; _pair < ${#pairs[@]}; _pair += 2)); do
    "$@" "${pairs[_pair]}" "${pairs[_pair + 1]}" || _others+=("${pairs[_pair]}" "${pairs[_pair + 1]}")
  done
  pairs=("${_others[@]}")
  ((${#pairs[@]}))
}

# drop_keys KEY VALUE...: the same for these keys.
drop_keys() {
  local -A _dropped
  pairs_into _dropped "$@"
  drop_pairs is_dropped
}

is_dropped() { [[ -n ${_dropped[$1]+set} ]]; }

# pairs_among ARRAY STEP...: the values that those steps give to this kind and target.
pairs_among() {
  local _name _line _packed=''
  pack_step _name "$kind" "$target"
  for _line in "${@:2}"; do [[ $_line != "$_name"$'\t'* ]] || _packed+=${_line:${#_name}}; done
  unpack_fields "$1" "$_packed"
}

# port_of_step VARIABLE: fails for a setting of the whole machine.
port_of_step() {
  local _named=''
  ! has_trait port || _named=$target
  [[ $kind/$target != sysctl/net/ipv[46]/conf/* ]] || _named=${target#*/conf/} _named=${_named%/*}
  printf -v "$1" %s "$_named"
  [[ -n $_named ]]
}

call_setting() {
  local _lines
  "$@" 2>"$WORK/trouble" >/dev/null </dev/null && return
  mapfile -t -n 3 _lines <"$WORK/trouble"
  trouble=${_lines[*]:-no reason was given}
  return 1
}

# Sets what a reader does (see settings.sh), and `differing` to the step's pairs that the machine does not have.
read_step() {
  local -A _now asked
  local _index _port
  now=() was=(same) differing=() lacking='' unrestorable=''
  if port_of_step _port && [[ ! -d $NET/$_port ]]; then
    lacking=yes
  else
    pairs_into asked "${pairs[@]}"
    call_setting kind_call read "$target" "${pairs[@]}" || return 1
  fi
  [[ ${was[*]} != same ]] || was=("${now[@]}")
  pairs_into _now "${now[@]}"
  for ((_index = 0; _index < ${#pairs[@]}; _index += 2)); do
    [[ ${_now[${pairs[_index]}]+set} && ${_now[${pairs[_index]}]} == "${pairs[_index + 1]}" ]] ||
      differing+=("${pairs[@]:_index:2}")
  done
}

# driver_may_have_set KEY VALUE: whether a link reset could have left this value. If not, someone has set it.
driver_may_have_set() { ! kind_has is_default || kind_call is_default "$@"; }

step_holds() { read_step && ((${#differing[@]} == 0)); }

# ports_of_steps VARIABLE STEP...
ports_of_steps() {
  local _line _one _ports='' kind target pairs
  for _line in "${@:2}"; do
    unpack_step "$_line" && port_of_step _one && ! has "$_one" "$_ports" && _ports+=${_ports:+ }$_one
  done
  printf -v "$1" %s "$_ports"
}
