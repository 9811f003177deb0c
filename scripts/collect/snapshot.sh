# Sets $SNAPSHOT to a folder to read facts from: this machine's, or one that the user brought.
import core/input

SNAPSHOT_FORMAT=1
# A thousand CPUs with as many interrupts come to under 50 MiB in 100,000 files.
SNAPSHOT_MOST_MIB=256
SNAPSHOT_MOST_FILES=300000

# `ssh -t` puts a carriage return before each line feed, even in an archive.
UNDO_TERMINAL='s/\r$//'

# open_snapshot PATH: a folder, a tar archive of one, or hwloc's XML alone.
open_snapshot() {
  local path=$1 archive
  make_work_folder
  [[ -e $path ]] || die "$path: no such file or directory"
  [[ -r $path ]] || die "$path: permission denied"
  [[ $path == /* ]] || path=./$path
  if [[ -d $path ]]; then
    find_snapshot "$path" "$1"
    return
  fi
  [[ -f $path ]] || die "$1: not a regular file or a directory"
  [[ -s $path ]] || die "$1: the file is empty"
  SNAPSHOT=$(mktemp -d "$WORK/snapshot.XXXX") || die "cannot write to $WORK"
  decompress_once archive "$path"
  if is_archive "$archive"; then
    unpack_snapshot "$archive" "$1"
    find_snapshot "$SNAPSHOT" "$1"
  else
    require_topology "$path" "$1"
    TOPOLOGY_XML=$path
  fi
}

# decompress_once VARIABLE FILE: names a plain copy, as an archive is read three times. For a file that is plain,
# very large or damaged, it names the file itself.
decompress_once() {
  local _copy=$WORK/archive.$BASHPID
  if is_plain bytes "$2"; then
    _copy=$2
  elif ! read_bytes "$2" | { head -c "${TEXT_MOST_MIB}M" >"$_copy" 2>/dev/null && ! read -r -n 1 -d ''; }; then
    rm -f -- "$_copy"
    _copy=$2
  fi
  printf -v "$1" %s "$_copy"
}

# require_topology FILE LABEL: for what is no archive. Says what it is, where that explains it.
require_topology() {
  local start problem='' magic
  start=$(read_utf8 "$1" | head -c 4096 | tr -d '\0')
  input_problem problem
  [[ $start != *'<topology'* ]] || return 0
  IFS= read -r -d '' -n 4 magic <"$1"
  [[ -z $problem ]] || die "$2: $problem"
  case $magic/$start in
    *'will not write an archive to a terminal'*) die "$2: not a snapshot, because ssh gave the command a terminal; take the snapshot again without ssh -t" ;;
    PK$'\3\4'/*) die "$2: not a snapshot, but a zip of other files; unzip it, and give the directory" ;;
    $'\xff\xfe\x1f'/*) die "$2: PowerShell's > saved the archive as text, which damages it; copy it with scp" ;;
    */@(sudo|suritune|ssh|bash):*) die "$2: not a snapshot, but a message: ${start%%$'\n'*}" ;;
    *) die "$2: not a snapshot: neither a tar archive nor hwloc's XML" ;;
  esac
}

