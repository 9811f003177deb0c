# What Suricata's log and console, the journal and the kernel say of its latest run. Each file is one source.

facts_log() {
  local file logs=()
  for file in "$SNAPSHOT"/{commands/log/*,pasted/{suricata-log,systemd,kernel-log,build-info}}; do [[ ! -f $file ]] || logs+=("$file"); done
  ((${#logs[@]})) || return 0
  parse_with parse/log/line -f "$SCRIPTS/parse/log/events.awk" -f "$SCRIPTS/parse/log/runs.awk" -f "$SCRIPTS/facts/log.awk" "${logs[@]}"
}
