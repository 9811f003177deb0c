# The one reader of Suricata's statistics: stats.log, eve.json and the answer to dump-counters, told apart by
# content. It streams, and prints each record as a reading, in lines whose fields are apart by tabs:
#
#   reading RUN UPTIME TIME PACKETS DROPS NEW-PACKETS NEW-DROPS
#   value THREAD COUNTER VALUE
#   form json                                 unless it is of stats.log
#   end
#
# RUN counts from 1, and a restart begins the next. TIME is ISO 8601, with a zone only where the log has one.
# PACKETS and DROPS are capture.kernel_packets and kernel_drops, which stats/methods.awk works out for DPDK and
# others. The NEW ones are their growth since the last reading of the run, across a wrap. What a record does not
# give is a dash. Values are exact, and a thread's zeros are left out. THREAD is Total or a thread's name, with ~2
# for the second of that name. A record that is cut off is passed over, unless it is the only one; it then has no `end`.
import core/input

# read_statistics FILE DETAIL [last]: FILE is anything that input.sh reads. DETAIL is none (only the `reading`
# lines), totals, or threads (also each thread's packets, bytes, drops, polls and SYNs). Fails if there is no reading.
read_statistics() {
  local file=$1
  [[ $file == @(-|/*) ]] || file=./$file
  if [[ $file != - && -f $file ]] && is_plain text "$file"; then
    lines_of_file "$file"
  else
    read_utf8 "$file" | lines_of_stream
  fi | parse_statistics "${@:2}"
  return "${PIPESTATUS[1]}"
}

# A last line that was cut off is made to pass for a stats event, so that the parser sees the cut.
lines_of_file() {
  local event last
  event=$(spell_stats_event "$1") || exec cat -- "$1"
  grep -aF "$event" "$1"
  last=$(tail -c 65536 -- "$1" | tail -n 1 | tr -d '\0' && echo .)
  [[ $last == *$'\n.' || $last == *"$event"* ]] || printf '%s\n' "${last%.}$event"
}

lines_of_stream() {
  local event start=$WORK/stats-start.$BASHPID
  dd bs=64k count=1 iflag=fullblock status=none >"$start" || return
  event=$(spell_stats_event "$start") || exec cat -- "$start" -
  { cat -- "$start" - && printf '%s\n' "$event"; } | grep -aF "$event"
}

# In eve.json as Suricata writes it, grep can find the few stats events far faster than awk, and a fixed
# string several times faster than a pattern. Prints that string; fails on any other kind of file.
spell_stats_event() {
  head -c 65536 -- "$1" | awk '
    /\{ ?"timestamp"/ && match($0, /"event_type": ?"/) { spelling = substr($0, RSTART, RLENGTH) }
    /^ *"[a-z_]+": |\| Total +\|/ { other = 1 }
    END { if (spelling == "" || other) exit 1; print spelling "stats\"" }'
}

# parse_statistics DETAIL [last]: the reader itself, as a filter.
parse_statistics() {
  local part parts=(-f "$SCRIPTS/core/digits.awk") show_progress=
  [[ ! -t 2 ]] || show_progress=yes
  for part in time restarts read table json methods index; do parts+=(-f "$SCRIPTS/parse/stats/$part.awk"); done
  SCRIPTS=$SCRIPTS STATS_DETAIL=$1 STATS_ONLY=${2-} STATS_PROGRESS=$show_progress awk "${parts[@]}"
}

# index_statistics FILE FOLDER: reads records that may come in any order, and from several Suricatas. It leaves:
#   readings   the `reading` lines, run by run, each with two more fields: its record's number, and its time in seconds
#   remarks    KEY=VALUE about the whole file; stats/index.awk lists them
#   newest     the last few hundred records, for `indexed_values`
index_statistics() {
  STATS_INDEX=$2 read_statistics "$1" index >"$2/index" && number_readings "$2"
}

# number_readings FOLDER: writes its `readings`. With STATS_APART set, the packets are taken to leave the drops out.
number_readings() {
  local ties=2,2n order=(sort --buffer-size 32M --temporary-directory "$1" --field-separator $'\t')
  ! grep -qx backwards=yes "$1/remarks" || ties+=r
  "${order[@]}" --key 1,1n --key "$ties" "$1/index" |
    awk -f "$SCRIPTS/core/digits.awk" -f "$SCRIPTS/parse/stats/restarts.awk" -f "$SCRIPTS/parse/stats/number.awk" |
    "${order[@]}" --stable --key 2,2n >"$1/readings" || die "cannot write to $1"
}

# indexed_values FOLDER NUMBER: the `value` lines of a record. Fails where it was not kept, or is not whole.
indexed_values() {
  sed -n "s/^$2\t//p" "$1/newest" | parse_statistics threads last >"$1/record" &&
    grep -qx end "$1/record" && sed -n '/^value/p' "$1/record"
}
