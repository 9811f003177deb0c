# The course of `suritune report`: read the inventory and the results, make the document, and print it.
import core/input core/records core/words reports/page reports/fleet/inputs

# report_fleet MAX-AGE PATH...
report_fleet() {
  [[ ${OPTION[format]-} != html ]] || check_manual_address
  require jq
  make_work_folder
  read_inventory >"$WORK/inventory.json"
  digest_inputs "$WORK/digests" "${@:2}"
  render reports/fleet/document --slurp --slurpfile inventory "$WORK/inventory.json" --argjson max_age "$1" \
    --arg strict "${OPTION[strict]-}" <"$WORK/digests" >"$WORK/fleet.json" || die "cannot write the report to $WORK"
  case ${OPTION[format]-text} in
    text) render reports/fleet/text --arg verbose "${OPTION[verbose]-}" <"$WORK/fleet.json" ;;
    json) cat -- "$WORK/fleet.json" ;;
    csv) render reports/fleet/csv <"$WORK/fleet.json" ;;
    html) render_page fleet <"$WORK/fleet.json" ;;
  esac || answer_lost
  refuse_unreadable
  ! has_failed "$WORK/fleet.json"
}

# Follows --expect and --group. Prints what reports/fleet/inventory.jq does, or null without an inventory.
read_inventory() {
  local file=${OPTION[expect]-} text problem
  [[ -n $file ]] || { echo null && return; }
  ! why_unreadable problem "$file" || die "$file: $problem"
  [[ ! -d $file ]] || die "$file: this is a directory. Give --expect a file with the output of 'ansible-inventory --list'"
  as_text text "$file" || die "$file: $text"
  ! is_too_large "$text" || die "$file: the file is larger than $TEXT_MOST_MIB MiB"
  render reports/fleet/inventory --null-input --rawfile text "$text" --arg groups "${OPTION[group]-}" 2>"$WORK/problem" ||
    die "$file: $(<"$WORK/problem")"
}

# The report may have gone to a file, so this is said on standard error too.
refuse_unreadable() {
  local files names
  grep -q '^  "unreadable": \[$' "$WORK/fleet.json" || return 0
  if [[ ${OPTION[format]-} == csv ]]; then
    # A row is a sensor, so the causes have no place in it.
    mapfile -d '' files < <(jq -j '.unreadable[] | "could not read \(.file): \(.problem)\u0000"' "$WORK/fleet.json")
    die "${files[@]}"
  fi
  mapfile -d '' files < <(jq -j '.unreadable | map(.file) | unique[] + "\u0000"' "$WORK/fleet.json")
  listed names "${files[@]}"
  die "could not read $names. The report gives the reason"
}
