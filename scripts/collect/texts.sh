# Splits the text of an input into its parts, for collect/files.sh. They go to $PASTED, a file for each kind.
import core/input core/words

# A file that starts with this much of statistics is not split, as their own reader is far faster.
SAMPLE_BYTES=262144
# Of such a file, this much of the end is split too, for its other events.
BULK_END_BYTES=524288
MOST_EVENTS=2000
# Of a longer text, only the end is read.
SPLIT_MOST_MIB=16

take_text() {
  local text=$WORK/text bulk='' remark='' problem='' magic
  IFS= read -r -d '' -n 4 magic <"$1"
  case $magic in
    $'\xd4\xc3\xb2\xa1' | $'\xa1\xb2\xc3\xd4' | $'M<\xb2\xa1' | $'\n\r\r\n') problem='it is a packet capture' ;;
    $'\x89PNG' | $'\xff\xd8\xff'*) problem='it is an image; paste the text instead' ;;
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
      *) add_part "$parts/$kind" "$1" ;;
    esac
    list_input "$1" "$kind" "$2"
  done
  [[ ! -f $parts/ports ]] || cat -- "$parts/ports" >>"$PASTED/ports"
  [[ -n $kinds ]] || list_input "$1" '' "${2:-nothing in it was recognised}"
}

# add_part FILE NAME: a log that was rotated is older than the others.
add_part() {
  local all=$PASTED/${1##*/}
  if [[ -f $all && $2 == *.log[.-][0-9]* ]]; then
    cat -- "$all" >>"$1" && mv -- "$1" "$all"
  else
    cat -- "$1" >>"$all"
  fi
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
