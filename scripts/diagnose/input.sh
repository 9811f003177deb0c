# Tells a snapshot from a file of statistics by its content, and reads facts from either.
import audit/site collect/snapshot facts/machine diagnose/statistics

# open_input PATH: - is standard input, and nothing is this machine. Sets SOURCE_KIND.
open_input() {
  local start=$WORK/piped-start
  SOURCE_KIND=snapshot
  if [[ -z $1 ]]; then
    SOURCE_KIND=live
    read_site ''
    import collect/collect
    collect_snapshot
  elif [[ $1 != - && (! -r $1 || -d $1) ]] || { [[ $1 != - && -f $1 ]] && is_archive "$1"; }; then
    open_snapshot "$1"
  elif [[ $1 != - && -f $1 ]]; then
    [[ -s $1 ]] || die "$1: the file is empty" "$HOW_TO_GET_STATISTICS"
    open_statistics "$1" "$1"
  elif [[ $1 == - ]]; then
    [[ ! -t 0 ]] || die 'standard input is a terminal; pipe the statistics in, or name their file'
    open_stream 'standard input'
  else
    # shellcheck disable=SC2094  # the argument is only a label
    open_stream "$1" <"$1"
  fi
  [[ $SOURCE_KIND != statistics ]] || return 0
  [[ $SOURCE_KIND == live ]] || read_site "$1"
  read_facts
  lay_out
}

# A pipe cannot be read twice, so the part that shows what it holds is set aside.
open_stream() {
  local problem
  {
    dd bs=64k count=1 iflag=fullblock status=none >"$start" || die "$1: cannot read it"
    if tar_is_plain "$start"; then
      cat -- "$start" - | head -c "${SNAPSHOT_MOST_MIB}M" >"$WORK/piped.tar"
      ! input_problem problem || die "$1: $problem"
      open_snapshot "$WORK/piped.tar"
    elif [[ -s $start ]]; then
      open_statistics - "$1" < <(cat -- "$start" -)
    else
      ! input_problem problem || die "$1: $problem"
      die "$1: it is empty" "$HOW_TO_GET_STATISTICS"
    fi
  } < <(read_bytes -)
}
