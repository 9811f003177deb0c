# Put many sensors' audits in one report: loss, load, rules and versions, the worst sensor first.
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
#   --format F          text (the default), json, html or csv (one row a sensor)
#
# Each FILE is the output of 'suritune check --format json', a snapshot, a folder of either, or - for standard
# input. Of several results for one sensor, the newest counts.
# Exit status: 0 all is well; 1 a sensor fails, is stale or missing, or could not be judged; 2 bad usage, or
# a file could not be read. The other files are still reported.
import reports/fleet/report

declare -grA SECONDS_IN=([s]=1 [m]=60 [h]=3600 [d]=86400)

main() {
  local max_age
  parse_options 'expect= group+ max-age= site= strict verbose format=' $# "$@"
  option_choice format text json html csv
  ((${#ARGUMENTS[@]})) || usage_error 'name the results or snapshots, or a folder of them'
  [[ -z ${OPTION[group]-} || -n ${OPTION[expect]-} ]] || usage_error '--group needs --expect'
  read_max_age
  report_fleet "$max_age" "${ARGUMENTS[@]}"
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
