# A Suricata that no manager started is started again as it was, and with no more power than it had.
# It shares service.sh's variables.
import facts/yaml-keys apply/journal collect/suricata-config

# It logs every flow that is open before it ends.
STOP_SECONDS=120
# The journal keeps these of its environment; others may be secrets.
KEPT_VARIABLES='@(PATH|HOME|TZ|LANG|TMPDIR|LC_*|LD_*|SC_*|LUA_*|RUST_*|*MALLOC_*)=*'
# These would start it again by themselves, halfway through our changes.
SUPERVISORS='@(runsv|s6-supervise|supervis*|monit|daemon|systemd|tini|dumb-init|docker-init|containerd*|conmon)'

# Sets `how` for the process $pid, or else `trouble`.
describe_by_hand() {
  local process=$ROOT/proc/$pid binary words word boot parent='' output
  read -r parent 2>/dev/null <"$ROOT/proc/${CREDENTIAL[parent]}/comm"
  own_path binary "$pid" exe && binary=${binary% (deleted)}
  # shellcheck disable=SC2053  # it is a pattern
  if in_container "$pid" || in_other_namespace "$pid" user || in_other_namespace "$pid" pid; then
    trouble='it runs in a container that neither Docker nor Podman manages'
  elif [[ ${CREDENTIAL[parent]} != 1 && $parent == $SUPERVISORS ]]; then
    trouble="$parent supervises it"
  elif [[ ! -f $binary || ! -d $start_folder ]]; then
    trouble='its binary or its working directory no longer exists'
  elif ! sees_our_files; then
    trouble='it has its own mounts'
  elif has_given_up_root; then
    trouble='it was started by hand as root and then dropped its privileges (use a systemd unit for that)'
  else
    boot_id boot
    how=(by-hand "$binary" folder "$start_folder" boot "$boot" network "$(stat -L -c %i -- "$process/ns/net")"
    uid "${CREDENTIAL[uid]}" gid "${CREDENTIAL[gid]}" groups "${CREDENTIAL[groups]%,}")
    mapfile -d '' words <"$process/cmdline"
    for word in "${words[@]:1}"; do how+=(argument "$word"); done
    mapfile -d '' words <"$process/environ"
    for word in "${words[@]}"; do [[ $word != $KEPT_VARIABLES ]] || how+=(variable "$word"); done
    output=$(readlink -- "$process/fd/1")
    [[ ! -f $output ]] || how+=(output "$output")
    describe_pid_file "$process"
    describe_limits "$process"
  fi
}

# `ip netns exec` gives each command a mount namespace of its own, with the same files in it.
sees_our_files() {
  local path seen
  for path in "$binary" "$config_file" "$start_folder"; do
    instance_path seen "$pid" "$path" && [[ $seen -ef $path ]] || return 1
  done
}

# Root is not handed to a process on the word of its own arguments.
has_given_up_root() {
  ((CREDENTIAL[uid] == 0)) && ! has_capability dac_override sys_admin sys_chroot sys_ptrace && return
  [[ -n ${CONFIG['run-as.user']-}${CONFIG['run-as.group']-} ]] || grep -qazE '^--(user|group)(=|$)' "$process/cmdline"
}

# A start that fails leaves its pid file, and Suricata then refuses to start until that is removed.
describe_pid_file() {
  local at path content paths=(/var/run/suricata.pid /var/run/suricata/suricata.pid /usr/local/var/run/suricata.pid)
  mapfile -d '' words <"$1/cmdline"
  for at in "${!words[@]}"; do
    [[ ${words[at]} != --pid*=* ]] || paths+=("${words[at]#*=}")
    [[ ${words[at]} != --pid* ]] || paths+=("${words[at + 1]-}")
  done
  [[ ! -f $WORK/dump-$pid ]] || paths+=("$(sed -n 's/^pid-file = //p' "$WORK/dump-$pid")")
  for path in "${paths[@]}"; do
    absolute path "$path" "$start_folder"
    [[ -f $path ]] && read -r -n 12 content <"$path" && [[ $content == "$pid" ]] && how+=(pid-file "$path") && break
  done
}

describe_limits() {
  local key value soft hard fields
  while read -r key value; do
    case $key in
      Umask:) how+=(umask "$value") ;;
      CapAmb:) how+=(ambient "$value") ;;
      NoNewPrivs:) how+=(no-new-privs "$value") ;;
      Cpus_allowed_list:)
        # Where Suricata places its own threads, the first one's CPUs are its choice, not its starter's.
        ! affinity_is_on || value=$(sed -n 's/^Cpus_allowed_list:\s*//p' "$ROOT/proc/1/status")
        how+=(cpus "$value")
        ;;
    esac
  done <"$1/status"
  while read -r _ key value soft hard _; do
    case "$key $value" in
      'locked memory') how+=(limit "--memlock=$soft:$hard") ;;
      'open files') how+=(limit "--nofile=$soft:$hard") ;;
      'address space') how+=(limit "--as=$soft:$hard") ;;
    esac
  done <"$1/limits"
  value=$(<"$1/stat")
  read -ra fields <<<"${value##*) }"
  how+=(nice "${fields[16]}")
  [[ $'\n'$groups$'\n' =~ $'\n'0::([^$'\n']*) ]] && how+=(cgroup "${BASH_REMATCH[1]}")
}

