# `suritune plan --format yaml`: the plan's part in Suricata's configuration, as a file to include.
import plan/include plan/tuned

print_plan_yaml() {
  local instances trouble earlier='' name
  list_edits "$1" >"$WORK/edits.json"
  mapfile -t instances < <(jq -r 'map(.instance) | unique[]' "$WORK/edits.json")
  ((${#instances[@]} < 2)) || die "${instances[*]} each need a file of their own; choose one's interfaces with --interface"
  ((${#instances[@]})) || read -ra instances <<<"${MACHINE[suricatas]}"
  use_suricata "${instances[0]}"
  # What it prints can take the place of the file that `apply` wrote.
  include_name name "${SURICATA[config_file]-suricata.yaml}"
  [[ -n ${OPTION[from]-} || -z ${SURICATA[config_file]-} ]] ||
    instance_path earlier "${SURICATA[pid]}" "${SURICATA[config_file]%/*}/$name"
  [[ -f $earlier && -r $earlier ]] || earlier=''
  include_for_plan "${instances[0]}" "$WORK/edits.json" "$earlier" || die "$trouble"
  printable_report <"$WORK/include.yaml" && render plan/include-notes <"$WORK/edits.json" &&
    render reports/plan/yaml-notes --args -- "${TUNED_NOTES[@]}" <"$1"
}
