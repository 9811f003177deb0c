# Sorts what a user brings by its content. Parts of pastes go to $PASTED, a file for each kind.
import collect/snapshot core/records core/words parse/stats

# A file that starts with this much of statistics is not split, as their own reader is far faster.
SAMPLE_BYTES=262144
# Of such a file, this much of the end is split too, for its other events.
BULK_END_BYTES=1048576
MOST_EVENTS=2000
# Of a longer text, only the end is read.
SPLIT_MOST_MIB=32
FOLDER_MOST_FILES=200
# What an sosreport holds that can be read. Its other files are thousands.
SOS_FILES='var/log/suricata/@(suricata|stats).log etc/suricata/suricata.yaml proc/interrupts sos_commands/suricata/*
  sos_commands/networking/@(ethtool_-[Sgikl]_!(lo)|ip_-s_-d_link) sos_commands/kernel/dmesg sos_commands/process/top*
  sos_commands/logs/journalctl_--no-pager?(_--catalog)_--boot sos_commands/filesys/df_-al*'

# A record for each kind in each input, and for each input that is of none: its name, the kind, and a remark.
INPUTS=()
# By kind, why it was left out.
declare -gA LEFT_OUT=()
# The files of statistics, with the index of each in INPUTS; and a snapshot's folder.
STATISTICS_FILES=()
BROUGHT_SNAPSHOT=''

list_input() {
  local name record
  printable name "$1"
  make_record record "$name" "$2" "${3-}"
  INPUTS+=("$record")
}

# left_out KIND WHY
left_out() { LEFT_OUT[$1]=$2; }