is_from_earlier_boot() {
  local boot
  boot_id boot
  [[ $boot != "${SERVICE[boot]}" ]] || return 1
  note 'Suricata was started by hand before the last reboot, so suritune does not restart it; if it is running, restart it yourself'
}

# Whether $pid, whose arguments were last read, is the service last unpacked.
was_started_so() {
  local words arguments start_folder
  values_of arguments argument
  mapfile -d '' words <"$ROOT/proc/$pid/cmdline" && words=("${words[@]:1}")
  [[ ${words[*]@Q} == "${arguments[*]@Q}" ]] && read_credentials "$pid" && [[ ${CREDENTIAL[uid]} == "${SERVICE[uid]}" ]] &&
    [[ $(readlink -- "$ROOT/proc/$pid/ns/net") == "net:[${SERVICE[network]}]" ]] || return 1
  find_start_folder
  [[ $start_folder -ef ${SERVICE[folder]} ]]
}

# Its sockets are closed only once its last thread is gone, which may be before its parent has noticed.
has_ended() {
  local state='' tasks=("$ROOT/proc/$1"/task/*)
  read -r state 2>/dev/null <"$ROOT/proc/$1/stat"
  [[ -z $state || ${state##*) } == Z* && ${#tasks[@]} -le 1 ]]
}

stop_by_hand() {
  local pid signal deadline
  is_from_earlier_boot 2>/dev/null && return
  find_service
  for pid in "${pids[@]}"; do
    for signal in TERM KILL; do
      has_ended "$pid" || kill -s "$signal" "$pid" 2>/dev/null
      deadline=$((SECONDS + STOP_SECONDS))
      until has_ended "$pid" || ((SECONDS > deadline)); do sleep 0.2; done
    done
    trouble="process $pid does not exit"
    has_ended "$pid" || return 1
  done
}

# Sets `launcher` to the process that it starts.
start_by_hand() {
  local arguments variables limits command=() bit capabilities=''
  find_service
  ((${#pids[@]} == 0)) || return 0
  values_of arguments argument
  values_of variables variable
  values_of limits limit
  # Signals that our own starter ignored are beyond `trap`.
  ! env --default-signal true 2>/dev/null || command+=(env --default-signal)
  command+=(setsid prlimit "${limits[@]}" taskset --cpu-list "${SERVICE[cpus]}"
    setpriv --reuid "${SERVICE[uid]}" --regid "${SERVICE[gid]}" --clear-groups)
  [[ -z ${SERVICE[groups]} ]] || command[-1]=--groups=${SERVICE[groups]}
  for ((bit = 0; bit < 63; bit++)); do ((16#${SERVICE[ambient]-0} >> bit & 1)) && capabilities+=,+cap_$bit; done
  command+=("--inh-caps=-all$capabilities" "--ambient-caps=-all$capabilities")
  [[ ${SERVICE['no-new-privs']-0} == 0 ]] || command+=(--no-new-privs)
  # Its own user removes the pid file and opens the output, whose paths that user may have bent.
  # shellcheck disable=SC2016  # the inner shell expands them
  command+=(-- sh -c '[ -z "$1" ] || kill -0 "$(cat "$1")" || rm -f -- "$1"
    [ ! -w "$2" ] || exec >>"$2" 2>&1
    shift 2 && exec env -i "$@"' suritune "${SERVICE['pid-file']-}" "${SERVICE[output]-}"
    "${variables[@]}" "PWD=${SERVICE[folder]}" "$name" "${arguments[@]}")
  (become_detached "${command[@]}") </dev/null >/dev/null 2>&1 &
  launcher=$!
  disown
}

# Nothing of this run may reach it: no lock or other descriptor, ignored signal, umask, priority or control group.
become_detached() {
  local descriptor group=$ROOT/sys/fs/cgroup${SERVICE[cgroup]-}/cgroup.procs
  trap - HUP PIPE INT QUIT TERM
  for descriptor in "/proc/$BASHPID"/fd/*; do
    descriptor=${descriptor##*/}
    ((descriptor < 3)) || exec {descriptor}>&-
  done
  umask "${SERVICE[umask]-022}"
  renice "${SERVICE[nice]}" -p "$BASHPID"
  [[ -z ${SERVICE[cgroup]-} || ! -w $group ]] || grep -qxF "0::${SERVICE[cgroup]}" /proc/self/cgroup ||
    echo "$BASHPID" >"$group"
  cd -- "${SERVICE[folder]}" && exec "$@"
}
