# The one reader of the files and pipes that a user gives. It knows their form by content, and streams.
# FILE is - for standard input. Where a read fails, `input_problem` has the reason.

# A log in a gzip in a zip has two layers. An archive can also be made to unpack for ever.
MOST_LAYERS=4
# A form shows within this many bytes of a file's start.
TELLING_BYTES=4096
# The most that jq is given to load whole.
TEXT_MOST_MIB=64

# read_bytes FILE: undoes gzip, xz, bzip2, zstd, lz4 and zip. A zip's files come one after another.
read_bytes() { unwrap bytes "$1" 0; }

# read_utf8 FILE: also gives UTF-8 with no byte-order mark, and ends each line with LF.
read_utf8() { unwrap text "$1" 0; }

# read_verbatim VARIABLE FILE: a text file that we may write again, and so must keep byte for byte.
read_verbatim() { [[ -f $2 && -r $2 ]] && ! IFS= read -r -d '' "$1" <"$2"; }

# input_problem VARIABLE: why a read failed, once. Fails if none did.
input_problem() {
  [[ -s $WORK/input-problem ]] || return 1
  IFS= read -r "$1" <"$WORK/input-problem"
  : >"$WORK/input-problem"
}

# is_plain bytes|text FILE: whether a regular file is as the reader would give it. It costs no fork.
is_plain() {
  local form
  find_form "$1" "$2"
  [[ -z $form ]]
}

# find_form bytes|text FILE: sets `form` to the program that undoes its outer layer, or to nothing.
find_form() {
  local start='' stopped=''
  IFS= read -r -d '' -n "$TELLING_BYTES" start <"$2" && ((${#start} < TELLING_BYTES)) && stopped=at-zero
  case $1/$start in
    "$1"/$'\x1f\x8b'*) form=gzip ;;
    "$1"/$'\xfd7zXZ') form=xz ;;
    "$1"/BZh[1-9][1$'\x17']*) form=bzip2 ;;
    "$1"/$'\x28\xb5\x2f\xfd'* | "$1"/$'P*M\x18'*) form=zstd ;;
    "$1"/$'\x04\x22\x4d\x18'*) form=lz4 ;;
    "$1"/$'PK\x03\x04'*) form=unzip ;;
    "$1"/$'7z\xbc\xaf'* | "$1"/$'Rar!\x1a'*) form=other ;;
    text/$'\xff\xfe'* | text/$'\xfe\xff'*) form='iconv' ;;
    text/*)
      form=${stopped:+tr}
      [[ $start != *$'\xef\xbb\xbf'* && $start != *$'\r'* ]] || form=${form:-sed}
      ;;
    *) form= ;;
  esac
}

# unwrap bytes|text FILE LAYERS-UNDONE
unwrap() {
  local start=$2 rest=() form
  [[ $start == @(-|/*) ]] || start=./$start
  if [[ $start != - && ! -f $start ]]; then
    unwrap "$1" - "$3" <"$start"
    return
  elif [[ $start == - ]]; then
    # A pipe cannot be read twice, so the part that shows its form is set aside.
    start=$WORK/input-start.$BASHPID.$3 rest=(-)
    dd bs="$TELLING_BYTES" count=1 iflag=fullblock status=none 2>/dev/null >"$start" || fail_input 'it cannot be read' || return
  fi
  find_form "$1" "$start"
  if [[ -z $form ]]; then
    cat -- "$start" "${rest[@]}" 2>/dev/null
  elif [[ $form == other ]]; then
    fail_input 'it is a 7z or RAR archive; unpack it first'
  elif ! hash "$form" 2>/dev/null; then
    fail_input "reading it needs $form, which is not installed"
  elif [[ $form == sed ]]; then
    cat -- "$start" "${rest[@]}" 2>/dev/null | sed $'s/\357\273\277//g; s/\r*$//; s/\r/\\n/g' 2>/dev/null
  elif (($3 > MOST_LAYERS)); then
    fail_input "it is compressed more than $MOST_LAYERS times"
  else
    undo_layer "$form" "$start" "${rest[@]}" | unwrap "$1" - $(($3 + 1))
  fi
}

# undo_layer PROGRAM FILE [-]
undo_layer() {
  local errors=$WORK/input-errors.$BASHPID status zip=$2
  case $1 in
    iconv) cat -- "${@:2}" | iconv -f UTF-16 -t UTF-8 ;;
    # Zero bytes are of UTF-16 without its mark, or of a log that was emptied under its writer.
    tr) cat -- "${@:2}" | tr -d '\000' ;;
    unzip)
      # Its index is at its end, so it cannot be read from a pipe. The empty password keeps it from asking.
      (($# == 2)) || { zip=$errors.zip && cat -- "${@:2}" >"$zip"; }
      unzip -p -P '' /dev/stdin -x '__MACOSX/*' <"$zip"
      ;;
    *) cat -- "${@:2}" | "$1" -dc ;;
  esac 2>"$errors"
  status=$?
  # A reader that has seen enough closes the pipe, which is no fault of the file.
  ((status == 0 || status == 128 + 13)) || [[ $(<"$errors") == *'Broken pipe'* ]] ||
    fail_input "it is truncated or damaged, according to $1"
}

# The outermost layer fails first, and is the cause.
fail_input() {
  [[ -s $WORK/input-problem ]] || printf '%s\n' "$1" >"$WORK/input-problem"
  return 1
}

# as_text VARIABLE PATH: names the file itself, or a copy of its text. Fails, with the reason in the variable.
# A plain file costs no fork. What is piped may be a snapshot, which is left as bytes.
as_text() {
  local _path=$2 _copy _read
  [[ $_path == @(-|/*) ]] || _path=./$_path
  for _read in bytes text; do
    if [[ $_path == - || ! -f $_path ]] || ! is_plain "$_read" "$_path"; then
      [[ $_read == bytes ]] || { ! tar_is_plain "$_path" && ! is_too_large "$_path"; } || break
      _copy=$(mktemp "$WORK/text.XXXXXX") || die "cannot write to $WORK"
      unwrap "$_read" "$_path" 0 | head -c $((TEXT_MOST_MIB << 20 | 1)) >"$_copy"
      ! input_problem "$1" || return 1
      _path=$_copy
    fi
  done
  printf -v "$1" %s "$_path"
}

# too_large PATH...: prints those that are, each with a NUL after it.
too_large() { find -L "$@" -maxdepth 0 -size "+${TEXT_MOST_MIB}M" -print0; }

is_too_large() { [[ -n $(too_large "$1" | tr -d '\0') ]]; }

# why_unreadable VARIABLE PATH: fails where nothing is in the way.
why_unreadable() {
  if [[ $2 == - ]]; then
    [[ -t 0 ]] && printf -v "$1" 'standard input is a terminal'
  elif [[ ! -e $2 ]]; then
    printf -v "$1" 'no such file or directory'
  elif [[ ! -r $2 || -d $2 && ! -x $2 ]]; then
    printf -v "$1" 'permission denied'
  else
    return 1
  fi
}

tar_is_plain() { [[ $(od -An -j 257 -N 5 -c -- "$1" 2>/dev/null) == '   u   s   t   a   r' ]]; }
