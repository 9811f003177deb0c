# Reads this machine, once, into a new snapshot. Nothing here, or in collect/, changes the machine.
import collect/snapshot

# Each stage may use what those before it found. `counters` is last: it waits out the window.
COLLECT_STAGES=(machine suricata log ports firmware system counters)

# collect_snapshot [STAGE...]: all of them by default. Follows the options --interface and --window.
collect_snapshot() {
  local pid
  (($#)) || set -- "${COLLECT_STAGES[@]}"
  make_work_folder
  SNAPSHOT=$WORK/snapshot
  mkdir -p "$SNAPSHOT"/{sys,proc,commands} || die "cannot write to $WORK"
  manifest format "$SNAPSHOT_FORMAT"
  import collect/suricata-namespace
  choose_namespace pid && collect_in_namespace "$pid" "$@" && return
  collect_stages "$@"
}

collect_stages() {
  local stage
  for stage; do
    progress "Reading this machine: $stage"
    import "collect/$stage"
    "collect_$stage"
  done
  progress
}

# manifest KEY VALUE: a line of the snapshot's own description.
manifest() {
  printf '%s=%s\n' "$1" "${2//[[:cntrl:]]/}" >>"$SNAPSHOT/manifest" || die "cannot write to $WORK"
}

# keep PATH...: copies files and links of the machine to the same place in the snapshot, in one fork.
# Paths start with $ROOT, so that callers can glob. What is absent or unreadable is left out.
keep() {
  local path present=()
  for path; do
    [[ -L $path || -f $path && -r $path ]] && present+=("${path#"$ROOT"/}")
  done
  ((${#present[@]})) || return 0
  (
    cd "$ROOT/" || exit
    printf '%s\0' "${present[@]}" |
      xargs -0 cp --parents --no-dereference --no-preserve=mode --target-directory="$SNAPSHOT" --
  ) 2>/dev/null
  return 0
}

# record NAME COMMAND...: its output goes to commands/NAME, in a folder that the caller has made.
# Where it fails, commands/NAME.error says why.
record() {
  local file=$SNAPSHOT/commands/$1
  if ! hash "$2" 2>/dev/null; then
    printf '%s is not installed\n' "$2" >"$file.error"
    return 1
  fi
  "${@:2}" >"$file" 2>"$WORK/error" </dev/null && return
  local lines
  mapfile -t -n 5 lines <"$WORK/error"
  printf '%s\n' "${lines[@]:-$2 failed}" >"$file.error"
  return 1
}

# real_folder VARIABLE PATH: where a link of sysfs leads, without a fork.
real_folder() {
  local _back=$PWD _real
  cd -P -- "$2" 2>/dev/null || return
  _real=$PWD
  cd -- "$_back" 2>/dev/null || cd /
  printf -v "$1" %s "$ROOT/sys/${_real##*/sys/}"
}
