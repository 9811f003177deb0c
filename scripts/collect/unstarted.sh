# The snapshot of a Suricata that is not running: what this machine's would make of a configuration file, with
# the usual capture method. Suricata reads the file, and the usual parser reads Suricata's dump.
import core/methods collect/collect collect/machine collect/rules parse/suricata

UNSTARTED_SECONDS=30

# snapshot_unstarted FILE
snapshot_unstarted() {
  local folder why
  [[ -e $1 ]] || die "$1: no such file"
  [[ -f $1 ]] || die "$1: not a regular file"
  [[ -r $1 ]] || die "$1: permission denied"
  [[ -s $1 ]] || die "$1: the file is empty"
  hash suricata 2>/dev/null || die '--config needs Suricata to read the file, and Suricata is not installed'
  make_work_folder
  SNAPSHOT=$WORK/snapshot folder=$WORK/snapshot/commands/suricata/1
  mkdir -p -- "$folder" || die "cannot write to $WORK"
  if ! (timeout "$UNSTARTED_SECONDS" suricata --dump-config -c "$1" </dev/null && exit) >"$WORK/dump" 2>"$WORK/error"; then
    why=$(grep -ahE -m 1 '^(E|Error): |<Error>' "$WORK/error" "$WORK/dump") why=${why%%$'\n'*}
    die "$1: Suricata cannot read it${why:+: ${why::200}}"
  fi
  KEPT=$folder/dump-config awk -f "$SCRIPTS/collect/suricata-config.awk" "$WORK/dump" >/dev/null
  record suricata/1/build-info timeout "$UNSTARTED_SECONDS" suricata --build-info
  echo 1 >"$folder/../instances"
  printf 'method=%s\nunstarted_cpus=%s\n' "${METHOD["$USUAL_METHOD/title"]}" "$(getconf _NPROCESSORS_ONLN)" >"$folder/process"
  count_listed_rules >>"$folder/process"
  collect_machine
}

# The rules in the files that the configuration names. Their number is not known unless all can be read.
count_listed_rules() {
  local names name files=() before count
  list_rule_files names "$WORK/dump"
  for name in "${names[@]}"; do
    before=${#files[@]}
    add_matches files "$name"
    ((${#files[@]} > before)) || return 0
  done
  count=$(count_rule_lines "${files[@]}") || return 0
  # With no file named, the rules come from the command line.
  ((${#files[@]} == 0)) || echo "rules_loaded=$count"
}