# take_input PATH [NAME]
take_input() {
  local path=$1 name=${2-$1} why
  [[ $name != - ]] || name='standard input'
  [[ $path == @(-|/*) ]] || path=./$path
  if why_unreadable why "$path"; then
    list_input "$name" '' "$why"
  elif [[ $path != - && -d $path ]]; then
    take_folder "$path" "$name"
  elif [[ $path == - || ! -f $path ]]; then
    take_pipe "$path" "$name"
  elif [[ ! -s $path ]]; then
    list_input "$name" '' 'it is empty'
  elif is_archive "$path"; then
    take_archive "$path" "$name"
  else
    take_text "$path" "$name"
  fi
}

# A pipe cannot be read twice, so it is kept. Of a long eve.json, only the statistics are.
take_pipe() {
  local kept=$WORK/piped.${#INPUTS[@]} problem=''
  read_bytes "$1" | {
    dd bs="$SAMPLE_BYTES" count=1 iflag=fullblock status=none >"$kept.start"
    if is_bulk "$kept.start"; then cat -- "$kept.start" - | thin_out; else cat -- "$kept.start" -; fi
  } >"$kept"
  input_problem problem
  [[ -z $problem ]] || list_input "$2" '' "$problem"
  [[ -n $problem && ! -s $kept ]] || take_input "$kept" "$2"
}

thin_out() {
  [[ ! -f $WORK/sampled/events ]] || cat -- "$WORK/sampled/events"
  lines_of_stream
}

take_archive() {
  local SNAPSHOT why
  [[ -z ${IN_ARCHIVE-} ]] || { list_input "$2" '' 'it is an archive in an archive; unpack it first' && return; }
  SNAPSHOT=$(mktemp -d "$WORK/archive.XXXX") || die "cannot write to $WORK"
  if why=$(unpack_brought "$1" 2>&1); then
    IN_ARCHIVE=yes take_folder "$SNAPSHOT" "$2"
  else
    why=${why%%$'\n'*}
    list_input "$2" '' "${why#suritune: : }"
  fi
}

# An sosreport is too large to unpack whole, and has links that leave it.
unpack_brought() {
  read_archive "$1" --list 2>/dev/null | grep -E '^[^/]+/(sos_commands|var/log/suricata|etc/suricata|proc/interrupts)' >"$WORK/listed"
  if grep -q '^[^/]*/sos_commands/' "$WORK/listed"; then unpack_sosreport "$1"; else unpack_snapshot "$1" ''; fi
}

# tar only prints each file, so it can make no link and write nowhere else.
unpack_sosreport() {
  local member pattern patterns
  read -d '' -ra patterns <<<"$SOS_FILES"
  while IFS= read -r member; do
    for pattern in "${patterns[@]}"; do
      # shellcheck disable=SC2053  # a pattern
      [[ ${member#*/} != $pattern || /$member == */..?(/*) || $member == */ ]] || echo "$member"
    done
  done <"$WORK/listed" | head -n "$FOLDER_MOST_FILES" >"$WORK/wanted"
  mkdir -- "$SNAPSHOT/sos_commands"
  # shellcheck disable=SC2016  # tar's
  INTO=$SNAPSHOT MOST=${SNAPSHOT_MOST_MIB}M read_archive "$1" --extract --verbatim-files-from --files-from "$WORK/wanted" \
    --to-command 'to=$INTO/${TAR_FILENAME#*/} && mkdir -p "${to%/*}" && tail -c "$MOST" >"$to"'
}

take_folder() {
  local top=${1%/} inside files=() file
  while inside=("$top"/!(__MACOSX)) && [[ ${#inside[@]} == 1 && -d ${inside[0]} && ! -L ${inside[0]} ]]; do
    [[ ${inside[0]##*/} != @(sys|proc|commands|sos_commands) ]] || break
    top=${inside[0]}
  done
  if [[ -d $top/sos_commands ]]; then
    # shellcheck disable=SC2086  # patterns
    mapfile -d '' files < <(cd -- "$top" && find $SOS_FILES /dev/null -maxdepth 0 -type f -size +0 -print0 2>/dev/null)
  elif [[ -d $top/commands || -d $top/sys || -f $top/manifest && -d $top/proc ]]; then
    take_snapshot "$top" "$2"
    return
  else
    mapfile -d '' files < <(cd -- "$top" && find . -name '.?*' -prune -o -name __MACOSX -prune -o -xtype f -printf '%P\0' 2>/dev/null | sort -zV)
  fi
  ((${#files[@]})) || list_input "$2" '' 'it holds no file that can be read'
  for file in "${files[@]:0:FOLDER_MOST_FILES}"; do take_input "$top/$file" "${2%/}/$file"; done
  ((${#files[@]} <= FOLDER_MOST_FILES)) || list_input "$2" '' "only $FOLDER_MOST_FILES of its ${#files[@]} files were read; name those that matter"
}

take_snapshot() {
  local why
  if [[ -n $BROUGHT_SNAPSHOT ]]; then
    list_input "$2" '' "it is a second snapshot; 'suritune compare' takes two"
  elif why=$(find_snapshot "$1" '' 2>&1); then
    BROUGHT_SNAPSHOT=$1
    list_input "$2" snapshot
  else
    list_input "$2" '' "${why#suritune: : }"
  fi
}

take_text() {
  local text=$WORK/text bulk='' remark='' problem='' magic
  IFS= read -r -d '' -n 4 magic <"$1"
  case $magic in
    $'\xd4\xc3\xb2\xa1' | $'\xa1\xb2\xc3\xd4' | $'M<\xb2\xa1' | $'\n\r\r\n') problem='it is a packet capture' ;;
    $'\x89PNG' | $'\xff\xd8\xff'*) problem='it is a picture; paste its text' ;;
    $'\x7fELF') problem='it is a program or a core dump' ;;
  esac
  [[ -z $problem ]] || { list_input "$2" '' "$problem" && return; }
  progress "Reading $2"
  read_utf8 "$1" | head -c "$SAMPLE_BYTES" >"$text"
  if is_bulk "$text"; then
    bulk=$1
    ! is_plain text "$1" || tail -c "$BULK_END_BYTES" -- "$1" | tail -n +2 >"$text"
  elif ! is_uncut "$text"; then
    end_of_text "$1" >"$text"
    is_uncut "$text" $((SPLIT_MOST_MIB << 20)) || remark="only its last $SPLIT_MOST_MIB MiB were read"
  fi
  input_problem remark
  take_parts "$2" "$remark"
  progress
}

# take_parts NAME REMARK: of $text. Its statistics are read from $bulk, if that is set.
take_parts() {
  local parts=$WORK/parts.${#INPUTS[@]} kind kinds
  kinds=$(split_paste "$parts" "$1" <"$text" | cut -d ' ' -f 1 | tr '\n' ' ')
  [[ -z $bulk ]] || has statistics "$kinds" || kinds="statistics $kinds"
  # A YAML file keeps its faults and its lines' numbers.
  [[ $1 != *.y?(a)ml || ! -f $parts/yaml ]] || { kinds=yaml && cp -- "$text" "$parts/yaml"; }
  for kind in $kinds; do
    case $kind in
      statistics) STATISTICS_FILES[${#INPUTS[@]}]=${bulk:-$parts/$kind} ;;
      events) tail -n "$MOST_EVENTS" -- "$parts/$kind" >>"$PASTED/$kind" ;;
      *) cat -- "$parts/$kind" >>"$PASTED/$kind" ;;
    esac
    list_input "$1" "$kind" "$2"
  done
  [[ ! -f $parts/ports ]] || cat -- "$parts/ports" >>"$PASTED/ports"
  [[ -n $kinds ]] || list_input "$1" '' "${2:-nothing in it was recognised}"
}

end_of_text() {
  if is_plain text "$1"; then tail -c "${SPLIT_MOST_MIB}M" -- "$1"; else read_utf8 "$1" | tail -c "${SPLIT_MOST_MIB}M"; fi
}

# is_uncut FILE [BYTES]: whether it is shorter than what it was cut to.
is_uncut() { (($(stat -c %s -- "$1") < ${2-$SAMPLE_BYTES})); }

# is_bulk SAMPLE: whether it starts a long file of statistics, or of other events.
is_bulk() {
  ! is_uncut "$1" && rm -rf -- "$WORK/sampled" && split_paste "$WORK/sampled" '' <"$1" |
    awk '/^(statistics|events) / { share += $2 / $3 } END { exit share < 0.95 }'
}

# split_paste FOLDER NAME: a filter; split.awk describes it. The statistics and the configuration have first pick.
split_paste() {
  local file programs=() command=${2##*/}
  mkdir -p -- "$1" || die "cannot write to $WORK"
  for file in "$SCRIPTS"/{parse/{common,log/line},collect/split}.awk "$SCRIPTS"/parse/pasted/{statistics,config,!(statistics|config)}.awk; do
    programs+=(-f "$file")
  done
  [[ $2 != */sos_commands/* ]] || command=${command//_/ }
  SCRIPTS=$SCRIPTS PASTED=$1 FILE_COMMAND=${command//[[:cntrl:]]/?} awk "${programs[@]}"
}

# Lets each reader put its part where a snapshot of a sensor has it.
place_parts() {
  local file name
  for file in "$SCRIPTS"/collect/pasted/*.sh; do
    name=${file##*/} name=${name%.sh}
    import "collect/pasted/$name"
    "place_${name//-/_}"
  done
}
