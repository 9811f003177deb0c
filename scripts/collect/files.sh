# Sorts what a user brings by its content. It opens folders, archives and pipes, down to texts and a snapshot.
import collect/snapshot collect/texts core/records parse/stats

MOST_INPUTS=200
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
  elif [[ -z ${IN_ARCHIVE-} ]] && is_zip "$path"; then
    take_zip "$path" "$name"
  else
    take_text "$path" "$name"
  fi
}

# A pipe cannot be read twice, so it is kept. Of a long eve.json, only the statistics are.
take_pipe() {
  local kept=$WORK/piped.${#INPUTS[@]} problem=''
  read_bytes "$1" | {
    dd bs="$SAMPLE_BYTES" count=1 iflag=fullblock status=none >"$kept.start"
    cat -- "$kept.start" - | thin_out "$kept.start"
  } >"$kept"
  input_problem problem
  [[ -z $problem ]] || list_input "$2" '' "$problem"
  [[ -n $problem && ! -s $kept ]] || take_input "$kept" "$2"
}

# thin_out SAMPLE
thin_out() {
  if tar_is_plain "$1"; then
    head -c "${SNAPSHOT_MOST_MIB}M"
  elif is_bulk "$1"; then
    [[ ! -f $WORK/sampled/events ]] || cat -- "$WORK/sampled/events"
    lines_of_stream
  else
    tail -c "${SPLIT_MOST_MIB}M"
  fi
}

take_archive() {
  local SNAPSHOT why
  [[ -z ${IN_ARCHIVE-} ]] || { list_input "$2" '' 'it is an archive inside another archive; unpack it first' && return; }
  SNAPSHOT=$(mktemp -d "$WORK/archive.XXXX") || die "cannot write to $WORK"
  if why=$(unpack_brought "$1" 2>&1); then
    IN_ARCHIVE=$2 take_folder "$SNAPSHOT" "$2"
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
  done <"$WORK/listed" | head -n "$MOST_INPUTS" >"$WORK/wanted"
  mkdir -- "$SNAPSHOT/sos_commands"
  # shellcheck disable=SC2016  # tar's
  INTO=$SNAPSHOT MOST=${SNAPSHOT_MOST_MIB}M read_archive "$1" --extract --verbatim-files-from --files-from "$WORK/wanted" \
    --to-command 'to=$INTO/${TAR_FILENAME#*/} && mkdir -p "${to%/*}" && tail -c "$MOST" >"$to"'
}

# What Suricata stores in filestore/ is other people's traffic, which may look like a log.
take_folder() {
  local top=${1%/} name=${2%/} files=() file before=${#INPUTS[@]}
  if [[ -d $top/sos_commands ]]; then
    # shellcheck disable=SC2086  # patterns
    mapfile -d '' files < <(cd -- "$top" && find $SOS_FILES /dev/null -maxdepth 0 -type f -size +0 -print0 2>/dev/null)
  elif [[ -d $top/commands || -d $top/sys ]]; then
    take_snapshot "$top" "${IN_ARCHIVE:-$2}"
  else
    for file in "$top"/*; do [[ ! -f $file ]] || files+=("${file##*/}"); done
    for file in "$top"/!(__MACOSX|filestore); do [[ ! -d $file || -L $file ]] || files+=("${file##*/}"); done
  fi
  for file in "${files[@]}"; do
    has_room "$2" || return 0
    take_input "$top/$file" "$name/$file"
  done
  ((${#INPUTS[@]} > before)) || list_input "$2" '' 'it contains no file to read'
}

is_zip() {
  local form
  find_form bytes "$1"
  [[ $form == unzip ]]
}

take_zip() {
  local members member
  mapfile -t members < <(unzip -Z1 "$1" -x '__MACOSX/*' '*/' 2>/dev/null)
  ((${#members[@]} > 1)) || { take_text "$@" && return; }
  for member in "${members[@]}"; do
    has_room "$2" || return 0
    IN_ARCHIVE=$2 take_pipe - "$2/$member" < <(unzip -p -P '' "$1" "${member//[][\\*?-]/?}" 2>/dev/null)
  done
}

has_room() {
  ((${#INPUTS[@]} >= MOST_INPUTS)) || return 0
  [[ -n ${IS_FULL-} ]] || list_input "$1" '' "the remaining files, because the limit is $MOST_INPUTS files; name only the files that matter"
  IS_FULL=yes
  return 1
}

take_snapshot() {
  local why
  if [[ -n $BROUGHT_SNAPSHOT ]]; then
    list_input "$2" '' "it is a second snapshot; use 'suritune compare' to compare two snapshots"
  elif why=$(find_snapshot "$1" '' 2>&1); then
    BROUGHT_SNAPSHOT=$1
    list_input "$2" snapshot
  else
    list_input "$2" '' "${why#suritune: : }"
  fi
}
