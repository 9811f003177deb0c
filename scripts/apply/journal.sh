# Writes the journal, which settings/shared/journal.sh describes and reads.
import settings/shared/journal apply/step

# Present while a run waits for `suritune confirm`; it holds the seconds allowed, and that run's number and time.
UNCONFIRMED=$STATE/unconfirmed

need_root() {
  ((EUID == 0)) || [[ -n $ROOT ]] || die "'suritune $COMMAND' needs root; run it with sudo"
}

# Makes $WORK where a full disk cannot stand in the way of a revert.
work_in_memory() {
  [[ -n ${TMPDIR-} || ! -w $ROOT/run ]] || export TMPDIR=$ROOT/run
  make_work_folder
}

# take_lock [wait|share]: held on descriptor 9 until this process and its children end.
# What runs by itself shares the lock, so a command can tell that it need only wait a moment.
take_lock() {
  require flock
  { exec 9>>"$ROOT/run/suritune.lock"; } 2>/dev/null || die "cannot open $ROOT/run/suritune.lock"
  case ${1-} in
    wait) flock 9 ;;
    share) flock --shared 9 ;;
    *)
      flock --nonblock 9 || { flock --nonblock --shared 9 && flock --unlock 9 && flock --timeout 120 9; } ||
        die 'another suritune apply or revert is running; wait for it to finish'
      ;;
  esac
}

# journal LINE...: on disk when this returns. On failure the journal is as it was.
journal() {
  local lines=("$@")
  ((JOURNAL_END)) || lines=("format"$'\t'"$JOURNAL_FORMAT" "${lines[@]}")
  if { mkdir -p -- "$STATE" && truncate --size="$JOURNAL_END" -- "$JOURNAL" &&
    printf '%s\t.\n' "${lines[@]}" >>"$JOURNAL" && sync -- "$JOURNAL" "$STATE"; } 2>/dev/null; then
    read_journal
  else
    cut_journal "$JOURNAL_END"
    return 1
  fi
}

# open_run UNDOES LINE...
open_run() {
  local time boot network
  TZ=UTC printf -v time '%(%Y-%m-%dT%H:%M:%SZ)T' -1
  boot_id boot
  network_id network
  journal "run"$'\t'"$time"$'\t'"$boot"$'\t'"$network${1:+$'\t'$1}" "${@:2}"
}

# add_card_lines ARRAY STEP...: the journal's lines for the cards that those steps are about.
add_card_lines() {
  local -n _cards=$1
  local _tuned _port _card
  ports_of_steps _tuned "${@:2}"
  for _port in $_tuned; do
    card_of _card "$_port" || _card=${LAST_CARD[$_port]-}
    [[ -z $_card ]] || _cards+=("card"$'\t'"$_port"$'\t'"$_card")
  done
}

# forget_runs FIRST: that run and those after it. With the last run, all of our state goes.
forget_runs() {
  rm -f -- "$UNCONFIRMED"
  cut_journal $(($1 ? RUN_OFFSET[$1] : 0))
}

# replace_runs FIRST LINE...: these lines take the place of that run and those after it, in one move.
replace_runs() {
  local draft=$JOURNAL.new
  if { head --bytes "${RUN_OFFSET[$1]}" -- "$JOURNAL" >"$draft" && printf '%s\t.\n' "${@:2}" >>"$draft" &&
    sync -- "$draft" && mv -- "$draft" "$JOURNAL"; } 2>/dev/null; then
    rm -f -- "$UNCONFIRMED"
  else
    rm -f -- "$draft"
  fi
}

# Shortening a file needs no room, so this works on a full disk.
cut_journal() {
  if (($1)); then
    truncate --size="$1" -- "$JOURNAL" && sync -- "$JOURNAL"
  else
    rm -f -- "$JOURNAL" "$JOURNAL.new" && rmdir -- "$STATE" 2>/dev/null
  fi
  return 0
}

# start_watchdog: for the run in $UNCONFIRMED.
start_watchdog() {
  local watchdog=("$BASH" "$SCRIPTS/apply/watchdog") network
  network_id network
  if [[ -z $ROOT && $network == host:* && -d /run/systemd/system ]]; then
    # logind may end all that a lost session started; a unit of its own is out of its reach.
    systemd-run --quiet --collect --no-block --property=KillMode=process \
      --description='suritune: revert unless confirmed' -- "${watchdog[@]}"
  else
    setsid --fork "${watchdog[@]}" </dev/null &>/dev/null 9>&-
  fi
}
