# The site file: what the operator has settled for a sensor, or for a fleet. docs/site.rst describes it.
# Its settings become options, where the command line gave none; audit/site.jq applies its waivers.
import collect/snapshot model/loss model/rules core/records audit/site/file audit/site/parse facts/machine

SITE_PATH=/etc/suritune.conf

# The file's name as reports give it, or nothing where none is used.
SITE_NAME=''
# By setting: its value, and the line that gave it.
declare -gA SITE=() SITE_LINE=()
# A record for each id that a waiver covers: id, port, expiry, reason, line, and the id or pattern as written.
WAIVERS=()
# A record for each name of a host or a port: kind, name, line, and whether it matches here.
SITE_ENTRIES=()
# Notes on what may not be meant as it is read.
SITE_DOUBTS=()

# Sets $SNAPSHOT and reads the site file, in the order that each needs: a snapshot may hold the file, and the
# file may name the ports to collect. COMMAND... runs once the options are known, before anything is collected.
obtain_snapshot_and_site() {
  [[ -z ${OPTION[from]-} ]] || open_snapshot "${OPTION[from]}"
  read_site "${OPTION[from]-}"
  "$@"
  [[ -n ${OPTION[from]-} ]] || { import collect/collect && collect_snapshot; }
}

# read_site SOURCE [without-ports]: SOURCE is the name of the snapshot in $SNAPSHOT, or empty for this machine.
read_site() {
  local named=${OPTION[site]-${SURITUNE_SITE-}} machine=$ROOT
  [[ -z $SITE_NAME ]] || return 0
  [[ -z $1 ]] || machine=$SNAPSHOT
  if [[ $named == none ]]; then
    return 0
  elif [[ -n $named ]]; then
    SITE_NAME=$named
    copy_trusted_site "$named"
  elif [[ ! -e $machine$SITE_PATH && ! -L $machine$SITE_PATH ]]; then
    return 0
  elif [[ -z $1 ]]; then
    SITE_NAME=$SITE_PATH
    copy_trusted_site "$ROOT$SITE_PATH"
  else
    # Never this machine's own: its waivers were given for another sensor.
    SITE_NAME="$SITE_PATH in $1"
    copy_snapshot_site
  fi
  printable SITE_NAME "$SITE_NAME"
  parse_site "$WORK/site" "$machine"
  [[ -z ${2-} ]] || unset 'SITE[ports]'
  adopt_site_ports
  adopt_site_option profile profile
  adopt_site_option reserve reserve
  adopt_site_option rate rate
  adopt_site_option flows flows
  adopt_site_option trade-offs trade-offs
  adopt_site_limits
  [[ -z ${SITE['rule-age']-} ]] || OLDEST_RULE_DAYS=${SITE['rule-age']% days}
}

# adopt_site_option SETTING OPTION: OPTION[NAME.from] then says where a message should point.
adopt_site_option() {
  [[ -z ${OPTION[$2]-} ]] || unset "SITE[$1]"
  [[ -n ${SITE[$1]-} ]] || return 0
  OPTION[$2]=${SITE[$1]} OPTION["$2.from"]="$SITE_NAME: line ${SITE_LINE[$1]}"
}

# The file may serve sensors with other ports, so its names are optional. facts/ports.sh settles them.
adopt_site_ports() {
  local words word names=()
  adopt_site_option ports interface
  [[ -n ${SITE[ports]-} ]] || return 0
  read -ra words <<<"${SITE[ports]}"
  for word in "${words[@]}"; do is_pattern "$word" || names+=("$word"); done
  OPTION[interface]=${names[*]} OPTION['interface.optional']=${SITE[ports]}
}

