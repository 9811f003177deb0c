# The Suricata that is measured: its binary, configuration, environment and rules. By default they are those of the
# one that runs.
#   SURICATA_BINARY, CONFIG_FILE, START_FOLDER
#   AS_ITS_USER       what stands before a command that must have no more power than the running Suricata
#   CONFIG_ARGUMENTS  -c and each --include
#   ITS_ENVIRONMENT   the variables that choose and steer its allocator
#   RULES             one file with every enabled rule
import collect/rules collect/suricata core/input core/records core/words

declare -gA ITS_ENVIRONMENT=() BASELINE=()
AS_ITS_USER=() CONFIG_ARGUMENTS=()
KEPT_VARIABLES='LD_PRELOAD LD_LIBRARY_PATH GLIBC_TUNABLES MALLOC_CONF MALLOC_ARENA_MAX'
PACKAGED_CONFIG=suricata/suricata.yaml

# choose_subject: after `find_suricatas`.
choose_subject() {
  local name
  SURICATA_BINARY=$(type -P -- "${OPTION[suricata]-suricata}") CONFIG_FILE=${OPTION[config]-} START_FOLDER=$PWD
  LAUNCH=() LAUNCH_SETS=() LAUNCH_INCLUDES=()
  for name in $KEPT_VARIABLES; do [[ -z ${!name-} ]] || ITS_ENVIRONMENT[$name]=${!name}; done
  [[ -z ${OPTION[suricata]-} || -n $SURICATA_BINARY ]] || die "${OPTION[suricata]}: no such program"
  if ((${#SURICATA_PIDS[@]})) && [[ -z $CONFIG_FILE || -z ${OPTION[suricata]-} ]]; then
    follow_instance "${SURICATA_PIDS[0]}"
  fi
  [[ -n $SURICATA_BINARY ]] || die 'Suricata is not installed here; --suricata names a binary that is not on PATH'
  absolute SURICATA_BINARY "$SURICATA_BINARY" "$PWD"
  read_build
  absolute CONFIG_FILE "${CONFIG_FILE:-${BASELINE[sysconfdir]-/etc}/$PACKAGED_CONFIG}" "$PWD"
  vet_file "$CONFIG_FILE"
  CONFIG_ARGUMENTS=(-c "$CONFIG_FILE")
  for name in "${LAUNCH_INCLUDES[@]}"; do CONFIG_ARGUMENTS+=(--include "$name"); done
}

follow_instance() {
  local pid=$1 binary='' start_folder='' variable
  read_credentials "$pid" || return 0
  if in_container "$pid"; then
    [[ -n $CONFIG_FILE ]] ||
      die 'the running Suricata is in a container; run tune in there, or give --config and --rules for a Suricata of this host'
    return 0
  fi
  if [[ -z ${OPTION[suricata]-} ]] && own_path binary "$pid" exe; then
    binary=${binary% (deleted)}
    [[ ! $binary -ef $SURICATA_BINARY && -x $binary ]] && SURICATA_BINARY=$binary || binary=''
  fi
  [[ -n $CONFIG_FILE && -z $binary ]] || lower_to_its_user
  [[ -z $CONFIG_FILE ]] || return 0
  read_arguments "$pid"
  find_start_folder
  START_FOLDER=${start_folder:-/} CONFIG_FILE=${LAUNCH[config_file]-} ITS_ENVIRONMENT=()
  [[ -n $start_folder || ${CONFIG_FILE:-/} == /* ]] ||
    die "only root can see the directory that the running Suricata's -c is relative to; use sudo, or give --config"
  [[ -z $CONFIG_FILE ]] || absolute CONFIG_FILE "$CONFIG_FILE" "$START_FOLDER"
  while IFS= read -r -d '' variable; do
    # Up to 2.38, glibc cuts its tunables apart where they lie.
    [[ $variable != glibc.*=* ]] || ITS_ENVIRONMENT[GLIBC_TUNABLES]+=:$variable
    ! has "${variable%%=*}" "$KEPT_VARIABLES" || ITS_ENVIRONMENT[${variable%%=*}]=${variable#*=}
  done 2>/dev/null <"$ROOT/proc/$pid/environ"
  ((${#SURICATA_PIDS[@]} == 1)) || tune_note "Several Suricatas run here. This is the configuration of process $pid; --config names another."
}

# What a process names may load its code, so it gets that process's user. The private folder opens to its group.
lower_to_its_user() {
  local groups=--clear-groups
  ((EUID == 0 && CREDENTIAL[uid] != 0)) || return 0
  [[ -z ${CREDENTIAL[groups]} ]] || groups=--groups=${CREDENTIAL[groups]}
  AS_ITS_USER=(setpriv --no-new-privs --reuid "${CREDENTIAL[uid]}" --regid "${CREDENTIAL[gid]}" "$groups" --)
  { chgrp -- "${CREDENTIAL[gid]}" "$WORK" "$TUNE" && chmod 2750 -- "$WORK" "$TUNE"; } || die "cannot write to $WORK"
  umask 027
}

# make_open_folder FOLDER: one in which our Suricatas may write.
make_open_folder() { mkdir -m 770 -- "$1" || die "cannot write to $WORK"; }

vet_file() {
  local why
  ! why_unreadable why "$1" || die "$1: $why"
  [[ -f $1 ]] || die "$1: not a regular file"
  "${AS_ITS_USER[@]}" test -r "$1" ||
    die "$1: the running Suricata's user cannot read it; give both --config and --suricata to run as yourself"
}

# ask_binary ARGUMENT...: for what Suricata answers at once.
ask_binary() (
  cd -- "$START_FOLDER" 2>/dev/null || cd / || exit
  "${AS_ITS_USER[@]}" env -i PATH="$PATH" LD_LIBRARY_PATH="${ITS_ENVIRONMENT[LD_LIBRARY_PATH]-}" \
    timeout "$DUMP_SECONDS" "$SURICATA_BINARY" "$@" </dev/null
  exit
)

read_build() {
  local build name
  build=$(ask_binary --build-info 2>&1)
  [[ $build =~ Suricata\ version\ (([0-9]+)[^[:space:]]*) ]] || die "$SURICATA_BINARY does not answer as Suricata: ${build::200}"
  BASELINE[version]=${BASH_REMATCH[1]} BASELINE[major]=${BASH_REMATCH[2]}
  ((BASELINE[major] >= 7)) || die "tune needs Suricata 7 or later, and this is ${BASELINE[version]}"
  [[ ! $build =~ Unix\ socket\ enabled:\ *no ]] || die "$SURICATA_BINARY was built without the unix socket, which tune needs"
  [[ ! $build =~ Hyperscan\ support:\ *yes ]] || BASELINE[hyperscan]=yes
  for name in sysconfdir localstatedir; do
    [[ ! $build =~ $'\n'\ *--$name\ +(/[^$'\n']*) ]] || BASELINE[$name]=${BASH_REMATCH[1]}
  done
}

# logged_error VARIABLE FILE...: what a Suricata that ended had to say.
logged_error() {
  local _line
  _line=$(grep -ahE -m 1 '^(E|Error): |<Error>|error while loading' -- "${@:2}" 2>/dev/null) _line=${_line%%$'\n'*}
  printf -v "$1" %s "${_line::300}"
}

# Writes $TUNE/dump, and $TUNE/values.json with the same as a map. What --set gave becomes an included file,
# since nothing could override it otherwise.
read_configuration() {
  local why word
  COMMAND_LINE_KEYS=''
  for word in "${LAUNCH_SETS[@]}"; do
    [[ $word =~ ^\ *([^=\ ]+)\ *=\ *(.*)$ ]] || continue
    COMMAND_LINE_KEYS+=" ${BASH_REMATCH[1]}"
    print_record set "${BASH_REMATCH[@]:1}"
  done >"$TUNE/sets"
  echo '{}' >"$TUNE/values.json"
  write_settings <"$TUNE/sets" >"$TUNE/sets.yaml"
  CONFIG_ARGUMENTS+=(--include "$TUNE/sets.yaml")
  if ! ask_binary --dump-config "${CONFIG_ARGUMENTS[@]}" >"$TUNE/dump" 2>"$TUNE/error"; then
    logged_error why "$TUNE/error" "$TUNE/dump"
    die "$CONFIG_FILE: Suricata cannot read it${why:+: $why}"
  fi
  grep -q '^[a-z][^ ]* = ' "$TUNE/dump" || die "$CONFIG_FILE: it has no settings"
  jq_with_modules -Rs 'include "parse/dump"; dumped_values' <"$TUNE/dump" >"$TUNE/values.json" || die "cannot write to $WORK"
}

# write_settings: from `set KEY VALUE` records, a file for --include.
write_settings() {
  # shellcheck disable=SC2016  # jq's
  jq_with_modules -Rsr --slurpfile values "$TUNE/values.json" \
    'include "core/records"; include "parse/output-keys"; include "tune/include";
     records | values_of_type("set") | with_positions($values[0]) | include_text'
}

# link_entries TO FOLDER...: names that begin with suritune are kept for our own files.
link_entries() { find "${@:2}" -mindepth 1 -maxdepth 1 ! -name 'suritune*' ! -name '*.rules' -exec ln -s -t "$1" {} + 2>/dev/null; }

gather_rules() {
  local names=() name path files=() folders=() counts
  if [[ -n ${OPTION[rules]-} ]]; then
    absolute path "${OPTION[rules]}" "$PWD"
    ! why_unreadable name "$path" || die "${OPTION[rules]}: $name"
    [[ -f $path ]] || die "${OPTION[rules]}: not a regular file"
    files=("$path")
  else
    [[ -n ${LAUNCH[only_rules]-} ]] || list_rule_files names "$TUNE/dump"
    for name in "${names[@]}" "${LAUNCH[only_rules]-${LAUNCH[more_rules]-}}"; do
      [[ -n $name ]] && absolute path "$name" "$START_FOLDER" && add_matches files "$path"
    done
    ((${#files[@]})) || die "no rules: $CONFIG_FILE names ${names[0]:-no rule file}${names[0]:+, which is not there}" \
      "run suricata-update, or give --rules"
    for path in "${files[@]}"; do vet_file "$path"; done
  fi
  mkdir -- "$TUNE/rules" || die "cannot write to $WORK"
  RULES=$TUNE/rules/suritune-all.rules
  # A rule may name a file beside its own.
  for path in "${files[@]}"; do
    [[ " ${folders[*]} " == *" ${path%/*}/ "* ]] || folders+=("${path%/*}/")
  done
  counts=$(RULES=$RULES awk -f "$SCRIPTS/tune/rules.awk" "${files[@]}") || die "cannot write to $WORK"
  link_entries "$TUNE/rules" "${folders[@]}"
  BASELINE[rules]=${counts% *}
  ((BASELINE[rules])) || die "no rules: ${files[0]} has none that is enabled"
  ((${counts#* } == 0)) || tune_note "Rules that run a Lua script were left out (${counts#* }), since a script may write anywhere."
}
