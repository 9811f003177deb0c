# A running Suricata as its own process sees the machine: its files, and its binary.
#
# Anyone can start a process that calls itself Suricata, so its binary gets that process's user and
# groups, no way to gain more, and no capabilities unless the process is root with all of root's power.

# Bits of the capability masks in /proc/PID/status.
declare -grA CAPABILITY=([dac_override]=1 [net_admin]=12 [net_raw]=13 [sys_chroot]=18 [sys_ptrace]=19 [sys_admin]=21 [sys_resource]=24 [bpf]=39)
NOBODY=65534

# read_credentials PID: fills CREDENTIAL with uid, gid, groups, capabilities, parent and own_pid (the number
# that it knows itself by). The user is the real one: a set-user-ID program's effective one is borrowed.
declare -gA CREDENTIAL=()
read_credentials() {
  local lines=() line values
  CREDENTIAL=([own_pid]=$1 [groups]='')
  # In one piece: `read` seeks after each line, and the kernel writes the file anew, with other lengths.
  mapfile -t lines 2>/dev/null <"$ROOT/proc/$1/status"
  for line in "${lines[@]}"; do
    values=${line#*$'\t'} values=${values% }
    case ${line%%$'\t'*} in
      PPid:) CREDENTIAL[parent]=$values ;;
      Uid:) CREDENTIAL[uid]=${values%%[!0-9]*} ;;
      Gid:) CREDENTIAL[gid]=${values%%[!0-9]*} ;;
      Groups:) CREDENTIAL[groups]=${values// /,} ;;
      NSpid:) CREDENTIAL[own_pid]=${values##*[!0-9]} ;;
      CapPrm:)
        [[ $values == +([0-9a-f]) ]] && CREDENTIAL[capabilities]=$((16#$values))
        break
        ;;
    esac
  done
  [[ -n ${CREDENTIAL[uid]-} && -n ${CREDENTIAL[gid]-} && -n ${CREDENTIAL[capabilities]-} ]]
}

# has_capability NAME...: whether the process last read has them all.
has_capability() {
  local name
  for name; do ((CREDENTIAL[capabilities] >> CAPABILITY[$name] & 1)) || return 1; done
}

# in_other_namespace PID KIND: false where that cannot be seen.
in_other_namespace() { [[ -e $ROOT/proc/$1/ns/$2 && ! $ROOT/proc/$1/ns/$2 -ef $ROOT/proc/self/ns/$2 ]]; }

# in_container PID: whether its root folder is not ours. Without root, only its list of mounts tells.
in_container() {
  local process roots=() device top place
  if [[ -e $ROOT/proc/$1/root ]]; then
    [[ ! $ROOT/proc/$1/root -ef $ROOT/ ]]
    return
  fi
  for process in self "$1"; do
    while read -r _ _ device top place _; do
      [[ $place != / ]] || { roots+=("$device $top") && break; }
    done 2>/dev/null <"$ROOT/proc/$process/mountinfo"
  done
  [[ ${roots[0]-} != "${roots[1]-}" ]]
}

# own_path VARIABLE PID exe|cwd: where that link leads, as the process would name the place. Empty once it has ended.
own_path() {
  local _ends
  printf -v "$1" ''
  mapfile -t _ends < <(readlink -- "$ROOT/proc/$2/root" "$ROOT/proc/$2/$3" 2>/dev/null)
  ((${#_ends[@]} == 2)) || return 1
  _ends[1]=${_ends[1]#"${_ends[0]%/}"}
  printf -v "$1" %s "${_ends[1]:-/}"
}

# instance_path VARIABLE PID PATH: how we reach what the process calls by this absolute path.
# The kernel would follow a container's absolute links (/var/run) from our root, so they are followed here.
instance_path() {
  local _top=$ROOT/proc/$2/root _rest=$3 _done='' _part _links=0
  printf -v "$1" ''
  if [[ ! -e $_top ]]; then
    ! in_container "$2" && printf -v "$1" %s "$ROOT$3"
    return
  fi
  while [[ -n $_rest ]]; do
    _part=${_rest%%/*} _rest=${_rest:${#_part}+1}
    if [[ $_part == .. ]]; then
      _done=${_done%/*}
    elif [[ $_part == ?(.) ]]; then
      continue
    elif [[ -L $_top$_done/$_part ]]; then
      ((_links++ < 20)) && _part=$(readlink -- "$_top$_done/$_part") || return 1
      [[ $_part != /* ]] || _done=''
      _rest=$_part/$_rest
    else
      _done+=/$_part
    fi
  done
  [[ ! $_top$_done -ef $ROOT$_done ]] || _top=$ROOT
  printf -v "$1" %s "$_top${_done:-/}"
}

# run_instance PID FOLDER SECONDS ARGUMENT...: runs its binary in that folder (as it names it), with an empty
# environment and no terminal. Send its output to a file, not a pipe, which a child could hold open.
run_instance() { (become_instance "$@"); }

become_instance() {
  local pid=$1 seconds=$3 exe=$ROOT/proc/$1/exe folder binary='' confine=()
  read_credentials "$pid" || refuse_to_run 'the process has ended'
  instance_path folder "$pid" "$2" && cd -- "$folder" 2>/dev/null || cd / || exit
  if [[ ! -e $exe ]]; then
    choose_installed_binary
  else
    [[ ! -u $exe && ! -g $exe ]] || refuse_to_run 'its binary is set-user-ID or set-group-ID, which a normal Suricata binary is not'
    choose_running_binary
    ((EUID)) || choose_confinement
  fi
  shift 3
  ulimit -c 0
  ulimit -f 65536 2>/dev/null
  exec env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin setsid --wait timeout --signal=KILL "$seconds" \
    setpriv --no-new-privs "${confine[@]}" "$binary" "$@" </dev/null
}

refuse_to_run() {
  printf '%s\n' "$1" >&2
  exit 126
}

# Another user's process does not show its binary. The one on our own PATH serves where it has the same name.
choose_installed_binary() {
  local called=''
  IFS= read -r -d '' called <"$ROOT/proc/$pid/cmdline"
  ((EUID)) || refuse_to_run 'its binary is not accessible even to root; run the audit on the host, not in a container'
  binary=$(type -P suricata)
  if in_container "$pid" || [[ -z $binary || $called != suricata && ! $called -ef $binary ]]; then
    refuse_to_run 'only root can access its binary; run the audit with sudo'
  fi
}

# An upgraded binary lives on behind a descriptor, and knows the configuration as the process does.
choose_running_binary() {
  local reached=''
  own_path binary "$pid" exe && instance_path reached "$pid" "$binary"
  if [[ ! $reached -ef $exe ]]; then
    exec 9<"$exe" || refuse_to_run 'its binary cannot be read'
    binary=/proc/self/fd/9
  fi
  ((EUID == 0)) || ! in_container "$pid" || refuse_to_run 'only root can enter its container; run the audit with sudo'
}

choose_confinement() {
  local uid=${CREDENTIAL[uid]} gid=${CREDENTIAL[gid]} groups=${CREDENTIAL[groups]} almighty=''
  ((uid == 0)) && ! in_other_namespace "$pid" user &&
    has_capability dac_override sys_admin sys_chroot sys_ptrace && almighty=yes
  if in_other_namespace "$pid" mnt || in_container "$pid"; then
    # Every program in there is the container's, so nsenter itself must drop our power, and it can do so
    # only by leaving root.
    [[ -n $almighty ]] || ((uid)) || uid=$NOBODY
    confine=(nsenter --target "$pid" --mount --root --wd=. --setuid "$uid" --setgid "$gid")
    ! in_other_namespace "$pid" pid || confine+=(--pid)
  else
    confine=(--reuid "$uid" --regid "$gid" --clear-groups)
    [[ -z $groups ]] || confine[-1]=--groups=$groups
    [[ -n $almighty ]] || confine+=(--securebits '+noroot,+noroot_locked')
  fi
  confine+=(--)
}