# find_snapshot FOLDER LABEL: the snapshot is the folder, or lies down a line of single folders in it.
find_snapshot() {
  local inside depth format=
  SNAPSHOT=$1
  for ((depth = 0; depth < 16; depth++)); do
    ! looks_like_snapshot || break
    inside=("$SNAPSHOT"/!(__MACOSX)/)
    ((${#inside[@]} < 2)) || die "$2: not a snapshot, but ${#inside[@]} separate directories; give the directory of one snapshot"
    ((${#inside[@]})) || break
    SNAPSHOT=${inside[0]%/}
  done
  looks_like_snapshot || die "$2: not a snapshot, because it has no sys/, proc/ or commands/ directory" \
    "'suritune snapshot' creates a snapshot"
  [[ -f $SNAPSHOT/manifest ]] || return 0
  IFS= read -r -n 80 format <"$SNAPSHOT/manifest"
  [[ $format =~ format=([0-9]{1,9})[[:space:]]*$ ]] || die "$2: the snapshot's manifest is damaged: its first line is not a format number"
  ((10#${BASH_REMATCH[1]} <= SNAPSHOT_FORMAT)) ||
    die "$2: snapshot format ${BASH_REMATCH[1]} is newer than this suritune, which reads up to $SNAPSHOT_FORMAT"
}

looks_like_snapshot() { [[ -d $SNAPSHOT/sys || -d $SNAPSHOT/proc || -d $SNAPSHOT/commands ]]; }

# unpack_snapshot ARCHIVE LABEL: every entry is vetted before any is written.
unpack_snapshot() {
  local objection errors=$WORK/tar-errors
  objection=$(read_archive "$1" --list --verbose --absolute-names --numeric-owner 2>"$errors" |
    awk -v most_mib="$SNAPSHOT_MOST_MIB" -v most_files="$SNAPSHOT_MOST_FILES" -f "$SCRIPTS/collect/vet-archive.awk") || {
    [[ -z $objection ]] || die "$2: refused, as $objection"
    mend_archive "$1" || archive_error "$2" "$errors"
    unpack_snapshot "$WORK/mended.tar" "$2"
    return
  }
  # tar takes a plain archive that stops between two entries for whole; a whole one ends in zeros.
  if tar_is_plain "$1" && [[ -n $(tail -c 1024 -- "$1" | tr -d '\0') ]]; then
    die "$2: the archive is truncated; copy it again"
  fi
  read_archive "$1" --extract --no-same-owner --no-same-permissions --touch --directory "$SNAPSHOT" 2>"$errors"
  local status=$?
  chmod -R u+rwX -- "$SNAPSHOT"
  ((status == 0)) || archive_error "$2" "$errors"
  # Links can be chained, so only their real ends show whether they stay inside.
  find "$SNAPSHOT" -type l -exec realpath --canonicalize-missing --relative-base="$SNAPSHOT" --zero -- {} + |
    grep --null-data '^/' >/dev/null && die "$2: refused, because a link in it points outside its directory"
  return 0
}

# read_archive FILE TAR-OPTION...: tar stops at the archive's end, and a checksum comes after that.
read_archive() {
  if is_plain bytes "$1"; then
    tar --file - "${@:2}" <"$1"
  else
    read_bytes "$1" | { tar --file - "${@:2}" && head -c "${SNAPSHOT_MOST_MIB}M" >/dev/null; }
  fi
}

# is_archive FILE: a tar archive, packed or not.
is_archive() {
  local status=0 _ignored
  tar_is_plain "$1" || gives_tar read_bytes "$1" || gives_tar read_past_ssh "$1" '' || gives_tar read_past_ssh "$1" "$UNDO_TERMINAL" || status=1
  input_problem _ignored
  return "$status"
}

gives_tar() {
  "$@" | tar_is_plain -
  return "${PIPESTATUS[1]}"
}

# read_past_ssh FILE SED-SCRIPT: unpacks what stands between a login banner and a parting message.
read_past_ssh() {
  local found unpack=(gzip)
  found=$(head -c 64K -- "$1" | grep -abo -m 1 -e $'\x1f\x8b\x08' -e $'\xfd7zXZ') found=${found%%$'\n'*}
  [[ -n $found ]] || return 1
  [[ $found != *XZ ]] || unpack=(xz --single-stream)
  tail -c "+$((${found%%:*} + 1))" -- "$1" | sed "$2" | "${unpack[@]}" -dc
  # 2 is gzip's warning of text after the end.
  [[ ${PIPESTATUS[2]} == [02] ]]
} 2>/dev/null

# mend_archive FILE: into $WORK/mended.tar. The archive's own checksum shows whether that worked.
mend_archive() {
  local script _ignored
  [[ $1 != "$WORK/mended.tar" ]] || return 1
  for script in '' "$UNDO_TERMINAL"; do
    read_past_ssh "$1" "$script" | head -c $((SNAPSHOT_MOST_MIB * 2))M >"$WORK/mended.tar" || continue
    input_problem _ignored
    return 0
  done
  return 1
}

# archive_error LABEL FILE-OF-TAR'S-MESSAGES
archive_error() {
  local messages problem
  messages=$(<"$2")
  ! input_problem problem || die "$1: $problem"
  case ${messages,,} in
    *'unexpected e'*) die "$1: the archive is truncated; copy it again" ;;
    *'no space'*) die "$1: not enough space to unpack it in $WORK" ;;
    *'not look like a tar'*) die "$1: the file has text before the archive, and the archive is truncated or damaged; copy it with scp" ;;
    *) die "$1: the archive is damaged: ${messages%%$'\n'*}" "copying an archive as text or through 'ssh -t' damages it; use scp" ;;
  esac
}
