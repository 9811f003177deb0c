# The build, configuration and log of the instance $pid, into $folder.
import collect/suricata-edits collect/suricata-memcaps parse/suricata

# A dump takes a tenth of a second, and several in a slow virtual machine.
DUMP_SECONDS=30
# The count of rules is logged at each start and reload; this much of the log's end is searched for it.
LOG_TAIL_BYTES=8000000
MOST_CONFIG_FILES=50

collect_config() {
  local start_folder='' config_file=${LAUNCH[config_file]-} word value arguments=()
  local -A built=([sysconfdir]=/etc [localstatedir]=/var) place=()
  read_credentials "$pid"
  find_start_folder
  collect_build
  for word in "${LAUNCH_SETS[@]}"; do arguments+=(--set "$word"); done
  for word in "${LAUNCH_INCLUDES[@]}"; do arguments+=(--include "$word"); done
  absolute config_file "${config_file:-${built[sysconfdir]}/suricata/suricata.yaml}" "$start_folder"
  describe config_file "${config_file:-${LAUNCH[config_file]}}"
  if [[ -z $config_file ]]; then
    echo "only root can see the directory that Suricata's -c path is relative to; run the audit with sudo" \
      >"$folder/dump-config.error"
  elif ask_suricata dump-config -c "$config_file" "${arguments[@]}"; then
    while IFS=$'\t' read -r word value; do
      place[$word]=$value
    done < <(KEPT=$folder/dump-config awk -f "$SCRIPTS/collect/suricata-config.awk" "$WORK/answer")
    date_rule_files "$WORK/answer"
    [[ ${COMMAND-} != diagnose ]] || grep '^vars\.address-groups\.' "$WORK/answer" >"$WORK/address-groups"
  fi
  describe_config_files
  locate_outputs
}

# A daemon leaves the folder in which it was started, but its environment remembers it.
find_start_folder() {
  local variable
  own_path start_folder "$pid" cwd
  [[ -n ${LAUNCH[daemon]-} ]] || return 0
  while IFS= read -r -d '' variable; do
    [[ $variable != PWD=/* ]] || start_folder=${variable#PWD=}
  done 2>/dev/null <"$ROOT/proc/$pid/environ"
}

# absolute VARIABLE PATH FOLDER: empty where the path is relative and the folder unknown.
absolute() {
  if [[ $2 == /* ]]; then printf -v "$1" %s "$2"; else printf -v "$1" %s "${3:+${3%/}/${2#./}}"; fi
}

# ask_suricata OPTION ARGUMENT...: its answer goes to $WORK/answer. Suricata's own errors may quote the
# configuration, so only their kind is kept.
ask_suricata() {
  local status why
  { run_instance "$pid" "${start_folder:-/}" "$DUMP_SECONDS" "--$1" "${@:2}" >"$WORK/answer" 2>"$WORK/error"; } 2>/dev/null
  status=$?
  ((status)) || [[ ! -s $WORK/answer ]] || return 0
  why=$(tail -qc 2000 -- "$WORK/error" "$WORK/answer" | tr -d '\0')
  case $status:$why in
    126:only* | 126:its* | 126:the*) ;;
    137:* | 124:*) why="it did not answer within $DUMP_SECONDS seconds" ;;
    *'ermission denied'*)
      why="the user that Suricata runs as cannot read a file; make the file readable for that user's group"
      ((EUID == 0)) || why='a file cannot be read; run the audit with sudo'
      ;;
    *'shared libraries'*) why='a shared library is missing; restart Suricata if it was upgraded' ;;
    *'No such file'*) why='a file that Suricata started with no longer exists' ;;
    *) why="it exited with status $status; 'suricata -T' shows what is wrong with the configuration" ;;
  esac
  printf '%s\n' "'suricata --$1' failed: $why" >"$folder/$1.error"
  return 1
}

collect_build() {
  local line binary
  ! own_path binary "$pid" exe || [[ $binary != *' (deleted)' ]] || describe replaced yes
  ask_suricata build-info || return 0
  while IFS= read -r line; do
    case $line in
      '  --'@(sysconfdir|localstatedir)' '*) line=${line:4} && built[${line%% *}]=/${line#*/} ;;
      'This is Suricata version '* | 'SIMD support'* | '  '*': '*( )@(yes|no)?([ ,]*)) printf '%s\n' "$line" ;;
    esac
  done <"$WORK/answer" >"$folder/build-info"
}

