# Where no Suricata runs, the end of its log and of the journal, under commands/log/. They say why.
import parse/suricata

LOG_END_BYTES=2000000
JOURNAL_LINES=500
LOG_SECONDS=10

collect_log() {
  local folder=$SNAPSHOT/commands/log file=''
  ((${#SURICATA_PIDS[@]} + ${#OTHER_SURICATAS[@]} == 0)) || return 0
  find_log
  [[ -n $file || -d $ROOT/run/systemd/system ]] || return 0
  mkdir -p -- "$folder"
  [[ -z $file ]] || timeout "$LOG_SECONDS" tail -c "$LOG_END_BYTES" -- "$file" >"$folder/suricata"
  if [[ -d $ROOT/run/systemd/system ]]; then
    ask_journal --unit 'suricata*.service' --lines "$JOURNAL_LINES" >"$folder/unit"
    ask_journal --dmesg --lines $((JOURNAL_LINES * 40))
  else
    timeout "$LOG_SECONDS" dmesg --ctime
  fi | grep -aiE 'suricata|memory: usage|(W|RX|FM|FR)#[0-9]' >"$folder/kernel"
  return 0
} 2>/dev/null

ask_journal() { timeout "$LOG_SECONDS" journalctl --quiet --no-pager --output short-iso "$@" </dev/null; }

# Sets `file`, by the installed configuration. Suricata's user may write the folder, so a link there is not followed.
find_log() {
  local prefix word value
  for prefix in '' /usr/local; do
    local -A place=([logs]=$prefix/var/log/suricata [log]=suricata.log)
    [[ ! -f $ROOT$prefix/etc/suricata/suricata.yaml ]] || while IFS=$'\t' read -r word value; do
      place[$word]=$value
    done < <(timeout "$LOG_SECONDS" suricata --dump-config -c "$ROOT$prefix/etc/suricata/suricata.yaml" </dev/null |
      KEPT=/dev/null awk -f "$SCRIPTS/collect/suricata-config.awk")
    value=${place[log]}
    [[ $value == /* ]] || value=${place[logs]}/$value
    [[ ! -f $ROOT$value || -L $ROOT$value || ! -r $ROOT$value ]] || { file=$ROOT$value && return; }
  done
}
