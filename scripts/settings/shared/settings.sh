# The kinds of setting. A step gives one target of one kind new values: KIND TARGET KEY VALUE...
#
# settings/KIND.sh declares, with `setting KIND ORDER COST`, where it comes in the order of application and
# what it costs (live, link-reset, restart or reboot). KIND_describe TARGET KEY VALUE... says how to make
# the change by hand: shell commands through `by_command` or `by_shell`, an edit through `by_hand`.
#
# `apply` runs those very commands (see `perform`), for the keys that differ, and uses these, with the same arguments:
#   KIND_read     sets the array `now` to KEY VALUE... as the machine has them. It may give more keys than were
#                 asked for. It sets `was` where other pairs than those would restore the setting, `lacking` where
#                 the machine has no such setting, and `unrestorable` to why it could not be put back. It is told
#                 the step's pairs (the table `asked`), whether it follows a write (`written`), and whether this is a
#                 revert (`undoing`).
#   KIND_write    only where printed commands cannot make the change. Both fail with the reason on standard error.
#   KIND_lasting  rewrites `pairs` so that they mean the same after a reboot
#   KIND_left KEY    sets `left` to what the pairs in the table `asked` leave under a key of `was` that they do not name
#   KIND_stands_for KEY VALUE ASKED    succeeds if the machine may show VALUE after ASKED was written
#   KIND_is_default KEY VALUE    succeeds if a link reset could have left that value; it follows KIND_read
# Where a write fails, these see the pairs that are left in `differing`:
#   KIND_is_dispensable    succeeds if the run can go on without them, even for a required recommendation
#   KIND_limit             sets `limit` to the word of --cannot-set with which a plan does without them
# Traits may follow the cost:
#   port            the target is a port
#   lost-in-reset   a link reset can lose it, and KIND_read gives all of it when asked for no key
#   lost-in-restart    Suricata can change it as it stops
#   profile         Suricata's fanout and threads count on it, so a run that sets it is stored
#   ours            it is a file or a unit of suritune's own, which goes back whole
#   settles         it may take seconds to read back
#   whole           its keys are written together, those that hold already too
#   all-or-none     if one key is refused, the others are put back
#   volatile        a reboot loses it, unless it is stored
#   this-boot       its keys mean nothing after a reboot
#   undone-first, undone-last    it is restored out of turn, as it would hinder the others
import facts/store core/records settings/shared/machine

declare -gA SETTING_ORDER=() SETTING_COST=() SETTING_TRAITS=()

setting() { SETTING_ORDER[$1]=$2 SETTING_COST[$1]=$3 SETTING_TRAITS[$1]=${*:4}; }

# pairs_into TABLE KEY VALUE...
pairs_into() {
  local -n _values=$1
  _values=()
  while shift && (($# > 1)); do
    _values["$1"]=$2
    shift
  done
}

# fail REASON: for readers and writers.
fail() { ! printf '%s\n' "$1" >&2; }

# show_lines TEXT: what a kind shows of itself, indented under its step.
show_lines() {
  local line
  while IFS= read -r line; do say "                $line"; done <<<"${1//$'\t'/ }"
}

by_shell() { shell_lines+=${shell_lines:+$'\n'}$1; }
by_hand() { hand_lines+=${hand_lines:+$'\n'}$1; }

# A command that acts on a port runs in the network namespace where the audit found that port.
by_command() {
  local _line
  if [[ -n ${performing-} ]]; then
    [[ $performing == failed ]] || tool "$@" || performing=failed
    return
  fi
  quoted _line "$@"
  [[ $1 != @(ethtool|ip|sysctl) ]] || _line=${MACHINE[enter_namespace]:+${MACHINE[enter_namespace]} }$_line
  by_shell "$_line"
}

# by_attempt COMMAND...: one whose failure does not matter.
by_attempt() {
  if [[ -n ${performing-} ]]; then
    tool "$@" 2>/dev/null || true
  else
    by_command "$@"
    shell_lines+=' || true'
  fi
}

# by_fallback COMMAND...: runs only if the command before it failed.
by_fallback() {
  local _before=${shell_lines-}
  if [[ -n ${performing-} ]]; then
    [[ $performing != failed ]] || { performing=yes && by_command "$@"; }
  else
    shell_lines=''
    by_command "$@"
    shell_lines="$_before || $shell_lines"
  fi
}

# by_write PATH VALUE
by_write() {
  local _path _value
  if [[ -n ${performing-} ]]; then
    [[ $performing == failed ]] || write_kernel_file "$1" "$2" || performing=failed
    return
  fi
  quoted _path "$1"
  quoted _value "$2"
  if [[ -n ${MACHINE[enter_namespace]-} && $1 == /sys/class/net/* ]]; then
    # sysfs shows the ports of the namespace that mounted it.
    quoted _value unshare --mount sh -c "mount -t sysfs sysfs /sys && echo $_value >$_path"
    by_shell "${MACHINE[enter_namespace]} $_value"
  else
    by_shell "echo $_value >$_path"
  fi
}

# by_loop VARIABLE LINE KEY VALUE...: LINE, with % for the value, for each key. The keys have one value.
by_loop() {
  local _variable=$1 _line=$2 _keys='' _value
  quoted _value "$4"
  shift
  while shift && (($#)); do
    _keys+=" $1"
    shift
  done
  by_shell "for $_variable in$_keys; do ${_line//%/"$_value"}; done"
}

# make_step VARIABLE KIND TARGET KEY VALUE...: the step's record.
make_step() {
  local shell_lines='' hand_lines=''
  import "settings/$2"
  "${2//-/_}_describe" "${@:3}"
  make_record "$1" step "$2" "$3" "${SETTING_ORDER[$2]}" "${SETTING_COST[$2]}" \
    "$shell_lines" "$hand_lines" "${@:4}"
}
