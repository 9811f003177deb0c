# The reader of Suricata's log and console, the journal and the kernel's log.

# Prints the rows of the table LOG, from those that $SNAPSHOT holds. Each file is one source.
parse_logs() {
  local file logs=() programs=()
  for file in "$SNAPSHOT"/{commands/log/*,pasted/{suricata-log,systemd,kernel-log,build-info}}; do
    [[ ! -f $file ]] || logs+=("$file")
  done
  for file in "$SCRIPTS"/parse/{common,log/{line,events,runs,facts}}.awk; do programs+=(-f "$file"); done
  SNAPSHOT=$SNAPSHOT SCRIPTS=$SCRIPTS LC_ALL=C awk "${programs[@]}" "${logs[@]}" </dev/null
}
