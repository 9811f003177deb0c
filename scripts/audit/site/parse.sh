# Parses a site file into SITE, SITE_LINE and WAIVERS. Nothing in it is run, and one mistake refuses all of it.
import core/cpus audit/judge model/layout model/peak core/port-names audit/site/sections audit/site/waiver

SITE_FORMAT=1
SITE_SETTINGS=(ports profile reserve rate flows rule-age trade-offs loss-limit past-loss-limit gap-limit error-limit checksum-limit)
# The most that each may be, in millionths. Past that a check could hardly fail, and a waiver is the honest way.
# Each sets the variable of its name in model/loss.sh.
declare -grA SITE_LIMITS=(['loss-limit']=50000 ['past-loss-limit']=250000 ['gap-limit']=500000
  ['error-limit']=10000 ['checksum-limit']=250000)
SITE_LONGEST_LINE=1000
NO_BREAK_SPACE=$'\302\240'

# The file's lines, with comments and other hosts' sections blanked, and reasons hidden.
SITE_TEXT=()

# parse_site FILE MACHINE: MACHINE is the root under which the ports are.
parse_site() {
  local machine=$2 number=0 line key value ids=() by_port=() host applies=yes sections='' no_section=''
  local -A waived_on=() chosen=() chosen_line=()
  select_ids ids
  site_host host "$machine"
  while IFS= read -r line || [[ -n $line ]]; do
    number=$((number + 1))
    ((${#line} <= SITE_LONGEST_LINE)) || site_error "longer than $SITE_LONGEST_LINE bytes"
    line=${line//$NO_BREAK_SPACE/ }
    trim_site_text line "${line//[[:cntrl:]]/ }"
    [[ $line != [\#\;]* ]] && ! is_prompt "$line" || line=''
    if [[ $line == \[* ]]; then
      open_section
    elif [[ -n $line ]]; then
      split_site_line
      parse_site_setting
      [[ $key != waive ]] || value="${value%%:*}: (hidden)"
      line="$key = $value"
    fi
    SITE_TEXT+=("${applies:+$line}")
  done <"$1"
  [[ -n ${SITE[format]-} ]] || die "$SITE_NAME: it contains no setting; the first must be 'format = $SITE_FORMAT'"
  close_section
  for key in "${!chosen[@]}"; do SITE[$key]=${chosen[$key]} SITE_LINE[$key]=${chosen_line[$key]}; done
  SITE[sections]=${sections:-$no_section}
}

site_error() { die "$SITE_NAME: line $number: $1" "${@:2}"; }

# refuse_site_word KIND WORD VALID...
refuse_site_word() {
  local nearest
  nearest=$(WORD=$2 WORDS=${*:3} awk -f "$SCRIPTS/core/distance.awk" -f "$SCRIPTS/core/nearest.awk")
  site_error "unknown $1 '${2:0:40}'; the nearest is '$nearest'"
}

trim_site_text() {
  [[ $2 =~ [^\ ](.*[^\ ])? ]]
  printf -v "$1" %s "${BASH_REMATCH[0]-}"
}

unquote_site_text() {
  local _text=$2
  [[ $_text != \"*\" && $_text != \'*\' ]] || _text=${_text:1:-1}
  trim_site_text "$1" "$_text"
}

# What a terminal puts around a file that was copied from it.
is_prompt() { [[ $1 =~ ^(\$|\[?[[:alnum:]_.-]+@[^=]*[\$#]|PS\ [^=]*\>)(\ [^=]*)?$ ]]; }

# Sets `key` and `value` from `line`: KEY = VALUE, KEY: VALUE or KEY VALUE.
split_site_line() {
  if [[ ${line,,} != waive* && $line =~ ^([A-Za-z_\ -]+)[=:](.*) ]] || [[ $line =~ ^([^\ =:]+)\ *[=:]?(.*) ]]; then
    key=${BASH_REMATCH[1],,} value=${BASH_REMATCH[2]}
  else
    site_error "the line has no setting name"
  fi
  trim_site_text key "$key"
  trim_site_text value "$value"
  key=${key//+([ _])/-}
  # In a reason, # is text.
  [[ $key != waive ]] || return 0
  value=" $value"
  trim_site_text value "${value%% \#*}"
  unquote_site_text value "$value"
}

parse_site_setting() {
  has "$key" "format waive ${SITE_SETTINGS[*]}" ||
    refuse_site_word setting "$key" format waive "${SITE_SETTINGS[@]}"
  [[ $key == format || -n ${SITE[format]-} ]] || site_error "the first setting must be 'format = $SITE_FORMAT'"
  [[ $value == *[!\ ,]* ]] || site_error "$key has no value"
  [[ $key == @(waive|ports|reserve|trade-offs) || -z ${SITE[$key]-} ]] ||
    site_error "$key is already set on line ${SITE_LINE[$key]}"
  SITE_LINE[$key]=$number
  case $key/${value,,} in
    waive/*) parse_waiver ;;
    reserve/none | trade-offs/none) SITE[$key]='' ;;
    rate/* | flows/*) parse_site_peak ;;
    *-limit/*) parse_site_limit ;;
    *) "parse_site_${key//-/_}" ;;
  esac
}

parse_site_format() {
  [[ $value =~ ^0*([1-9][0-9]*)$ ]] || site_error "format takes a number, such as $SITE_FORMAT, not '${value:0:40}'"
  [[ ${BASH_REMATCH[1]} == "$SITE_FORMAT" ]] ||
    site_error "format ${value:0:40} is newer than this suritune, which reads up to $SITE_FORMAT; upgrade suritune"
  SITE[format]=$SITE_FORMAT
}

parse_site_peak() {
  "parse_peak_$key" "SITE[$key]" "$value" || site_error "$key takes ${PEAK_FORMS[$key]}, not '${value:0:40}'"
}

parse_site_rule_age() {
  [[ ${value,,} =~ ^0*([1-9][0-9]{0,2})\ *(d|days?)$ ]] ||
    site_error "rule-age takes 1 to 999 days with the unit d, such as 90d, not '${value:0:40}'"
  SITE[$key]="${BASH_REMATCH[1]} days"
}

parse_site_profile() {
  local name=${value,,}
  name=${name//+([ _])/-}
  has "$name" "${PROFILES[*]}" || refuse_site_word profile "$name" "${PROFILES[@]}"
  SITE[profile]=$name
}

parse_site_reserve() {
  cpus_union 'SITE[reserve]' "${SITE[reserve]-}" "${value//*( )-*( )/-}" ||
    site_error "reserve takes CPUs such as 2-5,14, not '${value:0:40}'"
}

parse_site_ports() {
  local words port
  read -ra words <<<"${value//,/ }"
  for port in "${words[@]}"; do
    site_port port "$port"
    has "$port" "${SITE[ports]-}" || SITE[ports]+=${SITE[ports]:+ }$port
  done
}

parse_site_trade_offs() {
  local words id offered=()
  read -ra words <<<"${value//,/ }"
  ids_with offered on-request
  for id in "${words[@],,}"; do
    id=${id//_/-}
    has "$id" "${offered[*]}" || refuse_site_word trade-off "$id" "${offered[@]}"
    [[ $id != isolation.trade-offs ]] || site_error "$id has no setting to change; to accept its finding, waive it"
    has "$id" "${SITE[$key]-}" || SITE[$key]+=${SITE[$key]:+ }$id
  done
}

# The sign is required: a bare 0.01 could mean 1%.
parse_site_limit() {
  local most fraction share=0
  if [[ $value =~ ^([0-9]{0,3})([.,]([0-9]{1,4})0*)?\ *%$ ]]; then
    fraction=${BASH_REMATCH[3]}0000
    share=$((10#0${BASH_REMATCH[1]} * 10000 + 10#${fraction:0:4}))
  fi
  show_limit most "${SITE_LIMITS[$key]}"
  ((share >= 1 && share <= ${SITE_LIMITS[$key]})) ||
    site_error "$key takes a percentage from 0.0001% to $most, with the % sign, not '${value:0:40}'"
  SITE[$key]=$share
}

# site_port VARIABLE NAME: Linux tells eth1 from ETH1, so capitals are lowered only where that finds the port.
site_port() {
  local _net=$machine/sys/class/net _name=$2
  if is_pattern "$_name"; then
    vet_pattern "$_name"
  else
    is_port_name "$_name" || site_error "'${_name:0:40}' is not a valid interface name"
  fi
  [[ -e $_net/$_name || -L $_net/$_name || ! -e $_net/${_name,,} && ! -L $_net/${_name,,} ]] || _name=${_name,,}
  printf -v "$1" %s "$_name"
}
