# Keeps our Suricatas away from all that is the operator's, and ends them when we end.
import core/records tune/subject

# After `gather_rules`. Adds the private settings to CONFIG_ARGUMENTS.
make_sandbox() {
  local kind text folder copy
  jq_with_modules --arg data "$TUNE/data" -f tune/sandbox.jq <"$TUNE/values.json" | tee -- "$TUNE/sandbox.json" |
    jq_with_modules -r 'include "tune/include"; .settings | include_text' >"$TUNE/sandbox.yaml" ||
    die "$CONFIG_FILE: its outputs cannot be kept in a private directory"
  CONFIG_ARGUMENTS+=(--include "$TUNE/sandbox.yaml")
  while read -r kind text; do
    case $kind in
      note) tune_note "$text" ;;
      filter) BASELINE[filter]=$text ;;
      folder) absolute folder "${text:-${BASELINE[localstatedir]-/var}/lib/suricata/data}" "$START_FOLDER" ;;
      dataset) printf '%s\n' "$text" >>"$RULES.datasets" ;;
    esac
  done < <(jq -r --slurpfile values "$TUNE/values.json" '"note " + .notes[], "filter " + (.filter | gsub("\\s+"; " ")),
    "folder " + ($values[0]["default-data-dir"] // ""), "dataset " + .datasets[]' "$TUNE/sandbox.json")
  make_open_folder "$TUNE/data"
  link_entries "$TUNE/data" "$folder/"
  while IFS=$'\t' read -r copy text; do
    absolute text "$text" "$folder"
    [[ ! -f $text ]] || "${AS_ITS_USER[@]}" cp -- "$text" "$TUNE/data/$copy" 2>/dev/null
  done <"$RULES.datasets"
}

# The keeper waits on a pipe that only we hold open. So it acts even where we are killed and no trap can run.
start_keeper() {
  { mkfifo -- "$TUNE/lifeline" "$TUNE/nap" && : >"$TUNE/children"; } || die "cannot write to $WORK"
  exec {NAP}<>"$TUNE/nap"
  (setsid "$BASH" "$SCRIPTS/tune/keeper" "$WORK" <"$TUNE/lifeline" &>/dev/null &)
  exec {LIFELINE}>"$TUNE/lifeline"
  trap '"$BASH" "$SCRIPTS/tune/keeper" "$WORK" </dev/null' EXIT
  trap 'exit 130' INT
  trap 'exit 143' TERM
}

# nap SECONDS: with no fork.
nap() { read -r -t "$1" -u "$NAP" || true; }
