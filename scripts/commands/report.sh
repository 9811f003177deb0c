# Put many sensors' audits in one table, and point out those that need a look.
#
# Examples:
#   suritune report results/                        every result and snapshot in a folder
#   suritune report *.json --expect inventory.ini   and say which sensors are missing
#   suritune report results/ --format html >fleet.html
#
# Options:
#   --expect FILE       the sensors that there should be: a list of hosts, an Ansible INI inventory,
#                       or the output of 'ansible-inventory --list'; - is standard input
#   --group NAME        expect only this group of the inventory; may be repeated
#   --max-age AGE       an older result is stale: 90m, 36h, 7d or off; 2d by default
#   --site FILE         the settings and waivers to judge snapshots by
#   --strict            a required item that could not be seen fails too
#   --verbose           leave nothing out of the text, however many sensors there are
#   --format F          text (the default), json or html
#
# Each FILE is the output of 'suritune check --format json', a snapshot, a folder of either, or - for standard
# input. Of several results for one sensor, the newest counts.
# Exit status: 0 all is well; 1 a sensor fails, is stale or missing, or could not be judged; 2 bad usage, or
# a file could not be read. The other files are still reported.
import core/records core/words reports/fleet/inputs reports/fleet/inventory

declare -grA SECONDS_IN=([s]=1 [m]=60 [h]=3600 [d]=86400)

main() {
  local max_age
  parse_options 'expect= group+ max-age= site= strict verbose format=' $# "$@"
  option_choice format text json html
  ((${#ARGUMENTS[@]})) || usage_error 'name the results or snapshots, or a folder of them'
  [[ -z ${OPTION[group]-} || -n ${OPTION[expect]-} ]] || usage_error '--group needs --expect'
  read_max_age
  [[ ${OPTION[format]-} != html ]] || { import reports/page && find_manual; }
  require jq
  make_work_folder
  read_inventory >"$WORK/inventory.json"
  digest_inputs "$WORK/digests" "${ARGUMENTS[@]}"
  render reports/fleet/document --slurp --slurpfile inventory "$WORK/inventory.json" --argjson max_age "$max_age" \
    --arg strict "${OPTION[strict]-}" <"$WORK/digests" >"$WORK/fleet.json" || die "cannot write the report to $WORK"
  case ${OPTION[format]-text} in
    text) render reports/fleet/text --arg verbose "${OPTION[verbose]-}" <"$WORK/fleet.json" ;;
    json) cat -- "$WORK/fleet.json" ;;
    html) render_page fleet <"$WORK/fleet.json" ;;
  esac || answer_lost
  refuse_unreadable
  ! has_failed "$WORK/fleet.json"
}

read_max_age() {
  local age=${OPTION['max-age']-2d}
  if [[ $age == off ]]; then
    max_age=null
  elif [[ ${age,,} =~ ^([0-9]{1,8})\ ?([smhd])$ ]]; then
    max_age=$((10#${BASH_REMATCH[1]} * ${SECONDS_IN[${BASH_REMATCH[2]}]}))
  else
    die "--max-age takes a number with s, m, h or d, such as 36h, or off; not '$age'"
  fi
}

# The report may have gone to a file, so this is said on standard error too.
refuse_unreadable() {
  local files names
  grep -q '^  "unreadable": \[$' "$WORK/fleet.json" || return 0
  mapfile -d '' files < <(jq -j '.unreadable | map(.file) | unique[] + "\u0000"' "$WORK/fleet.json")
  listed names "${files[@]}"
  die "could not read $names; the report says why"
}