adopt_site_limits() {
  local name variable shown
  for name in "${!SITE_LIMITS[@]}"; do
    [[ -n ${SITE[$name]-} ]] || continue
    variable=${name^^}
    printf -v "${variable//-/_}" %s "${SITE[$name]}"
    show_limit "SITE[$name]" "${SITE[$name]}"
  done
  ((PAST_LOSS_LIMIT < LOSS_LIMIT)) || return 0
  show_limit shown "$LOSS_LIMIT"
  [[ -z ${SITE['past-loss-limit']-} ]] ||
    die "$SITE_NAME: line ${SITE_LINE['past-loss-limit']}: past-loss-limit cannot be below loss-limit, which is $shown"
  PAST_LOSS_LIMIT=$LOSS_LIMIT SITE['past-loss-limit']=$shown
}

# The records that audit/site.jq reads. A snapshot is judged as of the day on which it was taken.
print_site() {
  local name value today=${MACHINE[time]-}
  [[ -n $SITE_NAME ]] || return 0
  [[ $today == [0-9][0-9][0-9][0-9]-[01][0-9]-[0-3][0-9]* ]] || TZ=UTC printf -v today '%(%F)T' -1
  print_record site "$SITE_NAME" "${today:0:10}"
  for name in sections "${SITE_SETTINGS[@]}"; do
    value=${SITE[$name]-}
    [[ $name != reserve ]] || cpus_ranges value "$value"
    [[ $name != rate || -z $value ]] || show_bit_rate value "$value"
    [[ -z $value ]] || print_record site-setting "$name" "$value"
  done
  for value in "${WAIVERS[@]}" "${SITE_ENTRIES[@]}"; do printf '%s\n' "$value"; done
}

# What a reader of the report would otherwise take for granted. It follows read_facts.
note_site() {
  if [[ -n ${OPTION[from]-} && -z $SITE_NAME${OPTION[site]-}${SURITUNE_SITE-} && -e $ROOT$SITE_PATH ]]; then
    add_note "The snapshot contains no site file. This machine's $SITE_PATH was not used; give it with --site if you want it."
  fi
  note_site_names
}

note_site_names() {
  local words port capture left=() text
  for text in "${SITE_DOUBTS[@]}"; do add_note "$text"; done
  [[ -n ${SITE[ports]-} ]] || return 0
  read -ra words <<<"${SITE[ports]}"
  for port in "${words[@]}"; do
    if has "$port" "${MACHINE[absent_ports]-}"; then text=''; else text=yes; fi
    add_site_entry port "$port" "${SITE_LINE[ports]}" "$text"
  done
  read -ra words <<<"${MACHINE[absent_ports]-}"
  listed text "${words[@]}"
  [[ -z $text ]] || add_note "Nothing on this sensor matches $text in the site file's 'ports' setting (line ${SITE_LINE[ports]})."
  read -ra words <<<"${MACHINE[added_ports]-}"
  listed text "${words[@]}"
  [[ -z $text ]] || add_note "That may be a typo, so the audit also covers $text, on which Suricata captures."
  for capture in ${NAMES[CAPTURE]-}; do
    has "$capture" "${MACHINE[captures]-}" || ! fact port CAPTURE "$capture" interface || left+=("$port")
  done
  listed text "${left[@]}"
  [[ -z $text ]] || add_note "Suricata also captures on $text, which is not in the site file's 'ports' setting."
}

# For reports that have no place of their own for the site file.
note_site_settings() {
  local name text=''
  for name in sections "${SITE_SETTINGS[@]}"; do
    [[ $name != @(sections|ports|*-limit) || -z ${SITE[$name]-} ]] || text+="; $name ${SITE[$name]}"
  done
  [[ -z $SITE_NAME ]] || add_note "The site file is $SITE_NAME$text. This command ignores its waivers."
  note_site_names
}

# The snapshot gets the file without its comments and reasons, so that it is judged as the sensor is.
keep_site() {
  [[ -n $SITE_NAME ]] || return 0
  { mkdir -p -- "$SNAPSHOT${SITE_PATH%/*}" && printf '%s\n' "${SITE_TEXT[@]}" >"$SNAPSHOT$SITE_PATH"; } ||
    die "cannot write to $WORK"
}