# The dump does not say which files it came from, so the includes are looked up by name.
describe_config_files() {
  local names=("$config_file") reached=() files=() at path line times generator=''
  ! in_container "$pid" || describe container yes
  [[ -n $config_file ]] || return 0
  names+=("${LAUNCH_INCLUDES[@]}")
  for ((at = 0; at < ${#names[@]} && at < MOST_CONFIG_FILES; at++)); do
    absolute line "${names[at]}" "${config_file%/*}/"
    instance_path path "$pid" "$line"
    [[ -f $path && -r $path ]] || continue
    files+=("$line") reached+=("$path")
    ((at == 0)) || describe included "$line"
    while IFS= read -r line; do
      case $line in
        'include '*) names+=("${line#* }") ;;
        'generator '*) ((at)) || generator=${line#* } ;;
      esac
    done < <(timeout 10 awk -f "$SCRIPTS/collect/suricata-includes.awk" "$path" 2>/dev/null)
  done
  describe_editing "${reached[0]-}" "$generator"
  [[ ! -s $folder/dump-config ]] || collect_hidden_edits "${files[@]}"
  [[ -n $STARTED_AT && ${#files[@]} != 0 ]] || return 0
  change_times times "${reached[@]}"
  for at in "${!times[@]}"; do
    # Both clocks are read in whole seconds.
    ((times[at] <= STARTED_AT + 1)) || describe newer "${files[at]}"
  done
}

# describe_editing PATH GENERATOR: where an operator changes the configuration.
describe_editing() {
  local where=$config_file generator=$2 source target
  if in_container "$pid"; then
    where="the container's $config_file"
    while read -r _ _ _ source target _; do
      [[ $config_file/ == "${target%/}"/* ]] || continue
      [[ $source != */so/conf/suricata* ]] || generator='Security Onion'
      source=${source%/}${config_file#"${target%/}"}
      [[ ! $ROOT$source -ef $1 ]] || where=$source
    done 2>/dev/null <"$ROOT/proc/$pid/mountinfo"
    [[ ! -d $ROOT/opt/so/saltstack ]] || generator='Security Onion'
  fi
  case $generator in
    '') ;;
    'Security Onion') where="Security Onion's console (Administration, Configuration, suricata, config)" ;;
    *) where="the $generator template for $where" ;;
  esac
  [[ -z $generator ]] || describe generator "$generator"
  describe edit_in "$where"
}

# locate VARIABLE NAME FOLDER: how we reach a file that the configuration names.
locate() {
  local _path
  [[ -n $2 ]] && absolute _path "$2" "$3" && [[ -n $_path ]] && instance_path "$1" "$pid" "$_path"
}

locate_outputs() {
  local logs path other engine
  [[ -s $folder/dump-config ]] || return 0
  absolute logs "${LAUNCH[log_folder]-${place[logs]-${built[localstatedir]}/log/suricata}}" "$start_folder"
  SURICATA_INTERVAL[$pid]=${place[interval]-8}
  locate path "${place[stats]-}" "$logs" && [[ -f $path ]] && SURICATA_STATS_LOG[$pid]=$path
  locate path "${place[eve]-}" "$logs" && [[ -f $path ]] && SURICATA_EVE_LOG[$pid]=$path
  if locate path "${place[socket]-}" "${built[localstatedir]}/run/suricata" && [[ -S $path ]]; then
    # Of two that name one socket, the later has taken it over.
    for other in "${!SURICATA_SOCKET[@]}"; do
      [[ ! ${SURICATA_SOCKET[$other]} -ef $path ]] || unset "SURICATA_SOCKET[$other]"
    done
    SURICATA_SOCKET[$pid]=$path
  fi
  read_rule_statistics engine
  count_rules "$engine" >"$folder/log"
  date_rule_load "$engine"
  [[ ${COMMAND-} != diagnose ]] || compare_home_net
}

# The records hold addresses, so only their counts are kept.
compare_home_net() {
  timeout 10 tail -c 1M -- "${SURICATA_EVE_LOG[$pid]-/dev/null}" >"$WORK/events" 2>/dev/null
  EVENTS=$WORK/events awk -f "$SCRIPTS/collect/home-net.awk" "$WORK/address-groups" >"$folder/home-net"
}

# count_rules STATISTICS: the log has the count until it is rotated, and does not count failures where every rule failed.
count_rules() {
  local logged='' counts='"rules_loaded": ?([0-9]+), ?"rules_failed": ?([0-9]+)(, ?"rules_skipped": ?([0-9]+))?'
  if locate path "${place[log]-}" "$logs" && [[ -f $path && -r $path ]]; then
    logged=$(timeout 10 tail -c "$LOG_TAIL_BYTES" -- "$path" 2>/dev/null |
      awk -v pid="${CREDENTIAL[own_pid]}" -f "$SCRIPTS/collect/suricata-log.awk")
  fi
  if [[ $logged != [1-9]* && $1 =~ $counts ]]; then
    logged="${BASH_REMATCH[1]} rules successfully loaded, ${BASH_REMATCH[2]} rules failed${BASH_REMATCH[4]:+, ${BASH_REMATCH[4]}}"
  fi
  printf '%s\n' "$logged"
}
