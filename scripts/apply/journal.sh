# The journal: what each run of `apply` found, written to disk before its first change.
#
# Each line is a word, a tab, its fields, and a tab and a full stop that show it to be whole.
#   format    1
#   run       TIME BOOT-ID NETWORK [FIRST]    opens a run; NETWORK is the namespace that it ran in.
#                               With FIRST it is a revert under way, of that run and those after it
#   was       a step            the values that it found. One that no `set` changes was only noted
#   set       a step            the values that it wanted. With no values: those were refused
#   restart   KEY VALUE...      a Suricata that it restarts, and how
#   done                        the run reached its end
import apply/step

JOURNAL_FORMAT=1
STATE=$ROOT/var/lib/suritune
JOURNAL=$STATE/journal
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
        die 'another suritune apply or revert is running; wait for it to end'
      ;;
  esac
}

boot_id() {
  printf -v "$1" unknown
  [[ ! -r $ROOT/proc/sys/kernel/random/boot_id ]] || read -r "${1?}" <"$ROOT/proc/sys/kernel/random/boot_id"
}

# network_id VARIABLE: `host` or `other`, a colon, and a name for the namespace that lasts until a reboot.
network_id() {
  local _whose=host _name=fake
  if [[ -z $ROOT ]]; then
    [[ ! -e /proc/1/ns/net || /proc/1/ns/net -ef /proc/self/ns/net ]] || _whose=other
    _name=$(readlink /proc/self/ns/net)
  fi
  printf -v "$1" %s "$_whose:${_name#net:}"
}

# refuse_other_network FIRST: a port of the same name in another namespace is another port.
refuse_other_network() {
  local run boot network
  boot_id boot
  network_id network
  for ((run = $1; run < ${#RUN_WAS[@]}; run++)); do
    [[ ${RUN_NETWORK[run]} == "$network" ]] ||
      [[ ${RUN_BOOT[run]} != "$boot" && ${RUN_NETWORK[run]%%:*} == "${network%%:*}" ]] ||
      die "the apply of ${RUN_TIME[run]} ran in another network namespace (${RUN_NETWORK[run]}); run this there"
  done
}

# Fills arrays by run: RUN_TIME, RUN_BOOT, RUN_NETWORK, RUN_UNDOES, RUN_OFFSET (where it starts), RUN_DONE, RUN_TUNED
# (it wanted something that a reboot loses), and RUN_WAS, RUN_SET and RUN_RESTART, a line each. JOURNAL_END is where
# the last whole line ends. REFUSED_IN has, by KIND TARGET KEY VALUE, the boot in which that was refused.
read_journal() {
  local line word rest run=-1 number=0 kind target pairs
  RUN_TIME=() RUN_BOOT=() RUN_NETWORK=() RUN_UNDOES=() RUN_OFFSET=() RUN_DONE=() RUN_TUNED=()
  RUN_WAS=() RUN_SET=() RUN_RESTART=() JOURNAL_END=0
  declare -gA REFUSED_IN=()
  [[ -e $JOURNAL ]] || return 0
  [[ -r $JOURNAL ]] || die "$JOURNAL: permission denied; run it with sudo"
  # A last line that was cut off has no line end, and so is not read. Nothing had been changed by then.
  while IFS= read -r line; do
    number=$((number + 1))
    word=${line%%$'\t'*} rest=${line:${#word}+1:${#line}-${#word}-3>0?${#line}-${#word}-3:0}
    [[ $line == *$'\t.' && ($word == format || $word == run || $run != -1) ]] || word=damaged
    [[ $word != @(was|set) ]] || unpack_step "$rest" || word=damaged
    ((number > 1)) || [[ $word == format ]] || word=damaged
    case $word in
      format)
        [[ $rest == "$JOURNAL_FORMAT" ]] ||
          die "$JOURNAL has format $rest, and this suritune reads $JOURNAL_FORMAT; use the release that wrote it"
        ;;
      run)
        run=$((run + 1))
        IFS=$'\t' read -r "RUN_TIME[run]" "RUN_BOOT[run]" "RUN_NETWORK[run]" "RUN_UNDOES[run]" <<<"$rest"
        [[ ${RUN_UNDOES[run]} == @(|0|[1-9]*([0-9])) && ${RUN_UNDOES[run]:-0} -le $run ]] || refuse_journal_line
        RUN_OFFSET[run]=$JOURNAL_END
        RUN_DONE[run]='' RUN_TUNED[run]='' RUN_WAS[run]='' RUN_SET[run]='' RUN_RESTART[run]=''
        ;;
      was) RUN_WAS[run]+=$rest$'\n' ;;
      set)
        ! has_trait volatile || RUN_TUNED[run]=yes
        if ((${#pairs[@]})); then read_wanted; else read_refusal; fi
        ;;
      restart) RUN_RESTART[run]+=$rest$'\n' ;;
      done) RUN_DONE[run]=yes ;;
      *) refuse_journal_line ;;
    esac
    JOURNAL_END=$((JOURNAL_END + ${#line} + 1))
  done <"$JOURNAL"
}

refuse_journal_line() { die "$JOURNAL: line $number is damaged; nothing was changed" 'mend or remove that line, then try again'; }

read_wanted() {
  RUN_SET[run]+=$rest$'\n'
  ((${#REFUSED_IN[@]} == 0)) || mark_refused ''
}

# Takes back what this run wanted of that kind and target.
read_refusal() {
  local wanted lines
  mapfile -t lines <<<"${RUN_SET[run]%$'\n'}"
  RUN_SET[run]=''
  for wanted in "${lines[@]}"; do
    if [[ $wanted == "$rest"$'\t'* ]]; then
      unpack_step "$wanted" && mark_refused "${RUN_BOOT[run]}"
    else
      RUN_SET[run]+=${wanted:+$wanted$'\n'}
    fi
  done
}

mark_refused() {
  local at
  for ((at = 0; at < ${#pairs[@]}; at += 2)); do REFUSED_IN["$kind $target ${pairs[*]:at:2}"]=$1; done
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
