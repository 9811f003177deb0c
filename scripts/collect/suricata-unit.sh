# The systemd unit that starts a Suricata, and the drop-in with which `apply` gives it --include.
# These use `pid`, `config_file` and LAUNCH.
import collect/suricata

INCLUDE_DROP_IN=zz-suritune-include.conf
# The drop-in sets this, so that its --include can be told from one of the operator's.
INCLUDE_VARIABLE=SURITUNE_INCLUDE

# find_reader MAIN-FILE: recalls the launch of the Suricata that reads it. `pid` is empty where none runs.
find_reader() {
  local seen SURICATA_PIDS OTHER_SURICATAS
  find_suricatas
  for pid in "${SURICATA_PIDS[@]}"; do
    read_arguments "$pid" && find_start_folder
    absolute config_file "${LAUNCH[config_file]-$1}" "$start_folder"
    instance_path seen "$pid" "$config_file" && [[ $seen -ef $ROOT$1 ]] && return
  done
  pid='' config_file=$1 LAUNCH_SETS=() LAUNCH_INCLUDES=()
}

# unit_of_process VARIABLE PID
unit_of_process() {
  local _groups=''
  read -r -d '' _groups 2>/dev/null <"$ROOT/proc/$2/cgroup"
  [[ -d $ROOT/run/systemd/system && $_groups$'\n' =~ :/system\.slice/([^$'\n']*\.slice/)?([A-Za-z0-9_@.:\\-]+\.service)[/$'\n'] ]] &&
    printf -v "$1" %s "${BASH_REMATCH[2]}"
}

# Sets `unit`, and its ExecStart as written: `command_now`, and `command_theirs` without our drop-in. `command_file` is
# the file that gives the first.
read_unit_command() {
  local key value files=() more=()
  unit='' command_now='' command_theirs='' command_file=''
  unit_of_process unit "$pid" || return
  while IFS='=' read -r key value; do
    [[ $key != FragmentPath ]] || read -ra files <<<"$value"
    [[ $key != DropInPaths ]] || read -ra more <<<"$value"
  done < <(timeout 20 systemctl show --property=FragmentPath,DropInPaths -- "$unit" 2>/dev/null)
  ((${#files[@]})) || return
  files+=("${more[@]}")
  { IFS= read -r command_now && IFS= read -r command_theirs && IFS= read -r command_file; } < <(
    OURS=$INCLUDE_DROP_IN awk -f "$SCRIPTS/collect/unit-command.awk" "${files[@]/#/$ROOT}"
  )
  command_file=${command_file#"$ROOT"}
}

# with_method VARIABLE COMMAND TITLE: the command, with the option of that capture method in place of another's.
# Fails, and leaves it as it is, where it has no such option.
with_method() {
  local _name=${METHOD_CALLED[${3:-none}]-} _option=' (--(af-packet|af-xdp|dpdk)(=[^ ]*)?) '
  printf -v "$1" %s "$2"
  [[ -n $_name && "$2 " =~ $_option && "$2 " != *\ @(-i|"${BASH_REMATCH[1]}"\ *--"${BASH_REMATCH[2]}")* ]] || return 1
  [[ ${BASH_REMATCH[2]} == "$_name" ]] || printf -v "$1" %s "${2/"${BASH_REMATCH[1]}"/--$_name}"
}

was_started_by_drop_in() { grep -qsz "^$INCLUDE_VARIABLE=" -- "$ROOT/proc/$pid/environ"; }

# is_on_command_line NAME: Suricata was started with --include of that file beside its main one.
is_on_command_line() {
  local word
  for word in "${LAUNCH_INCLUDES[@]}"; do names_own_file "$word" "$1" && return; done
  return 1
}

names_own_file() { [[ $1 == ?("${config_file%/*}"/)?(./)"$2" ]]; }

# take_off_command_line NAME: from LAUNCH_INCLUDES.
take_off_command_line() {
  local word others=()
  for word in "${LAUNCH_INCLUDES[@]}"; do names_own_file "$word" "$1" || others+=("$word"); done
  LAUNCH_INCLUDES=("${others[@]}")
}
