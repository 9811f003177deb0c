# A sample of the records of eve.json that are not statistics, into pasted/events.
import core/input

EVENT_SAMPLE_BYTES=2M
EVENT_SAMPLE_RECORDS=2000

# A compressed file has been read to its end once already, so its start has to do.
place_alert_events() {
  local file problem
  for file in "${STATISTICS_FILES[@]}"; do
    if is_plain text "$file"; then tail -c "$EVENT_SAMPLE_BYTES" -- "$file"; else read_utf8 "$file" | head -c "$EVENT_SAMPLE_BYTES"; fi
    echo
  done | grep -aE '"src_ip": ?".*"dest_ip"' | tail -n "$EVENT_SAMPLE_RECORDS" >"$SNAPSHOT/pasted/events"
  # The reader of statistics reports it.
  input_problem problem
}
