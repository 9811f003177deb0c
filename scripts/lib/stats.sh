# The one reader of Suricata's statistics: stats.log, eve.json and the answer to dump-counters, told apart by
# content. It streams, and prints each record as a reading, in lines whose fields are apart by tabs:
#
#   reading RUN UPTIME TIME PACKETS DROPS NEW-PACKETS NEW-DROPS
#   value THREAD COUNTER VALUE
#   end
#
# RUN counts from 1, and a restart begins the next. TIME is ISO 8601, with a zone only where the log has one.
# PACKETS and DROPS are capture.kernel_packets and kernel_drops; the NEW ones are their growth since the last
# reading of the run, across a wrap. What a record does not give is a dash. Values are exact, and zeros are left
# out. THREAD is Total or a thread's name, with ~2 for the second of that name. A record that is cut off is
# passed over, unless it is the only one; it then has no `end`.
import utf8

# read_statistics FILE DETAIL [last]: FILE may be gzip, xz or UTF-16, and is - for standard input. DETAIL is
# none (only the `reading` lines), totals, or threads (also each thread's packets, bytes, drops, polls and SYNs).
# DETAIL summary is as none, followed by a line `kept` and, as with threads, the last reading that has packets.
# Fails if there is no reading.
read_statistics() {
  local file=$1 start=$WORK/stats-start.$BASHPID magic event
  [[ $file == @(-|/*) ]] || file=./$file
  if [[ -f $file && $file != - ]]; then
    start=$file
  elif [[ $file != - ]]; then
    read_statistics - "${@:2}" <"$file"
    return
  else
    # A pipe cannot be read twice, so the part that shows what it holds is set aside.
    dd bs=64k count=1 iflag=fullblock status=none >"$start" || return 1
  fi
  IFS= read -r -n 2 magic <"$start"
  if [[ $magic == $'\x1f\x8b' ]]; then
    whole_input "$file" "$start" | gzip -dc 2>/dev/null | read_statistics - "${@:2}"
  elif [[ $magic == $'\xfd7' ]]; then
    whole_input "$file" "$start" | xz -dc 2>/dev/null | read_statistics - "${@:2}"
  elif marks_utf16 "$magic"; then
    whole_input "$file" "$start" | iconv -c -f UTF-16 -t UTF-8 2>/dev/null | read_statistics - "${@:2}"
  elif ! event=$(spell_stats_event "$start"); then
    whole_input "$file" "$start" | parse_statistics "${@:2}"
  elif [[ $file == - ]]; then
    whole_input - "$start" | grep -aF "$event" | parse_statistics "${@:2}"
  else
    grep -aF "$event" "$file" | parse_statistics "${@:2}"
  fi
  return "${PIPESTATUS[-1]}"
}

whole_input() {
  if [[ $1 == - ]]; then cat -- "$2" -; else cat -- "$1"; fi 2>/dev/null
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
  local show_progress=
  [[ ! -t 2 ]] || show_progress=yes
  STATS_DETAIL=$1 STATS_ONLY=${2-} STATS_PROGRESS=$show_progress \
    awk -f "$SCRIPTS/lib/stats/digits.awk" -f "$SCRIPTS/lib/stats/read.awk" -f "$SCRIPTS/lib/stats/json.awk"
}
