# What `apply --tuned` does beyond YAML: Suricata gets its environment through a drop-in for its unit.
# It shares apply's variables.
import apply/persist apply/service collect/suricata-allocator collect/suricata-unit plan/tuned

ENVIRONMENT_DROP_IN=zz-suritune-environment.conf
# By INSTANCE/VARIABLE: what the plan wants in it.
declare -gA WANTED_VARIABLE=()

show_tuned_notes() {
  local line
  for line in "${TUNED_NOTES[@]}"; do
    if [[ $line == +([a-z0-9-])' is left to you: '* ]]; then held_back[$line]+='' untuned=yes; else say "$line"; fi
  done
}

# The step that was last unpacked is of the kind `environment`.
gather_environment() {
  local why name
  local -A asked
  pairs_into asked "${pairs[@]}"
  [[ -z ${asked[LD_PRELOAD]-} ]] || vet_library "${asked[LD_PRELOAD]}"
  why_no_drop_in why "${!asked[@]}"
  [[ -z $why ]] || { hold_back "$why" && untuned=yes && return; }
  for name in "${!asked[@]}"; do WANTED_VARIABLE["$target/$name"]+=${WANTED_VARIABLE["$target/$name"]:+:}${asked[$name]}; done
}

# Suricata starts as root, and runs this file's code at once.
vet_library() {
  local file owner mode
  [[ -f $ROOT$1 ]] || die "nothing was changed: tune recommends $1, which is not installed here; install its package"
  file=$(readlink -f -- "$ROOT$1")
  while read -r owner mode; do
    ((owner == EUID && (8#$mode & 8#022) == 0)) ||
      die "nothing was changed: a user other than root can replace $1, so Suricata must not load it"
  done < <(stat -L --format '%u %a' -- "$file" "${file%/*}" "$ROOT${1%/*}")
}

# why_no_drop_in VARIABLE NAME...: for the instance `target`, or nothing.
why_no_drop_in() {
  local _why='' pid unit name
  local -A by_unit
  use_suricata "$target"
  pid=${SURICATA[pid]-}
  if [[ -z $pid || -n ${SURICATA[container]-} ]] || ! unit_of_process unit "$pid" || ! is_own_unit; then
    _why='This Suricata does not have its own systemd unit, so you must set its environment yourself.'
  else
    read_unit_environment
    for name in "${@:2}"; do
      [[ ${by_unit[$name]-} != *[!A-Za-z0-9_./:=\ -]* ]] || _why="$unit sets $name to a value that cannot be copied."
      [[ -n ${by_unit[$name]-} ]] || ! grep -qsz "^$name=." -- "$ROOT/proc/$pid/environ" ||
        _why="Suricata gets $name from somewhere other than Environment=, such as an EnvironmentFile. That overrides a drop-in."
    done
  fi
  printable "$1" "$_why"
}

# What cron or a login starts is in their unit.
is_own_unit() { [[ ${unit,,} == *suricata* || $(tool systemctl show --property=MainPID -- "$unit") == "MainPID=$pid" ]]; }

# Fills `by_unit` from systemd, and not from the process: that could name any library for root to load.
read_unit_environment() {
  local text name
  text=$(tool systemctl show --property=Environment -- "$unit")
  text=" ${text#Environment=}" by_unit=()
  for name in LD_PRELOAD GLIBC_TUNABLES; do
    [[ $text =~ \ \"$name=([^\"]*) || $text =~ \ $name=([^\ ]*) ]] && by_unit[$name]=${BASH_REMATCH[1]}
  done
}

# Adds to `steps`. The unit's own libraries and tunables stay, unless ours take their place.
add_environment_steps() {
  local instance pid unit name file text earlier value word words
  local -A by_unit
  for instance in ${MACHINE[suricatas]-}; do
    [[ " ${!WANTED_VARIABLE[*]}" == *" $instance/"* ]] || continue
    fact pid SURICATA "$instance" pid
    unit_of_process unit "$pid" || die "nothing was changed: $instance has just stopped"
    read_unit_environment
    file=/etc/systemd/system/$unit.d/$ENVIRONMENT_DROP_IN earlier='' text=$WRITTEN_BY$'\n[Service]\n'
    read_verbatim earlier "$ROOT$file"
    for name in LD_PRELOAD GLIBC_TUNABLES; do
      value=${WANTED_VARIABLE["$instance/$name"]-}
      [[ -n $value || $earlier == *$'\n'"Environment=$name="* ]] || continue
      IFS=': ' read -ra words <<<"${by_unit[$name]-}"
      for word in "${words[@]}"; do
        [[ $word == *lib@(tc|je|mi)malloc* && -n ${WANTED_VARIABLE["$instance/$name"]-} || :$value == *":${word%=*}="* ]] ||
          value+=${value:+:}$word
      done
      text+="Environment=$name=$value"$'\n'
    done
    if [[ $text == "$earlier" ]]; then
      held_back["$file already has these settings. Restart Suricata."]+=''
    else
      add_step steps drop-in "$file" content "$text"
      instance_of[${steps[-1]}]=$instance
    fi
  done
}

# environment_took_effect INSTANCE: the loader skips a library without failing, and an EnvironmentFile wins over a drop-in.
environment_took_effect() {
  local manager name repeated pids variable allocator
  [[ " ${!WANTED_VARIABLE[*]}" == *" $1/"* ]] || return 0
  unpack_service "${SERVICE_OF[$1]}"
  find_service
  read_allocator allocator "${pids[*]: -1}"
  for variable in LD_PRELOAD GLIBC_TUNABLES; do
    allocator_has "$allocator" "${WANTED_VARIABLE["$1/$variable"]-}" && continue
    note "Suricata started without ${WANTED_VARIABLE["$1/$variable"]}; look for $variable in 'systemctl cat $name', and for an ld.so error in its journal"
    return 1
  done
}
