# Combine the audits of many sensors in one report: loss, load, rules and versions, worst sensor first.
#
# Examples:
#   suritune report results/                        read every result and snapshot in a directory
#   suritune report *.json --expect inventory.ini   also list the sensors that have no result
#   suritune report results/ --format html >fleet.html
#
# Options:
#   --expect FILE       the sensors that should have a result: a list of hosts, an Ansible INI inventory,
#                       or the output of 'ansible-inventory --list'; - is standard input
#   --group NAME        expect only this group of the inventory; may be repeated
#   --max-age AGE       mark older results as stale: for example 90m, 36h, 7d or off; 2d by default
#   --site FILE         the site file to use for checking snapshots
#   --strict            also fail if the result of a required check is unknown
#   --verbose           do not shorten the text report for a large fleet
#   --format F          text (the default), json, html or csv (one row per sensor)
#
# Each FILE is the output of 'suritune check --format json', a snapshot, a directory of these, or - for standard
# input. If a sensor has several results, the newest is used.
# Exit status: 0 no problems; 1 a sensor fails, is stale, is missing or could not be checked; 2 bad usage, or
# a file could not be read. The other files are still reported.
import reports/fleet/report

declare -grA SECONDS_IN=([s]=1 [m]=60 [h]=3600 [d]=86400)

main() {
  local max_age
  parse_options 'expect= group+ max-age= site= strict verbose format=' $# "$@"
  option_choice format text json html csv
  ((${#ARGUMENTS[@]})) || usage_error 'name the results or snapshots, or a directory of them'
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
